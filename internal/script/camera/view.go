// Package camera decides which cells appear where on the canvas.
package camera

import (
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
)

// A View places the plane on the stage, which is the part of the canvas that
// shows cells. Positions count from Anchor, so that floats stay exact however
// far from 0,0 the action is.
//
// Views are chosen on the page of a [cells.Lattice], as if its units were square cells.
// [View.On] then makes one a view of the cells that lie there.
type View struct {
	Anchor image.Point // a cell at the top left of a bin
	X, Y   float64     // where the top left of Anchor falls, in pixels
	Pixels float64     // pixels along the side of a bin, at least 1
	Bin    int         // cells along the side of a bin
	// Free is true for a view of a camera on the move, which keeps to no whole pixels.
	Free    bool
	Lattice cells.Lattice
}

// On returns v, which is a view of the page, as one of a lattice. If it is that already, it stays.
func (v View) On(l cells.Lattice) View {
	if v.Lattice == l {
		return v
	}
	cell := corner(l.Near(v.Anchor), 2*v.Bin)
	near, x, y := l.Centre(cell)
	dx, dy := l.Across(0.5, 0.5)
	d := near.Sub(v.Anchor)
	v.X, v.Y = v.X+(float64(d.X)+x-dx)*v.Scale(), v.Y+(float64(d.Y)+y-dy)*v.Scale()
	v.Anchor, v.Lattice = cell, l
	return v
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
// Hexagons lean, so it also holds some that lie to the left and right of the stage.
func (v View) Cells(stage image.Point) image.Rectangle {
	floor := func(pixels float64) int { return int(math.Floor(pixels/v.Pixels)) * v.Bin }
	tips := v.Lattice.Lean() * v.Pixels / 2 // they reach into the next rows
	left, top := v.Lattice.Back(-v.X-tips, -v.Y-tips)
	right, bottom := v.Lattice.Back(float64(stage.X)-v.X+tips, float64(stage.Y)-v.Y+tips)
	return image.Rect(floor(left), floor(top), -floor(-right), -floor(-bottom)).Add(v.Anchor)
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

// Position returns where the top left of a cell falls, in pixels. That of a hexagon is
// the corner of the leaning box that has its centre and its area.
func (v View) Position(cell image.Point) (x, y float64) {
	d, bin := cell.Sub(v.Anchor), float64(v.Bin)
	x, y = v.Lattice.Across(float64(d.X)/bin, float64(d.Y)/bin)
	return v.X + x*v.Pixels, v.Y + y*v.Pixels
}

// Centre returns where the middle of some cells falls, in pixels.
func (v View) Centre(r image.Rectangle) (x, y float64) {
	x, y = v.Position(r.Min)
	dx, dy := v.Lattice.Across(float64(r.Dx())*v.Scale()/2, float64(r.Dy())*v.Scale()/2)
	return x + dx, y + dy
}

// A Camera gives the view at each position of a clip. Position k is take k,
// and a fraction lies between two takes; but in a film it is tick k.
type Camera func(position float64) View

// Fixed returns a camera that never moves.
func Fixed(v View) Camera { return func(float64) View { return v } }

// Sliding returns a camera that starts at v and has moved by offset(position)
// cells at each position. On squares it keeps to whole pixels.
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
		if v.Lattice != cells.Squares {
			// Whole cells go to the anchor, so that a lap later the rest is the same to the bit.
			column, row := math.Floor(x+half), math.Floor(y+half)
			x, y = v.Lattice.Across(math.Round((x-column)*4096)/4096, math.Round((y-row)*4096)/4096)
			moved.Anchor, moved.X, moved.Y = v.Anchor.Add(image.Pt(int(column), int(row))), v.X-x*v.Pixels, v.Y-y*v.Pixels
			return moved
		}
		moved.X -= math.Floor(x*v.Pixels + half)
		moved.Y -= math.Floor(y*v.Pixels + half)
		return moved
	}
}
