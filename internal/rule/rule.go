// Package rule describes how cells change, and the board on which they do.
package rule

import (
	"math/bits"
	"strings"

	"github.com/liferender/liferender/internal/cells"
)

// An Arrangement is the live cells of a 3x3 square, one bit each.
type Arrangement uint16

// The cells of an arrangement, in the bit order of a MAP rule.
const (
	SE Arrangement = 1 << iota
	S
	SW
	E
	Centre
	W
	NE
	N
	NW

	// Arrangements is the number of different arrangements.
	Arrangements = 512
)

// The neighbourhoods that a rule can count.
const (
	Moore      = NW | N | NE | W | E | SW | S | SE
	VonNeumann = N | W | E | S
	Hexagonal  = Moore &^ (NE | SW)
)

// A Family is a kind of rule.
type Family uint8

// The families.
const (
	// Plain rules go by the live cells of a 3x3 square. Any state above 1 is dying.
	Plain Family = iota
	// Wide rules are Larger than Life. They go by a sum over a longer range.
	Wide
	// Annotated rules are History and Super: a Plain rule whose cells carry marks.
	Annotated
	// Tabled rules go by the states in a 3x3 square, as a table or a tree says.
	Tabled
)

// A Rule gives a cell's next state from the cells around it. Rules are
// comparable, and the zero value is Conway's Life.
type Rule struct {
	name   string // canonical; empty for Life
	table  [Arrangements / 64]uint64
	states int
	family Family
	// These are for a Wide rule, whose table tells only of B0.
	reach     int
	hexagonal bool
	tabled    *Table
}

// Life is B3/S23.
var Life Rule

// String returns the rule as Golly writes it, without a board.
func (r Rule) String() string {
	if r == Life {
		return "B3/S23"
	}
	return r.name
}

// States returns the number of cell states: from 2 to 256.
func (r Rule) States() int { return max(r.states, 2) }

// Family returns the kind of rule that r is.
func (r Rule) Family() Family { return r.family }

// Stateful reports whether the states of r have meanings of their own, so that the
// live cells and their past do not tell all.
func (r Rule) Stateful() bool { return r.family >= Annotated }

// Dying returns the number of states through which a cell fades.
func (r Rule) Dying() int {
	if r.Stateful() {
		return 0
	}
	return r.States() - 2
}

// Living returns the states that count as live.
func (r Rule) Living() cells.Living {
	return [...]cells.Living{Annotated: cells.OddStates, Tabled: cells.AllStates}[r.family]
}

// Range returns how far a change can travel in a generation, in cells.
func (r Rule) Range() int { return max(r.reach, 1) }

// IsHexagonal reports whether the cells of r are hexagons. They are stored on a square
// grid, where each touches those to its NW and SE but not those to its NE and SW.
func (r Rule) IsHexagonal() bool { return r.hexagonal || r != Life && r.Neighbourhood() == Hexagonal }

// IsWolfram reports whether r is one of his, under which each row is the next
// generation of the one above.
func (r Rule) IsWolfram() bool { return r.family == Plain && strings.HasPrefix(r.name, "W") }

// Next reports whether the centre of a is live in the next generation, by the
// rule as written: the emulation of B0 and the dying states are the caller's.
// It is for Plain and Annotated rules.
func (r Rule) Next(a Arrangement) bool {
	if r.states == 0 {
		n := (a & Moore).Count()
		return n == 3 || n == 2 && a&Centre != 0
	}
	return r.table[a/64]>>(a%64)&1 != 0
}

// Neighbourhood returns the cells around the centre that can make a difference.
func (r Rule) Neighbourhood() (counted Arrangement) {
	switch r.family {
	case Wide:
		return Moore
	case Tabled:
		for _, d := range r.tabled.Lookup.Cells {
			counted |= bitOf(d)
		}
		return counted & Moore
	}
	for a := range Arrangement(Arrangements) {
		for bit := SE; bit <= NW; bit <<= 1 {
			if r.Next(a) != r.Next(a^bit) {
				counted |= bit
			}
		}
	}
	return counted & Moore
}

// Beat is 2 for a B0 rule whose background is live only in odd generations, and
// else 1. Equal cells have the same future only if they are whole beats apart.
func (r Rule) Beat() int {
	if r.family == Plain && r.Next(0) && !r.Next(Arrangements-1) {
		return 2
	}
	return 1
}

// Count returns the number of live cells in a.
func (a Arrangement) Count() int { return bits.OnesCount16(uint16(a)) }
