package life

import (
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
)

// A symmetry is the turns and flips under which a seed matches itself.
type symmetry []func(image.Point) image.Point

// symmetryOf returns that of some cells about the middle of a box.
func symmetryOf(live *cells.Set, box image.Rectangle, hexagonal bool) (s symmetry) {
	for _, o := range cells.Orientations() {
		if turned := o.Rect(box); turned.Size() == box.Size() {
			s = append(s, func(p image.Point) image.Point { return o.Point(p).Sub(turned.Min).Add(box.Min) })
		}
	}
	middle := box.Min.Add(box.Size().Sub(image.Pt(1, 1)).Div(2))
	for i := 0; i < 12 && hexagonal; i++ {
		pose := cells.HexagonPose{Sixths: i % 6, Flip: i >= 6}
		s = append(s, func(p image.Point) image.Point { return pose.Point(p.Sub(middle)).Add(middle) })
	}
	return slices.DeleteFunc(s, func(move func(image.Point) image.Point) bool {
		for p := range live.All() {
			if !live.Has(move(p)) {
				return true
			}
		}
		return false
	})
}

// fold returns the cell that stands for p and all its images.
func (s symmetry) fold(p image.Point) image.Point {
	first := p
	for _, move := range s {
		if q := move(p); cells.Compare(q, first) < 0 {
			first = q
		}
	}
	return first
}

// holds reports whether a box has all the images of p.
func (s symmetry) holds(box image.Rectangle, p image.Point) bool {
	return !slices.ContainsFunc(s, func(move func(image.Point) image.Point) bool { return !move(p).In(box) })
}

// hills returns a number from 0 to 1 that changes smoothly, with about so many cells from a low to
// a high. All numbers are about as common, and the images of a cell have the same.
func (s symmetry) hills(p image.Point, width float64) float64 {
	const spread = 0.19 // of one term
	p, sum := s.fold(p), 0.0
	for _, move := range s {
		// The grid is turned, so that no edge runs along the rows.
		q := move(p)
		x, y := (0.8*float64(q.X)+0.6*float64(q.Y))/width, (0.8*float64(q.Y)-0.6*float64(q.X))/width
		left, top := math.Floor(x), math.Floor(y)
		at := func(dx, dy int) float64 { return whole.Noise(0, int(left)+dx, int(top)+dy) }
		across := func(dy int) float64 { return at(0, dy) + (at(1, dy)-at(0, dy))*(x-left) }
		sum += across(0) + (across(1)-across(0))*(y-top) - 0.5
	}
	return (1 + math.Erf(sum/(spread*math.Sqrt(2*float64(len(s)))))) / 2
}
