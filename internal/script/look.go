package script

import (
	"image"

	"github.com/liferender/liferender/palette"
)

// A Look is all that decides a picture, apart from the cells and the view.
type Look struct {
	Coloring
	// Stage is the size of the part that shows cells. The bar goes below it.
	Stage image.Point
	// Cell is the side of a bin in pixels, of which Gap are left empty. If
	// Zooms, they are typical values, and the gap narrows with small cells.
	Cell, Gap int
	Zooms     bool
	// Crowded is true if a bin may hold many cells.
	Crowded bool
	// Blends is true if some frames mix two takes.
	Blends bool
	Shape  Shape
	Grid   bool
	Glow   float64 // 0 to 1
	Bar    Bar
}

// Size returns the canvas in pixels.
func (l *Look) Size() image.Point { return l.Stage.Add(image.Pt(0, l.Bar.Height)) }

// A Shape is the outline of a cell.
type Shape int

// The shapes.
const (
	Square Shape = iota
	Round
	Circle
)

// Coloring decides a cell's colour from its history.
type Coloring struct {
	Palette palette.Palette
	MaxAge  int
	Scale   palette.Scale
	// Dying is the number of dying states, and Trail the generations for
	// which a cell shows after them.
	Dying, Trail int
	// Bands, if not 0, is the most colours that live cells may have.
	Bands int
}

// History returns how many earlier generations can affect a picture.
func (c Coloring) History() int { return max(c.MaxAge-1, c.Dying+c.Trail) }
