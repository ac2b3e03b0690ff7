package script

import (
	"image"
	"image/color"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/palette"
)

// A Look is all that decides a picture, apart from the cells and the view.
type Look struct {
	Coloring
	// Stage is the size in pixels of the part of the canvas that shows cells.
	Stage image.Point
	// Clear is true if the cells lie over other layers, of about the colour of the palette's background.
	Clear bool
	// Cell is the side of a bin in pixels, of which Gap are left empty. If
	// Zooms, they are typical values, and the gap narrows with small cells.
	Cell, Gap int
	Zooms     bool
	// Rests has how cells look in each view of whole pixels on which a zoom rests.
	Rests []Rest
	// Dot, if not 0, is the side in pixels of a lone bin once cells are too small to
	// see.
	Dot float64
	// Blends is true if some frames mix two takes.
	Blends bool
	// Lattice is that of every view. On hexagons, a Shape is Hexagon or Circle.
	Lattice cells.Lattice
	Shape   Shape
	Grid    bool
	Glow    float64 // 0 to 1
	// Counts is true if marks need each cell's neighbours. In a Diagram, trails are
	// drawn smaller than live cells.
	Counts, Diagram bool
	// Sparks, with Lineage, draws live cells hot, and trails that shrink as they fade.
	Sparks bool
	// Uneven is true if a bin is not a whole number of pixels. Cell is then rounded down.
	Uneven bool
	// HardEdges is true if no pixel may be partly see-through.
	HardEdges bool
}

// A Rest is the part of a Look that depends on the size of its cells.
type Rest struct {
	Cell, Gap int
	Shape     Shape
}

// BoldBelow returns the pixels along a cell below which it is drawn larger, if at all.
func (l *Look) BoldBelow() float64 { return 1.25 * l.Dot }

// A Shape is the outline of a cell.
type Shape int

// The shapes.
const (
	Square Shape = iota + 1
	Round
	Circle
	Hexagon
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
	// Lineage, if not nil, gives cells colours of their own, which age then only shades.
	Lineage *Lineage
	// Fates, or else Heat if it is not nil, takes the place of ages.
	Fates bool
	Heat  *Heat
	// Live, if not nil, has how each age looks, and Dead each generation of a trail, in
	// place of the palette. It needs a look that is Clear.
	Live, Dead []CellInk
}

// A CellInk is a colour, which may be partly see-through, and the share of its usual width that a cell has.
type CellInk struct {
	Color color.NRGBA
	Size  float64
}

// Heat says over which generations changes are counted: from that of a world, to
// the one shown or else, if that is not 0, to Until.
type Heat struct {
	From  engine.World
	Until int64
}

// Fates are the colours of cells that are about to be born, to live on and to die.
type Fates struct{ Born, Lives, Dies color.NRGBA }

// FateColors returns three that differ, also in a palette of one colour.
func (c Coloring) FateColors() Fates {
	f := Fates{c.Palette.At(0), c.Palette.At(1), c.Palette.At(0.42)}
	for _, other := range []color.NRGBA{{0xe8, 0x48, 0x3c, 0xff}, {0x88, 0x88, 0x90, 0xff}} {
		if Colorful(f.Dies).DistanceLab(Colorful(f.Lives)) < 0.35 {
			f.Dies = other
		}
	}
	if f.Born == f.Lives {
		f.Born = color.NRGBA{0x2c, 0xb0, 0x5c, 0xff}
	}
	return f
}

// A Lineage says where the colours come from, when cells have their own.
type Lineage struct {
	// States, if not nil, has that of each state, and nothing is inherited. That of state
	// 0 is for trails. A cell's age is then the time since it changed its state.
	States []color.NRGBA
	// First gives the colour of each cell of the seed.
	First func(cell image.Point) color.NRGBA
	// Known, if not nil, spares following them from there. It calls set for each
	// cell near r that is live in any of some generations, in their order.
	Known func(from, to int64, r image.Rectangle, set func(image.Point, color.NRGBA))
}

// History returns how many earlier generations can affect a picture.
func (c Coloring) History() int {
	if c.Fates {
		return c.Dying + 1
	}
	return max(c.MaxAge-1, c.Dying+c.Trail)
}
