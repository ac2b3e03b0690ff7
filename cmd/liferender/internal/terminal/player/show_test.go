package player

import (
	"cmp"
	"context"
	"image"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

var window = image.Pt(80, 46)

func showOf(t *testing.T, name string, o frames.Options) Show {
	t.Helper()
	seed, err := seeds.Named(name)
	if name == "soup" {
		seed, err = seeds.Soup(image.Pt(150, 90), seeds.SoupOptions{})
	}
	if err != nil {
		t.Fatal(err)
	}
	o.FPS = cmp.Or(o.FPS, 5) // too slow to strobe, which takes long to rule out
	return Show{Options: o, Seed: seed, Plan: func(ctx context.Context, seed *seeds.Seed, o frames.Options) (*frames.Clip, error) {
		o.Formats = []frames.Format{frames.RGBA}
		return frames.Plan(ctx, seed, o)
	}}.begun()
}

// watch returns up to n frames of a show.
func watch(t *testing.T, s Show, canvas image.Point, from position, n int) []frame {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var seen []frame
	err := s.film(ctx, canvas, from, func(f frame) {
		if seen = append(seen, f); len(seen) == n {
			cancel()
		}
	})
	if err != nil && len(seen) < n {
		t.Fatal(err)
	}
	return seen[:min(len(seen), n)]
}

func TestResumingGivesTheSameFrames(t *testing.T) {
	for name, s := range map[string]Show{
		"endless": showOf(t, "r-pentomino", frames.Options{}),
		"blended": showOf(t, "r-pentomino", frames.Options{Start: 5, Step: 3, Tween: new(2)}),
		"loop":    showOf(t, "gosper-gun", frames.Options{}),
		"bounce":  showOf(t, "diehard", frames.Options{Bounce: true}),
	} {
		want := watch(t, s, window, 0, 110)[100:]
		if got := watch(t, s.begun(), window, 100, 10); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: resumed at %q with other frames than those at %q", name, got[0].label, want[0].label)
		}
	}
}

func TestEndlessRunIsExactAcrossClips(t *testing.T) {
	const length = 25
	s := showOf(t, "r-pentomino", frames.Options{})
	want := watch(t, s, window, 0, 4*length)
	plan := s.Plan
	s.Plan = func(ctx context.Context, seed *seeds.Seed, o frames.Options) (*frames.Clip, error) {
		o.Frames = min(o.Frames, length)
		return plan(ctx, seed, o)
	}
	for i, f := range watch(t, s.begun(), window, 0, 4*length) {
		if !reflect.DeepEqual(f, want[i]) {
			t.Fatalf("frame %d, %q, differs from %q of one long clip", i, f.label, want[i].label)
		}
	}
	if got := want[99].label; got != "generation 99" {
		t.Errorf("frame 99 shows %s", got)
	}
}

func TestAResizeGoesOnFromNearWhereItWas(t *testing.T) {
	larger := image.Pt(120, 70)
	for name, o := range map[string]frames.Options{"plain": {Cell: 1}, "long memories": {Cell: 1, MaxAge: 400, Trail: new(300), Start: 7}} {
		s := showOf(t, "acorn", o)
		ctx, cancel := context.WithCancel(t.Context())
		var at position
		_ = s.film(ctx, window, 0, func(f frame) {
			if at = f.position; s.memory.mark.Load().generation > 0 || at > 20_000 {
				cancel()
			}
		})
		plan, replayed := s.Plan, []int64(nil)
		s.Plan = func(ctx context.Context, seed *seeds.Seed, o frames.Options) (*frames.Clip, error) {
			replayed = append(replayed, o.Start)
			return plan(ctx, seed, o)
		}
		got := watch(t, s, larger, at, 3)
		if len(replayed) != 1 || replayed[0] > int64(at)+o.Start-markStride {
			t.Errorf("%s: the resize planned clips that start at %v", name, replayed)
		}
		s.memory.mark.Store(&mark{world: s.Seed})
		if want := watch(t, s, larger, at, 3); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the frames at %q differ from a replay's at %q", name, got[0].label, want[0].label)
		}
	}
}

func TestTheCounterCountsTheWholeWorld(t *testing.T) {
	// The R-pentomino ends with 116 cells, and its six gliders are far out of view.
	for name, o := range map[string]frames.Options{"endless": {Start: 1100}, "a clip": {Start: 1100, Frames: 9}} {
		s := showOf(t, "r-pentomino", o)
		s.Counter = true
		if got := watch(t, s, window, 3, 1)[0].label; got != "generation 1103, population 116" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestViewSuitsTheWindow(t *testing.T) {
	for name, want := range map[string]struct{ least, most int }{ // cells across
		"blinker": {20, 22}, "r-pentomino": {80, 80}, "acorn": {80, 80}, "gosper-gun": {80, 80}, "soup": {160, 160},
	} {
		s := showOf(t, name, frames.Options{})
		o, _, err := s.fit(t.Context(), window)
		if err != nil {
			t.Fatal(err)
		}
		clip, err := s.Plan(t.Context(), s.Seed, o)
		if err != nil {
			t.Fatal(err)
		}
		if info := clip.Info(); info.Size != window || !s.bounds.In(info.View) || info.View.Dx() < want.least || info.View.Dx() > want.most {
			t.Errorf("%s at %v is shown as %v on %v, want %v cells across", name, s.bounds, info.View, info.Size, want)
		}
	}
}

// A resize must never end the show.
func TestAnyWindowWorks(t *testing.T) {
	for _, o := range []frames.Options{
		{}, {Gap: new(2)}, {Cell: 8, Size: image.Pt(640, 360)}, {Camera: frames.CameraFollow}, {Camera: frames.CameraAll},
		{View: image.Rect(-50, -50, 50, 50), Grid: new(true)}, {Margin: new(30), Glow: 0.5}, {Reverse: true},
	} {
		for _, canvas := range []image.Point{{1, 1}, {3, 40}, {41, 2}, {300, 120}} {
			for _, name := range []string{"glider", "diehard"} {
				got := watch(t, showOf(t, name, o), canvas, 3, 2)
				if size := got[1].image.Bounds().Size(); size != canvas {
					t.Errorf("%s with %+v is %v in a window of %v", name, o, size, canvas)
				}
			}
		}
	}
}

func TestHoldAndRamp(t *testing.T) {
	const tick = 200 * time.Millisecond
	seen := watch(t, showOf(t, "diehard", frames.Options{FPS: 5, Hold: new(3 * time.Second), Ramp: new(4 * time.Second)}), window, 0, 12)
	if seen[0].stay != 3*time.Second || seen[1].stay < 3*tick || seen[5].stay >= seen[4].stay || seen[11].stay != tick {
		t.Errorf("frames 0, 1, 4, 5 and 11 stay for %v, %v, %v, %v and %v", seen[0].stay, seen[1].stay, seen[4].stay, seen[5].stay, seen[11].stay)
	}
}

func TestAStepCrossesAHold(t *testing.T) {
	s := showOf(t, "diehard", frames.Options{Frames: 3, FPS: 10, Hold: new(time.Second), Plays: 1})
	seen := watch(t, s, window, 0, 100)
	p := player{paused: true, steps: 1}
	for _, f := range seen[1:] {
		if p.advance(f); p.steps == 0 {
			break
		}
	}
	if len(seen) != 12 || p.shown.position != 10 {
		t.Errorf("one step led to frame %d of %d, want 10 of 12", p.shown.position, len(seen))
	}
}

func TestPanicReachesTheGoroutineThatRestores(t *testing.T) {
	s := Show{Plan: func(context.Context, *seeds.Seed, frames.Options) (*frames.Clip, error) { panic("oops") }, Seed: new(seeds.Seed)}.begun()
	if err := <-newFeed(t.Context(), s, window, 0).ended; err == nil || !strings.Contains(err.Error(), "panic: oops") {
		t.Errorf("got %v", err)
	}
}
