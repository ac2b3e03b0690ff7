package tiles

import (
	"image"
	"math/bits"

	"github.com/liferender/liferender/internal/cells"
)

// A tally sums up some live cells.
type tally struct {
	population int
	bounds     image.Rectangle
}

// A census is the sum of every tile's counted tally, for one phase. A step
// only lists the tiles that it changed; they are counted again when someone asks.
type census struct {
	tally
	outdated []*tile
	loose    bool // the bounds hold every cell, but may be too large
}

// outdate notes that a phase of t has changed.
func (w *World) outdate(t *tile, phase int) {
	if !t.outdated[phase] {
		t.outdated[phase] = true
		w.census[phase].outdated = append(w.census[phase].outdated, t)
	}
}

// Population returns the number of live cells. It costs a look at each tile
// that has changed since it or [World.Bounds] was last called.
func (w *World) Population() int { return w.recount().population }

// Bounds returns the smallest rectangle that holds every live cell. It costs
// what [World.Population] does, and a pass over the tiles if it may have shrunk.
func (w *World) Bounds() image.Rectangle {
	c, phase := w.recount(), w.phase()
	if c.loose {
		c.bounds, c.loose = image.Rectangle{}, false
		for _, t := range w.all {
			c.bounds = c.bounds.Union(t.counted[phase].bounds)
		}
	}
	return c.bounds
}

// recount brings the census of the current phase up to date.
func (w *World) recount() *census {
	phase := w.phase()
	c := &w.census[phase]
	var before, after image.Rectangle
	for _, t := range c.outdated {
		old, now := t.counted[phase], w.count(t)
		t.counted[phase], t.outdated[phase] = now, false
		c.population += now.population - old.population
		before, after = before.Union(old.bounds), after.Union(now.bounds)
	}
	c.outdated = c.outdated[:0]
	c.bounds = c.bounds.Union(after)
	c.loose = c.loose || sidesReached(before, c.bounds)&^sidesReached(after, c.bounds) != 0
	return c
}

func (w *World) count(t *tile) tally {
	population, rows, columns := w.program.count(&t.live[w.phase()], t.inside())
	if population == 0 {
		return tally{}
	}
	bounds := image.Rectangle{
		Min: image.Pt(bits.TrailingZeros64(columns), bits.TrailingZeros64(rows)),
		Max: image.Pt(bits.Len64(columns), bits.Len64(rows)),
	}
	return tally{population, bounds.Add(cells.Origin(t.key))}
}

// sidesReached returns a bit for each side of whole that part, inside it, reaches.
func sidesReached(part, whole image.Rectangle) (mask uint) {
	if part.Empty() {
		return 0
	}
	near, far := part.Min.Sub(whole.Min), whole.Max.Sub(part.Max)
	for side, gap := range [...]int{near.X, near.Y, far.X, far.Y} {
		if gap == 0 {
			mask |= 1 << side
		}
	}
	return mask
}
