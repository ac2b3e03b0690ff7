package frames

import (
	"image"
	"iter"
	"time"

	"github.com/liferender/liferender/internal/cells"
)

// A Shot describes one picture of a clip, which lasts for one frame or more.
type Shot struct {
	// Time is when it appears, and Generation is as in a Frame.
	Time       time.Duration
	Generation int64
	// Stage is the pixels that show cells; with panels, those of the first.
	Stage image.Rectangle
	// Left and Top are the place, in cells, at the top left corner of Stage.
	Left, Top float64
	// CellSize is the pixels from one cell to the next.
	CellSize float64
	// Hexagons is true if the cells are drawn on that lattice. Rows are then √3/2 of
	// CellSize apart, and each lies half a cell to the left of the one above.
	Hexagons bool
}

// Shots yields the pictures of one play as an APNG stores them. It paints
// nothing, so it is the quick way to tell which cell is at a pixel.
func (c *Clip) Shots() iter.Seq[Shot] {
	return func(yield func(Shot) bool) {
		if c.empty() {
			return
		}
		for shot := range c.planned.Renderer.Views() {
			v := shot.View
			x, y := v.Lattice.Back(v.X/v.Scale(), v.Y/v.Scale())
			if !yield(Shot{
				Time: c.planned.Script.Rate.Duration(shot.Tick), Generation: shot.Generation, Stage: shot.Stage,
				Left: float64(v.Anchor.X) - x, Top: float64(v.Anchor.Y) - y, CellSize: v.Scale(), Hexagons: v.Lattice == cells.Hexagons,
			}) {
				return
			}
		}
	}
}
