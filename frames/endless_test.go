package frames

import (
	"errors"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/seeds"
)

func soup(t *testing.T, width, height int, o seeds.SoupOptions, rule string) *seeds.Seed {
	t.Helper()
	return must(must(seeds.Soup(image.Pt(width, height), o))(t).In(seeds.World{Rule: rule}))(t)
}

// changes returns how many cells are born or die on the way from each frame of a loop to the next.
func changes(all []Frame) (counts []int) {
	for i, f := range all {
		now, next := maps.Collect(f.Cells()), maps.Collect(all[(i+1)%len(all)].Cells())
		n := len(now) + len(next)
		for cell := range now {
			if next[cell] > 0 {
				n -= 2
			}
		}
		counts = append(counts, n)
	}
	return counts
}

func TestAnEndlessLoopIsSeamlessAndStaysLively(t *testing.T) {
	for name, c := range map[string]struct {
		seed *seeds.Seed
		o    Options
	}{
		"soup":      {soup(t, 96, 54, seeds.SoupOptions{}, ""), Options{Glow: 0.4}},
		"torus":     {torus(t, 48, 40), Options{Duration: 5 * time.Second, Tween: new(1)}},
		"symmetric": {soup(t, 60, 60, seeds.SoupOptions{Symmetry: seeds.SymmetryAll}, ""), Options{}},
		"maze":      {soup(t, 50, 40, seeds.SoupOptions{}, "maze"), Options{Duration: 3 * time.Second}},
		"dying":     {soup(t, 50, 40, seeds.SoupOptions{}, "345/2/4"), Options{Duration: 3 * time.Second}},
		"acorn":     {named(t, "acorn"), Options{Trail: new(20)}},
		"diehard":   {named(t, "diehard"), Options{Duration: 12 * time.Second}},
		"word":      {must(seeds.Text("Hello", seeds.TextOptions{}))(t), Options{}},
		"gun":       {named(t, "gosper-gun"), Options{FPS: 24, Duration: 7 * time.Second}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.o.Endless, c.o.Cell = true, 2
			clip := plan(t, c.seed, c.o)
			info, want := clip.Info(), c.o.Duration
			if want == 0 {
				want = 8 * time.Second
			}
			if !info.Loop || (info.Duration-want).Abs() > 50*time.Millisecond {
				t.Fatalf("got %+v", info)
			}
			checkSeam(t, clip)
			counts, seconds := changes(allFrames(t, clip)), []int(nil)
			for i := range counts {
				sum := 0
				for k := range int(info.FPS) {
					sum += counts[(i+k)%len(counts)]
				}
				seconds = append(seconds, sum)
			}
			if 2*slices.Min(seconds) < slices.Max(seconds) || counts[len(counts)-1] > slices.Max(counts[:len(counts)-1]) {
				t.Errorf("%d to %d cells change in a second, and %d at the seam", slices.Min(seconds), slices.Max(seconds), counts[len(counts)-1])
			}
		})
	}
}

func TestAnEndlessSoupKeepsItsSymmetryAndMostlyTheRule(t *testing.T) {
	const side = 64
	seed := soup(t, side, side, seeds.SoupOptions{Symmetry: seeds.SymmetryRotate4}, "")
	all := allFrames(t, plan(t, seed, Options{Endless: true, Step: 1, FPS: 20, Cell: 1}))
	wrong := 0
	for i, f := range all {
		for cell := range f.Cells() {
			if f.Age(image.Pt(side-1-cell.Y, cell.X)) != f.Age(cell) {
				t.Fatalf("frame %d: %v has no twin", i, cell)
			}
		}
		for k := range (side - 2) * (side - 2) {
			cell, around := image.Pt(1+k%(side-2), 1+k/(side-2)), 0
			for d := range 9 {
				around += min(f.Age(cell.Add(image.Pt(d%3-1, d/3-1))), 1)
			}
			if lives := around == 3 || around == 4 && f.Age(cell) > 0; lives != (all[(i+1)%len(all)].Age(cell) > 0) {
				wrong++
			}
		}
	}
	if share := float64(wrong) / float64(len(all)*side*side); share == 0 || share > 0.04 {
		t.Errorf("%.3f of the cells disobey the rule", share)
	}
}

func TestAnEndlessWordOpensOnTheWord(t *testing.T) {
	seed := must(seeds.Text("Hello", seeds.TextOptions{}))(t)
	first := allFrames(t, plan(t, seed, Options{Endless: true, Cell: 1}))[0]
	for cell := range seed.Cells() {
		if first.Age(cell) == 0 {
			t.Fatalf("%v is missing", cell)
		}
	}
}

func TestEndlessRefusesWhatHasAnEnd(t *testing.T) {
	for _, o := range []Options{{Bounce: true}, {Until: 9}, {Camera: CameraReveal}, {ColorBy: ColorByHeat}} {
		o.Endless = true
		if !errors.Is(o.Check(), ErrOptions) {
			t.Errorf("%+v passed", o)
		}
	}
}

func TestADefaultRunBeginsOneByOneAndLastsTenSeconds(t *testing.T) {
	for _, seed := range []*seeds.Seed{named(t, "acorn"), soup(t, 120, 80, seeds.SoupOptions{}, "")} {
		c := plan(t, seed, Options{Formats: []Format{Y4M}})
		run := c.planned().Script.Lead()
		half := run.Timeline.Takes / 2
		if info := c.Info(); info.Duration.Round(time.Second) != 10*time.Second || run.Generation(30) != 30 || run.Generation(half) > info.End/10 || info.End < 1000 {
			t.Errorf("%+v is at generation %d half way", info, run.Generation(half))
		}
	}
}

func TestASoupFillsTheFrame(t *testing.T) {
	for _, size := range []image.Point{{}, {1080, 1920}, {1000, 300}} {
		info := plan(t, soup(t, 120, 80, seeds.SoupOptions{}, ""), Options{Size: size, Frames: 2}).Info()
		if !info.View.In(image.Rect(0, 0, 120, 80)) || info.View.Dx() < 108 && info.View.Dy() < 72 {
			t.Errorf("%v shows %v", size, info.View)
		}
	}
}

func TestASoupEndsWhenItsFrameIsStill(t *testing.T) {
	if info := plan(t, soup(t, 60, 40, seeds.SoupOptions{}, "maze"), Options{Formats: []Format{Y4M}}).Info(); info.End > 100 {
		t.Errorf("got %+v", info)
	}
}

func TestARevealKeepsItsSubjectInTheMiddle(t *testing.T) {
	all := allFrames(t, plan(t, named(t, "breeder"), Options{Camera: CameraReveal, FPS: 5, Size: image.Pt(640, 360)}))
	for _, f := range all[len(all)/2:] {
		var seen image.Rectangle
		for cell := range f.Cells() {
			seen = seen.Union(f.CellBounds(cell))
		}
		if canvas := f.Image.Bounds(); !canvas.Max.Div(2).In(seen.Inset(-canvas.Dy()/10)) || seen.Dx() < canvas.Dx()/3 {
			t.Errorf("at %v the cells are in %v of %v", f.Time, seen, canvas)
		}
	}
}

func TestNothingThatWeChooseStrobes(t *testing.T) {
	small := image.Pt(240, 180)
	explosive := soup(t, 60, 45, seeds.SoupOptions{}, "seeds")
	clips := map[string]func(*testing.T) *Clip{
		"pulsar": func(t *testing.T) *Clip { return plan(t, named(t, "pulsar"), Options{Size: small, Frames: 30}) },
		"seeds":  func(t *testing.T) *Clip { return plan(t, explosive, Options{Size: small, Duration: 2 * time.Second}) },
		"endless": func(t *testing.T) *Clip {
			return plan(t, explosive, Options{Size: small, Endless: true, Duration: 2 * time.Second})
		},
		"reveal": func(t *testing.T) *Clip {
			return plan(t, named(t, "gosper-gun"), Options{Size: small, Camera: CameraReveal, Duration: 5 * time.Second})
		},
		"large dots": func(t *testing.T) *Clip {
			return planCard(t, Card{Text: "Hi", Style: StyleDissolve, Lettering: seeds.TextOptions{Size: 9}}, Options{Size: small})
		},
	}
	for _, style := range []Style{StyleWrite, StyleIgnite, StyleDissolve, StyleGather, StyleBanner, StyleFireworks, StyleWreath, StyleSnow, StyleInlay} {
		clips[style.String()] = func(t *testing.T) *Clip {
			return planCard(t, Card{Text: "Good luck", Style: style}, Options{Size: small})
		}
	}
	noted := func(c *Clip) bool { return strings.Contains(strings.Join(c.Info().Notes, ""), "strobes") }
	for name, clip := range clips {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := clip(t)
			if share := must(codectest.Flashing(encode(t, c, GIF)))(t); share > 0.25 || noted(c) {
				t.Errorf("%.2f of a window flashes: %+v", share, c.Info())
			}
		})
	}
	given := plan(t, explosive, Options{Size: small, Frames: 30, FPS: 25})
	if share := must(codectest.Flashing(encode(t, given, GIF)))(t); share <= 0.25 || !noted(given) || given.Info().FPS != 25 {
		t.Errorf("%.2f of a window flashes: %+v", share, given.Info())
	}
}

func TestEndlessPanelsLoopTogether(t *testing.T) {
	for _, names := range [][2]string{{"glider", "pi"}, {"pi", "pulsar"}, {"pi", "r-pentomino"}} {
		panels := []Panel{{Seed: named(t, names[0])}, {Seed: named(t, names[1])}}
		o := Options{Endless: true, Cell: 1}
		for i := range panels {
			panels[i].Options = o
		}
		clip := must(PlanPanels(t.Context(), panels, o))(t)
		if info := clip.Info(); !info.Loop || info.Duration != 8*time.Second || info.Summary != "an endless loop" {
			t.Errorf("%v: got %+v", names, info)
		}
	}
}
