package tiles

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

// The sides of a board. The one opposite s is s^2.
const (
	topSide = iota
	leftSide
	bottomSide
	rightSide
	sides
)

// outward returns the step that leaves the board by the given side.
func outward(side int) image.Point {
	return [sides]image.Point{{0, -1}, {-1, 0}, {0, 1}, {1, 0}}[side]
}

// edges is the geometry of a board. Where two sides are joined, each cell just
// off the board is a ghost: it shows the state of a cell on the board, its source.
type edges struct {
	board   rule.Board
	rect    image.Rectangle
	corners [4]corner // only on a finite board with joined sides
}

// A corner is a ghost that touches the board only diagonally.
type corner struct {
	ghost, source image.Point
	live          [2]bool // by phase
}

func edgesOf(b rule.Board) edges {
	e := edges{board: b, rect: b.Rect()}
	if b.Edge != rule.Dead && b.Finite() {
		for i, ghost := range [...]image.Point{{-1, -1}, {b.Width, -1}, {-1, b.Height}, {b.Width, b.Height}} {
			e.corners[i] = corner{ghost: ghost, source: e.source(ghost)}
		}
	}
	return e
}

// touches reports whether the tile at key has a cell on an edge, or off the board.
func (e *edges) touches(key image.Point) bool { return !cells.Rect(key).Inset(-1).In(e.rect) }

// ghost returns the ghost whose source is the cell p, on the given side. A
// join works both ways, so it lies next to the cell that p sees across that side.
func (e *edges) ghost(p image.Point, side int) image.Point {
	joined := side ^ 2
	if e.board.Edge == rule.Sphere {
		joined = side ^ 1
	}
	return e.source(p.Add(outward(side))).Add(outward(joined))
}

// source returns the cell that the ghost p shows.
func (e *edges) source(p image.Point) image.Point {
	b, r := &e.board, e.rect
	nearest := image.Pt(min(max(p.X, r.Min.X), r.Max.X-1), min(max(p.Y, r.Min.Y), r.Max.Y-1))
	out := p.Sub(nearest)
	switch {
	case b.Edge == rule.Torus:
		p = p.Add(image.Pt(b.Shift.X*out.Y, b.Shift.Y*out.X))
	case b.Edge == rule.Klein && b.TwistTop && out.Y != 0:
		p.X = twist(p.X, b.Width, b.Shift.X)
	case b.Edge == rule.Klein && !b.TwistTop && out.X != 0:
		p.Y = twist(p.Y, b.Height, b.Shift.Y)
	case b.Edge == rule.Klein: // the other two sides join as on a torus
	case out.X != 0 && out.Y != 0:
		return nearest
	case b.Edge == rule.Sphere:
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
