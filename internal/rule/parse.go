package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// longestText is several times the longest rule that means anything.
const longestText = 1000

// Parse reads a rule in any usual spelling, or by a common name, with Golly's
// optional board suffix: "B36/S23", "23/3:T30,20", "Brian's Brain". Spellings of
// a Plain rule that mean the same give equal values. A name that it does not know
// gives an [*UnknownError].
func Parse(text string) (Rule, Board, error) {
	if len(text) > longestText {
		return Rule{}, Board{}, fmt.Errorf("rule %.20q... is too long to be one", text)
	}
	body, suffix, _ := strings.Cut(withoutSpaces(text), ":")
	r, err := parseRule(body)
	var b Board
	if err == nil {
		b, err = r.ParseBoard(suffix)
	}
	if err != nil {
		return Rule{}, Board{}, fmt.Errorf("rule %q: %w", strings.TrimSpace(text), err)
	}
	return r, b, nil
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

func parseRule(text string) (Rule, error) {
	base, annotation := cutAnnotation(text)
	r, err := parseBase(base, annotation > 0)
	switch {
	case err != nil:
		return Rule{}, err
	case annotation > 0:
		return r.annotated(annotation)
	case r.States() > 2 && r.Next(0):
		return Rule{}, errors.New("a Generations rule cannot have B0")
	}
	return r, nil
}

func parseBase(text string, annotated bool) (Rule, error) {
	if text == "" {
		return Rule{}, errors.New("it is empty; write one such as B3/S23")
	}
	if spelt, ok := lookUp(text); ok {
		text = spelt
	}
	if table := builtIn[text]; table != nil {
		return table().Rule()
	}
	if len(text) > len(mapPrefix)+5 && strings.EqualFold(text[:len(mapPrefix)], mapPrefix) {
		return parseMap(text[len(mapPrefix):], annotated)
	}
	lower := strings.ToLower(text)
	if number, ok := wolframNumber(lower); ok {
		return parseWolfram(number)
	}
	if isWide(lower) {
		w, err := parseWide(lower)
		if err != nil {
			return Rule{}, err
		}
		return w.rule(), nil
	}
	if isCounts(lower) {
		if r, err := parseCounts(lower); err == nil || foreignFamily(lower) == "" {
			return r, err
		}
	}
	if family := foreignFamily(lower); family != "" {
		return Rule{}, fmt.Errorf("%s rules are not supported, unless as a rule table", family)
	}
	return Rule{}, &UnknownError{text}
}

// wolframNumber returns the digits of "w30" or "rule30".
func wolframNumber(text string) (string, bool) {
	for _, prefix := range []string{"w", "rule", "rule-"} {
		if rest, ok := strings.CutPrefix(text, prefix); ok {
			if digits, after := cutDigits(rest); digits != "" && after == "" {
				return digits, true
			}
		}
	}
	return "", false
}

// parseWolfram returns a rule under which each row is the next generation of the one
// above it. Live cells stay, so time runs down the plane.
func parseWolfram(digits string) (Rule, error) {
	n, err := strconv.Atoi(digits)
	if err != nil || n > 254 || n%2 != 0 {
		return Rule{}, errors.New("a Wolfram rule takes an even number up to 254; an odd one would fill the plane at once")
	}
	table := tabulate(func(a Arrangement) bool { return a&Centre != 0 || n>>a.gather(NW, N, NE)&1 != 0 })
	return Rule{name: "W" + strconv.Itoa(n), table: table, states: 2}, nil
}

func tabulate(next func(Arrangement) bool) (table [Arrangements / 64]uint64) {
	for a := range Arrangement(Arrangements) {
		if next(a) {
			table[a/64] |= 1 << (a % 64)
		}
	}
	return table
}

// build returns the rule with the given transitions, under its canonical name.
func build(states int, next func(Arrangement) bool) Rule {
	r := Rule{states: states, table: tabulate(next)}
	if states == 2 && r.table == tabulate(Life.Next) {
		return Life
	}
	r.name = r.spell()
	return r
}

// spell returns the simplest notation that describes r.
func (r Rule) spell() string {
	for _, n := range []notation{totalistic, vonNeumann, hexagonal, isotropic, isotropicHexagonal} {
		if name, ok := n.spell(r); ok {
			return name
		}
	}
	return r.spellMap()
}
