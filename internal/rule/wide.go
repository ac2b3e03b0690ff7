package rule

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/liferender/liferender/internal/base/whole"
)

// LongestRange is the farthest that a Larger than Life rule looks.
const LongestRange = 500

// Sums describes a Wide rule, under which a cell goes by how many live cells are
// within its range.
type Sums struct {
	Range int
	// Counts reports whether the cell at x, y from the centre is among them. The centre is.
	Counts func(x, y int) bool
	// Next has 1 at twice the sum if a dead cell is born, and after that if a live one survives.
	Next []uint8
}

// Sums returns those of a Wide rule. It has to work them out.
func (r Rule) Sums() Sums {
	w, _ := parseWide(strings.ToLower(r.name))
	s := Sums{Range: w.reach, Counts: w.counts, Next: make([]uint8, 2*(w.size()+2))}
	for live, spans := range [][]span{w.birth, w.survival} {
		for _, sums := range spans {
			for sum := sums.from; sum <= sums.to; sum++ {
				s.Next[2*(sum+live*(1-w.middle))+live] = 1
			}
		}
	}
	return s
}

// shapes has the neighbourhoods of a range r, by their letters.
var shapes = map[string]func(x, y, r int) bool{
	"m": func(_, _, _ int) bool { return true },
	"n": func(x, y, r int) bool { return whole.Abs(x)+whole.Abs(y) <= r },
	"c": func(x, y, r int) bool { return x*x+y*y <= r*r+r },
	"2": func(x, y, r int) bool { return x*x+y*y <= r*r },
	"b": func(x, y, _ int) bool { return (x+y)%2 != 0 },
	"d": func(x, y, _ int) bool { return (x+y)%2 == 0 },
	"+": func(x, y, _ int) bool { return x*y == 0 },
	"x": func(x, y, _ int) bool { return x*x == y*y },
	"*": func(x, y, _ int) bool { return x*y == 0 || x*x == y*y },
	"#": func(x, y, _ int) bool { return x*x == 1 || y*y == 1 },
	"h": func(x, y, r int) bool { return whole.Abs(x-y) <= r },
	"a": func(x, y, _ int) bool { return x*y == 0 || x == y },
}

// A wide is a Wide rule as it is written.
type wide struct {
	reach, states   int
	middle          int // 1 if the centre counts
	shape           string
	birth, survival []span
	listed          bool // in the HROT spelling
}

type span struct{ from, to int }

func (w wide) counts(x, y int) bool { return x == 0 && y == 0 || shapes[w.shape](x, y, w.reach) }

// size returns the number of cells in the neighbourhood, with the centre.
func (w wide) size() (n int) {
	counts := shapes[w.shape]
	for y := -w.reach; y <= w.reach; y++ {
		for x := -w.reach; x <= w.reach; x++ {
			if counts(x, y, w.reach) || x == 0 && y == 0 {
				n++
			}
		}
	}
	return n
}

// wideSpellings are Golly's, HROT, Kellie Evans's, and LifeViewer's short one.
var wideSpellings = sync.OnceValue(func() (all []*regexp.Regexp) {
	for _, shape := range []string{
		`r(?P<r>\d+),c(?P<c>\d+),m(?P<m>[01]),s(?P<s>\d+\.\.\d+),b(?P<b>\d+\.\.\d+)(,n(?P<n>.+))?`,
		`r(?P<r>\d+),c(?P<c>\d+),s(?P<s>[\d,.-]*),b(?P<b>[\d,.-]*)(n(?P<n>.+))?`,
		`(?P<r>\d+),(?P<b>\d+,\d+),(?P<s>\d+,\d+)`,
		`(g(?P<c>\d+))?r(?P<r>\d+)b(?P<b>\d+t\d+)s(?P<s>\d+t\d+)`,
	} {
		all = append(all, regexp.MustCompile("^"+shape+"$"))
	}
	return all
})

// isWide reports whether lower-case text is meant as Larger than Life.
func isWide(text string) bool {
	if rest, ok := strings.CutPrefix(text, "g"); ok {
		_, text = cutDigits(rest)
	}
	digits, rest := cutDigits(strings.TrimPrefix(text, "r"))
	return digits != "" && (strings.HasPrefix(rest, ",") || text[0] == 'r' && len(rest) > 1 && rest[0] == 'b' && isDigit(rest[1]))
}

var errWide = errors.New("write Larger than Life as in R5,C0,M1,S34..58,B34..45,NM, or as in R3,C2,S0,7-12,B8,12")

func parseWide(text string) (w wide, err error) {
	parts, spelling := map[string]string{"c": "0", "m": "1", "n": "m"}, -1
	for i, shape := range wideSpellings() {
		for j, part := range shape.FindStringSubmatch(text) {
			if spelling = i; part != "" {
				parts[shape.SubexpNames()[j]] = part
			}
		}
	}
	if spelling < 0 {
		return w, errWide
	}
	w = wide{shape: parts["n"], listed: spelling == 1}
	if parts["m"] == "1" && !w.listed {
		w.middle = 1
	}
	if w.reach, err = strconv.Atoi(parts["r"]); err != nil || w.reach < 1 || w.reach > LongestRange {
		return w, fmt.Errorf("the range must be from 1 to %d", LongestRange)
	}
	if w.states, err = strconv.Atoi(parts["c"]); err != nil || w.states > 256 {
		return w, errors.New("the number of states must be at most 256")
	}
	if shapes[w.shape] == nil {
		return w, fmt.Errorf("the neighbourhood N%.12s is not supported; use one of M N C 2 B D + X * # H A", strings.ToUpper(w.shape))
	}
	most := w.size() - 1 + w.middle
	if w.birth, err = parseSpans(parts["b"], w.listed, most); err == nil {
		w.survival, err = parseSpans(parts["s"], w.listed, most)
	}
	return w, err
}

// parseSpans reads one span, or a list of spans and numbers.
func parseSpans(text string, listed bool, most int) (spans []span, err error) {
	if !listed {
		text = strings.NewReplacer(",", "-", "t", "-").Replace(text)
	}
	for item := range strings.FieldsFuncSeq(strings.ReplaceAll(text, "..", "-"), func(c rune) bool { return c == ',' }) {
		first, last, ranged := strings.Cut(item, "-")
		if !ranged {
			last = first
		}
		from, errFrom := strconv.Atoi(first)
		to, errTo := strconv.Atoi(last)
		switch {
		case errFrom != nil || errTo != nil:
			return nil, errWide
		case from > to:
			return nil, fmt.Errorf("the counts from %d to %d must have the smaller first", from, to)
		case to > most:
			return nil, fmt.Errorf("%d is more than the %d cells that are counted", to, most)
		}
		spans = append(spans, span{from, to})
	}
	return spans, nil
}

func (w wide) rule() Rule {
	r := Rule{name: w.String(), states: max(w.states, 2), family: Wide, reach: w.reach, hexagonal: w.shape == "h" || w.shape == "a"}
	for _, sums := range w.birth {
		if sums.from == 0 {
			r.table[0] = 1
		}
	}
	return r
}

func (w wide) String() string {
	shape, states := ",N"+strings.ToUpper(w.shape), w.states
	if !w.listed {
		if states <= 2 {
			states = 0
		}
		s, b := w.survival[0], w.birth[0]
		return fmt.Sprintf("R%d,C%d,M%d,S%d..%d,B%d..%d%s", w.reach, states, w.middle, s.from, s.to, b.from, b.to, shape)
	}
	list := func(spans []span) string {
		items := make([]string, len(spans))
		for i, s := range spans {
			if items[i] = strconv.Itoa(s.from); s.to > s.from {
				items[i] += "-" + strconv.Itoa(s.to)
			}
		}
		return strings.Join(items, ",")
	}
	return fmt.Sprintf("R%d,C%d,S%s,B%s%s", w.reach, max(states, 2), list(w.survival), list(w.birth), strings.TrimSuffix(shape, ",NM"))
}

// Suits returns an error unless r can run on b.
func (r Rule) Suits(b Board) error {
	const mostFilled = 1 << 28 // cells
	least := 2 * r.reach
	switch {
	case r.family != Wide:
	case b.Edge > Torus || b.Shift.X != 0 || b.Shift.Y != 0:
		return errors.New("the only boards for Larger than Life are :P and :T, without a shift")
	case b.Edge == Torus && (b.Width > 0 && b.Width < least || b.Height > 0 && b.Height < least):
		return fmt.Errorf("a torus must be at least %d cells a side for a range of %d", least, r.reach)
	case r.Next(0) && (!b.Finite() || b.Width > mostFilled/b.Height):
		return errors.New("with B0, Larger than Life needs a board of at most 16384x16384 cells, such as :T200,200")
	}
	return nil
}
