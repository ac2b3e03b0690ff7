package rule

import (
	"image"

	"github.com/liferender/liferender/internal/base/whole"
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
	// crosses a side. At most one is set, and only for Torus, or to 1 for Klein.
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

// Beyond returns the cell that is seen at p, just off a board with joined edges.
func (b *Board) Beyond(p image.Point) image.Point {
	r := b.Rect()
	nearest := image.Pt(min(max(p.X, r.Min.X), r.Max.X-1), min(max(p.Y, r.Min.Y), r.Max.Y-1))
	out := p.Sub(nearest)
	switch {
	case b.Edge == Torus:
		p = p.Add(image.Pt(b.Shift.X*out.Y, b.Shift.Y*out.X))
	case b.Edge == Klein && b.TwistTop && out.Y != 0:
		p.X = twist(p.X, b.Width, b.Shift.X)
	case b.Edge == Klein && !b.TwistTop && out.X != 0:
		p.Y = twist(p.Y, b.Height, b.Shift.Y)
	case b.Edge == Klein: // the other two sides join as on a torus
	case out.X != 0 && out.Y != 0:
		return nearest
	case b.Edge == Sphere:
		return image.Pt(nearest.Y, nearest.X)
	case out.Y != 0: // what is left is the cross-surface
		p.X = twist(p.X, b.Width, 0)
	default:
		p.Y = twist(p.Y, b.Height, 0)
	}
	return image.Pt(wrap(p.X, b.Width), wrap(p.Y, b.Height))
}

// twist reverses a position along a side, whose shift is 0 or 1.
func twist(v, size, shift int) int { return size - 1 - v - shift }

// wrap brings v onto an axis of the given size, where 0 is unbounded.
func wrap(v, size int) int {
	if size == 0 || uint(v) < uint(size) {
		return v
	}
	return whole.Mod(v, size)
}

// A Side is one of the four of a board.
type Side int

// The sides. The one opposite s is s^2.
const (
	Top Side = iota
	Left
	Bottom
	Right
	Sides
)

// Outward returns the step that leaves a board by s.
func (s Side) Outward() image.Point { return [Sides]image.Point{{0, -1}, {-1, 0}, {0, 1}, {1, 0}}[s] }

// Ghost returns the cell just off a board with joined edges at which p, on a side, is
// seen. A join works both ways, so it lies next to the cell that p sees across that side.
func (b *Board) Ghost(p image.Point, s Side) image.Point {
	joined := s ^ 2
	if b.Edge == Sphere {
		joined = s ^ 1
	}
	return b.Beyond(p.Add(s.Outward())).Add(joined.Outward())
}

// A Corner is a Ghost that touches a board only diagonally, and the Source that is seen there.
type Corner struct{ Ghost, Source image.Point }

// Corners returns those of a finite board with joined edges, and none for any other.
func (b *Board) Corners() (corners []Corner) {
	if b.Edge == Dead || !b.Finite() {
		return nil
	}
	for _, ghost := range []image.Point{{-1, -1}, {b.Width, -1}, {-1, b.Height}, {b.Width, b.Height}} {
		corners = append(corners, Corner{ghost, b.Beyond(ghost)})
	}
	return corners
}
