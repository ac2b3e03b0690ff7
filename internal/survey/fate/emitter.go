package fate

import (
	"context"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
)

// An Emitter is the part of a growing world that repeats: a gun, or the head of
// a puffer or rake.
type Emitter struct {
	Cycle
	// Box is where it is at the origin, or would have been.
	Box image.Rectangle
	// Native is true if the seed itself is the emitter, rather than what built it.
	Native bool
}

const (
	// A seed is the emitter if this share of its cells comes back; the rest may
	// be sparks that were left out, or exhaust that was left in.
	nativeShare = 0.6
	// headDepth is how much of the front of a trail is taken for its emitter.
	headDepth = 48
)

// FindEmitter looks for the emitter behind f.Growth, and returns nil if it sees
// none. An emitter moves as one of the edges of the world does, or not at all.
// seed is the world as it was given, so many generations before the origin.
func (o *Observer) FindEmitter(ctx context.Context, f Fate, seed *cells.Set, before int) (*Emitter, error) {
	var found *Emitter
	nearest := f.Course.Last
	// The population may repeat sooner than the cells, in a mirror image.
	for multiple := 1; multiple <= 4; multiple++ {
		period := multiple * f.Growth.Period
		if period%o.rule.Beat() != 0 {
			continue
		}
		// Compare in the seed's own phase.
		laps := whole.CeilDiv(before+int(f.Looked), period)
		goal := f.Course.Last.Generation() + int64(laps*period-before) - f.Looked
		if nearest.Generation() > goal {
			nearest = f.Course.Last
		}
		a, b, err := pair(ctx, nearest, goal-nearest.Generation(), period)
		if err != nil {
			return nil, err
		}
		nearest = b
		soon, err := engine.Later(ctx, a, 2)
		if err != nil {
			return nil, err
		}
		drives := func(box image.Rectangle, shift image.Point) bool {
			return !vast(a, box) && sameIn(a, b, box, shift) && !sameIn(a, soon, box, image.Point{})
		}
		core := o.Core(a, image.Rectangle{})
		for _, shift := range moves(a.Bounds(), b.Bounds(), core, o.Core(b, image.Rectangle{})) {
			travelled, atOrigin := shift.Mul(laps), shift.Mul(before/period).Add(shift.Mul(before%period).Div(period))
			if box := seed.Bounds(); drives(box.Add(travelled), shift) && share(seed, a, travelled) >= nativeShare {
				cycle, err := o.shortest(ctx, a, box.Add(travelled), Cycle{period, shift})
				return &Emitter{cycle, box.Add(atOrigin), true}, err
			}
			if box := head(a, core, shift); found == nil && drives(box, shift) {
				found = &Emitter{Cycle{period, shift}, box.Sub(travelled).Add(atOrigin), false}
			}
		}
	}
	return found, nil
}

// shortest returns the least part of a cycle in which box repeats too. A pulsar
// in a puffer's trail triples the period of its population, but not of its view.
func (o *Observer) shortest(ctx context.Context, a engine.World, box image.Rectangle, c Cycle) (Cycle, error) {
	b := a.Clone()
	for period := 1; 2*period <= c.Period; period++ {
		if err := step(ctx, b); err != nil {
			return c, err
		}
		parts := c.Period / period
		shift := c.Shift.Div(parts)
		if parts*period == c.Period && shift.Mul(parts) == c.Shift && period%o.rule.Beat() == 0 && sameIn(a, b, box.Inset(-headDepth), shift) {
			return Cycle{period, shift}, nil
		}
	}
	return c, nil
}

// moves returns the shifts made of what each edge did between two pairs of
// rectangles, with no move at all first.
func moves(a, b, c, d image.Rectangle) []image.Point {
	edges := []image.Point{{}, d.Min.Sub(c.Min), d.Max.Sub(c.Max), b.Min.Sub(a.Min), b.Max.Sub(a.Max)}
	var shifts []image.Point
	for _, x := range edges {
		for _, y := range edges {
			if shift := image.Pt(x.X, y.Y); !slices.Contains(shifts, shift) {
				shifts = append(shifts, shift)
			}
		}
	}
	return shifts
}

// share returns how much of seed, moved by shift, is in w.
func share(seed *cells.Set, w engine.World, shift image.Point) float64 {
	const enough = 2000
	var now cells.Set
	for key, tile := range engine.Tiles(w, seed.Bounds().Add(shift)) {
		now.AddTile(key, tile)
	}
	back, tried, stride, i := 0, 0, 1+seed.Len()/enough, 0
	for p := range seed.All() {
		if i++; i%stride != 0 {
			continue
		}
		if tried++; now.Has(p.Add(shift)) {
			back++
		}
	}
	return float64(back) / float64(tried)
}

// head returns the cells at the end of core that shift points to.
func head(w engine.World, core image.Rectangle, shift image.Point) image.Rectangle {
	front := func(from, to *int, direction int) {
		if direction > 0 {
			*from = max(*from, *to-headDepth)
		} else if direction < 0 {
			*to = min(*to, *from+headDepth)
		}
	}
	front(&core.Min.X, &core.Max.X, shift.X)
	front(&core.Min.Y, &core.Max.Y, shift.Y)
	if vast(w, core) {
		return image.Rectangle{}
	}
	return BoundsIn(w, core)
}
