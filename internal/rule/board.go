package rule

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
)

// An Edge says what lies beyond the sides of a board.
type Edge uint8

// The edges, with the letter that Golly gives each.
const (
	Dead   Edge = iota // P
	Torus              // T
	Klein              // K
	Cross              // C
	Sphere             // S
)

// A Board is the space in which cells live. Its top left cell is 0,0, unlike
// Golly's, which is centred. The zero value is the unbounded plane.
type Board struct {
	Edge Edge
	// Width and Height are in cells. With Dead and Torus, 0 is unbounded.
	Width, Height int
	// Shift.X moves a cell that crosses the top or bottom, Shift.Y one that
	// crosses a side. At most one is set, and only for Torus and Klein.
	Shift image.Point
	// TwistTop is true for a Klein bottle whose top and bottom are twisted
	// (:KW*,H), and false for one whose sides are (:KW,H*).
	TwistTop bool
}

// Finite reports whether the board is bounded both ways.
func (b Board) Finite() bool { return b.Width > 0 && b.Height > 0 }

// Rect returns the cells of the board. An unbounded axis reaches past any cell.
func (b Board) Rect() image.Rectangle {
	const far = 2 * cells.MaxCoordinate
	r := image.Rect(-far, -far, far, far)
	if b.Width > 0 {
		r.Min.X, r.Max.X = 0, b.Width
	}
	if b.Height > 0 {
		r.Min.Y, r.Max.Y = 0, b.Height
	}
	return r
}
