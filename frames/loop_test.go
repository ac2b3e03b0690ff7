package frames

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/render"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
	"github.com/liferender/liferender/seeds"
)

// checkSeam runs a loop on for two more plays, and wants each to open as the first.
func checkSeam(t *testing.T, c *Clip) {
	t.Helper()
	checkLaps(t, c, 3)
}

func checkLaps(t *testing.T, c *Clip, laps int) {
	t.Helper()
	all := sampled(t, c, laps, c.planned().Script.Lead().Timeline.Takes)
	for lap, m := range all {
		if d := difference(m, all[0], 0); d != "" || lit(m) == 0 {
			t.Fatalf("lap %d of %s has %d pixels lit: %s", lap, c.Info().Summary, lit(m), d)
		}
	}
}

// everyNth paints every nth frame of a clip that has one for each take, and no others.
func everyNth(t *testing.T, c *Clip, n int) []*image.NRGBA {
	t.Helper()
	if s := c.planned().Script; len(s.Scenes) > 1 || s.Ticks() != s.Lead().Timeline.Takes {
		t.Fatalf("%+v has holds, blends or wipes", c.Info())
	}
	return sampled(t, c, (c.Info().Frames+n-1)/n, n)
}

// sampled paints so many takes of a clip's first scene, a stride apart. They may run on past its end.
func sampled(t *testing.T, c *Clip, count, stride int) (all []*image.NRGBA) {
	t.Helper()
	whole, scene := *c.planned().Script, c.planned().Script.Scenes[0]
	whole.Scenes = []script.Scene{{Ticks: count}}
	made := map[*script.Life]*script.Life{}
	strided := func(life *script.Life) *script.Life {
		if life != nil && made[life] == nil {
			own, run := *life, *life.Run
			run.Timeline = timeline.Timeline{Takes: count}
			run.Camera = func(take float64) camera.View { return life.Camera(take * float64(stride)) }
			run.Generation = func(take int) int64 { return life.Generation(take * stride) }
			own.Run, made[life] = &run, &own
		}
		return made[life]
	}
	for _, l := range scene.Layers {
		switch content := l.Content.(type) {
		case *script.Life:
			l.Content = strided(content)
		case *script.Lamps:
			lamps := *content
			lamps.Of, l.Content = strided(content.Of), &lamps
		case *script.Marks:
			marks := *content
			marks.Of, l.Content = strided(content.Of), &marks
		}
		if pose := l.Pose; pose != nil {
			l.Pose = func(_ int, at timeline.Entry) script.Pose {
				return pose(at.From*stride%c.planned().Script.Lead().Timeline.Takes, timeline.Entry{From: at.From * stride, To: at.From * stride})
			}
		}
		whole.Scenes[0].Layers = append(whole.Scenes[0].Layers, l)
	}
	for tick, err := range must(render.New(&whole, render.Config{Formats: format.Set{format.RGBA}, MaxMemory: 1 << 30}))(t).Ticks(t.Context(), false) {
		all = append(all, toNRGBA(must(tick.Image, err)(t)))
	}
	return all
}

func TestLoopsAreSeamless(t *testing.T) {
	never := []string{"diehard", "spacefiller", "breeder", "replicator", "snowflake"}
	random := rand.New(rand.NewPCG(4, 0))
	for _, name := range slices.DeleteFunc(seeds.Names(), func(name string) bool { return slices.Contains(never, name) }) {
		for range 2 {
			o := Options{
				Loop: true, Step: 1 + random.IntN(2)*random.IntN(7), MaxAge: 1 + random.IntN(70), Trail: new(random.IntN(20)),
				Shape: Shape(random.IntN(4)), Size: image.Pt(300+random.IntN(99), 90+random.IntN(200)),
				Grid: new(random.IntN(2) == 0), Counter: random.IntN(3) == 0, Glow: float64(random.IntN(4)/3) / 2,
				FPS: 5, Formats: []Format{RGBA},
			}
			t.Run(name, func(t *testing.T) { checkSeam(t, plan(t, named(t, name), o)) })
		}
	}
}

func TestALoopIsOnePeriod(t *testing.T) {
	onTorus := must(named(t, "glider").In(seeds.World{Board: image.Pt(12, 8), Wrap: true}))(t)
	for _, c := range []struct {
		name   string
		seed   *seeds.Seed
		o      Options
		frames int
	}{
		{"gun", named(t, "gosper-gun"), Options{}, 30},
		{"gun in a view", named(t, "gosper-gun"), Options{View: image.Rect(-5, -5, 90, 70)}, 30},
		{"its stream, far off", named(t, "gosper-gun"), Options{View: image.Rect(300, 280, 340, 330)}, 30},
		{"a step that shares a factor", named(t, "gosper-gun"), Options{Step: 4}, 15},
		{"a step that shares none", named(t, "pulsar"), Options{Step: 2}, 3},
		{"ship", named(t, "copperhead"), Options{}, 10},
		{"ship in a view", named(t, "glider"), Options{View: image.Rect(-4, -4, 8, 8)}, 4},
		{"rake in a view", named(t, "rake"), Options{View: image.Rect(-30, -30, 60, 60)}, 20},
		{"puffer with pulsars in its trail", named(t, "puffer-train"), Options{}, 140},
		{"glider on a torus", onTorus, Options{}, 4 * 24},
		{"ash", named(t, "r-pentomino"), Options{}, 2},
		{"settled soup", torus(t, 64, 64), Options{}, 2},
		{"tweened", named(t, "glider"), Options{Tween: new(2)}, 12},
		{"no divisor fits the target", must(named(t, "glider").In(seeds.World{Board: image.Pt(53, 53), Wrap: true}))(t), Options{Target: TargetSlackEmoji}, 53},
		{"repeated", named(t, "gosper-gun"), Options{Duration: 4 * time.Second, FPS: 30}, 120},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.o.Loop = true
			clip := plan(t, c.seed, c.o)
			if info := clip.Info(); info.Frames != c.frames || !info.Loop {
				t.Fatalf("got %+v, want a loop of %d frames", info, c.frames)
			}
			checkSeam(t, clip)
		})
	}
}

func TestNoLoopSuggestsEndless(t *testing.T) {
	for name, seed := range map[string]*seeds.Seed{
		"dies":      named(t, "diehard"),
		"fly apart": pasted(t, "3o7bo$o10bo$bo7b3o!"),
	} {
		_, err := Plan(t.Context(), seed, Options{Loop: true})
		if !errors.Is(err, ErrNoLoop) || !strings.Contains(err.Error(), "Options.Endless") || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestALaterStartKeepsTheEnginesView(t *testing.T) {
	for _, name := range []string{"gosper-gun", "rake", "puffer"} {
		early, late := plan(t, named(t, name), Options{}), plan(t, named(t, name), Options{Start: 2001})
		if a, b := early.Info(), late.Info(); !b.Loop || b.View.Dx() > a.View.Dx()+4 || b.View.Dy() > a.View.Dy()+4 {
			t.Errorf("%s: got %+v, want the view of %+v", name, b, a)
		}
		checkSeam(t, late)
	}
}

func TestALoopInReverseHasTheSameFrames(t *testing.T) {
	o := Options{Loop: true, Cell: 4}
	forwards := images(t, plan(t, named(t, "copperhead"), o))
	o.Reverse = true
	for i, m := range images(t, plan(t, named(t, "copperhead"), o)) {
		if d := difference(m, forwards[len(forwards)-1-i], 0); d != "" {
			t.Errorf("frame %d: %s", i, d)
		}
	}
}

func TestALoopFillsADuration(t *testing.T) {
	for _, d := range []time.Duration{time.Second, 2 * time.Second, 7 * time.Second} {
		if info := plan(t, named(t, "gosper-gun"), Options{Loop: true, Duration: d}).Info(); info.Duration != d || info.Frames%30 != 0 {
			t.Errorf("%v: got %+v", d, info)
		}
	}
}

func TestAVeryLongPeriodIsNotShownInLeaps(t *testing.T) {
	seed := must(named(t, "glider").In(seeds.World{Board: image.Pt(100, 99), Wrap: true}))(t)
	if info := plan(t, seed, Options{}).Info(); info.Step > 3 {
		t.Errorf("got %+v", info)
	}
}
