package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A notation is one dialect of B/S: the neighbours that its digits count, and
// whether letters may narrow a digit to some of its arrangements.
type notation struct {
	neighbours Arrangement
	suffix     string
	letters    bool
}

var (
	totalistic = notation{neighbours: Moore}
	isotropic  = notation{neighbours: Moore, letters: true}
	vonNeumann = notation{neighbours: VonNeumann, suffix: "V"}
	hexagonal  = notation{neighbours: Hexagonal, suffix: "H"}

	isotropicHexagonal = notation{neighbours: Hexagonal, suffix: "H", letters: true}
)

// A condition is the B or S half of a rule. Bit i of element n is set if it
// holds for n neighbours arranged as the ith letter of that count says.
type condition [9]uint16

// class returns the element and the bit of a condition that decide a.
func (n notation) class(a Arrangement) (count int, bit uint16) {
	a &= n.neighbours
	if !n.letters {
		return a.Count(), 1
	}
	if n.neighbours == Hexagonal {
		return a.Count(), 1 << hexagonClass(a)
	}
	return a.Count(), 1 << henselClasses()[a]
}

// lettersOf returns the letters that may follow the digit count.
func (n notation) lettersOf(count int) string {
	if !n.letters {
		return ""
	}
	if n.neighbours == Hexagonal {
		return hexagonLetters(count)
	}
	return henselLetters(count)
}

// all returns the bits of every arrangement of count neighbours.
func (n notation) all(count int) uint16 { return 1<<max(len(n.lettersOf(count)), 1) - 1 }

// isCounts reports whether lower-case text is meant as B/S or S/B, not a name.
func isCounts(text string) bool {
	rest := strings.TrimLeft(text, "bsg")
	return len(text)-len(rest) <= 2 && (rest == "" || rest[0] == '/' || rest[0] == '_' || isDigit(rest[0]))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cutDigits splits text after the digits that open it.
func cutDigits(text string) (digits, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	return text[:len(text)-len(rest)], rest
}

// parseCounts reads the lower-case B/S, S/B and Generations spellings.
func parseCounts(text string) (Rule, error) {
	n := isotropic
	for _, other := range []notation{vonNeumann, isotropicHexagonal} {
		if rest, ok := strings.CutSuffix(text, strings.ToLower(other.suffix)); ok {
			n, text = other, rest
			break
		}
	}
	birthText, survivalText, states, err := splitCounts(text)
	if err != nil {
		return Rule{}, err
	}
	birth, err := n.parseCondition(birthText)
	if err != nil {
		return Rule{}, err
	}
	survival, err := n.parseCondition(survivalText)
	if err != nil {
		return Rule{}, err
	}
	return build(states, func(a Arrangement) bool {
		count, bit := n.class(a)
		if a&Centre != 0 {
			return survival[count]&bit != 0
		}
		return birth[count]&bit != 0
	}), nil
}

var errShape = errors.New("write births and survivals as in B3/S23, or a Generations rule as in B2/S345/4")

// splitCounts finds the parts of a rule. Unlabelled, survival comes first.
func splitCounts(text string) (birth, survival string, states int, err error) {
	parts := splitParts(text)
	states = 2
	switch {
	case strings.HasPrefix(parts[0], "g") && len(parts) > 1:
		states, err = parseStates(parts[0])
		parts = parts[1:]
	case len(parts) == 3:
		states, err = parseStates(parts[2])
		parts = parts[:2]
	}
	labelled := func(part int, label string) bool { return strings.HasPrefix(parts[part], label) }
	if len(parts) == 1 && (labelled(0, "b") || labelled(0, "s")) {
		parts = append(parts, "")
	}
	if len(parts) != 2 {
		return "", "", 0, errShape
	}
	if labelled(0, "b") || labelled(1, "s") {
		parts[0], parts[1] = parts[1], parts[0]
	}
	return strings.TrimPrefix(parts[1], "b"), strings.TrimPrefix(parts[0], "s"), states, err
}

// splitParts cuts text at each slash or underscore, and before each label.
func splitParts(text string) []string {
	var parts []string
	start := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '/' || c == '_':
			parts, start = append(parts, text[start:i]), i+1
		case (c == 'b' || c == 's') && i > start:
			parts, start = append(parts, text[start:i]), i
		}
	}
	return append(parts, text[start:])
}

// parseStates reads a number of states: "4", "c4" or "g4".
func parseStates(text string) (int, error) {
	digits, rest := cutDigits(strings.TrimLeft(text, "cgCG"))
	states, err := strconv.Atoi(digits)
	if err != nil || rest != "" || states < 2 || states > 256 {
		return 0, fmt.Errorf("the number of states must be from 2 to 256, not %q", text)
	}
	return states, nil
}

// parseCondition reads digits, each with its optional letters: "2-a34q". As in
// Golly, the letters of a digit that comes again are pooled, and any minus covers them all.
func (n notation) parseCondition(text string) (condition, error) {
	var c, letters condition
	var negated [len(c)]bool
	for text != "" {
		if !isDigit(text[0]) {
			return c, errShape
		}
		count := int(text[0] - '0')
		if most := n.neighbours.Count(); count > most {
			return c, fmt.Errorf("%d is not a neighbour count; a cell has %d neighbours here", count, most)
		}
		end := 1
		for end < len(text) && !isDigit(text[end]) {
			end++
		}
		listed, minus := strings.CutPrefix(text[1:end], "-")
		chosen, err := n.parseLetters(count, listed)
		if err != nil {
			return c, err
		}
		letters[count], negated[count] = letters[count]|chosen, negated[count] || minus
		if c[count] = letters[count]; negated[count] || c[count] == 0 {
			c[count] ^= n.all(count)
		}
		text = text[end:]
	}
	return c, nil
}

func (n notation) parseLetters(count int, text string) (uint16, error) {
	valid := n.lettersOf(count)
	var chosen uint16
	for _, letter := range text {
		switch i := strings.IndexRune(valid, letter); {
		case i >= 0:
			chosen |= 1 << i
		case valid == "":
			return 0, fmt.Errorf("%q is not valid after %d, which takes no letters here", letter, count)
		default:
			return 0, fmt.Errorf("%q is not valid after %d, which takes the letters %s", letter, count, valid)
		}
	}
	return chosen, nil
}

// spell writes r in this notation, if it can be.
func (n notation) spell(r Rule) (string, bool) {
	var live, dead [2]condition // for a dead centre, then a live one
	for a := range Arrangement(Arrangements) {
		centre := (a & Centre).Count()
		count, bit := n.class(a)
		if r.Next(a) {
			live[centre][count] |= bit
		} else {
			dead[centre][count] |= bit
		}
		if live[centre][count]&dead[centre][count] != 0 {
			return "", false
		}
	}
	birth, survival := n.spellCondition(live[0]), n.spellCondition(live[1])
	if r.States() > 2 {
		return fmt.Sprintf("%s/%s/%d%s", survival, birth, r.States(), n.suffix), true
	}
	return "B" + birth + "/S" + survival + n.suffix, true
}

// spellCondition lists each count's letters or, where shorter, those it lacks.
func (n notation) spellCondition(c condition) string {
	var text strings.Builder
	for count, chosen := range c {
		if chosen == 0 {
			continue
		}
		text.WriteString(strconv.Itoa(count))
		if chosen == n.all(count) {
			continue
		}
		with, without := "", "-"
		for i, letter := range n.lettersOf(count) {
			if chosen>>i&1 != 0 {
				with += string(letter)
			} else {
				without += string(letter)
			}
		}
		if len(without) < len(with) {
			with = without
		}
		text.WriteString(with)
	}
	return text.String()
}
