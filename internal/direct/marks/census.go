package marks

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/script"
)

const (
	// mostCounts is how many populations a graph holds, however long its run.
	mostCounts = 1024
	// spareWork is what HashLife may spend on a fine curve.
	spareWork = 20_000_000
	// leastAhead is for how many generations a still is followed if it has no past to show.
	leastAhead = 100
)

// A count is the population in a generation.
type count struct{ generation, population float64 }

// NewGraph counts the cells of a run: through its period if it loops, or else its takes. For a
// single generation it shows the way there from the seed, or failing that so many generations ahead.
func NewGraph(ctx context.Context, run *script.Run, limits engine.Limits, ahead int64) (g *Graph, err error) {
	first, last := run.Generation(0), run.Latest()
	g = &Graph{origin: run.Seed.Generation}
	switch {
	case run.Counter.Period > 0:
		err = g.countLap(ctx, run)
	case first < last:
		g.grows, g.across = true, g.span(first, last, dwellsEarly(run))
		err = g.count(ctx, run.World.Clone())
	default:
		err = g.countStill(ctx, run, limits, ahead)
	}
	if err == nil {
		ShareScale(g)
	}
	return g, err
}

// span returns the axis of some generations from the seed.
func (g *Graph) span(first, last int64, log bool) axis {
	a := axis{from: float64(g.origin + first), to: float64(g.origin + last)}
	a.log = log && a.to >= logRatio*max(a.from, 10)
	return a
}

// dwellsEarly reports whether a run spends half its time in the first few of its generations.
func dwellsEarly(run *script.Run) bool {
	first, last := run.Generation(0), run.Latest()
	balance := 0
	for entry := range run.Timeline.Entries() {
		if run.Generation(entry.From)-first < (last-first)/16 {
			balance += entry.Ticks
		} else {
			balance -= entry.Ticks
		}
	}
	return balance > 0
}

func (g *Graph) countStill(ctx context.Context, run *script.Run, limits engine.Limits, ahead int64) error {
	const logFrom, longestWalk = 100_000, 1_000_000
	now, leaps := run.Generation(0), engine.CanLeap(run.Seed.Rule, run.Seed.Board) && limits.Engine != engine.OnTiles
	if now == 0 || now >= longestWalk && !leaps { // the clip itself may have skipped whole periods
		g.across = g.span(now, now+max(ahead, leastAhead), false)
		return g.count(ctx, run.World.Clone())
	}
	w, err := engine.New(run.Seed, limits)
	if err != nil {
		return err
	}
	g.across = g.span(0, now, now >= logFrom)
	return g.count(ctx, w)
}

// count runs w along the axis. Each stop costs HashLife a leap, so once the work is spent it makes few.
func (g *Graph) count(ctx context.Context, w engine.World) error {
	const fewStops = 16
	last, start := int64(g.across.to), w.Work()
	engine.Expect(w, last)
	for i := 0; i <= mostCounts; i++ {
		next := last
		if i < mostCounts {
			next = int64(g.across.value(float64(i)/mostCounts) + 1e-6)
		}
		// One leap reaches a multiple of a large power of two.
		if gap := next - w.Generation(); i > 0 && i < mostCounts && gap >= 64 {
			next &^= 1<<(bits.Len64(uint64(gap))-2) - 1
		}
		if i > 0 && next <= w.Generation() {
			continue
		}
		if err := w.Advance(ctx, max(next-w.Generation(), 0)); err != nil {
			return err
		}
		g.counts = append(g.counts, count{float64(w.Generation()), float64(w.Population())})
		if w.Work()-start > spareWork && engine.IsTree(w) {
			i |= mostCounts/fewStops - 1
		}
	}
	return nil
}

// countLap counts as the counter does, at the takes of a loop.
func (g *Graph) countLap(ctx context.Context, run *script.Run) error {
	first, period, w := run.Generation(0), run.Counter.Period, run.World.Clone()
	g.lap, g.across = first, axis{to: float64(period)}
	takes := min(run.Timeline.Takes, int(period)) // any more are of further laps
	for take := 0; take < takes; take += takes/mostCounts + 1 {
		if err := w.Advance(ctx, g.origin+run.Generation(take)-w.Generation()); err != nil {
			return err
		}
		population := w.Population()
		if run.Counter.InView {
			population = engine.PopulationIn(w, run.Window(take).Rect())
		}
		g.counts = append(g.counts, count{float64((run.Generation(take) - first) % period), float64(population)})
	}
	g.loops, g.counts = true, append(g.counts, count{float64(period), g.counts[0].population})
	slices.SortStableFunc(g.counts, func(a, b count) int { return cmp.Compare(a.generation, b.generation) })
	g.counts = slices.CompactFunc(g.counts, func(a, b count) bool { return a.generation == b.generation })
	return nil
}
