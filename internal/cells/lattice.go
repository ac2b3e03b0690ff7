package cells

import (
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/whole"
)

// A Lattice lays cells on the page, which is the plane as it is drawn. The page's unit
// is the width of a cell, across and down, so for squares the two are the same.
type Lattice uint8

// The lattices.
const (
	Squares Lattice = iota
	// Hexagons stand on a corner, and each row lies half a cell to the left of the one
	// above. A cell then touches those to its NW and SE, but not to its NE and SW.
	Hexagons
)

// So many rows of hexagons are so many units high. That is √3/2 to one part in 20,000,
// and as a fraction it keeps places exact however far they are from 0,0.
const hexagonRows, hexagonUnits = 112, 97

// Rise returns the distance from one row to the next.
func (l Lattice) Rise() float64 {
	if l == Hexagons {
		return float64(hexagonUnits) / hexagonRows
	}
	return 1
}

// Lean returns how far each row lies to the left of the one above.
func (l Lattice) Lean() float64 {
	if l == Hexagons {
		return 0.5
	}
	return 0
}

// Across returns the way on the page for a way in cells.
func (l Lattice) Across(x, y float64) (pageX, pageY float64) {
	return x - y*l.Lean(), y * l.Rise()
}

// Back is the inverse of Across.
func (l Lattice) Back(pageX, pageY float64) (x, y float64) {
	y = pageY / l.Rise()
	return pageX + y*l.Lean(), y
}

// Centre returns that of a cell on the page: a whole point, and the short way from there.
func (l Lattice) Centre(cell image.Point) (near image.Point, x, y float64) {
	if l == Squares {
		return cell, 0.5, 0.5
	}
	bands := whole.FloorDiv(cell.Y, hexagonRows)
	near = image.Pt(cell.X-cell.Y>>1, bands*hexagonUnits)
	return near, 0.5 - float64(cell.Y&1)/2, (float64(cell.Y-bands*hexagonRows) + 0.5) * l.Rise()
}

// Near returns a cell within a unit of a point of the page.
func (l Lattice) Near(p image.Point) image.Point {
	if l == Squares {
		return p
	}
	bands := whole.FloorDiv(p.Y, hexagonUnits)
	y := bands*hexagonRows + (p.Y-bands*hexagonUnits)*hexagonRows/hexagonUnits
	return image.Pt(p.X+y>>1, y)
}

// Cover returns the part of the page that holds the cells of r.
func (l Lattice) Cover(r image.Rectangle) image.Rectangle {
	if l == Squares || r.Empty() {
		return r
	}
	const tip = 0.577 // from the centre of a hexagon to a corner
	top, _, above := l.Centre(r.Min)
	bottom, _, below := l.Centre(image.Pt(r.Min.X, r.Max.Y-1))
	return image.Rect(r.Min.X-r.Max.Y>>1, top.Y+int(math.Floor(above-tip)), r.Max.X-r.Min.Y>>1, bottom.Y+int(math.Ceil(below+tip)))
}

// Under returns a rectangle of cells that holds all those on a part of the page.
func (l Lattice) Under(page image.Rectangle) image.Rectangle {
	if l == Squares || page.Empty() {
		return page
	}
	return image.Rectangle{l.Near(page.Min), l.Near(page.Max)}.Inset(-1)
}

// Upright returns the part of the page that is as many cells wide and rows high as r,
// and has the same middle.
func (l Lattice) Upright(r image.Rectangle) image.Rectangle {
	if l == Squares || r.Empty() {
		return r
	}
	size := image.Pt(r.Dx(), int(math.Ceil(float64(r.Dy())*l.Rise())))
	near, x, y := l.Centre(r.Min.Add(r.Size().Div(2)))
	// Along an even side, the middle is half a cell before that one's.
	dx, dy := l.Across(float64(r.Dx()&1-1)/2, float64(r.Dy()&1-1)/2)
	corner := near.Sub(size.Div(2)).Add(image.Pt(int(math.Round(x+dx-float64(size.X&1)/2)), int(math.Round(y+dy-float64(size.Y&1)/2))))
	return image.Rectangle{corner, corner.Add(size)}
}
