// Package library holds the built-in patterns.
package library

import (
	"cmp"
	"fmt"
	"image"
	"strings"
	"unicode"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/source/patfile"
)

// An Entry describes a built-in pattern.
type Entry struct {
	Name string // lower case, with hyphens
	// Description is one line: what the pattern does, in figures, and a remark.
	Description string
}

// All returns the entries, those of a kind together.
func All() []Entry {
	entries := make([]Entry, len(classics))
	for i, c := range classics {
		entries[i] = Entry{c.name, c.description()}
	}
	return entries
}

// Open returns the named pattern, with its top left at 0,0. Case, spaces,
// underscores and hyphens do not matter, and usual longer names are known too.
func Open(name string) (*pattern.Pattern, bool) {
	key := nameKey(name)
	for _, c := range classics {
		if key != "" && (key == nameKey(c.name) || key == nameKey(c.alias)) {
			return c.pattern(), true
		}
	}
	return nil, false
}

func nameKey(name string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(" _-'’", c) {
			return -1
		}
		return unicode.ToLower(c)
	}, name)
}

// A kind is a way to behave, which decides the figures that a classic has.
type kind uint8

const (
	stillLife   kind = iota
	oscillator       // period
	spaceship        // period, move
	gun              // period
	puffer           // period, move
	rake             // period, move
	breeder          // period, move
	spacefiller      // period, move: that of its right edge
	replicator       // period, move: that of one of the two copies
	methuselah       // lifespan, and the population then
	diehard          // lifespan
	highway          // period, move, and as lifespan the generation at which they set in
	crystal          // no figures: it grows for ever, alike in six directions
)

// A classic is a pattern and the facts about it. Descriptions are made from
// the figures, so that they can state only what the tests prove.
type classic struct {
	name, alias string
	kind        kind
	period      int
	move        image.Point // in each period
	lifespan    int
	population  int
	remark      string
	rule        string // empty for Life
	rle         string
}

func (c classic) pattern() *pattern.Pattern {
	text := "x = 0, y = 0, rule = " + cmp.Or(c.rule, "B3/S23") + "\n" + c.rle
	p, err := patfile.Read(strings.NewReader(text), patfile.Options{})
	if err != nil {
		panic(fmt.Sprintf("library: %s: %v", c.name, err))
	}
	p.Name, p.Comments, p.Source = c.name, []string{c.description()}, "built-in"
	return p
}

func (c classic) description() string { return c.figures() + ": " + c.remark }

func (c classic) figures() string {
	switch c.kind {
	case stillLife:
		return "Still life"
	case crystal:
		return "Sixfold crystal"
	case oscillator:
		return fmt.Sprintf("Oscillator, period %d", c.period)
	case gun:
		return fmt.Sprintf("Glider gun, period %d", c.period)
	case spacefiller:
		return fmt.Sprintf("Spacefiller, growing at %s", c.speed())
	case replicator:
		return fmt.Sprintf("Replicator, doubled at generation %d", c.period)
	case methuselah:
		return fmt.Sprintf("Settles at generation %d with %d cells", c.lifespan, c.population)
	case highway:
		return fmt.Sprintf("Builds a highway from generation %d, period %d", c.lifespan, c.period)
	case diehard:
		return fmt.Sprintf("Vanishes at generation %d", c.lifespan)
	}
	noun := map[kind]string{spaceship: "Spaceship", puffer: "Puffer", rake: "Rake", breeder: "Breeder"}[c.kind]
	return fmt.Sprintf("%s, %s, period %d", noun, c.speed(), c.period)
}

// speed writes the speed as a fraction of c, which is a cell a generation.
func (c classic) speed() string {
	x, y := whole.Abs(c.move.X), whole.Abs(c.move.Y)
	far, near := max(x, y), min(x, y)
	if near != 0 && near != far {
		return fmt.Sprintf("(%d,%d)c/%d", far, near, c.period)
	}
	divisor := whole.GCD(far, c.period)
	text := fmt.Sprintf("c/%d", c.period/divisor)
	if far > divisor {
		text = fmt.Sprint(far/divisor, text)
	}
	if near == far {
		text += " diagonal"
	}
	return text
}
