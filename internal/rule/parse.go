package rule

import (
	"errors"
	"fmt"
	"strings"
)

// longestText is several times the longest rule that means anything.
const longestText = 1000

// Parse reads a rule in any usual spelling, or by a common name, with Golly's
// optional board suffix: "B36/S23", "23/3:T30,20", "Brian's Brain". A History
// or Super rule gives the rule that it annotates. Spellings that mean the same
// give equal values.
func Parse(text string) (Rule, Board, error) {
	if len(text) > longestText {
		return Rule{}, Board{}, fmt.Errorf("rule %.20q... is too long to be one", text)
	}
	body, suffix, bounded := strings.Cut(withoutSpaces(text), ":")
	r, err := parseRule(body)
	var b Board
	if err == nil && bounded {
		b, err = parseBoard(suffix)
	}
	if err != nil {
		return Rule{}, Board{}, fmt.Errorf("rule %q: %w", strings.TrimSpace(text), err)
	}
	return r, b, nil
}

// AnnotatedStates returns the number of states in files of a History rule (7)
// or a Super rule (26), and 0 for any other rule. In such files the odd states
// are live and the even ones dead.
func AnnotatedStates(text string) int {
	body, _, _ := strings.Cut(withoutSpaces(text), ":")
	_, states := cutAnnotation(body)
	return states
}

func cutAnnotation(text string) (base string, states int) {
	for suffix, states := range map[string]int{"history": 7, "super": 26} {
		if at := len(text) - len(suffix); at > 0 && strings.EqualFold(text[at:], suffix) {
			return text[:at], states
		}
	}
	return text, 0
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

func parseRule(text string) (Rule, error) {
	base, annotated := cutAnnotation(text)
	r, err := parseBase(base)
	switch {
	case err != nil:
		return Rule{}, err
	case r.States() > 2 && annotated > 0:
		return Rule{}, errors.New("a Generations rule has no History or Super form")
	case r.States() > 2 && r.Next(0):
		return Rule{}, errors.New("a Generations rule cannot have B0")
	}
	return r, nil
}

func parseBase(text string) (Rule, error) {
	if text == "" {
		return Rule{}, errors.New("it is empty; write one such as B3/S23")
	}
	if spelt, ok := lookUp(text); ok {
		text = spelt
	}
	if len(text) > len(mapPrefix)+5 && strings.EqualFold(text[:len(mapPrefix)], mapPrefix) {
		return parseMap(text[len(mapPrefix):])
	}
	lower := strings.ToLower(text)
	if isCounts(lower) {
		if r, err := parseCounts(lower); err == nil || foreignFamily(lower) == "" {
			return r, err
		}
	}
	if family := foreignFamily(lower); family != "" {
		return Rule{}, fmt.Errorf("%s rules are not supported; use a B/S, Generations or MAP rule", family)
	}
	return Rule{}, unknownName(text)
}

// build returns the rule with the given transitions, under its canonical name.
func build(states int, next func(Arrangement) bool) Rule {
	r, isLife := Rule{states: states}, states == 2
	for a := range Arrangement(Arrangements) {
		live := next(a)
		if live {
			r.table[a/64] |= 1 << (a % 64)
		}
		isLife = isLife && live == Life.Next(a)
	}
	if isLife {
		return Life
	}
	r.name = r.spell()
	return r
}

// spell returns the simplest notation that describes r.
func (r Rule) spell() string {
	for _, n := range []notation{totalistic, vonNeumann, hexagonal, isotropic} {
		if name, ok := n.spell(r); ok {
			return name
		}
	}
	return r.spellMap()
}
