package camera

import "image"

// A Window is a grid of bins laid over the plane. A bin is one cell, or a
// square of them when the view has more cells than pixels.
type Window struct {
	Origin     image.Point // the top left cell
	Cols, Rows int
	Bin        int // cells along the side of a bin
}

// Rect returns the cells that w covers.
func (w Window) Rect() image.Rectangle {
	return image.Rect(0, 0, w.Cols*w.Bin, w.Rows*w.Bin).Add(w.Origin)
}

// Index returns the place, row by row, of the bin that holds a cell of w.
func (w Window) Index(cell image.Point) int {
	bin := cell.Sub(w.Origin).Div(w.Bin)
	return bin.Y*w.Cols + bin.X
}
