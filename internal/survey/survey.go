// Package survey runs a world ahead of the render, on bits alone, to find what
// is worth showing: where the action is, and whether it can loop.
package survey

import (
	"cmp"
	"context"
	"image"
	"math/bits"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/survey/fate"
)

// A Survey looks ahead from one generation, its origin, which it counts as 0.
// What it finds to be shown, it gives as parts of the page of a [cells.Lattice].
type Survey struct {
	// Extent is the bounds of the origin. Tiles is how many of its tiles have
	// cells, which is what it costs to follow their ages for a generation.
	Extent image.Rectangle
	Tiles  int
	// Page is the part of that which the origin takes.
	Page image.Rectangle

	origin engine.World
	// marked, if not nil, is the origin with the marks of History or Super. Only a loop
	// needs those, and without them spaceships repeat.
	marked   engine.World
	leaping  bool // since Span said so
	observer *fate.Observer
	seed     *pattern.Pattern
	lattice  cells.Lattice
}

// atSeed reports whether the origin is the seed, all of which is then meant to
// be seen: its spaceships may be on their way in.
func (s *Survey) atSeed() bool { return s.origin.Generation() == s.seed.Generation }

// New returns a survey of origin, a generation of p, which it never changes.
func New(p *pattern.Pattern, origin engine.World, l cells.Lattice) *Survey {
	s := &Survey{Extent: origin.Bounds(), Tiles: engine.TileCount(origin), origin: origin, seed: p, lattice: l}
	if s.Page = s.onPage(origin, s.Extent); p.Rule.Family() == rule.Annotated && s.atSeed() && s.Extent != p.Bounds() {
		s.Extent, s.Page = p.Bounds(), l.Cover(p.Bounds())
	}
	judged := p.Rule
	if p.Essence() != p {
		if bare, err := engine.Beside(origin, engine.Pattern(origin, p).Bare()); err == nil {
			s.origin, s.marked, judged = bare, origin, p.Rule.Bare()
		}
	}
	s.observer = fate.NewObserver(judged, p.Board)
	return s
}

// Fate returns what becomes of the origin, as far as the budget reveals.
func (s *Survey) Fate(ctx context.Context, budget fate.Budget) (fate.Fate, error) {
	return s.observer.Examine(ctx, s.origin, budget)
}

// setOut returns a copy of the origin that is to be run for so many generations.
func (s *Survey) setOut(generations int64) engine.World {
	w := s.origin.Clone()
	engine.Expect(w, w.Generation()+generations)
	return w
}

// leaps reports whether HashLife is likely to run so many generations. It does not
// ask the engine, which must not change what is found.
func (s *Survey) leaps(generations int64) bool {
	const many = 4096
	return s.leaping || s.Tiles > many || generations > longWay
}

// sample calls visit at n+1 evenly spread generations from that of w to last
// more, or at each if there are fewer.
func (s *Survey) sample(ctx context.Context, w engine.World, last, n int64, visit func(engine.World) error) error {
	n = min(n, last)
	start, grain := w.Generation(), int64(1)
	if s.leaps(last) && n > 0 {
		// HashLife goes faster by powers of two, and a little sooner does as well.
		grain <<= max(bits.Len64(uint64(last/n))-2, 0)
	}
	for i := int64(0); ; i++ {
		if err := visit(w); err != nil || i == n {
			return err
		}
		next := last * (i + 1) / n
		if i+1 < n {
			next -= next % grain
		}
		if err := w.Advance(ctx, start+next-w.Generation()); err != nil {
			return err
		}
	}
}

// Everything returns the bounds of every cell that lives up to generation last.
// Once a long run has used up a budget, it looks only now and then.
func (s *Survey) Everything(ctx context.Context, last int64) (image.Rectangle, error) {
	const generations, work, samples = 100_000, 4_000_000, 256
	var all image.Rectangle
	w := s.setOut(last)
	for end := max(last-generations, 0); last > end && w.Work()-s.origin.Work() < work; last-- {
		all = all.Union(s.onPage(w, w.Bounds()))
		if err := w.Advance(ctx, 1); err != nil {
			return all, err
		}
	}
	err := s.sample(ctx, w, last, samples, func(w engine.World) error {
		all = all.Union(s.onPage(w, w.Bounds()))
		return nil
	})
	return all, err
}

// sendOff is how far, in cells, a view follows what leaves the subject.
const sendOff = 14

// A Sighting has the bounds of the action up to a generation, as its Subject: escaping spaceships
// are seen off and then left, unless there is nothing else. All is what was seen to live by then,
// and Living what does so then, without the spaceships that are leaving.
type Sighting struct {
	Generation           int64
	Subject, All, Living image.Rectangle
}

// Sightings returns some from generation 0 to last.
func (s *Survey) Sightings(ctx context.Context, last int64) (sightings []Sighting, err error) {
	var seed, core, near image.Rectangle // of cells
	var subject, all image.Rectangle     // of the page
	if s.atSeed() {
		seed, subject = s.Extent, s.Page
	}
	// Telling ships from the rest takes a look at each cell outside the core.
	samples := min(max(2_000_000/max(s.origin.Population(), 1), 4), 128)
	if s.leaps(last) {
		samples = min(samples, 16)
	}
	err = s.sample(ctx, s.setOut(last), last, int64(samples), func(w engine.World) error {
		bounds := w.Bounds()
		living := s.onPage(w, bounds)
		if all = all.Union(living); !bounds.In(seed) {
			core = s.observer.Core(w, core)
		}
		// The margin of a large subject is send-off enough.
		if reach := sendOff - max(core.Dx(), core.Dy())/16; reach > 0 && !core.Empty() {
			near = near.Union(fate.BoundsIn(w, core.Inset(-reach)))
		}
		subject = subject.Union(s.onPage(w, near.Union(core)))
		seen := Sighting{Generation: w.Generation() - s.origin.Generation(), Subject: subject, All: all}
		if core.Empty() {
			seen.Subject = all
		}
		if seen.Living = living; !core.Empty() && !bounds.In(core.Union(seed)) {
			seen.Living = s.onPage(w, fate.BoundsIn(w, core.Union(seed)))
		}
		sightings = append(sightings, seen)
		return nil
	})
	return sightings, err
}

// Action returns, for each of some generations, the bounds of what is changing; or,
// when nothing is, of all that there is to see.
func (s *Survey) Action(ctx context.Context, generations []int64) ([]image.Rectangle, error) {
	var before image.Rectangle
	return s.rectangles(ctx, generations, func(w engine.World) (image.Rectangle, error) {
		target, err := s.observer.Action(ctx, w)
		if target.Empty() {
			target = s.observer.Core(w, target)
		}
		if target.Empty() || w.Generation() == s.seed.Generation {
			target = w.Bounds()
		}
		before = cmp.Or(s.onPage(w, target), before)
		return before, err
	})
}

// Living returns the bounds of each of some generations.
func (s *Survey) Living(ctx context.Context, generations []int64) ([]image.Rectangle, error) {
	return s.rectangles(ctx, generations, func(w engine.World) (image.Rectangle, error) { return s.onPage(w, w.Bounds()), nil })
}

// Cores is Living without the spaceships that have escaped. One is empty if there is nothing else.
func (s *Survey) Cores(ctx context.Context, generations []int64) ([]image.Rectangle, error) {
	return s.rectangles(ctx, generations, func(w engine.World) (image.Rectangle, error) {
		return s.onPage(w, s.observer.Core(w, image.Rectangle{})), nil
	})
}

// rectangles finds one for each of some generations, which may come in any order.
func (s *Survey) rectangles(ctx context.Context, generations []int64, find func(engine.World) (image.Rectangle, error)) ([]image.Rectangle, error) {
	if len(generations) == 0 {
		return nil, nil
	}
	w, found := s.setOut(slices.Max(generations)), map[int64]image.Rectangle{}
	for _, g := range slices.Compact(slices.Sorted(slices.Values(generations))) {
		err := w.Advance(ctx, s.origin.Generation()+g-w.Generation())
		if err == nil {
			found[g], err = find(w)
		}
		if err != nil {
			return nil, err
		}
	}
	all := make([]image.Rectangle, len(generations))
	for i, g := range generations {
		all[i] = found[g]
	}
	return all, nil
}
