// Package cells stores finite groups of cells on the unbounded plane.
// x grows rightwards and y downwards.
package cells

import (
	"image"
	"iter"
	"maps"
	"math/bits"
)

// MaxCoordinate bounds the x and y of a seed. It leaves room to subtract any
// two coordinates, and to run for longer than anyone can wait.
const MaxCoordinate = 1 << 60

// InRange reports whether p is within MaxCoordinate.
func InRange(p image.Point) bool {
	return -MaxCoordinate <= min(p.X, p.Y) && max(p.X, p.Y) <= MaxCoordinate
}

// A Set is a sparse bitmap: a map from tile key to [Tile]. No stored tile is
// empty, so cost follows the cells and never the distance between them.
//
// The zero value is an empty set. A Set may be read from many goroutines
// while none changes it. Copies share storage; use Clone.
type Set struct {
	tiles map[image.Point]*Tile
}

// Of returns the set of the given cells.
func Of(points ...image.Point) *Set {
	s := new(Set)
	for _, p := range points {
		s.Add(p)
	}
	return s
}

// Add puts p in the set.
func (s *Set) Add(p image.Point) { s.AddWord(p, 1) }

// AddRun puts p and the n-1 cells to its right in the set.
func (s *Set) AddRun(p image.Point, n int) {
	for ; n > 0; n -= Side {
		s.AddWord(p, ^uint64(0)>>max(Side-n, 0))
		p.X += Side
	}
}

// AddWord puts the cell (p.X+i, p.Y) in the set for each bit i of word.
func (s *Set) AddWord(p image.Point, word uint64) {
	key, x, y := Key(p), p.X&(Side-1), p.Y&(Side-1)
	if left := word << x; left != 0 {
		s.writable(key)[y] |= left
	}
	if right := word >> (Side - x); right != 0 {
		s.writable(image.Pt(key.X+1, key.Y))[y] |= right
	}
}

// AddTile puts the cells of t in the tile at key. It does not keep t.
func (s *Set) AddTile(key image.Point, t *Tile) {
	if *t == (Tile{}) {
		return
	}
	dst := s.writable(key)
	for y, word := range t {
		dst[y] |= word
	}
}

// AddSet puts the cells of other, moved by d, in the set.
func (s *Set) AddSet(other *Set, d image.Point) {
	aligned := d == Origin(Key(d))
	for key, t := range other.tiles {
		if aligned {
			s.AddTile(key.Add(Key(d)), t)
			continue
		}
		origin := Origin(key).Add(d)
		for y, word := range t {
			s.AddWord(image.Pt(origin.X, origin.Y+y), word)
		}
	}
}

func (s *Set) writable(key image.Point) *Tile {
	t := s.tiles[key]
	if t == nil {
		if s.tiles == nil {
			s.tiles = make(map[image.Point]*Tile)
		}
		t = new(Tile)
		s.tiles[key] = t
	}
	return t
}

// Remove takes p out of the set.
func (s *Set) Remove(p image.Point) {
	t := s.tiles[Key(p)]
	if t == nil {
		return
	}
	row := &t[p.Y&(Side-1)]
	*row &^= 1 << (p.X & (Side - 1))
	if *row == 0 && *t == (Tile{}) {
		delete(s.tiles, Key(p))
	}
}

// Has reports whether p is in the set.
func (s *Set) Has(p image.Point) bool {
	t := s.tiles[Key(p)]
	return t != nil && t.Has(p)
}

// Len returns the number of cells.
func (s *Set) Len() int {
	n := 0
	for _, t := range s.tiles {
		n += t.Len()
	}
	return n
}

// Bounds returns the smallest rectangle that holds every cell.
func (s *Set) Bounds() image.Rectangle {
	var r image.Rectangle
	for key, t := range s.tiles {
		if !Rect(key).In(r) {
			r = r.Union(t.Bounds().Add(Origin(key)))
		}
	}
	return r
}

// Tile returns the tile at key, or nil if it has no cells. Do not change it.
func (s *Set) Tile(key image.Point) *Tile { return s.tiles[key] }

// TileCount returns the number of tiles that have cells.
func (s *Set) TileCount() int { return len(s.tiles) }

// Tiles yields the key and content of each tile that has cells, in no
// particular order. Do not change them.
func (s *Set) Tiles() iter.Seq2[image.Point, *Tile] { return maps.All(s.tiles) }

// EachTile is Tiles for those that overlap r.
func (s *Set) EachTile(r image.Rectangle, yield func(image.Point, *Tile) bool) {
	for key, t := range s.tiles {
		if Rect(key).Overlaps(r) && !yield(key, t) {
			return
		}
	}
}

// All yields the cells in reading order.
func (s *Set) All() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for p, word := range s.Words() {
			for ; word != 0; word &= word - 1 {
				if !yield(image.Pt(p.X+bits.TrailingZeros64(word), p.Y)) {
					return
				}
			}
		}
	}
}

// Clone returns a copy that shares nothing with s.
func (s *Set) Clone() *Set { return s.Moved(image.Point{}) }

// Moved returns a copy with every cell moved by d.
func (s *Set) Moved(d image.Point) *Set {
	moved := new(Set)
	moved.AddSet(s, d)
	return moved
}

// Cropped returns a copy with only the cells inside r.
func (s *Set) Cropped(r image.Rectangle) *Set {
	inside := new(Set)
	for key, t := range s.tiles {
		part := t.Cropped(r.Sub(Origin(key)))
		inside.AddTile(key, &part)
	}
	return inside
}

// Equal reports whether s and other hold the same cells.
func (s *Set) Equal(other *Set) bool {
	return maps.EqualFunc(s.tiles, other.tiles, func(a, b *Tile) bool { return *a == *b })
}
