package cells

import (
	"image"
	"iter"
	"math/bits"
)

// Side is the width and height of a tile, in cells.
const Side = 64

const sideBits = 6

// A Tile is a square of cells: bit x of word y is the cell (x, y), so the
// lowest bit is the leftmost cell.
type Tile [Side]uint64

// Key returns the key of the tile that holds the cell p.
func Key(p image.Point) image.Point { return image.Pt(p.X>>sideBits, p.Y>>sideBits) }

// Origin returns the top left cell of the tile at key.
func Origin(key image.Point) image.Point { return key.Mul(Side) }

// Rect returns the cells that the tile at key covers.
func Rect(key image.Point) image.Rectangle {
	return image.Rect(0, 0, Side, Side).Add(Origin(key))
}

// Keys returns the keys of the tiles that overlap r.
func Keys(r image.Rectangle) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: Key(r.Min), Max: Key(r.Max.Add(image.Pt(Side-1, Side-1)))}
}

// Points yields those of r in reading order.
func Points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// Columns returns a word with the bits from x0 up to, but without, x1. Either
// may lie outside the tile.
func Columns(x0, x1 int) uint64 {
	x0, x1 = max(x0, 0), min(x1, Side)
	if x0 >= x1 {
		return 0
	}
	return ^uint64(0) >> (Side - (x1 - x0)) << x0
}

// Has reports whether the cell p, taken modulo Side, is in the tile.
func (t *Tile) Has(p image.Point) bool { return t[p.Y&(Side-1)]>>(p.X&(Side-1))&1 != 0 }

// Len returns the number of cells.
func (t *Tile) Len() int {
	n := 0
	for _, word := range t {
		n += bits.OnesCount64(word)
	}
	return n
}

// LenIn returns the number of cells inside r, which is relative to the tile's origin.
func (t *Tile) LenIn(r image.Rectangle) (n int) {
	mask := Columns(r.Min.X, r.Max.X)
	for y := max(r.Min.Y, 0); y < min(r.Max.Y, Side); y++ {
		n += bits.OnesCount64(t[y] & mask)
	}
	return n
}

// Bounds returns the smallest rectangle that holds every cell, relative to
// the tile's origin.
func (t *Tile) Bounds() image.Rectangle {
	top, bottom := 0, Side
	for top < Side && t[top] == 0 {
		top++
	}
	if top == Side {
		return image.Rectangle{}
	}
	for t[bottom-1] == 0 {
		bottom--
	}
	var columns uint64
	for _, word := range t[top:bottom] {
		columns |= word
	}
	return image.Rect(bits.TrailingZeros64(columns), top, bits.Len64(columns), bottom)
}

// Cropped returns the cells inside r, which is relative to the tile's origin.
func (t *Tile) Cropped(r image.Rectangle) Tile {
	var inside Tile
	mask := Columns(r.Min.X, r.Max.X)
	for y := max(r.Min.Y, 0); y < min(r.Max.Y, Side); y++ {
		inside[y] = t[y] & mask
	}
	return inside
}

// SetMiddle fills t with the square where four tiles meet.
func (t *Tile) SetMiddle(nw, ne, sw, se *Tile) {
	const half = Side / 2
	for y := range half {
		t[y], t[half+y] = nw[half+y]>>half|ne[half+y]<<half, sw[y]>>half|se[y]<<half
	}
}
