package paint

import (
	"image"
	"image/color"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/script"
)

// Shapes are the cells of a stage as vectors, from its top left.
type Shapes struct {
	Cells     []Group
	Grid      []image.Rectangle
	GridColor color.NRGBA
}

// A Group is cells that look alike: hexagons so wide, or squares with round corners.
// Ring is the width of a hollow one's rim, or 0.
type Group struct {
	Hexagons           bool
	Color              color.NRGBA
	Side, Radius, Ring float64
	Centres            []script.Point
}

// HasShapes reports whether the cells are plain shapes, with no light around them.
func (k *Kit) HasShapes() bool {
	l := &k.look
	return l.Glow == 0 && l.Dot == 0 && !l.Uneven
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
	groups, hexagons := map[kind]int{}, look.Lattice == cells.Hexagons
	bodies := bodiesOf(look, float64(look.Cell), 1)
	// centre returns that of bin i, and whether it may touch the stage.
	centre := func(i int) (script.Point, bool) {
		if !hexagons {
			return script.Point{X: left + float64(i%s.Cols*look.Cell) + middle, Y: top + float64(i/s.Cols*look.Cell) + middle}, true
		}
		x, y := e.View.Centre(image.Rect(0, 0, 1, 1).Add(s.Origin).Add(image.Pt(i%s.Cols, i/s.Cols)))
		return script.Point{X: x, Y: y}, x > -float64(look.Cell) && x < float64(look.Stage.X+look.Cell)
	}
	if look.Grid && hexagons {
		line := float64(gridLine(*look))
		grid := Group{Hexagons: true, Color: in.colors[in.grid], Side: float64(look.Cell) + line, Ring: line}
		for i := range s.Shades {
			if p, shows := centre(i); shows {
				grid.Centres = append(grid.Centres, p)
			}
		}
		all.Cells = append(all.Cells, grid)
	}
	for i := nextShade(s.Shades, 0); i < len(s.Shades); i = nextShade(s.Shades, i+1) {
		p, shows := centre(i)
		if !shows {
			continue
		}
		key := kind{form: in.forms[s.Shades[i]]}
		if c, opacity := in.overlay(e, i); in.tinted > 0 {
			key.NRGBA = faded(raster.Opaque(c.pixel()), float64(opacity)/256)
		} else {
			key.NRGBA = in.colors[s.Shades[i]]
		}
		g, known := groups[key]
		if !known {
			g, groups[key] = len(all.Cells), len(all.Cells)
			if hexagons {
				all.Cells = append(all.Cells, bodies[key.form].group(key.NRGBA))
			} else {
				all.Cells = append(all.Cells, newSquares(key.NRGBA, look.Shape, key.form, side))
			}
		}
		all.Cells[g].Centres = append(all.Cells[g].Centres, p)
	}
	if look.Grid && !hexagons {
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

func (b body) group(c color.NRGBA) Group {
	g := Group{Hexagons: !b.round, Color: c, Side: b.width, Radius: b.width / 2}
	if b.hole > 0 {
		g.Ring = (b.width - b.hole) / 2
	}
	return g
}

func newSquares(c color.NRGBA, shape script.Shape, f form, side int) Group {
	s := Group{Color: c}
	if f == ringForm {
		s.Ring = float64(f.margin(side))
	} else {
		side -= 2 * f.margin(side)
	}
	if s.Side = float64(side) * f.size(); side >= script.ShapeFrom {
		s.Radius = s.Side * [...]float64{script.Square: 0, script.Round: roundness, script.Circle: 0.5}[shape]
	}
	return s
}
