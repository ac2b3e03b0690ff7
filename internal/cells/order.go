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

// Words yields each tile row that has cells, in reading order, with the
// position of its bit 0.
func (s *Set) Words() iter.Seq2[image.Point, uint64] {
	return func(yield func(image.Point, uint64) bool) {
		keys := slices.SortedFunc(maps.Keys(s.tiles), Compare)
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
