// Package survey runs a world ahead of the render, on bits alone, to find what
// is worth showing: where the action is, and whether it can loop.
package survey

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/survey/fate"
)

// A Survey looks ahead from one generation, its origin, which it counts as 0.
type Survey struct {
	// Extent is the bounds of the origin. Tiles is how many of its tiles have
	// cells, which is what it costs to follow their ages for a generation.
	Extent image.Rectangle
	Tiles  int

	origin   engine.World
	observer *fate.Observer
	seed     *pattern.Pattern
}

// atSeed reports whether the origin is the seed, all of which is then meant to
// be seen: its spaceships may be on their way in.
func (s *Survey) atSeed() bool { return s.origin.Generation() == s.seed.Generation }

// New returns a survey of origin, a generation of p, which it never changes.
func New(p *pattern.Pattern, origin engine.World) *Survey {
	s := &Survey{origin: origin, observer: fate.NewObserver(p.Rule, p.Board), seed: p}
	s.Extent = origin.Bounds()
	for range engine.Tiles(origin, s.Extent) {
		s.Tiles++
	}
	return s
}

// Fate returns what becomes of the origin, as far as the budget reveals.
func (s *Survey) Fate(ctx context.Context, budget fate.Budget) (fate.Fate, error) {
	return s.observer.Examine(ctx, s.origin, budget)
}

// sample calls visit at n+1 evenly spread generations from 0 to last, or at
// each if there are fewer.
func (s *Survey) sample(ctx context.Context, last, n int64, visit func(engine.World) error) error {
	w := s.origin.Clone()
	n = min(n, last)
	for i := int64(0); ; i++ {
		if err := visit(w); err != nil || i == n {
			return err
		}
		if err := w.Advance(ctx, last*(i+1)/n-last*i/n); err != nil {
			return err
		}
	}
}

// Everything returns the bounds of every cell that lives up to generation last.
func (s *Survey) Everything(ctx context.Context, last int64) (image.Rectangle, error) {
	var all image.Rectangle
	err := s.sample(ctx, last, last, func(w engine.World) error {
		all = all.Union(w.Bounds())
		return nil
	})
	return all, err
}

// sendOff is how far, in cells, a view follows what leaves the subject.
const sendOff = 14

// Subject returns the bounds of the action up to generation last. Escaping
// spaceships are seen off and then left, unless there is nothing else.
func (s *Survey) Subject(ctx context.Context, last int64) (image.Rectangle, error) {
	var seed, core, near, all image.Rectangle
	if s.atSeed() {
		seed = s.Extent
	}
	// Telling ships from the rest takes a look at each cell outside the core.
	samples := min(max(2_000_000/max(s.origin.Population(), 1), 4), 128)
	err := s.sample(ctx, last, int64(samples), func(w engine.World) error {
		bounds := w.Bounds()
		if all = all.Union(bounds); !bounds.In(seed) {
			core = s.observer.Core(w, core)
		}
		if !core.Empty() {
			// The margin of a large subject is send-off enough.
			reach := max(sendOff-max(core.Dx(), core.Dy())/16, 0)
			near = near.Union(fate.BoundsIn(w, core.Inset(-reach)))
		}
		return nil
	})
	if core.Empty() {
		return all, err
	}
	return near.Union(core).Union(seed), err
}

// Action returns, for evenly spread generations from 0 to last, the bounds of
// what is changing; or, when nothing is, of all that there is to see.
func (s *Survey) Action(ctx context.Context, last, samples int64) ([]image.Rectangle, error) {
	// Six generations hide blinkers and pulsars, which are scenery.
	const lag = 6
	var targets []image.Rectangle
	err := s.sample(ctx, last, samples, func(w engine.World) error {
		next := w.Clone()
		if err := next.Advance(ctx, lag); err != nil {
			return err
		}
		target := s.observer.Action(w, next)
		if target.Empty() {
			target = s.observer.Core(w, target)
		}
		if target.Empty() || s.atSeed() && len(targets) == 0 {
			target = w.Bounds()
		}
		if target.Empty() && len(targets) > 0 {
			target = targets[len(targets)-1]
		}
		targets = append(targets, target)
		return nil
	})
	return targets, err
}
