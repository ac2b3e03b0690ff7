package fate

import (
	"context"

	"github.com/liferender/liferender/internal/engine"
)

// glimpse is the budget for each look at the far future.
var glimpse = Budget{Generations: 10_000, Work: 1_000_000}

// Pursue goes on where Examine left origin undecided, as f says, to generation
// last. It leaps ever farther, and examines a short stretch wherever it lands, so
// it misses a period that is longer than that.
func (o *Observer) Pursue(ctx context.Context, origin engine.World, f Fate, last int64) (Fate, error) {
	const growth = 64
	w, before := origin.Clone(), origin
	engine.Expect(w, origin.Generation()+last)
	for t := max(f.Looked, 1); t < last; {
		t = min(t*growth, last)
		if err := w.Advance(ctx, origin.Generation()+t-w.Generation()); err != nil {
			return f, err
		}
		var err error
		if f, err = o.glimpse(ctx, origin, w); err != nil {
			return f, err
		}
		if f.Kind != Undecided {
			return o.narrow(ctx, origin, before, t, f)
		}
		before = w.Clone()
	}
	f.Looked = last
	return f, nil
}

// glimpse examines w, and counts the generations of its fate from origin.
func (o *Observer) glimpse(ctx context.Context, origin, w engine.World) (Fate, error) {
	f, err := o.Examine(ctx, w, glimpse)
	t := w.Generation() - origin.Generation()
	if f.At, f.Looked = f.At+t, f.Looked+t; f.Growth != nil {
		f.Growth.From += t
	}
	return f, err
}

// narrow finds when a fate began that was seen at t, but not in the world before.
// It halves the gap until a glimpse starts ahead of the beginning.
func (o *Observer) narrow(ctx context.Context, origin, before engine.World, t int64, f Fate) (Fate, error) {
	for from := before.Generation() - origin.Generation(); f.At == t && t-from > 1; {
		middle := from + (t-from)/2
		w, err := engine.Later(ctx, before, middle-from)
		if err != nil {
			return f, err
		}
		sooner, err := o.glimpse(ctx, origin, w)
		switch {
		case err != nil:
			return f, err
		case sooner.Kind == Undecided:
			before, from = engine.Rested(w), middle
		default:
			f, t = sooner, middle
		}
	}
	return f, nil
}
