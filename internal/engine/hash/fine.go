package hash

import (
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/rule/lookup"
)

// A fine carries HashLife on below the leaves, for a table. A table looks up its cells
// one at a time, so running four leaves afresh costs thousands of look-ups, though
// their small squares have mostly been seen before.
//
// Each size has a store of its own, of which only the nodes are used. The parts of a 4x4
// are not IDs but 2x2s, with a state in each byte, by row and column from the lowest.
// A memo is the complement of a result, so that 0 is unknown.
type fine struct {
	table  *lookup.Table
	living cells.Living
	planes int
	// offsets lead from the cell to the NW of one to each input, in a 4x4 by rows.
	offsets []int

	stores [fineLevels]*quad.Store
	// bits has each plane of each 4x4, as at the top left of a leaf.
	bits []uint64
	// ofLeaf has the 16x16 of each leaf by its number, and leafOf is the other way round.
	// What is not known is 0.
	ofLeaf, leafOf pairing
	// results counts those that were worked out.
	results int64
}

// The sizes, as indices of the stores.
const (
	side4 = iota
	side8
	side16
	fineLevels
)

// fineWork is the work of one result, without those of its parts.
const fineWork = 3

func newFine(r rule.Rule) *fine {
	f := &fine{table: r.Lookup(), living: r.Living(), planes: cells.Depth(r.States())}
	for _, d := range f.table.Cells {
		f.offsets = append(f.offsets, 4*(d.Y+1)+d.X+1)
	}
	return f
}

func (f *fine) bytes() int64 {
	size := int64(8*cap(f.bits) + 4*cap(f.ofLeaf) + 4*cap(f.leafOf))
	for _, s := range f.stores {
		if s != nil {
			size += s.Bytes()
		}
	}
	return size
}

// forget is for when the leaves have been numbered anew. It drops the results too, if
// they take more than so many bytes.
func (f *fine) forget(most int64) {
	if f.ofLeaf, f.leafOf = nil, nil; f.bytes() > most {
		f.stores, f.bits = [fineLevels]*quad.Store{}, nil
	}
}

// run returns the leaf at the middle of four, 8 generations on.
func (f *fine) run(s *quad.Store, leaves *quad.Quad) (result quad.ID, work int64) {
	for level := range f.stores {
		if f.stores[level] == nil {
			f.stores[level] = quad.NewStore(2)
		}
	}
	var parts quad.Quad
	for i, leaf := range leaves {
		square := f.ofLeaf.at(leaf.Number())
		if *square == 0 && leaf != 0 {
			*square, work = f.fromLeaf(s.Leaf(leaf), side16, 0, 0), work+4*fineWork
		}
		parts[i] = *square
	}
	before := f.results
	middle := f.middleOf(side16, &parts)
	leaf := f.leafOf.at(int(middle))
	if *leaf == 0 && middle != 0 {
		*leaf = f.toLeaf(s, middle)
		*f.ofLeaf.at(leaf.Number()) = middle
	}
	return *leaf, work + nodeWork + fineWork*(f.results-before)
}

// A pairing has an ID for each number, and grows as it is asked.
type pairing []quad.ID

func (p *pairing) at(n int) *quad.ID {
	if n >= len(*p) {
		*p = append(*p, make([]quad.ID, n+1-len(*p))...)
	}
	return &(*p)[n]
}

// middleOf returns the full result of the square that has the given parts, of a level.
func (f *fine) middleOf(level int, parts *quad.Quad) quad.ID {
	s := f.stores[level]
	a, b, c, d := &s.Node(parts[0]).Parts, &s.Node(parts[1]).Parts, &s.Node(parts[2]).Parts, &s.Node(parts[3]).Parts
	// All of a stage are found before any is run, so that their waits for memory overlap.
	n := [9]quad.ID{
		parts[0], s.Join(a[1], b[0], a[3], b[2]), parts[1],
		s.Join(a[2], a[3], c[0], c[1]), s.Join(a[3], b[2], c[1], d[0]), s.Join(b[2], b[3], d[0], d[1]),
		parts[2], s.Join(c[1], d[0], c[3], d[2]), parts[3],
	}
	f.resolve(level, n[:])
	q := quad.Quad{s.Join(n[0], n[1], n[3], n[4]), s.Join(n[1], n[2], n[4], n[5]), s.Join(n[3], n[4], n[6], n[7]), s.Join(n[4], n[5], n[7], n[8])}
	f.resolve(level, q[:])
	return s.JoinQuad(q)
}

// resolve replaces each square of a level by its full result.
func (f *fine) resolve(level int, squares []quad.ID) {
	s := f.stores[level]
	for i, id := range squares {
		n := s.Node(id)
		if n.Memo == 0 {
			if f.results++; level == side4 {
				n.Memo = ^f.step(&n.Parts)
			} else {
				n.Memo = ^uint32(f.middleOf(level-1, &n.Parts))
			}
		}
		squares[i] = quad.ID(^n.Memo)
	}
}

// spelled returns the states of a 4x4, by rows.
func spelled(parts *quad.Quad) (states [16]uint8) {
	for i, part := range parts {
		at := i&2*4 + i&1*2
		states[at], states[at+1], states[at+4], states[at+5] = uint8(part), uint8(part>>8), uint8(part>>16), uint8(part>>24)
	}
	return states
}

// step returns the middle of a 4x4, one generation on.
func (f *fine) step(parts *quad.Quad) (middle uint32) {
	states := spelled(parts)
	var in lookup.Inputs
	for cell, corner := range [...]int{0, 1, 4, 5} {
		for i, offset := range f.offsets {
			in[i] = states[corner+offset]
		}
		middle |= uint32(f.table.Next(&in)) << (8 * cell)
	}
	return middle
}

// fromLeaf returns the square of a level whose top left cell is x, y of a leaf.
func (f *fine) fromLeaf(leaf quad.Leaf, level, x, y int) quad.ID {
	if level < side4 {
		return quad.ID(leaf.State(x, y)) | quad.ID(leaf.State(x+1, y))<<8 | quad.ID(leaf.State(x, y+1))<<16 | quad.ID(leaf.State(x+1, y+1))<<24
	}
	var parts quad.Quad
	for i := range parts {
		parts[i] = f.fromLeaf(leaf, level-1, x+(i&1*2)<<level, y+(i&2)<<level)
	}
	return f.stores[level].JoinQuad(parts)
}

// toLeaf adds a 16x16 to s.
func (f *fine) toLeaf(s *quad.Store, id quad.ID) quad.ID {
	var room [quad.MaxPlanes]quad.Plane
	leaf := quad.Leaf(room[:f.planes])
	for y, row := range f.stores[side8].Grid(f.stores[side16].Node(id).Parts) {
		for x, square := range row {
			for k, word := range f.bitsOf(square) {
				leaf[k][y] |= word << (4 * x)
			}
		}
	}
	return s.AddLeaf(leaf)
}

// bitsOf returns a word for each plane of a 4x4.
func (f *fine) bitsOf(id quad.ID) []uint64 {
	at := int(id) * f.planes
	if at >= len(f.bits) {
		f.bits = append(f.bits, make([]uint64, at+f.planes-len(f.bits))...)
	}
	words := f.bits[at:][:f.planes]
	if id != 0 && !slices.ContainsFunc(words, func(word uint64) bool { return word != 0 }) {
		var room [quad.MaxPlanes]quad.Plane
		leaf := quad.Leaf(room[:f.planes])
		for i, state := range spelled(&f.stores[side4].Node(id).Parts) {
			leaf.Set(i%4, i/4, state)
		}
		leaf.Count(f.living)
		for k := range words {
			words[k] = leaf[k][0]
		}
	}
	return words
}
