// Package camera decides which cells appear where on the canvas.
package camera

import (
	"image"
	"math"

	"github.com/liferender/liferender/internal/age"
	"github.com/liferender/liferender/internal/whole"
)

// A View places the plane on the stage, which is the part of the canvas that
// shows cells. Positions count from Anchor, so that floats stay exact however
// far from 0,0 the action is.
type View struct {
	Anchor image.Point // a cell at the top left of a dot
	X, Y   float64     // where the top left of Anchor falls, in pixels
	Dot    float64     // pixels along the side of a dot, at least 1
	Span   int         // cells along the side of a dot
}

// Cells returns the cells of the dots that touch a stage of the given size.
func (v View) Cells(stage image.Point) image.Rectangle {
	floor := func(pixels float64) int { return int(math.Floor(pixels/v.Dot)) * v.Span }
	return image.Rect(floor(-v.X), floor(-v.Y), -floor(v.X-float64(stage.X)), -floor(v.Y-float64(stage.Y))).Add(v.Anchor)
}

// Window returns the dots that cover the cells of r.
func (v View) Window(r image.Rectangle) age.Window {
	if r.Empty() {
		return age.Window{Origin: v.Anchor, Span: v.Span}
	}
	r = r.Sub(v.Anchor)
	dots := image.Rect(whole.FloorDiv(r.Min.X, v.Span), whole.FloorDiv(r.Min.Y, v.Span), whole.CeilDiv(r.Max.X, v.Span), whole.CeilDiv(r.Max.Y, v.Span))
	return age.Window{Origin: v.Anchor.Add(dots.Min.Mul(v.Span)), Cols: dots.Dx(), Rows: dots.Dy(), Span: v.Span}
}

// Corner returns where the top left of w falls, in pixels.
func (v View) Corner(w age.Window) (x, y float64) {
	d, span := w.Origin.Sub(v.Anchor), float64(v.Span)
	return v.X + float64(d.X)/span*v.Dot, v.Y + float64(d.Y)/span*v.Dot
}

// A Camera gives the view at each position of a clip. Position k is take k,
// and a fraction lies between two takes.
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
		if v.Span > 1 {
			// Dots are many cells, so the cells slide under them.
			moved.Anchor = v.Anchor.Add(image.Pt(int(math.Floor(x+half)), int(math.Floor(y+half))))
			return moved
		}
		moved.X -= math.Floor(x*v.Dot + half)
		moved.Y -= math.Floor(y*v.Dot + half)
		return moved
	}
}
