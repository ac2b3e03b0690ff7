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
			e.corners[i] = corner{ghost: ghost, source: b.Beyond(ghost)}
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
	return e.board.Beyond(p.Add(outward(side))).Add(outward(joined))
}
