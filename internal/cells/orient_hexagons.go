package cells

import (
	"image"
	"image/color"
)

// A HexagonPose is one of the twelve ways to lay hexagons on themselves with the cell
// 0,0 in place: left and right may change places, and then come sixths of a turn, clockwise.
type HexagonPose struct {
	Flip   bool
	Sixths int
}

// Point returns where the cell p goes.
func (h HexagonPose) Point(p image.Point) image.Point {
	if h.Flip {
		p.X = p.Y - p.X
	}
	for range (h.Sixths%6 + 6) % 6 {
		p = image.Pt(p.X-p.Y, p.X)
	}
	return p
}

// Field returns a copy of f with every cell where h puts it.
func (h HexagonPose) Field(f *Field) *Field {
	return f.mapped(func(s *Set) *Set {
		posed := new(Set)
		for p := range s.All() {
			posed.Add(h.Point(p))
		}
		return posed
	})
}

// Colors returns the colours of cells that are where h puts them.
func (h HexagonPose) Colors(c Colors) (posed Colors) {
	for _, layer := range c {
		own, bounds := map[image.Point]color.NRGBA{}, image.Rectangle{}
		for p := range (Colors{layer}).Cells().All() {
			to := h.Point(p)
			own[to], bounds = layer.NRGBAAt(p.X, p.Y), bounds.Union(image.Rectangle{to, to.Add(image.Pt(1, 1))})
		}
		m := image.NewNRGBA(bounds)
		for p, c := range own {
			m.SetNRGBA(p.X, p.Y, c)
		}
		posed = append(posed, m)
	}
	return posed
}
