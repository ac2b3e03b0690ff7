package cells

import (
	"image"

	"github.com/liferender/liferender/internal/base/whole"
)

// A Pose is a way to lay the plane on itself with the cell 0,0 in place.
type Pose interface {
	// Point returns where the cell p goes.
	Point(p image.Point) image.Point
}

// An Orientation is one of the eight poses of squares. The flips come before the exchange of x and y.
type Orientation struct{ FlipX, FlipY, Transpose bool }

// Orientations returns all eight, the one that changes nothing first.
func Orientations() (all [8]Orientation) {
	for i := range all {
		all[i] = Orientation{i&1 != 0, i&2 != 0, i&4 != 0}
	}
	return all
}

// Turn returns so many quarter turns, clockwise.
func Turn(quarters int) Orientation {
	return [...]Orientation{{}, {FlipY: true, Transpose: true}, {FlipX: true, FlipY: true}, {FlipX: true, Transpose: true}}[quarters&3]
}

// Point returns where the cell p goes.
func (o Orientation) Point(p image.Point) image.Point {
	if o.FlipX {
		p.X = -p.X
	}
	if o.FlipY {
		p.Y = -p.Y
	}
	if o.Transpose {
		p.X, p.Y = p.Y, p.X
	}
	return p
}

// Rect returns where the cells of r go.
func (o Orientation) Rect(r image.Rectangle) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	one := image.Pt(1, 1)
	r = image.Rectangle{o.Point(r.Min), o.Point(r.Max.Sub(one))}.Canon()
	return image.Rectangle{r.Min, r.Max.Add(one)}
}

// A HexagonPose is one of the twelve of hexagons: left and right may change places,
// and then come sixths of a turn, clockwise.
type HexagonPose struct {
	Flip   bool
	Sixths int
}

// Point returns where the cell p goes.
func (h HexagonPose) Point(p image.Point) image.Point {
	if h.Flip {
		p.X = p.Y - p.X
	}
	for range whole.Mod(h.Sixths, 6) {
		p = image.Pt(p.X-p.Y, p.X)
	}
	return p
}

// Oriented returns a copy with every cell where o puts it.
func (s *Set) Oriented(o Pose) *Set {
	turned := new(Set)
	for p := range s.All() {
		turned.Add(o.Point(p))
	}
	return turned
}

// Oriented returns a copy with every cell where o puts it.
func (f *Field) Oriented(o Pose) *Field {
	return f.mapped(func(s *Set) *Set { return s.Oriented(o) })
}
