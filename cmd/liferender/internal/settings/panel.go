package settings

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
)

// suitsPanel reports whether a setting may differ from one panel to the next.
func (s Setting) suitsPanel() bool {
	return slices.Contains([]string{"Seed", "World", "View", "Look"}, s.Group) && !s.whole || s.Name == "label"
}

// OwnValues reads one value of the setting "panel" or "shot". A shot may start with the word card.
func OwnValues(setting, flags string) (Values, error) {
	args, err := shellWords(flags)
	if err != nil {
		return nil, err
	}
	command := Render
	if setting == "shot" && len(args) > 0 && args[0] == "card" {
		command, args = Card|CardShot, args[1:]
	}
	v, err := ParseFlags(command, args)
	if err != nil {
		return nil, fmt.Errorf("%q: %s", flags, err.Error()) // not a request for help, whatever it says
	}
	if command != Render && !v.Has("style") {
		v.Set("style", "auto")
	}
	for _, s := range All() {
		switch {
		case !v.Has(s.Name):
		case setting == "shot" && !s.suitsShot():
			return nil, fmt.Errorf("--%s is for the whole film, and cannot be given in a shot", s.Name)
		case setting == "panel" && !s.suitsPanel():
			return nil, fmt.Errorf("--%s is for the whole figure; a panel takes the flags of seed, world, view and look", s.Name)
		}
	}
	if setting == "panel" && v.hasBackdrop() {
		return nil, errors.New("a gradient or a picture is the --background of the whole figure; a panel takes one colour")
	}
	return v, nil
}

// hasBackdrop reports whether the background is a gradient or a picture.
func (v Values) hasBackdrop() bool {
	b, _ := parseBackground(v.Get("background"))
	return b.path != "" || len(b.colors) > 1
}

// PanelValues returns the settings of each panel, its own over the common ones.
func (v Values) PanelValues() (all []Values, err error) {
	common := maps.Clone(v)
	for _, name := range []string{"panel", "columns", "logo", "title", "ink"} {
		delete(common, name)
	}
	if v.hasBackdrop() {
		delete(common, "background")
	}
	for _, flags := range v["panel"] {
		own, err := OwnValues("panel", flags)
		if err != nil {
			return nil, fault.Wrap("panel", err)
		}
		if !own.Has("caption") {
			own.Set("caption", own.describe())
		}
		merged := own.Over(common)
		for _, list := range []string{"add", "label"} {
			merged[list] = slices.Concat(common[list], own[list])
		}
		all = append(all, merged)
	}
	return all, nil
}

// shellWords splits a line at spaces, except within quotes. A backslash only
// escapes a quote, so that a Windows path stays as it is.
func shellWords(line string) (words []string, err error) {
	var word strings.Builder
	var quote rune
	inWord, escaped := false, false
	for i, c := range line + " " {
		switch {
		case escaped:
			word.WriteRune(c)
			escaped = false
		case c == '\\' && quote != '\'' && strings.IndexAny(line[i+1:], `'"`) == 0:
			escaped, inWord = true, true
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, inWord = c, true
		case quote != 0 || !unicode.IsSpace(c):
			word.WriteRune(c)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("%q has a quote that is not closed", line)
	}
	return words, nil
}

// panelSubject reads the files of each panel.
func (r *Request) panelSubject(open Opener) (*Subject, error) {
	all, err := r.Values.PanelValues()
	if err := cmp.Or(
		fault.If(r.IsCard(), "panel", "cannot go with a card"),
		fault.If(r.Each != "", "panel", "cannot go with --each"),
		fault.If(r.SaveSeed != "", "save-seed", "writes one seed, and there is one for each --panel"),
		err,
	); err != nil {
		return nil, err
	}
	whole, open, usedRulePath := new(Subject), readingOnce(open), false
	for i, v := range all {
		request, err := v.Request()
		var s *Subject
		if err == nil {
			s, err = request.Subject(open)
		}
		if err != nil {
			return nil, fmt.Errorf("panel %d: %w", i+1, err)
		}
		request.Options.Font = s.decor.font
		whole.Bare, whole.Seed = cmp.Or(whole.Bare, s.Bare), cmp.Or(whole.Seed, s.Seed)
		whole.panels = append(whole.panels, frames.Panel{Seed: s.Seed, Options: request.Options})
		usedRulePath = usedRulePath || request.rulePath != nil && !slices.Contains(s.Notes, idleRulePath)
		for _, note := range s.Notes {
			if !slices.Contains(whole.Notes, note) {
				whole.Notes = append(whole.Notes, note)
			}
		}
	}
	whole.Notes = slices.DeleteFunc(whole.Notes, func(note string) bool { return usedRulePath && note == idleRulePath })
	return whole, nil
}

// readingOnce returns an Opener that lets each panel have standard input.
func readingOnce(open Opener) Opener {
	input := sync.OnceValues(func() ([]byte, error) {
		return readFile(open, "-", 256<<20, "is too large for panels; save it as a file")
	})
	return func(name string) (io.ReadCloser, error) {
		if name != "-" {
			return open(name)
		}
		data, err := input()
		return io.NopCloser(bytes.NewReader(data)), err
	}
}

// describe returns a caption that tells a panel from the others.
func (v Values) describe() string {
	const longest = 28
	var words []string
	for _, s := range All() {
		switch value := v.Get(s.Name); {
		case !v.Has(s.Name) || s.Repeats || s.Name == "pattern":
		case s.Kind == Switch && value == "true":
			words = append(words, s.Name)
		case s.Kind == Input:
			words = append(words, filepath.Base(value))
		case s.Choices != nil || s.Name == "text":
			words = append(words, strings.ReplaceAll(value, `\n`, " "))
		default:
			words = append(words, s.Name+" "+value)
		}
	}
	letters := []rune(strings.Join(strings.Fields(strings.Join(words, ", ")), " "))
	if len(letters) > longest {
		return string(letters[:longest-1]) + "…"
	}
	return string(letters)
}
