package frames

import (
	"image"
	"iter"
	"time"

	"github.com/liferender/liferender/internal/cells"
)

// A View describes one picture of a clip, which lasts for one frame or more.
type View struct {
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

// Views yields the pictures of one play as an APNG stores them. It paints
// nothing, so it is the quick way to tell which cell is at a pixel.
func (c *Clip) Views() iter.Seq[View] {
	return func(yield func(View) bool) {
		if c.empty() {
			return
		}
		for view := range c.planned().Renderer.Views() {
			v := view.View
			x, y := v.Lattice.Back(v.X/v.Scale(), v.Y/v.Scale())
			if !yield(View{
				Time: c.planned().Script.Rate.Duration(view.Tick), Generation: view.Generation, Stage: view.Stage,
				Left: float64(v.Anchor.X) - x, Top: float64(v.Anchor.Y) - y, CellSize: v.Scale(), Hexagons: v.Lattice == cells.Hexagons,
			}) {
				return
			}
		}
	}
}
