package script

import (
	"image"
	"image/color"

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
	// Rests has how cells look in each view of whole pixels on which a zoom rests.
	Rests []Rest
	// Dot, if not 0, is the side in pixels of a lone bin once cells are too small to
	// see. It is never 0 if a bin may hold many cells, unless the look has Light.
	Dot float64
	// Blends is true if some frames mix two takes.
	Blends bool
	Shape  Shape
	Grid   bool
	Glow   float64 // 0 to 1
	Bar    Bar
	// Light is nil for none. Sparks draws live cells hot, and their trails strong.
	Light  *Light
	Sparks bool
	// Uneven is true if a bin is not a whole number of pixels. Cell is then rounded down.
	Uneven bool
	// HardEdges is true if no pixel may be partly see-through.
	HardEdges bool
	// Wipes is true if the fade of the timeline sweeps across the stage.
	Wipes bool
}

// A Rest is the part of a Look that depends on the size of its cells.
type Rest struct {
	Cell, Gap int
	Shape     Shape
}

// Size returns the canvas in pixels.
func (l *Look) Size() image.Point { return l.Stage.Add(image.Pt(0, l.Bar.Height)) }

// BoldBelow returns the pixels along a cell below which it is drawn larger, if at all.
func (l *Look) BoldBelow() float64 { return 1.25 * l.Dot }

// A Shape is the outline of a cell.
type Shape int

// The shapes.
const (
	Square Shape = iota
	Round
	Circle
)

// ShapeFrom is the least pixels along the side of a cell that has room for a shape.
const ShapeFrom = 3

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
	// Lineage, if not nil, makes cells inherit their colours, which age then only shades.
	Lineage *Lineage
}

// A Lineage says where inherited colours come from.
type Lineage struct {
	// First gives the colour of each cell of the seed.
	First func(cell image.Point) color.NRGBA
	// Known, if not nil, spares following them from there. It calls set for each
	// cell near r that is live in any of some generations, in their order.
	Known func(from, to int64, r image.Rectangle, set func(image.Point, color.NRGBA))
}

// History returns how many earlier generations can affect a picture.
func (c Coloring) History() int { return max(c.MaxAge-1, c.Dying+c.Trail) }
