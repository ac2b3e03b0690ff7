package cells

import (
	"cmp"
	"image"
	"iter"
	"maps"
	"slices"
)

// Compare orders points as one reads: by y, then by x.
func Compare(a, b image.Point) int {
	return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
}

// Keys returns those of the tiles that have cells, in reading order.
func (s *Set) Keys() []image.Point { return slices.SortedFunc(maps.Keys(s.tiles), Compare) }

// Keys returns those of the tiles that have cells in any state but 0, in reading order.
func (f *Field) Keys() []image.Point {
	keys := slices.Collect(maps.Keys(f.Live.tiles))
	for k := range f.Dying {
		keys = slices.AppendSeq(keys, maps.Keys(f.Dying[k].tiles))
	}
	slices.SortFunc(keys, Compare)
	return slices.Compact(keys)
}

// Words yields each tile row that has cells, in reading order, with the
// position of its bit 0.
func (s *Set) Words() iter.Seq2[image.Point, uint64] {
	return func(yield func(image.Point, uint64) bool) {
		keys := s.Keys()
		var band []*Tile
		for len(keys) > 0 {
			band = band[:0]
			for _, key := range keys {
				if key.Y != keys[0].Y {
					break
				}
				band = append(band, s.tiles[key])
			}
			for y := range Side {
				for i, t := range band {
					if t[y] != 0 && !yield(Origin(keys[i]).Add(image.Pt(0, y)), t[y]) {
						return
					}
				}
			}
			keys = keys[len(band):]
		}
	}
}
