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

// twist reverses a position along a side. As in Golly, any shift acts as 1 on
// a side of even size, and as none on an odd one.
func twist(v, size, shift int) int {
	if shift != 0 && size%2 == 0 {
		v++
	}
	return size - 1 - v
}

// wrap brings v onto an axis of the given size, where 0 is unbounded.
func wrap(v, size int) int {
	if size == 0 || uint(v) < uint(size) {
		return v
	}
	if v %= size; v < 0 {
		v += size
	}
	return v
}

// Ghosts appends the cells just off a board with joined edges at which p is seen.
func (b *Board) Ghosts(ghosts []image.Point, p image.Point) []image.Point {
	r := b.Rect()
	outwards := [...]image.Point{{0, -1}, {-1, 0}, {0, 1}, {1, 0}}
	for side, out := range outwards {
		// A join works both ways, so the ghost lies next to the cell that p sees across it.
		if joined := side ^ 2; !p.Add(out).In(r) {
			if b.Edge == Sphere {
				joined = side ^ 1
			}
			ghosts = append(ghosts, b.Beyond(p.Add(out)).Add(outwards[joined]))
		}
	}
	return ghosts
}

// Corners returns the cells that touch a board only diagonally, if it is finite.
func (b *Board) Corners() []image.Point {
	if !b.Finite() {
		return nil
	}
	return []image.Point{{-1, -1}, {b.Width, -1}, {-1, b.Height}, {b.Width, b.Height}}
}
