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
}

// Steady returns the generation from which the cells in the window equal those
// a period later. It reports false if the budget ends first.
func Steady(ctx context.Context, origin engine.World, watch Watch) (int64, bool, error) {
	a, b, err := pair(ctx, origin, watch.From, watch.Period)
	from := watch.From
	for t := from; err == nil; t++ {
		window := watch.Window.Add(watch.Shift.Mul(int(t) / watch.Period))
		if !sameIn(a, b, window, watch.Shift) {
			from = t + 1
		}
		enough := t-from >= watch.Need
		if spent := watch.Budget.spent(origin, a); spent || enough && t >= watch.Until {
			return from, enough, nil
		}
		err = step(ctx, a, b)
	}
	return 0, false, err
}

// Guess returns the period that the cells in a fixed window seem to have, once
// it has been watched until the given generation; 0 if they have none, or there
// are none. Confirm it with Steady.
func Guess(ctx context.Context, origin engine.World, window image.Rectangle, until int64, budget Budget) (period int, from int64, err error) {
	w := origin.Clone()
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
	for key, tile := range engine.Tiles(w, window) {
		inside := tile.Cropped(window.Sub(cells.Origin(key)))
		if inside == (cells.Tile{}) {
			continue
		}
		h := uint64(key.X)*odd + uint64(key.Y)
		for _, word := range inside {
			h = (h ^ word) * odd
			h ^= h >> 29
		}
		sum += h
	}
	return int(sum)
}
