package quad

import (
	"image"
	"iter"
	"math/bits"
	"slices"
)

// All yields the live cells in reading order. Its memory follows the size of
// the tree, however many they are.
func (t Tree) All() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		t.eachRow([]ID{t.Root}, t.corner().Y, t.Level, func(y int) bool {
			r := rowReader{t.Store, y, y - t.corner().Y, map[ID]bool{0: true}, yield}
			_, more := r.read(t.Root, t.corner().X, t.Level)
			return more
		})
	}
}

// eachRow visits the rows with live cells in a band, given the different squares along it.
func (t Tree) eachRow(band []ID, top, level int, visit func(y int) bool) bool {
	if level == LeafLevel {
		for y := range LeafSide {
			lives := func(id ID) bool { return t.Store.Leaf(id)[0].Row(y) != 0 }
			if slices.ContainsFunc(band, lives) && !visit(top+y) {
				return false
			}
		}
		return true
	}
	for half := range 2 {
		var parts []ID
		for _, id := range band {
			parts = append(parts, t.Store.Node(id).Parts[2*half:][:2]...)
		}
		slices.Sort(parts)
		parts = slices.Compact(parts)
		if parts[len(parts)-1] != 0 && !t.eachRow(parts, top+half<<(level-1), level-1, visit) {
			return false
		}
	}
	return true
}

// A rowReader yields the live cells of one row.
type rowReader struct {
	store    *Store
	y, depth int         // from 0,0, and from the top of the root
	blank    map[ID]bool // squares with none in this row
	yield    func(image.Point) bool
}

func (r *rowReader) read(id ID, x, level int) (found, more bool) {
	if r.blank[id] {
		return false, true
	}
	if level == LeafLevel {
		for row := r.store.Leaf(id)[0].Row(r.depth); row != 0; row &= row - 1 {
			if found = true; !r.yield(image.Pt(x+bits.TrailingZeros16(row), r.y)) {
				return true, false
			}
		}
		return found, true
	}
	for i, part := range r.store.Node(id).Parts[r.depth>>(level-1)&1*2:][:2] {
		some, more := r.read(part, x+i<<(level-1), level-1)
		if found = found || some; !more {
			return true, false
		}
	}
	r.blank[id] = !found
	return found, true
}
