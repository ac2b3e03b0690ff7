package settings

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/liferender/liferender/frames"
)

// clauses splits a value into what comes first, and what follows each of some words.
func clauses(s string, words ...string) (first string, after map[string]string, err error) {
	after = map[string]string{}
	word, fields := "", []string(nil)
	for _, field := range append(strings.Fields(s), words[0]) {
		if !slices.Contains(words, strings.ToLower(field)) {
			fields = append(fields, field)
			continue
		}
		if _, twice := after[word]; twice {
			return "", nil, fmt.Errorf("%q has %s twice", s, word)
		}
		after[word], word, fields = strings.Join(fields, " "), strings.ToLower(field), nil
	}
	first = after[""]
	delete(after, "")
	return first, after, nil
}

// read parses a text into its place.
func read[T any](place *T, text string, parse func(string) (T, error)) (err error) {
	*place, err = parse(strings.TrimSpace(text))
	return err
}

// clause parses what follows a word into its place, if the word is there.
func clause[T any](place *T, after map[string]string, word string, parse func(string) (T, error)) error {
	if text, given := after[word]; given {
		if err := read(place, text, parse); err != nil {
			return fmt.Errorf("%s: %w", word, err)
		}
	}
	return nil
}

var placedForm = form(`(?s)\s*(.*\S)\s+(?i:at)\s+([-+−]?\d.*)`)

// cutAt splits a value at the last "at" that a number follows, so that what comes
// first may have that word in it.
func cutAt(s string) (first, rest string, ok bool) {
	parts := placedForm().FindStringSubmatch(s)
	if parts == nil {
		return "", "", false
	}
	return parts[1], parts[2], true
}

func key(s string) (k frames.Key, err error) {
	first, after, err := clauses(s, "gen", "view")
	if err != nil {
		return k, err
	}
	if k.Time, err = duration(first); err != nil {
		return k, fmt.Errorf("%q is not a key such as '2s gen 100 view 0,0,48x27': %w", s, err)
	}
	if k.All, k.Fit = strings.EqualFold(after["view"], "all"), strings.EqualFold(after["view"], "fit"); k.All || k.Fit {
		delete(after, "view")
	}
	return k, cmp.Or(clause(&k.Generation, after, "gen", optional(integer[int64])), clause(&k.View, after, "view", rectangle))
}

func label(s string) (l frames.Label, err error) {
	text, rest, ok := cutAt(s)
	if !ok {
		return l, fmt.Errorf("%q is not a text and its place, such as 'eater at 40,26'", s)
	}
	place, after, err := clauses(rest, "during", "moving")
	if err != nil {
		return l, err
	}
	if l.At, err = point(place); strings.ContainsAny(place, "xX×") {
		var r image.Rectangle
		r, err = rectangle(place)
		l.At, l.Size = r.Min, r.Size()
	}
	if during, given := after["during"]; given && err == nil {
		from, to, isRange := strings.Cut(during, "..")
		err = cmp.Or(read(&l.From, cmp.Or(from, "0"), integer[int64]), read(&l.To, cmp.Or(to, "0"), integer[int64]))
		if !isRange || l.To == 0 && to != "" {
			err = fmt.Errorf("%q is not some generations, such as 30..90", during)
		}
	}
	if moving, given := after["moving"]; given && err == nil {
		shift, period, _ := strings.Cut(moving, "/")
		if cmp.Or(read(&l.Shift, shift, point), read(&l.Period, period, positive)) != nil {
			err = fmt.Errorf("%q is not a move and its period, such as 1,1/4", moving)
		}
	}
	return l, cmp.Or(err, read(&l.Text, text, message))
}

func lastGeneration(s string) (int64, error) {
	g, err := integer[int64](s)
	if err == nil && g == 0 {
		err = errors.New("must be at least 1; for the seed alone, use --frames 1")
	}
	return g, err
}
