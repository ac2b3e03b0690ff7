package fate

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
)

// A Watch is a search for the time from which a part of the plane repeats.
type Watch struct {
	// Window is the part at generation 0. It moves by Shift every Period.
	Window image.Rectangle
	Cycle
	// From is a generation before which there is no need to look.
	From int64
	// Until is a generation by which all that is on its way has arrived.
	Until int64
	// Need is the fewest generations for which it must be seen to repeat.
	Need   int64
	Budget Budget
	// Local is true if the live cells around a cell are all that decide it, as
	// under a rule of two states on the plane.
	Local bool
}

func (w Watch) at(generation int64) image.Rectangle {
	return w.Window.Add(w.Shift.Mul(int(generation) / w.Period))
}

// glance is how many generations one look at a wider window vouches for.
const glance = 16

// Steady returns the generation from which the cells in the window equal those
// a period later. It reports false if the budget ends first.
func Steady(ctx context.Context, origin engine.World, watch Watch) (int64, bool, error) {
	if vast(origin, watch.Window) {
		return 0, false, nil
	}
	watch.Budget = watch.Budget.forWatching(origin, watch.Window)
	a, b, from, err := watch.approach(ctx, origin)
	var known image.Rectangle // repeats, since all around it just did
	var clue image.Rectangle  // differed last, and so is the likeliest to again
	sure := int64(-1)         // a generation up to which the whole window must
	repeats := func(r image.Rectangle) bool {
		if clue = difference(a, b, clue.Intersect(r), watch.Shift); clue.Empty() {
			clue = differenceAround(a, b, r, known, watch.Shift)
		}
		return clue.Empty()
	}
	for t := from; err == nil; t++ {
		window := watch.at(t)
		// Nothing moves faster than a cell a generation.
		if watch.Local && t%glance == 0 && from < t && repeats(window.Union(watch.at(t+glance)).Inset(-glance)) {
			sure = t + glance - 1
		}
		if t > sure && !repeats(window) {
			from, known = t+1, image.Rectangle{}
		} else if watch.Local {
			known = window.Inset(1)
		}
		enough := t-from >= watch.Need
		if spent := watch.Budget.spent(origin, a); spent || enough && t >= watch.Until {
			return from, enough, nil
		}
		err = step(ctx, a, b)
	}
	return 0, false, err
}

// approach returns the pair from which to watch, and its generation. Only the last time that
// the window differs counts, so while it does, one run with a look now and then saves two.
func (w Watch) approach(ctx context.Context, origin engine.World) (a, b engine.World, t int64, err error) {
	a, b, err = pair(ctx, origin, w.From, w.Period)
	for t = w.From; err == nil && !sameIn(a, b, w.at(t), w.Shift); {
		gap := t / 8
		next := t + int64(w.Period) + gap
		if next > w.Until {
			break
		}
		var c, d engine.World
		if c, d, err = pair(ctx, b, gap, w.Period); err != nil || w.Budget.spent(origin, c) || sameIn(c, d, w.at(next), w.Shift) {
			break
		}
		a, b, t = c, d, next
	}
	return a, b, t, err
}

// differenceAround is difference for the cells of r that are not in known.
func differenceAround(a, b engine.World, r, known image.Rectangle, shift image.Point) image.Rectangle {
	if known = known.Intersect(r); min(known.Dx(), known.Dy()) < 4*cells.Side {
		return difference(a, b, r, shift)
	}
	for _, side := range [...]image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, known.Min.Y),
		image.Rect(r.Min.X, known.Max.Y, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, known.Min.Y, known.Min.X, known.Max.Y),
		image.Rect(known.Max.X, known.Min.Y, r.Max.X, known.Max.Y),
	} {
		if part := difference(a, b, side, shift); !part.Empty() {
			return part
		}
	}
	return image.Rectangle{}
}

// Guess returns the period that the cells in a fixed window seem to have, once
// it has been watched until the given generation; 0 if they have none, or there
// are none. Confirm it with Steady.
func Guess(ctx context.Context, origin engine.World, window image.Rectangle, until int64, budget Budget) (period int, from int64, err error) {
	if vast(origin, window) {
		return 0, 0, nil
	}
	w, budget := origin.Clone(), budget.forWatching(origin, window)
	var hashes []int
	for ; err == nil; err = step(ctx, w) {
		hashes = append(hashes, hash(w, window))
		spent := budget.spent(origin, w)
		if !spent && int64(len(hashes)) < until {
			continue
		}
		// A view can fall quiet for a while, so half of all time must agree.
		for period = 1; 4*period <= len(hashes); period++ {
			if from = steadyFrom(hashes, period); 2*from <= int64(len(hashes)) {
				if period == 1 && BoundsIn(w, window).Empty() {
					return 0, 0, nil
				}
				return period, from, nil
			}
		}
		if until *= 2; spent {
			break
		}
	}
	return 0, 0, err
}

// hash sums a hash of each tile in the window, so their order does not matter.
func hash(w engine.World, window image.Rectangle) int {
	const odd = 0x9e3779b97f4a7c15
	var sum uint64
	for plane := range engine.Depth(w) {
		engine.EachInPlane(w, plane, window, func(key image.Point, tile *cells.Tile) bool {
			inside := tile.Cropped(window.Sub(cells.Origin(key)))
			if inside == (cells.Tile{}) {
				return true
			}
			h := (uint64(plane)*odd+uint64(key.X))*odd + uint64(key.Y)
			for _, word := range inside {
				h = (h ^ word) * odd
				h ^= h >> 29
			}
			sum += h
			return true
		})
	}
	return int(sum)
}
