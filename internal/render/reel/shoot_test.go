package reel

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/source/library"
)

func ramp(ages, trail int) age.Shades {
	s := age.Shades{Dead: make([]uint8, trail+1)}
	for i := range ages {
		s.Live = append(s.Live, uint8(1+i))
	}
	for i := range trail {
		s.Dead[i] = uint8(1 + ages + i)
	}
	return s
}

func open(t *testing.T, p *pattern.Pattern, l engine.Limits) engine.World {
	t.Helper()
	w, err := engine.New(p, l)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func take(t *testing.T, r *Reel, k int) *age.Snapshot {
	t.Helper()
	s, err := r.Take(t.Context(), k)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// The reference is a tracker that sees every cell in every generation.
func TestWindowsThatJumpAboutOnEitherEngine(t *testing.T) {
	const takes = 30
	random := rand.New(rand.NewPCG(5, 0))
	for n, text := range []string{"Life", "Life", "B013/S12", "23/3/9", "23/3/9", "HighLife"} {
		r, _, _ := rule.Parse(text)
		p := &pattern.Pattern{Cells: enginetest.Soup(random, image.Rect(-150, -20, 150, 20), r.States()), Rule: r, Generation: 3}
		run := Run{Rule: r, Takes: takes, Shades: []age.Shades{ramp(32, 9), ramp(45, 9)}[n%2], Population: true, Ages: true, Measures: true}
		var generations []int64
		var windows []camera.Window
		for generation := p.Generation; len(windows) < takes; generation += []int64{0, 1, 2, 7, 31, 60}[random.IntN(6)] {
			bin := []int{1, 1, 1, 3, 20}[random.IntN(5)]
			origin := image.Pt(random.IntN(300)-160, -9*bin)
			generations, windows = append(generations, generation), append(windows, camera.Window{Origin: origin, Cols: 20, Rows: 18, Bin: bin})
		}
		run.Generation, run.Window = func(k int) int64 { return generations[k] }, func(k int) camera.Window { return windows[k] }

		var want [takes]age.Snapshot
		w, tracker := open(t, p, engine.Limits{}), age.NewTracker(run.Shades, rule.Board{}.Rect())
		tracker.Update(w)
		tracker.AddDying(p.Cells)
		for k := range want {
			for w.Generation() < generations[k] {
				_ = w.Advance(t.Context(), 1)
				tracker.Update(w)
			}
			tracker.Snapshot(&want[k], age.Request{Window: windows[k], Ages: true, Measures: true, Run: generations[k] - p.Generation})
			want[k].Population = w.Population()
		}
		for _, choice := range []engine.Choice{engine.OnTiles, engine.OnHash} {
			run.World = open(t, p, engine.Limits{Engine: choice})
			reel, order := New(run), random.Perm(takes)
			for _, k := range slices.Concat(slices.Sorted(slices.Values(order)), order[:6]) {
				got, want := take(t, reel, k), &want[k]
				if !slices.Equal(got.Shades, want.Shades) || !slices.Equal(got.Ages, want.Ages) || !slices.Equal(got.Density, want.Density) ||
					!slices.Equal(got.Activity, want.Activity) || got.Population != want.Population || got.Visible != want.Visible {
					t.Fatalf("%s on engine %d, take %d in %+v:\ngot  %v\nwant %v", text, choice, k, windows[k], got, want)
				}
			}
		}
	}
}

func TestTheGunFarOutIsAsItWas(t *testing.T) {
	p, _ := library.Open("gosper-gun")
	view := camera.Window{Origin: image.Pt(-9, -9), Cols: 120, Rows: 100, Bin: 1}
	ages := enginetest.Seed(&p.Cells.Live)
	for range 610 { // by when the stream has left the view
		ages = ages.Next()
	}
	for _, oldest := range []int{32, 100} {
		want := make([]uint8, view.Cols*view.Rows)
		for at, age := range ages {
			if at.In(view.Rect()) {
				want[view.Index(at)] = uint8(min(age, oldest))
			}
		}
		generations := []int64{3010, 1e9, 1e15}
		reel := New(Run{
			World: open(t, p, engine.Limits{}), Takes: 3, Shades: ramp(oldest, 0),
			Generation: func(k int) int64 { return generations[k] }, Window: func(int) camera.Window { return view },
		})
		for k, generation := range generations {
			if !slices.Equal(take(t, reel, k).Shades, want) {
				t.Errorf("with %d ages, generation %d differs", oldest, generation)
			}
		}
	}
}

func TestOnlyTheComingWindowsAreFollowed(t *testing.T) {
	p := &pattern.Pattern{Cells: enginetest.Soup(rand.New(rand.NewPCG(6, 0)), image.Rect(0, 0, 1600, 1600), 2)}
	// The world fits in this, but not with the ages of all its cells.
	run := Run{World: open(t, p, engine.Limits{MaxMemory: 6 << 20, Engine: engine.OnTiles}), Takes: 41, Shades: ramp(4, 0)}
	run.Generation = func(k int) int64 { return int64(k) }
	run.Window = func(k int) camera.Window { return camera.Window{Cols: 200, Rows: 200, Bin: 1 + k/40*7} }
	reel := New(run)
	for k := range 30 {
		take(t, reel, k)
	}
	if _, err := reel.Take(t.Context(), 40); !errors.Is(err, fault.ErrMemory) {
		t.Errorf("got %v for the whole world", err)
	}
}
