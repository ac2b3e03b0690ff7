package paint

import (
	"image"
	"image/color"

	"github.com/liferender/liferender/internal/script"
)

// Shapes are the cells of a stage as vectors, from its top left.
type Shapes struct {
	Cells     []Squares
	Grid      []image.Rectangle
	GridColor color.NRGBA
}

// Squares are the cells that look alike. Ring is the width of a hollow one's rim, or 0.
type Squares struct {
	Color              color.NRGBA
	Side, Radius, Ring float64
	Centres            []script.Point
}

// HasShapes reports whether the cells are plain shapes, with no light around them.
func (k *Kit) HasShapes() bool {
	l := &k.look
	return l.Glow == 0 && l.Light == nil && l.Dot == 0 && !l.Uneven
}

// Shapes returns those of an exposure, for a kit that has them.
func (k *Kit) Shapes(e Exposure) (all Shapes) {
	look, in, s := &k.look, k.inks, e.Snapshot
	left, top := e.View.Position(s.Origin)
	side, middle := look.Cell-look.Gap, float64(cellInset(*look))+float64(look.Cell-look.Gap)/2
	type kind struct {
		color.NRGBA
		form
	}
	groups := map[kind]int{}
	for i := nextShade(s.Shades, 0); i < len(s.Shades); i = nextShade(s.Shades, i+1) {
		key := kind{form: in.forms[s.Shades[i]]}
		if c, opacity := in.overlay(e, i); in.tinted > 0 {
			key.NRGBA = faded(unpack(c.pixel()), float64(opacity)/256)
		} else {
			key.NRGBA = in.colors[s.Shades[i]]
		}
		g, known := groups[key]
		if !known {
			g, groups[key] = len(all.Cells), len(all.Cells)
			all.Cells = append(all.Cells, newSquares(key.NRGBA, look.Shape, key.form, side))
		}
		centre := script.Point{X: left + float64(i%s.Cols*look.Cell) + middle, Y: top + float64(i/s.Cols*look.Cell) + middle}
		all.Cells[g].Centres = append(all.Cells[g].Centres, centre)
	}
	if look.Grid {
		window, line := image.Rect(0, 0, s.Cols*look.Cell, s.Rows*look.Cell).Add(image.Pt(int(left), int(top))), gridLine(*look)
		for x := window.Min.X + look.Cell; x <= window.Max.X; x += look.Cell {
			all.Grid = append(all.Grid, image.Rect(x-line, window.Min.Y, x, window.Max.Y))
		}
		for y := window.Min.Y + look.Cell; y <= window.Max.Y; y += look.Cell {
			all.Grid = append(all.Grid, image.Rect(window.Min.X, y-line, window.Max.X, y))
		}
		all.GridColor = in.colors[in.grid]
	}
	return all
}

func newSquares(c color.NRGBA, shape script.Shape, f form, side int) Squares {
	s := Squares{Color: c}
	if f == ringForm {
		s.Ring = float64(f.margin(side))
	} else {
		side -= 2 * f.margin(side)
	}
	if s.Side = float64(side); side >= script.ShapeFrom {
		s.Radius = s.Side * [...]float64{script.Square: 0, script.Round: roundness, script.Circle: 0.5}[shape]
	}
	return s
}
