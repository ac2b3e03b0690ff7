package card

import (
	"image"
	"math"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/direct/card/build"
	"github.com/liferender/liferender/internal/script"
)

// lights returns the picture of a piece whose dots are all lit, as tubes or bulbs; or no content for none.
func (g *greeting) lights(p piece, dots []build.Dot, gr grain) script.Layer {
	scale := g.view.Scale()
	pitch := float64(p.pitch) * scale
	// It holds what stands for its dot, and a thinner line would fade rather than narrow.
	radius := max(0.44*pitch, 0.6*float64(min(gr.size.X, gr.size.Y))*scale, 0.55)
	if gr.pitch == 1 {
		radius = max(0.5*pitch, 0.55)
	}
	left, top := g.view.Position(p.at)
	origin, size := vector{left + float64(gr.size.X)*scale/2, top + float64(gr.size.Y)*scale/2}, p.dots.Bounds().Size()
	box := image.Rect(int(origin.x), int(origin.y), int(origin.x+float64(size.X-1)*pitch), int(origin.y+float64(size.Y-1)*pitch)).Inset(-int(radius) - 2)
	if box = box.Intersect(g.stage.Inset(-g.size.X)); g.Light == NoLight || box.Empty() {
		return script.Layer{}
	}
	dc, strokes, i := gg.NewContext(box.Dx(), box.Dy()), newStrokes(p.dots), 0
	dc.SetLineWidth(2 * radius)
	trace := func(points []vector) {
		dc.NewSubPath()
		for _, v := range points {
			dc.LineTo(origin.x+v.x*pitch-float64(box.Min.X), origin.y+v.y*pitch-float64(box.Min.Y))
		}
	}
	for d := range p.dots.All() {
		dc.SetColor(dots[i].Color)
		centre := at(d)
		if i++; g.Light == Tube {
			centre = strokes.knot(d)
			for _, line := range strokes.lines(d) {
				trace(line)
			}
			dc.Stroke()
			for _, area := range strokes.areas(d) {
				trace(area)
				dc.FillPreserve()
				dc.Stroke()
			}
		}
		dc.DrawCircle(origin.x+centre.x*pitch-float64(box.Min.X), origin.y+centre.y*pitch-float64(box.Min.Y), radius)
		dc.Fill()
	}
	return script.Layer{Content: &script.Picture{Pixels: dc.Image().(*image.RGBA)}, Box: box}
}

// A vector is in dots.
type vector struct{ x, y float64 }

func at(dot image.Point) vector { return vector{float64(dot.X), float64(dot.Y)} }

func (v vector) plus(u vector, times float64) vector { return vector{v.x + u.x*times, v.y + u.y*times} }

func (v vector) toward(u vector, share float64) vector { return v.plus(u.plus(v, -1), share) }

// strokes joins dots into smooth lines, and fills the areas that are solid. Each
// dot has its own share of them, as far as half-way to its neighbours.
type strokes struct {
	dots  *cells.Set
	links map[image.Point][]image.Point
}

var corners = [...]image.Point{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

func newStrokes(dots *cells.Set) strokes {
	s := strokes{dots, map[image.Point][]image.Point{}}
	for d := range dots.All() {
		for _, step := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			if dots.Has(d.Add(step)) {
				s.links[d] = append(s.links[d], d.Add(step))
			}
		}
		for _, c := range corners {
			// Where there is a way round the corner, a diagonal would make a blot.
			if across, down, opposite := s.square(d, c); opposite && !across && !down {
				s.links[d] = append(s.links[d], d.Add(c))
			}
		}
	}
	return s
}

// square tells which of the other three dots there are in the square of four
// that has d at one corner, and d+c at the opposite one.
func (s strokes) square(d, c image.Point) (across, down, opposite bool) {
	return s.dots.Has(d.Add(image.Pt(c.X, 0))), s.dots.Has(d.Add(image.Pt(0, c.Y))), s.dots.Has(d.Add(c))
}

func (s strokes) solid(d image.Point) bool {
	for _, c := range corners {
		if across, down, opposite := s.square(d, c); across && down && opposite {
			return true
		}
	}
	return false
}

// flows reports whether one line passes through d, and bends by less than a right angle.
func (s strokes) flows(d image.Point) bool {
	links := s.links[d]
	if len(links) != 2 {
		return false
	}
	a, b := links[0].Sub(d), links[1].Sub(d)
	return a.X*b.X+a.Y*b.Y < 0
}

// bend returns the way from d to the middle of its two neighbours, if it flows.
func (s strokes) bend(d image.Point) vector {
	if !s.flows(d) {
		return vector{}
	}
	return at(s.links[d][0]).toward(at(s.links[d][1]), 0.5).plus(at(d), -1)
}

// knot returns where the line through d is tied: a little off the dot if that
// straightens a zigzag, but never so far that its cells would leave the tube.
func (s strokes) knot(d image.Point) vector {
	const pull, most = 0.2, 0.15
	if !s.flows(d) {
		return at(d)
	}
	move := s.bend(d).plus(s.bend(s.links[d][0]), -0.5).plus(s.bend(s.links[d][1]), -0.5)
	return at(d).plus(move, min(pull, most/math.Hypot(move.x, move.y)))
}

func (s strokes) lines(d image.Point) (lines [][]vector) {
	knot := s.knot(d)
	halfway := func(i int) vector { return knot.toward(s.knot(s.links[d][i]), 0.5) }
	if s.flows(d) {
		const steps = 4
		from, to, curve := halfway(0), halfway(1), make([]vector, steps+1)
		for i := range curve {
			t := float64(i) / steps
			curve[i] = from.toward(knot, t).toward(knot.toward(to, t), t)
		}
		return [][]vector{curve}
	}
	for i := range s.links[d] {
		lines = append(lines, []vector{knot, halfway(i)})
	}
	return lines
}

func (s strokes) areas(d image.Point) (areas [][]vector) {
	for _, c := range corners {
		across, down, opposite := s.square(d, c)
		x, y := image.Pt(c.X, 0), image.Pt(0, c.Y)
		half := func(step image.Point) vector { return at(d).plus(at(step), 0.5) }
		// Three of four are a step in the edge of a solid, whose slope is filled in.
		switch {
		case across && down && (opposite || s.slopes(d, d.Add(x), d.Add(y))):
			areas = append(areas, []vector{at(d), half(x), half(c), half(y)})
		case across && opposite && s.slopes(d.Add(x), d, d.Add(c)):
			areas = append(areas, []vector{at(d), half(x), half(c)})
		case down && opposite && s.slopes(d.Add(y), d, d.Add(c)):
			areas = append(areas, []vector{at(d), half(y), half(c)})
		}
	}
	return areas
}

// slopes reports whether the angle at corner, between its neighbours a and b, is
// a step of a slope rather than a true corner, whose arms both go straight on.
func (s strokes) slopes(corner, a, b image.Point) bool {
	goesOn := func(arm image.Point) bool { return s.dots.Has(arm.Mul(2).Sub(corner)) }
	if s.solid(corner) || s.solid(a) || s.solid(b) {
		return !goesOn(a) || !goesOn(b)
	}
	return !goesOn(a) && !goesOn(b)
}
