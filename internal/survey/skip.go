package survey

import (
	"context"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/survey/fate"
)

const (
	// Looking for a cycle pays only on a long way.
	longWay = 1_000_000
	// MaxSkip is the most generations that Skip is asked for.
	MaxSkip = 1_000_000_000_000_000
	// farthest is the most generations that are stepped through one by one.
	farthest = 1_000_000_000
)

// Skip returns the world of p, so many generations on. It is meant to be cloned.
// Where HashLife cannot be used, it skips whole periods of a world that repeats.
func Skip(ctx context.Context, p *pattern.Pattern, generations int64, limits engine.Limits) (engine.World, error) {
	w, err := engine.New(p, limits)
	if err != nil {
		return nil, err
	}
	if generations < longWay || engine.CanLeap(p.Rule, p.Board) && limits.Engine != engine.OnTiles {
		err := w.Advance(ctx, generations)
		return engine.Rested(w), err
	}
	f, err := fate.NewObserver(p.Rule, p.Board).Examine(ctx, w, fate.Budget{Generations: 100_000, Work: 2_000_000, StopAtGrowth: true})
	if err != nil {
		return nil, err
	}
	if f.Kind == fate.Undecided || f.Kind == fate.Settles {
		if generations > farthest {
			return nil, fault.Errorf("start", "must be at most %d for a seed that does not soon repeat, where HashLife cannot run it", farthest)
		}
		return w, w.Advance(ctx, generations)
	}
	laps := (generations - f.At) / int64(f.Period)
	if err := w.Advance(ctx, generations-laps*int64(f.Period)); err != nil {
		return nil, err
	}
	ahead := *p
	ahead.Cells, ahead.Tree, ahead.Generation = w.Field().Moved(f.Shift.Mul(int(laps))), nil, p.Generation+generations
	return engine.New(&ahead, limits)
}
