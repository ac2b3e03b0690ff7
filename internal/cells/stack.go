package cells

import (
	"image"
	"math/bits"
)

// Living says which states count as live.
type Living uint8

// The ways to count them.
const (
	StateOne  Living = iota // any higher state is dying
	OddStates               // any other state is a mark on a dead cell
	AllStates               // but 0
)

// Has reports whether a state is live.
func (l Living) Has(state uint8) bool {
	return state == 1 || l == OddStates && state%2 == 1 || l == AllStates && state > 0
}

// Among returns the live ones of some cells: those that are not in state 0, those
// above state 1, and those whose state is even.
func (l Living) Among(occupied, higher, even uint64) uint64 {
	switch l {
	case OddStates:
		return occupied &^ even
	case AllStates:
		return occupied
	}
	return occupied &^ higher
}

// A Stack is one tile of each plane of a [Field]: the live cells, and then as many
// of the others as a rule's states need.
type Stack []Tile

// Depth returns the length of a stack for so many states.
func Depth(states int) int { return 1 + bits.Len(uint(max(states-2, 0))) }

// State returns that of the cell x, y.
func (s Stack) State(x, y int) uint8 {
	var above uint8
	for k := range s[1:] {
		above |= uint8(s[1+k][y]>>x&1) << k
	}
	if above == 0 {
		return uint8(s[0][y] >> x & 1)
	}
	return above + 1
}

// Occupied returns the cells of row y that are not in state 0.
func (s Stack) Occupied(y int) (row uint64) {
	for k := range s {
		row |= s[k][y]
	}
	return row
}

// Differences returns the cells of row y whose states differ from those in other.
func (s Stack) Differences(other Stack, y int) (row uint64) {
	for k := range s {
		row |= s[k][y] ^ other[k][y]
	}
	return row
}

// Empty reports whether every cell is in state 0.
func (s Stack) Empty() bool {
	for k := range s {
		if s[k] != (Tile{}) {
			return false
		}
	}
	return true
}

// Plane returns the set of f that plane k of a stack is from.
func (f *Field) Plane(k int) *Set {
	if k == 0 {
		return &f.Live
	}
	return &f.Dying[k-1]
}

// ReadStack fills s with the tile at key.
func (f *Field) ReadStack(s Stack, key image.Point) {
	clear(s)
	for k := range s {
		if t := f.Plane(k).Tile(key); t != nil {
			s[k] = *t
		}
	}
}

// Occupied returns a new set of the cells that are not in state 0.
func (f *Field) Occupied() *Set {
	all := f.AllDying()
	all.AddSet(&f.Live, image.Point{})
	return all
}

// Counting returns a field with the states of f, whose live cells are those that
// l counts. The two share storage.
func (f *Field) Counting(l Living) *Field {
	higher := f.AllDying()
	if higher.TileCount() == 0 {
		return f
	}
	g, stack := &Field{Dying: f.Dying}, make(Stack, 2)
	for key, occupied := range f.Occupied().Tiles() {
		var above Tile
		if t := higher.Tile(key); t != nil {
			above = *t
		}
		f.ReadStack(stack, key)
		for y := range occupied {
			stack[0][y] = l.Among(occupied[y], above[y], stack[1][y])
		}
		g.Live.AddTile(key, &stack[0])
	}
	return g
}
