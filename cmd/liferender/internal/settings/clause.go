package settings

import (
	"errors"
	"fmt"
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

func key(s string) (k frames.Key, err error) {
	first, after, err := clauses(s, "gen", "view")
	if err != nil {
		return k, err
	}
	if k.Time, err = duration(first); err != nil {
		return k, fmt.Errorf("%q is not a key such as '2s gen 100 view 0,0,48x27': %w", s, err)
	}
	if text, given := after["gen"]; given {
		k.Generation, err = optional(integer[int64])(text)
	}
	text, given := after["view"]
	if k.All = strings.EqualFold(text, "all"); given && !k.All && err == nil {
		k.View, err = rectangle(text)
	}
	return k, err
}

func lastGeneration(s string) (int64, error) {
	g, err := integer[int64](s)
	if err == nil && g == 0 {
		err = errors.New("must be at least 1; for the seed alone, use --frames 1")
	}
	return g, err
}
