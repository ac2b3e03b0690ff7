package settings

import (
	"fmt"
	"strings"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/font"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/suggest"
)

// words names each value of an enumeration.
type words[T any] []struct {
	word  string
	value T
}

func (w words[T]) list() []string {
	var all []string
	for _, entry := range w {
		all = append(all, entry.word)
	}
	return all
}

func (w words[T]) parse(typed string) (T, error) {
	word := strings.Replace(strings.ToLower(strings.TrimSpace(typed)), "centre", "center", 1)
	for _, entry := range w {
		if word == entry.word {
			return entry.value, nil
		}
	}
	var none T
	return none, fmt.Errorf("%q is unknown; %s", typed, suggest.Hint(typed, w.list(), "use "+strings.Join(w.list(), ", ")))
}

// choice completes a setting that takes one of some words.
func choice[T any](s Setting, place func(*Request) *T, w words[T]) Setting {
	s.Arg, s.Choices, s.set = strings.Join(w.list(), "|"), w.list, to(place, w.parse)
	return s
}

func fontNames() []string {
	var all []string
	for _, f := range font.Builtin() {
		all = append(all, f.Name)
	}
	return all
}

func ruleNames() []string {
	var all []string
	for _, r := range rule.Named() {
		all = append(all, r.Name)
	}
	return all
}

func formatNames() []string {
	var all []string
	for _, f := range frames.Formats() {
		if f != frames.PNGSequence {
			all = append(all, f.String())
		}
	}
	return all
}

func targetNames() []string {
	var all []string
	for _, t := range frames.Targets() {
		all = append(all, t.String())
	}
	return all
}
