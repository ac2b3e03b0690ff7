// Package lookup compiles rules whose cells may have any of many states, so that
// finding a cell's next one takes a look-up for each cell that it reads.
package lookup

import (
	"encoding/binary"
	"image"
)

// MostInputs is the most cells that a rule reads: a 3x3 square.
const MostInputs = 9

// Inputs are the states of the cells that a rule reads, in the order of Table.Cells.
type Inputs [MostInputs]uint8

// A Table gives a cell's next state. It never changes.
type Table struct {
	States int
	// Cells are those that it reads, counted from the one that changes.
	Cells []image.Point
	// Tree is a decision tree whose equal branches are shared. A node has an entry
	// for each state of one input: the index of the next node, or after the last
	// input, the result. Root is the index of the first.
	Tree []uint32
	Root uint32
	// Func takes the place of a tree that would be too large.
	Func func(*Inputs) uint8
}

// The neighbourhoods. The centre comes first, and the rest go round it clockwise.
var (
	Moore      = []image.Point{{0, 0}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}
	VonNeumann = []image.Point{{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}
	Hexagonal  = []image.Point{{0, 0}, {0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}}
	Line       = []image.Point{{0, 0}, {-1, 0}, {1, 0}}
)

// Next returns the state that follows from some inputs.
func (t *Table) Next(in *Inputs) uint8 {
	if t.Tree == nil {
		return t.Func(in)
	}
	at := t.Root
	for _, state := range in[:len(t.Cells)] {
		at = t.Tree[at+uint32(state)]
	}
	return uint8(at)
}

// A Reader decides a cell by reading its inputs in turn. S is all that it remembers
// of those so far: the less that is, the sooner its tree is built.
type Reader[S comparable] struct {
	Start  S
	Read   func(memory S, input int, state uint8) S
	Result func(memory S) uint8
}

// Build returns the tree of all that r can do.
func (r Reader[S]) Build(states int, cells []image.Point) *Table {
	return r.buildUntil(states, cells, func() bool { return false })
}

// buildUntil is Build, but returns nil once it is told to give up.
func (r Reader[S]) buildUntil(states int, cells []image.Point, giveUp func() bool) *Table {
	t := &Table{States: states, Cells: cells}
	var known [MostInputs]map[S]uint32
	for i := range known {
		known[i] = map[S]uint32{}
	}
	nodes := map[string]uint32{}
	var node func(memory S, input int) uint32
	node = func(memory S, input int) uint32 {
		if input == len(cells) {
			return uint32(r.Result(memory))
		}
		at, ok := known[input][memory]
		if ok || giveUp() {
			return at
		}
		entries, name := make([]uint32, states), make([]byte, 0, 4*states)
		for state := range entries {
			entries[state] = node(r.Read(memory, input, uint8(state)), input+1)
			name = binary.LittleEndian.AppendUint32(name, entries[state])
		}
		if at, ok = nodes[string(name)]; !ok {
			at, t.Tree = uint32(len(t.Tree)), append(t.Tree, entries...)
			nodes[string(name)] = at
		}
		known[input][memory] = at
		return at
	}
	if t.Root = node(r.Start, 0); giveUp() {
		return nil
	}
	return t
}
