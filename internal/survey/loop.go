package survey

import (
	"cmp"
	"context"
	"image"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/survey/fate"
)

// A Loop is a view that repeats, though the world around it may not.
type Loop struct {
	// The view moves by Shift every Period.
	fate.Cycle
	// Subject is what to show, where it is or would be at generation 0, and Page is
	// the part of the page that it takes.
	Subject, Page image.Rectangle
	// From is the first generation at which it may repeat.
	From int64
	// Whole is true if the entire world repeats, so that any view does.
	Whole bool
	// FromSeed is true if the seed loops as it is, with no story before that.
	FromSeed bool

	source image.Rectangle // where all that enters the view comes from
	looked int64
}

// ShortLeadIn reports whether a world ends in its cycle as good as at once. A
// file often holds a phase with a spark too many or too few.
func ShortLeadIn(f fate.Fate) bool { return f.At <= int64(max(f.Period, 2)) }

// Fills reports whether a world is an oscillator that has only to fill up, as a gun
// with an eater does: in its cycle it has all the cells that it starts with.
func (s *Survey) Fills(ctx context.Context, f fate.Fate) (bool, error) {
	const mostLaps = 20
	laps := whole.CeilDiv(int(f.At), max(f.Period, 1))
	if f.Kind != fate.Oscillator || f.Period < 8 || laps > mostLaps || engine.IsTree(s.origin) {
		return false, nil
	}
	w, err := engine.Later(ctx, s.origin, int64(laps*f.Period))
	if err != nil {
		return false, err
	}
	later := w.Field()
	later.Live.AddSet(&s.origin.Field().Live, image.Point{})
	return later.Live.Len() == w.Population(), nil
}

// Travels reports whether the view moves.
func (l *Loop) Travels() bool { return l != nil && l.Shift != image.Point{} }

// FindLoop returns the loop that a fate allows, or nil.
func (s *Survey) FindLoop(ctx context.Context, f fate.Fate, budget fate.Budget) (*Loop, error) {
	l := &Loop{Cycle: f.Cycle, From: f.At, looked: f.Looked}
	limit := image.Rect(-far, -far, far, far)
	switch {
	case f.Kind == fate.Still || f.Kind == fate.Oscillator || f.Kind == fate.Spaceship:
		l.Whole, l.FromSeed = true, ShortLeadIn(f)
	case f.Kind == fate.Settles && !f.Home.Empty():
		l.Subject, l.Page, l.source = f.Home, f.Home, f.Home
		if limit = f.Home; s.lattice == cells.Squares {
			return l, nil
		}
	case f.Growth != nil && s.seed.Tree == nil:
		emitter, err := s.observer.FindEmitter(ctx, f, &s.seed.Cells.Live, int(s.origin.Generation()-s.seed.Generation))
		if emitter == nil || err != nil {
			return nil, err
		}
		l.Cycle, l.From, l.FromSeed, l.source = emitter.Cycle, 0, emitter.Native, emitter.Box
		limit = withOutput(emitter)
	default:
		return nil, nil
	}
	from := l.From
	if !l.Whole {
		from = l.looked + crossing(limit, l.source)/2
	}
	laps := whole.CeilDiv(int(from), l.Period)
	// Finding the fate took part of this way already.
	budget.Generations, budget.Work = 2*budget.Generations, 2*budget.Work
	var nearer engine.World
	if f.Course != nil {
		nearer = f.Course.Last
	}
	w, err := budget.Later(ctx, s.origin, nearer, int64(laps*l.Period))
	if w == nil {
		return nil, err
	}
	return l, l.envelope(ctx, w, laps, limit, s.lattice)
}

const far = 1 << 61

// withOutput widens an emitter's box to show what comes out of it.
func withOutput(e *fate.Emitter) image.Rectangle {
	size := max(e.Box.Dx(), e.Box.Dy())
	r := e.Box.Inset(-max(sendOff, size/8))
	if e.Shift == (image.Point{}) {
		return r
	}
	// The trail is the point of a puffer or a rake.
	trail := max(2*size, 64)
	behind := e.Shift.Mul(-trail).Div(max(whole.Abs(e.Shift.X), whole.Abs(e.Shift.Y)))
	if behind.X != 0 && behind.Y != 0 {
		behind = behind.Mul(2).Div(3)
	}
	return r.Union(r.Add(behind))
}

// envelope sets the subject to the cells within limit over a period, as seen
// by a camera that travels with the loop. It advances w, which is at a whole lap.
func (l *Loop) envelope(ctx context.Context, w engine.World, laps int, limit image.Rectangle, lattice cells.Lattice) (err error) {
	l.Subject, l.Page = image.Rectangle{}, image.Rectangle{}
	for phase := 0; phase < l.Period && err == nil; phase++ {
		moved := l.Shift.Mul(laps).Add(l.Shift.Mul(phase).Div(l.Period))
		bounds := fate.BoundsIn(w, limit.Add(moved))
		l.Subject, l.Page = l.Subject.Union(bounds.Sub(moved)), l.Page.Union(pageBounds(lattice, w, bounds, moved))
		err = w.Advance(ctx, 1)
	}
	return err
}

// crossing returns the generations that a slow spaceship may take from source
// to the far side of a view.
func crossing(view, source image.Rectangle) int64 {
	const slowest, farthest = 12, 1 << 40 // generations a cell, and cells
	reach := max(source.Min.X-view.Min.X, source.Min.Y-view.Min.Y, view.Max.X-source.Max.X, view.Max.Y-source.Max.Y, 0)
	return slowest * int64(min(reach, farthest))
}

// FindLoopIn returns the loop of a view that stays where it is, or nil.
func (s *Survey) FindLoopIn(ctx context.Context, view image.Rectangle, f fate.Fate, budget fate.Budget) (*Loop, error) {
	l := &Loop{Subject: view, Page: s.lattice.Upright(view), source: s.Extent, looked: f.Looked}
	until := 2 * (f.Looked + crossing(view, l.source))
	if f.Kind == fate.Undecided && f.Growth == nil {
		until = 2*crossing(view, l.source) + 1024
	}
	var err error
	l.Period, l.From, err = fate.Guess(ctx, s.origin, view, until+4*int64(f.Period), budget)
	if l.Period == 0 {
		return nil, err
	}
	l.looked = l.From
	return l, nil
}

// Start returns the first generation from which the loop is exact in window,
// ages included, given that they depend on so many earlier generations. It is
// in phase with the origin. It reports false if the window does not repeat
// within the budget.
func (s *Survey) Start(ctx context.Context, l *Loop, window image.Rectangle, history int, budget fate.Budget) (int64, bool, error) {
	from, period := l.From, int64(l.Period)
	if !l.Whole || s.marked != nil {
		// Cells that are in view now had their history where it was still ahead.
		ahead := l.Shift.Mul(history/l.Period + 2)
		window = window.Union(window.Add(ahead))
		var ok bool
		var err error
		from, ok, err = fate.Steady(ctx, cmp.Or(s.marked, s.origin), fate.Watch{
			Window: window, Cycle: l.Cycle, From: from, Budget: budget,
			Local: s.seed.Rule.States() == 2 && s.seed.Rule.Range() == 1 && s.seed.Board == rule.Board{},
			Until: l.looked + crossing(window, cmp.Or(l.source, l.Subject)), Need: int64(history) + 3*period,
		})
		if !ok || err != nil {
			return 0, false, err
		}
	}
	return (from + int64(history) + period - 1) / period * period, true, nil
}
