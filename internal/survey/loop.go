package survey

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/fate"
)

// A Loop is a view that repeats, though the world around it may not.
type Loop struct {
	// The view moves by Shift every Period.
	fate.Cycle
	// Subject is what to show, where it is or would be at generation 0.
	Subject image.Rectangle
	// From is the first generation at which it may repeat.
	From int64
	// Whole is true if the entire world repeats, so that any view does.
	Whole bool
	// Prompt is true if the seed loops as it is, with no story before that.
	Prompt bool

	source image.Rectangle // where all that enters the view comes from
	looked int64
}

// FindLoop returns the loop that a fate allows, or nil.
func (s *Survey) FindLoop(ctx context.Context, f fate.Fate) (*Loop, error) {
	l := &Loop{Cycle: f.Cycle, From: f.At, looked: f.Looked}
	limit := image.Rect(-far, -far, far, far)
	switch {
	case f.Kind == fate.Still || f.Kind == fate.Oscillator || f.Kind == fate.Spaceship:
		// A file often holds a phase with a spark too many or too few.
		l.Whole, l.Prompt = true, f.At <= int64(max(f.Period, 2))
	case f.Kind == fate.Settles && !f.Home.Empty():
		l.Subject, l.source = f.Home, f.Home
		return l, nil
	case f.Growth != nil:
		engine, err := s.observer.FindEngine(ctx, s.origin, f)
		if engine == nil || err != nil {
			return nil, err
		}
		l.Cycle, l.From, l.Prompt, l.source = engine.Cycle, 0, engine.Native, engine.Box
		limit = withOutput(engine)
	default:
		return nil, nil
	}
	var err error
	l.Subject, err = s.envelope(ctx, l, limit)
	return l, err
}

const far = 1 << 61

// withOutput widens an engine's box to show what comes out of it.
func withOutput(e *fate.Engine) image.Rectangle {
	size := max(e.Box.Dx(), e.Box.Dy())
	r := e.Box.Inset(-max(sendOff, size/8))
	if e.Shift == (image.Point{}) {
		return r
	}
	// The trail is the point of a puffer or a rake.
	trail := max(2*size, 64)
	behind := e.Shift.Mul(-trail).Div(max(abs(e.Shift.X), abs(e.Shift.Y)))
	if behind.X != 0 && behind.Y != 0 {
		behind = behind.Mul(2).Div(3)
	}
	return r.Union(r.Add(behind))
}

// envelope returns the bounds of the cells within limit over a period, as seen
// by a camera that travels with the loop.
func (s *Survey) envelope(ctx context.Context, l *Loop, limit image.Rectangle) (image.Rectangle, error) {
	period, from := int64(l.Period), l.From
	if !l.Whole {
		from = l.looked + crossing(limit, l.source)/2
	}
	laps := (from + period - 1) / period
	w := s.origin.Clone()
	err := w.Advance(ctx, laps*period)
	var all image.Rectangle
	for phase := 0; phase < l.Period && err == nil; phase++ {
		moved := l.Shift.Mul(int(laps)).Add(l.Shift.Mul(phase).Div(l.Period))
		all = all.Union(fate.BoundsIn(w, limit.Add(moved)).Sub(moved))
		err = w.Advance(ctx, 1)
	}
	return all, err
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
	l := &Loop{Subject: view, source: s.origin.Bounds(), looked: f.Looked}
	until := 2 * (f.Looked + crossing(view, l.source))
	if f.Kind == fate.Undecided && f.Growth == nil {
		until = 2*crossing(view, l.source) + 1024
	}
	var err error
	l.Period, l.From, err = fate.Guess(ctx, s.origin, view, until+4*int64(f.Period), budget)
	if l.Period == 0 {
		return nil, err
	}
	l.Prompt, l.looked = l.From <= int64(l.Period), l.From
	return l, nil
}

// Start returns the first generation from which the loop is exact in window,
// ages included, given that they depend on so many earlier generations. It is
// in phase with the origin. It reports false if the window does not repeat
// within the budget.
func (s *Survey) Start(ctx context.Context, l *Loop, window image.Rectangle, memory int, budget fate.Budget) (int64, bool, error) {
	from, period := l.From, int64(l.Period)
	if !l.Whole {
		// Cells that are in view now had their history where it was still ahead.
		ahead := l.Shift.Mul(memory/l.Period + 2)
		window = window.Union(window.Add(ahead))
		var ok bool
		var err error
		from, ok, err = fate.Steady(ctx, s.origin, fate.Watch{
			Window: window, Cycle: l.Cycle, From: from, Budget: budget,
			Until: l.looked + crossing(window, l.source), Need: int64(memory) + 3*period,
		})
		if !ok || err != nil {
			return 0, false, err
		}
	}
	return (from + int64(memory) + period - 1) / period * period, true, nil
}

func abs(n int) int { return max(n, -n) }
