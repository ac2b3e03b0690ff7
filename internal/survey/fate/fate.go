// Package fate finds out what becomes of a world: whether and when it repeats,
// which parts of it fly away, and which parts drive its growth.
//
// Populations and hashes only ever suggest a period. Every answer is confirmed
// by comparing cells.
package fate

import (
	"context"
	"image"
	"math"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/rule"
)

// A Kind is a kind of fate.
type Kind int

// The fates.
const (
	Undecided Kind = iota
	Dies
	Still
	Oscillator
	Spaceship
	// Settles is still or oscillating, apart from spaceships that escape.
	Settles
)

// A Cycle is a repetition: after Period generations, moved by Shift.
type Cycle struct {
	Period int
	Shift  image.Point
}

// A Fate is what a world does in the end. Generations count from the world
// that was examined.
type Fate struct {
	Kind Kind
	// At is the first generation of the final cycle. Under Settles, the cycle
	// is that of what stays, which lies in Home.
	At int64
	Cycle
	Home    image.Rectangle
	Escapes int
	// Growth is set if an undecided world was last seen growing steadily.
	Growth *Growth
	// Looked is the number of generations examined.
	Looked int64
	// Course is set if Examine left the world undecided.
	Course *Course
}

// A Course is how an undecided world went while it was examined.
type Course struct {
	// Sizes are from generation 0 to the last, ever farther apart.
	Sizes []Size
	// Last is the world at the last. It is only ever cloned.
	Last engine.World
}

// A Size is how large a world was at a generation, and the work of getting there.
type Size struct {
	Generation, Work  int64
	Tiles, Population int
}

func sizeOf(origin, w engine.World) Size {
	return Size{w.Generation() - origin.Generation(), w.Work() - origin.Work(), engine.TileCount(w), w.Population()}
}

// Growth is a population that, since From, gains the same every Period. Cells is
// that gain in one phase: a spaceship's size may differ between phases.
type Growth struct {
	From          int64
	Period, Cells int
}

// A Budget ends a search. Work is in the engine's units rather than in time,
// so that every machine comes to the same answer.
type Budget struct {
	Generations, Work int64
	// StopAtGrowth ends it once growth is steady too, though that proves nothing.
	StopAtGrowth bool
}

// spent reports whether w, which was cloned from origin, has used b up.
func (b Budget) spent(origin, w engine.World) bool {
	return w.Generation()-origin.Generation() >= b.Generations || w.Work()-origin.Work() >= b.Work
}

// Later returns a copy of origin, n generations on, or nil if that is over budget.
// It sets out from nearer, a later copy of origin or nil, if that is on the way.
func (b Budget) Later(ctx context.Context, origin, nearer engine.World, n int64) (engine.World, error) {
	const stride = 256
	if n > b.Generations {
		return nil, nil
	}
	if nearer == nil || nearer.Generation()-origin.Generation() > n {
		nearer = origin
	}
	w := nearer.Clone()
	for n -= w.Generation() - origin.Generation(); n > 0; n -= stride {
		if b.spent(origin, w) {
			return nil, nil
		}
		if err := w.Advance(ctx, min(n, stride)); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// An Observer studies worlds of one rule and board.
type Observer struct {
	rule    rule.Rule
	board   rule.Board
	motions map[string]*orbit // of the clusters met so far, by shape
	finders [2]*finders       // by the generation within a beat
}

// NewObserver returns an observer, for use by one goroutine.
func NewObserver(r rule.Rule, b rule.Board) *Observer {
	return &Observer{rule: r, board: b, motions: map[string]*orbit{}}
}

// Examine runs a copy of origin until its fate is certain or the budget ends.
func (o *Observer) Examine(ctx context.Context, origin engine.World, budget Budget) (Fate, error) {
	w := origin.Clone()
	if budget.Work == math.MaxInt64 {
		engine.Expect(w, w.Generation()+budget.Generations) // or nothing says how long it may take
	}
	// The origin stays a mark, so that what repeats from the start is caught
	// in one period. The other moves on, leaving ever longer gaps.
	marks := [2]mark{newMark(origin), newMark(origin)}
	populations, sizes := []int{w.Population()}, []Size{sizeOf(origin, w)}
	// By then a glider has had time to cross the seed and hit something. A tree
	// may be too wide to wait for.
	size := origin.Bounds().Size()
	crossed := 4 * int64(min(max(size.X, size.Y), cells.MaxCoordinate))
	if engine.IsTree(origin) {
		crossed = min(crossed, 2048)
	}
	for review := int64(firstReview); ; {
		t := w.Generation() - origin.Generation()
		if populations[t] == 0 && (o.rule.Family() != rule.Wide || !o.rule.Next(0)) {
			return Fate{Kind: Dies, At: t, Cycle: Cycle{Period: 1}, Looked: t}, nil
		}
		for _, m := range marks {
			if cycle, ok := o.repeats(m, w, populations[t]); ok {
				return o.cycleFate(ctx, origin, cycle, populations)
			}
		}
		if spent := budget.spent(origin, w); spent || t == review {
			sizes = append(sizes, sizeOf(origin, w))
			f, err := o.review(ctx, origin, w, populations)
			if err != nil || spent || f.Kind != Undecided || budget.StopAtGrowth && t >= crossed && f.Growth != nil {
				if f.Kind == Undecided {
					f.Course = &Course{sizes, engine.Rested(w)}
				}
				return f, err
			}
			review += max(review/4, firstReview)
			if t >= (marks[1].world.Generation()-origin.Generation())*3/2 {
				marks[1] = newMark(w.Clone())
			}
		}
		if err := step(ctx, w); err != nil {
			return Fate{}, err
		}
		populations = append(populations, w.Population())
	}
}

const firstReview = 32

// review looks for a rhythm in the population, and for what causes it.
func (o *Observer) review(ctx context.Context, origin, w engine.World, populations []int) (Fate, error) {
	f := Fate{Looked: int64(len(populations) - 1)}
	period, gain, ok := rhythm(populations)
	switch {
	case !ok || o.board.Finite():
	case gain > 0:
		f.Growth = &Growth{From: linearFrom(populations, period), Period: period, Cells: gain}
	case o.board == rule.Board{}:
		return o.escapeFate(ctx, origin, w, period, populations)
	}
	return f, nil
}

// rhythm finds the shortest period over which the end of a series has long
// repeated, with a gain of 0, or else grown evenly.
func rhythm(series []int) (period, gain int, ok bool) {
	last := len(series) - 1
	for period = 1; 4*period <= last; period++ {
		need := max(3*period, 24)
		if last-period-int(steadyFrom(series, period)) >= need {
			return period, 0, true
		}
		// Nothing will confirm growth, so be surer of it.
		gain = series[last] - series[last-period]
		if gain > 0 && last-period-int(linearFrom(series, period)) >= max(need, last/3) {
			return period, gain, true
		}
	}
	return 0, 0, false
}

// steadyFrom returns the index from which series repeats every period.
func steadyFrom(series []int, period int) int64 {
	t := max(len(series)-period, 0)
	for t > 0 && series[t-1] == series[t-1+period] {
		t--
	}
	return int64(t)
}

// linearFrom returns the index from which each phase of series gains the same
// in every period.
func linearFrom(series []int, period int) int64 {
	t := len(series) - 2*period
	for t > 0 && series[t-1]+series[t-1+2*period] == 2*series[t-1+period] {
		t--
	}
	return int64(t)
}

func step(ctx context.Context, worlds ...engine.World) error {
	for _, w := range worlds {
		if err := w.Advance(ctx, 1); err != nil {
			return err
		}
	}
	return nil
}
