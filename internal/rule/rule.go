// Package rule describes how cells change, and the board on which they do.
package rule

import "math/bits"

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

// A Rule gives a cell's next state from the 3x3 square around it. Rules are
// comparable, and the zero value is Conway's Life.
type Rule struct {
	name   string // canonical; empty for Life
	table  [Arrangements / 64]uint64
	states int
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

// States returns the number of cell states: 2, or up to 256 for Generations.
func (r Rule) States() int { return max(r.states, 2) }

// Next reports whether the centre of a is live in the next generation, by the
// rule as written: the emulation of B0 and the dying states are the caller's.
func (r Rule) Next(a Arrangement) bool {
	if r == Life {
		n := (a & Moore).Count()
		return n == 3 || n == 2 && a&Centre != 0
	}
	return r.table[a/64]>>(a%64)&1 != 0
}

// Neighbourhood returns the cells around the centre that can make a difference.
func (r Rule) Neighbourhood() (counted Arrangement) {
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
	if r.Next(0) && !r.Next(Arrangements-1) {
		return 2
	}
	return 1
}

// Count returns the number of live cells in a.
func (a Arrangement) Count() int { return bits.OnesCount16(uint16(a)) }
