package fate

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
)

// A mark is an earlier generation that the world may come back to.
type mark struct {
	world      engine.World
	population int
	bounds     image.Rectangle
}

func newMark(w engine.World) mark { return mark{w, w.Population(), w.Bounds()} }

// repeats reports whether w, with the given population, is the mark again.
func (o *Observer) repeats(m mark, w engine.World, population int) (Cycle, bool) {
	period := int(w.Generation() - m.world.Generation())
	if period == 0 || population != m.population || period%o.rule.Beat() != 0 {
		return Cycle{}, false
	}
	var shift image.Point
	if !o.board.Finite() {
		bounds := w.Bounds()
		shift = bounds.Min.Sub(m.bounds.Min)
		// A move towards an edge cannot go on for ever.
		if bounds.Size() != m.bounds.Size() || shift.X*o.board.Width != 0 || shift.Y*o.board.Height != 0 {
			return Cycle{}, false
		}
	}
	return Cycle{period, shift}, o.same(m.world, w, shift)
}

// same reports whether b is a, moved by shift.
func (o *Observer) same(a, b engine.World, shift image.Point) bool {
	if shift == (image.Point{}) {
		return engine.Equal(a, b)
	}
	if a.Population() != b.Population() {
		return false
	}
	if engine.IsTree(a) || engine.IsTree(b) {
		moved, fits := engine.AsTree(a, o.rule).Moved(shift, engine.Budget(a).Limit()/4)
		return fits && moved.Equal(engine.AsTree(b, o.rule))
	}
	return sameIn(a, b, a.Bounds(), shift) &&
		(o.rule.States() == 2 || a.Field().Moved(shift).Equal(b.Field()))
}

// cycleFate finds where a known cycle begins.
func (o *Observer) cycleFate(ctx context.Context, origin engine.World, c Cycle, populations []int) (Fate, error) {
	f := Fate{Kind: Oscillator, Cycle: c, Looked: int64(len(populations) - 1)}
	switch {
	case c.Shift != image.Point{}:
		f.Kind = Spaceship
	case c.Period == 1:
		f.Kind = Still
	}
	// The cells cannot repeat before their number does.
	f.At = steadyFrom(populations, c.Period)
	a, b, err := pair(ctx, origin, f.At, c.Period)
	for err == nil && !o.same(a, b, c.Shift) {
		f.At++
		err = step(ctx, a, b)
	}
	return f, err
}

// pair returns generations t and t+period of origin.
func pair(ctx context.Context, origin engine.World, t int64, period int) (a, b engine.World, err error) {
	if a, err = engine.Later(ctx, origin, t); err != nil {
		return nil, nil, err
	}
	b, err = engine.Later(ctx, a, int64(period))
	return a, b, err
}

// sameIn reports whether the live cells of a in r, moved by shift, are those
// that b has there. Under a Stateful rule it compares every state.
func sameIn(a, b engine.World, r image.Rectangle, shift image.Point) bool {
	return difference(a, b, r, shift).Empty()
}

// difference returns a part of r, of a tile's size at most, for which sameIn is
// false; or else an empty rectangle.
func difference(a, b engine.World, r image.Rectangle, shift image.Point) (part image.Rectangle) {
	for plane := 0; plane < engine.Depth(a) && part.Empty(); plane++ {
		part = differenceInPlane(a, b, plane, r, shift)
	}
	return part
}

func differenceInPlane(a, b engine.World, plane int, r image.Rectangle, shift image.Point) image.Rectangle {
	// Each tile of a must be in b, and then b can only have more.
	var missing cells.Tile
	var there image.Point
	var top, bottom, count int
	strike := func(key image.Point, other *cells.Tile) bool {
		d := cells.Origin(key).Sub(there)
		for y := max(d.Y, top); y < min(d.Y+cells.Side, bottom); y++ {
			missing[y] &^= other[y-d.Y] << max(d.X, 0) >> max(-d.X, 0)
		}
		return true
	}
	same := true
	engine.EachInPlane(a, plane, r, func(key image.Point, tile *cells.Tile) bool {
		part := r.Sub(cells.Origin(key)).Intersect(cells.Rect(image.Point{}))
		n := tile.LenIn(part)
		if count += n; n > 0 {
			missing, there, top, bottom = tile.Cropped(part), cells.Origin(key).Add(shift), part.Min.Y, part.Max.Y
			engine.EachInPlane(b, plane, part.Add(there), strike)
			same = missing == cells.Tile{}
		}
		return same
	})
	if !same {
		return cells.Rect(image.Point{}).Add(there.Sub(shift)).Intersect(r)
	}
	moved := r.Add(shift)
	engine.EachInPlane(b, plane, moved, func(key image.Point, tile *cells.Tile) bool {
		count -= tile.LenIn(moved.Sub(cells.Origin(key)))
		return true
	})
	if count != 0 { // so some tile of b is not in a
		return differenceInPlane(b, a, plane, moved, shift.Mul(-1)).Sub(shift)
	}
	return image.Rectangle{}
}

// BoundsIn returns the bounds of the live cells of w that lie in r.
func BoundsIn(w engine.World, r image.Rectangle) image.Rectangle {
	if t, ok := engine.TreeOf(w); ok {
		return t.LiveBoundsIn(r)
	}
	var bounds image.Rectangle
	for key, tile := range engine.Tiles(w, r) {
		if !cells.Rect(key).In(bounds) {
			inside := tile.Cropped(r.Sub(cells.Origin(key)))
			bounds = bounds.Union(inside.Bounds().Add(cells.Origin(key)))
		}
	}
	return bounds
}
