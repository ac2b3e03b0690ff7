// Package camera decides which cells appear where on the canvas.
package camera

import (
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/whole"
)

// A View places the plane on the stage, which is the part of the canvas that
// shows cells. Positions count from Anchor, so that floats stay exact however
// far from 0,0 the action is.
type View struct {
	Anchor image.Point // a cell at the top left of a bin
	X, Y   float64     // where the top left of Anchor falls, in pixels
	Pixels float64     // pixels along the side of a bin, at least 1
	Bin    int         // cells along the side of a bin
	// Free is true for a view of a camera on the move, which keeps to no whole pixels.
	Free bool
}

// Scale returns the pixels along the side of a cell.
func (v View) Scale() float64 { return v.Pixels / float64(v.Bin) }

// Binned returns v with its bins doubled until each has a pixel.
func (v View) Binned() View {
	for v.Pixels < 1 {
		v.Pixels, v.Bin = 2*v.Pixels, 2*v.Bin
	}
	return v
}

// Cells returns the cells of the bins that touch a stage of the given size.
func (v View) Cells(stage image.Point) image.Rectangle {
	floor := func(pixels float64) int { return int(math.Floor(pixels/v.Pixels)) * v.Bin }
	return image.Rect(floor(-v.X), floor(-v.Y), -floor(v.X-float64(stage.X)), -floor(v.Y-float64(stage.Y))).Add(v.Anchor)
}

// Window returns the bins that cover the cells of r.
func (v View) Window(r image.Rectangle) Window {
	if r.Empty() {
		return Window{Origin: v.Anchor, Bin: v.Bin}
	}
	r = r.Sub(v.Anchor)
	bins := image.Rect(whole.FloorDiv(r.Min.X, v.Bin), whole.FloorDiv(r.Min.Y, v.Bin), whole.CeilDiv(r.Max.X, v.Bin), whole.CeilDiv(r.Max.Y, v.Bin))
	return Window{Origin: v.Anchor.Add(bins.Min.Mul(v.Bin)), Cols: bins.Dx(), Rows: bins.Dy(), Bin: v.Bin}
}

// Position returns where the top left of a cell falls, in pixels.
func (v View) Position(cell image.Point) (x, y float64) {
	d, bin := cell.Sub(v.Anchor), float64(v.Bin)
	return v.X + float64(d.X)/bin*v.Pixels, v.Y + float64(d.Y)/bin*v.Pixels
}

// A Camera gives the view at each position of a clip. Position k is take k,
// and a fraction lies between two takes; but in a film it is tick k.
type Camera func(position float64) View

// Fixed returns a camera that never moves.
func Fixed(v View) Camera { return func(float64) View { return v } }

// Sliding returns a camera that starts at v and has moved by offset(position)
// cells at each position. It keeps to whole pixels.
func Sliding(v View, offset func(position float64) (x, y float64)) Camera {
	// The nudge keeps two positions a whole loop apart from rounding two ways.
	const half = 0.5 + 1e-6
	return func(position float64) View {
		x, y := offset(position)
		moved := v
		if v.Bin > 1 {
			// Bins are many cells, so the cells slide under them.
			moved.Anchor = v.Anchor.Add(image.Pt(int(math.Floor(x+half)), int(math.Floor(y+half))))
			return moved
		}
		moved.X -= math.Floor(x*v.Pixels + half)
		moved.Y -= math.Floor(y*v.Pixels + half)
		return moved
	}
}
