package survey

import (
	"context"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
)

// Change moves w on by n generations, and returns how many cells in r then have another state.
func Change(ctx context.Context, w engine.World, r image.Rectangle, n int64) (changed int, err error) {
	before, empty := map[image.Point]cells.Stack{}, make(cells.Stack, engine.Depth(w))
	engine.EachStack(w, r, func(key image.Point, s cells.Stack) bool {
		before[key] = slices.Clone(s)
		return true
	})
	if err := w.Advance(ctx, n); err != nil {
		return 0, err
	}
	count := func(key image.Point, a, b cells.Stack) {
		own := r.Intersect(cells.Rect(key)).Sub(cells.Origin(key))
		for y := own.Min.Y; y < own.Max.Y; y++ {
			changed += bits.OnesCount64(a.Differences(b, y) & cells.Columns(own.Min.X, own.Max.X))
		}
	}
	engine.EachStack(w, r, func(key image.Point, s cells.Stack) bool {
		if old, ok := before[key]; ok {
			count(key, s, old)
			delete(before, key)
		} else {
			count(key, s, empty)
		}
		return true
	})
	for key, old := range before {
		count(key, old, empty)
	}
	return changed, nil
}

// A Stir is how much is going on at a generation: the cells that differ two generations later,
// which leaves out blinkers, for each that lives.
type Stir struct {
	Generation int64
	Share      float64
}

// Stirs returns some in r, from generation 0 to before last, ever further apart; or none, if they would be slow to find.
func (s *Survey) Stirs(ctx context.Context, r image.Rectangle, last int64) (all []Stir, err error) {
	const lag, apart, mostTiles, budget = 2, 1.15, 512, 400_000 // tiles times generations
	if s.leaps(last) || s.Tiles > mostTiles {
		return nil, nil
	}
	w := s.setOut(last)
	for g := int64(0); g+lag <= last; g = max(g+lag, int64(math.Ceil(float64(g)*apart))) {
		if err := w.Advance(ctx, s.origin.Generation()+g-w.Generation()); err != nil {
			return nil, err
		}
		if tiles := engine.TileCount(w); tiles > mostTiles || int64(tiles)*g > budget {
			break
		}
		population := engine.PopulationIn(w, r)
		changed, err := Change(ctx, w, r, lag)
		if err != nil {
			return nil, err
		}
		all = append(all, Stir{g, float64(changed) / float64(max(population, 1))})
	}
	return all, nil
}
