package build

import (
	"image"
	"slices"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
)

// A craft is a glider or a spaceship at some place.
type craft struct {
	*shape
	at    image.Point
	shift image.Point // how far it moves in gliderPeriod generations
}

// orientations returns a craft at the origin, turned and mirrored in every way.
func orientations(drawing string) (all []craft) {
	for _, o := range cells.Orientations() {
		t := newGlider(transformed(points(drawing), o))
		all = append(all, craft{shape: &t.frames[0], shift: t.heading})
	}
	return all
}

// space returns the live cells and their neighbours.
func (c craft) space() image.Rectangle { return c.box.Add(c.at) }

func (c craft) middle() image.Point { return c.box.Min.Add(c.box.Max).Div(2).Add(c.at) }

// centred returns c with its middle at p.
func (c craft) centred(p image.Point) craft {
	c.at = c.at.Add(p.Sub(c.middle()))
	return c
}

// back returns c as it was some periods earlier.
func (c craft) back(periods int) craft {
	c.at = c.at.Sub(c.shift.Mul(periods))
	return c
}

// periodsIn returns how long c has been within r.
func (c craft) periodsIn(r image.Rectangle) int {
	periods := 0
	for c.back(periods).space().Overlaps(r) {
		periods++
	}
	return periods
}

// A match is a craft and the dot that it was aimed at.
type match struct {
	craft
	target  Dot
	replace bool // it is tried instead of those that were aimed close by
}

// withMatches returns old with fresh added, less those that have to make way.
func withMatches(old, fresh []match) []match {
	const room, closeBy = 3, 12 // cells
	all := slices.Clone(old)
	for _, m := range fresh {
		all = slices.DeleteFunc(all, func(other match) bool {
			return m.space().Inset(-room).Overlaps(other.space()) || m.replace && distance(m.target.At, other.target.At) <= closeBy
		})
		all = append(all, m)
	}
	return all
}

// nearest returns the index of the match that was aimed closest to a dot.
func nearest(matches []match, p image.Point) int {
	best := 0
	for i := range matches {
		if distance(matches[i].target.At, p) < distance(matches[best].target.At, p) {
			best = i
		}
	}
	return best
}

func distance(a, b image.Point) int { return max(whole.Abs(a.X-b.X), whole.Abs(a.Y-b.Y)) }
