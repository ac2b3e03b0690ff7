package survey

import (
	"image"
	"testing"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/enginetest/plain"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/source/library"
	"github.com/liferender/liferender/internal/survey/fate"
)

var budget = fate.Budget{Generations: 20_000, Work: 4_000_000, StopAtGrowth: true}

func named(t *testing.T, name string) (*pattern.Pattern, *Survey) {
	t.Helper()
	p, _ := library.Open(name)
	w, err := engine.New(p, engine.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return p, New(p, w, cells.Squares)
}

func TestTheSubjectLeavesOutEscapingGliders(t *testing.T) {
	_, s := named(t, "r-pentomino")
	all, errAll := s.Everything(t.Context(), 1103)
	subject, err := subjectOf(t, s, 1103)
	// The ash is 109x51, and with its gliders the pattern is 501x525.
	if errAll != nil || err != nil || all.Size() != image.Pt(501, 525) || subject.Dx() < 109 || subject.Dx() > 135 || subject.Dy() < 51 || subject.Dy() > 90 {
		t.Errorf("the subject is %v of %v: %v, %v", subject, all, errAll, err)
	}
}

func TestActionFollowsAShip(t *testing.T) {
	p, s := named(t, "glider")
	targets, err := s.Action(t.Context(), []int64{0, 4, 8, 12, 16})
	if err != nil || len(targets) != 5 {
		t.Fatalf("got %v, %v", targets, err)
	}
	for i, target := range targets {
		if want := p.Cells.Bounds().Add(image.Pt(i, i)); target != want {
			t.Errorf("target %d is %v, want %v", i, target, want)
		}
	}
}

func TestLoopsRepeatInTheirWindowFromTheirStart(t *testing.T) {
	for name, want := range map[string]struct {
		period          int
		whole, fromSeed bool
	}{"pulsar": {3, true, true}, "lwss": {4, true, true}, "gosper-gun": {30, false, true}, "rake": {20, false, true}, "r-pentomino": {2, false, false}} {
		_, s := named(t, name)
		f, _ := s.Fate(t.Context(), budget)
		l, err := s.FindLoop(t.Context(), f, budget)
		if err != nil || l == nil || l.Period != want.period || l.Whole != want.whole || l.FromSeed != want.fromSeed {
			t.Fatalf("%s: got %+v, %v", name, l, err)
		}
		start, ok, err := s.Start(t.Context(), l, l.Subject, 31, budget)
		if !ok || err != nil || start < 31 || start%int64(l.Period) != 0 {
			t.Fatalf("%s starts at %d: %v, %v", name, start, ok, err)
		}
		window := l.Subject.Add(l.Shift.Mul(int(start-31) / l.Period))
		first, _ := engine.Later(t.Context(), s.origin, start-31)
		second, _ := engine.Later(t.Context(), first, int64(l.Period))
		seen := first.Field().Live.Cropped(window)
		if seen.Len() == 0 || !seen.Moved(l.Shift).Equal(second.Field().Live.Cropped(window.Add(l.Shift))) {
			t.Errorf("%s does not repeat in %v", name, window)
		}
	}
}

func TestASurveyNeedsOnlyAPlainWorld(t *testing.T) {
	p, _ := library.Open("lwss")
	s := New(p, plain.New(p), cells.Squares)
	f, err := s.Fate(t.Context(), budget)
	if err != nil || f.Kind != fate.Spaceship || f.Period != 4 || s.Tiles != 1 {
		t.Errorf("got %+v in %d tiles, %v", f, s.Tiles, err)
	}
}

func TestSkipLandsExactly(t *testing.T) {
	p, s := named(t, "lwss")
	f, _ := s.Fate(t.Context(), budget)
	near, _ := engine.Later(t.Context(), s.origin, 3)
	far, err := Skip(t.Context(), p, MaxSkip-1, engine.Limits{})
	if want := near.Field().Moved(f.Shift.Mul(MaxSkip/4 - 1)); err != nil || far.Generation() != MaxSkip-1 || !far.Field().Equal(want) {
		t.Errorf("the ship is in %v, want %v: %v", far.Bounds(), want.Bounds(), err)
	}
	if stepped, err := Skip(t.Context(), p, MaxSkip-1, engine.Limits{Engine: engine.OnTiles}); err != nil || !engine.Equal(stepped, far) {
		t.Errorf("on tiles the ship is in %v, want %v: %v", stepped.Bounds(), far.Bounds(), err)
	}
	p, _ = named(t, "gosper-gun")
	if _, err := Skip(t.Context(), p, MaxSkip, engine.Limits{Engine: engine.OnTiles}); fault.FlagOf(err) != "start" {
		t.Errorf("got %v for a gun", err)
	}
}

func subjectOf(t *testing.T, s *Survey, last int64) (image.Rectangle, error) {
	sightings, err := s.Sightings(t.Context(), last)
	if err != nil {
		return image.Rectangle{}, err
	}
	return sightings[len(sightings)-1].Subject, nil
}
