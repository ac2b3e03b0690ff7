package build

import (
	"image"
	"math"
)

const (
	gliderPeriod = 4 // generations in which a glider moves one cell
	forever      = math.MaxInt32
)

// A track is the way of one small object through space and time. It is either
// a glider, which has always been flying and ends at its epoch, or a site,
// which begins at its epoch and then keeps its last frame for ever.
type track struct {
	// reach holds every frame's box at generation 0, in quarters of a cell,
	// and moves by heading each generation.
	reach   image.Rectangle
	heading image.Point // 0,0 for a site
	epoch   int         // the generation of frames[0]
	at      image.Point // added to every frame
	frames  []shape
}

func newTrack(frames []shape, heading image.Point) track {
	t := track{frames: frames, heading: heading}
	for i, f := range frames {
		quarters := image.Rectangle{f.box.Min.Mul(gliderPeriod), f.box.Max.Mul(gliderPeriod)}
		t.reach = t.reach.Union(quarters.Sub(heading.Mul(i)))
	}
	return t
}

// newGlider returns the track of a glider that would be first at generation 0.
func newGlider(first []image.Point) track {
	frames := []shape{newShape(first)}
	for i := range gliderPeriod {
		frames = append(frames, frames[i].next())
	}
	return newTrack(frames[:gliderPeriod], frames[gliderPeriod].box.Min.Sub(frames[0].box.Min))
}

func (t *track) flies() bool { return t.heading != image.Point{} }

// moved returns the same track d cells away and delay generations later.
func (t track) moved(d image.Point, delay int) track {
	t.at = t.at.Add(d)
	t.epoch += delay
	t.reach = t.reach.Add(d.Mul(gliderPeriod)).Sub(t.heading.Mul(delay))
	return t
}

// frame returns the object at a generation, and how far it is moved.
func (t *track) frame(generation int) (*shape, image.Point) {
	age := generation - t.epoch
	if t.flies() {
		return &t.frames[age&(gliderPeriod-1)], t.at.Add(t.heading.Mul(age >> 2))
	}
	return &t.frames[min(age, len(t.frames)-1)], t.at
}

func (t *track) cells(generation int) []image.Point {
	s, d := t.frame(generation)
	return s.cells(d)
}

// still returns the generation from which a site no longer changes.
func (t *track) still() int { return t.epoch + len(t.frames) - 1 }

// An interval is the generations from first to last, both included.
type interval struct{ first, last int }

func (s interval) empty() bool { return s.first > s.last }

// keep narrows s to the generations g in which rate*g < limit.
// The rate is between -2 and 2.
func (s *interval) keep(rate, limit int) {
	switch {
	case rate > 0:
		s.last = min(s.last, (limit-1)>>(rate>>1))
	case rate < 0:
		s.first = max(s.first, -((limit - 1) >> (-rate >> 1)))
	case limit <= 0:
		s.last = -forever - 1
	}
}

// overlap narrows s to the generations in which a, moving by v, overlaps b.
func (s *interval) overlap(a, b image.Rectangle, v image.Point) {
	s.keep(v.X, b.Max.X-a.Min.X)
	s.keep(-v.X, a.Max.X-b.Min.X)
	s.keep(v.Y, b.Max.Y-a.Min.Y)
	s.keep(-v.Y, a.Max.Y-b.Min.Y)
}

// encounter returns the generations in which t and other need a closer look.
func (t *track) encounter(other *track) interval {
	s := interval{-forever, forever}
	s.overlap(t.reach, other.reach, t.heading.Sub(other.heading))
	if s.first > s.last {
		return s
	}
	for _, each := range [...]*track{t, other} {
		if each.flies() {
			s.last = min(s.last, each.epoch-1)
		} else {
			s.first = max(s.first, each.epoch)
		}
	}
	// Objects that keep their distance repeat themselves.
	switch {
	case t.heading != other.heading:
	case t.flies():
		s.first = s.last - gliderPeriod + 1
	default:
		s.last = max(t.still(), other.still())
	}
	return s
}

// clash returns the generations from the first to the last in which t and other
// come too close.
func (t *track) clash(other *track, still image.Rectangle) interval {
	s, during := t.encounter(other), interval{forever, -forever}
	for g := s.first; g <= s.last; g++ {
		if t.tooClose(other, g, still) {
			during = interval{min(during.first, g), g}
		}
	}
	return during
}

func (t *track) hits(other *track, still image.Rectangle) bool { return !t.clash(other, still).empty() }

// tooClose reports whether t and other may disturb each other in a generation.
//
// Two objects that graze do no harm, but three could give a dead cell one
// neighbour each. So only these may graze: anything with a finished still life,
// and two gliders at right angles, clear of where the still lifes are. No three
// objects can all be such pairs.
func (t *track) tooClose(other *track, g int, still image.Rectangle) bool {
	a, da := t.frame(g)
	b, db := other.frame(g)
	switch a.proximity(b, db.Sub(da)) {
	case touching:
		return true
	case grazing:
		return !t.stands(g) && !other.stands(g) && (!t.crosses(other) || a.box.Add(da).Overlaps(still))
	}
	return false
}

// entry returns the generation in which a glider that ends in view comes near it.
func (t *track) entry(view image.Rectangle) int {
	s := interval{-forever, forever}
	s.overlap(t.reach, image.Rectangle{view.Min.Mul(gliderPeriod), view.Max.Mul(gliderPeriod)}, t.heading)
	return s.first
}

func (t *track) stands(generation int) bool { return !t.flies() && generation >= t.still() }

// crosses reports whether t and other are gliders at right angles.
func (t *track) crosses(other *track) bool {
	return t.heading.X*other.heading.Y != t.heading.Y*other.heading.X
}
