package survey

import (
	"context"
	"image"
	"math/bits"

	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/tiles"
	"github.com/liferender/liferender/internal/survey/fate"
)

// A Span is how much of a run to show.
type Span struct {
	Generations int64
	// Takes is the most to spread over them.
	Takes int
	// Leap, if not 0, says to run on HashLife, in steps that are multiples of it.
	// It is a power of two, by which that meets a machine in the same phases again.
	Leap int
}

// What it costs to draw a run, in the engine's units of work.
const (
	followCost = 5.0  // the ages of a tile, for a generation
	changeCost = 0.02 // the same, for each of its live cells
	cellCost   = 0.5  // a live cell in a take
	patchCost  = 80   // recalling the ages of a new patch
	mergeCost  = 8    // those of a new one that is larger
	spotCost   = 0.1  // a block in a take, from a patch that is known

	// A run that costs less than usualCost is shown whole, in a second or two.
	// Any other gets spanCost, or treeCost if it is so vast as to come as a tree.
	usualCost, spanCost, treeCost = 24e6, 13e6, 60e6

	fewestTakes = 24
	// A machine is seen to work in this many times its width: it takes a glider 4.
	crossings = 10
	// A view that is no wider than this shows parts at their own pace, and no machine.
	smallMachine = 1024
	// leastLeap is the shortest step for which HashLife is worth a trial.
	leastLeap = 64
)

// Span returns what can be drawn soon of a run that f leaves undecided. That is
// the wanted span, or less of it; or far more, if the world is a vast machine that
// HashLife can show at work. history is the generations that ages look back, and
// view is the part to be shown, or empty for all.
//
// If the span leaps, so does the survey from then on.
func (s *Survey) Span(ctx context.Context, f fate.Fate, wanted Span, history int, view image.Rectangle) (Span, error) {
	tree, stepped, budget := engine.IsTree(s.origin), wanted, spanCost
	if !tree {
		stepped = affordable(f.Course.Sizes, wanted, history)
		// A soup or a picture is no machine.
		if stepped == wanted || s.seed.Drawn && s.atSeed() {
			return stepped, nil
		}
	}
	machine := s.Extent
	if !view.Empty() {
		machine = machine.Intersect(view)
	} else if tree && !s.atSeed() {
		machine = s.observer.Core(s.origin, image.Rectangle{})
	}
	if (tree || !view.Empty()) && max(machine.Dx(), machine.Dy()) <= smallMachine {
		return stepped, nil
	}
	if tree {
		budget, stepped.Generations = treeCost, min(wanted.Generations, fewestTakes)
	}
	origin, ok := engine.Leaping(s.origin)
	if !ok {
		return stepped, nil
	}
	width := int64(min(max(machine.Dx(), machine.Dy()), MaxSkip/crossings))
	leaped, err := s.leap(ctx, origin, Span{Generations: crossings * width, Takes: wanted.Takes}, budget)
	enough := min(fewestTakes, wanted.Takes)
	if tree && err == nil && leaped.Takes < enough {
		// Stepping would show next to nothing, so some of its work is better.
		leaped, err = s.leap(ctx, origin, Span{Generations: width / 16, Takes: wanted.Takes}, budget)
	}
	if err != nil || leaped.Takes < enough || leaped.Generations < 2*stepped.Generations {
		return stepped, err
	}
	s.origin, s.leaping = origin, true
	return leaped, nil
}

// affordable cuts a span down to what can be stepped through on tiles.
func affordable(sizes []fate.Size, span Span, history int) Span {
	cost := func() int64 { return steppingCost(sizes, span, history) }
	if cost() <= usualCost {
		return span
	}
	for cost() > spanCost && span.Generations > fewestTakes {
		// Takes go more slowly, or the clip would be over too soon.
		span.Generations = max(span.Generations*7/8, fewestTakes)
		span.Takes = max(span.Takes*15/16, min(span.Takes, fewestTakes+1))
	}
	return span
}

// steppingCost returns what it costs to draw a span on tiles. The world is taken
// to go on as it did between its last two sizes.
func steppingCost(sizes []fate.Size, span Span, history int) (cost int64) {
	// These are per generation.
	takes := min(float64(span.Takes)/float64(span.Generations), 1)
	followed := min(takes*float64(history+1), 1)
	for i := 1; i < len(sizes) && sizes[i-1].Generation < span.Generations; i++ {
		from, to, end := sizes[i-1], sizes[i], span.Generations
		if i+1 < len(sizes) {
			end = min(end, to.Generation)
		}
		generations, count, population := float64(end-from.Generation), (from.Tiles+to.Tiles)/2, float64(from.Population+to.Population)/2
		// It is run once to find the view, and once to draw. Sleeping tiles are free
		// to step, but their ages are not. Whole terms add up alike on every processor.
		cost += int64(2*generations*float64(to.Work-from.Work)/float64(max(to.Generation-from.Generation, 1))) +
			int64(generations*followed*followCost*float64(int64(count)*tiles.Drag(count))) +
			int64(generations*followed*changeCost*population) + int64(generations*takes*cellCost*population)
	}
	return cost
}

// leap runs a copy of origin through a span, and returns how far a budget gets.
func (s *Survey) leap(ctx context.Context, origin engine.World, wanted Span, budget float64) (Span, error) {
	// This run is followed by two more, of which one is in fewer steps.
	const runs, trialSteps = 2.5, 4
	trial := origin.Work() + int64(budget/runs/4)
	step := 1 << bits.Len64(uint64(max(wanted.Generations/int64(wanted.Takes)*3/4, leastLeap)-1))
	spots := min(float64(s.Tiles)*16, float64(origin.Population())*2, 1e6)
	w, span := origin.Clone(), Span{Takes: 1, Leap: step}
	var variety quad.Variety
	for ; span.Takes < wanted.Takes && span.Generations < wanted.Generations; span.Takes++ {
		// The first steps cost the most, but a machine that is worth it soon gets cheaper.
		room, before := int64(budget/runs), w.Work()
		if span.Takes <= trialSteps {
			room = trial - before
		}
		if arrived, err := engine.Within(ctx, w, int64(step), room); !arrived {
			return span, err
		}
		tree, _ := engine.TreeOf(w)
		small, large := variety.Add(tree, int(budget/mergeCost))
		budget -= float64(int64(runs*float64(w.Work()-before)) + int64(patchCost*small+mergeCost*large) + int64(spotCost*spots))
		if budget < 0 {
			break
		}
		span.Generations += int64(step)
	}
	return span, nil
}
