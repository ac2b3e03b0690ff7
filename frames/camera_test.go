package frames

import (
	"image"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

func allFrames(t *testing.T, c *Clip) (all []Frame) {
	t.Helper()
	for f, err := range c.Frames(t.Context()) {
		all = append(all, must(f, err)(t))
	}
	return all
}

func TestTheFrameOfAKeyIsTheStillOfItsGenerationAndView(t *testing.T) {
	keys := []Key{
		{Time: 0, Generation: new(int64(7)), View: image.Rect(0, 0, 32, 18)},
		{Time: time.Second, Generation: new(int64(7)), View: image.Rect(-5, -9, 59, 27)},
		{Time: 2 * time.Second, Generation: new(int64(1e9)), View: image.Rect(20, 4, 36, 13)},
		{Time: 3 * time.Second, Generation: new(int64(100)), View: image.Rect(0, 0, 80, 45)},
	}
	o := Options{Size: image.Pt(640, 360), Shape: ShapeSquare, Gap: new(0), FPS: 5, Formats: []Format{RGBA}}
	film := o
	film.Keys = keys
	all := allFrames(t, plan(t, named(t, "gosper-gun"), film))
	if len(all) != 16 {
		t.Fatalf("got %d frames", len(all))
	}
	for i, key := range keys {
		o.Start, o.View, o.Frames = *key.Generation, key.View, 1
		got, want := all[5*i], firstImage(t, plan(t, named(t, "gosper-gun"), o))
		if d := difference(toNRGBA(got.Image), want, 1); d != "" || got.Generation != o.Start || lit(want) == 0 {
			t.Errorf("key %d shows generation %d: %s", i, got.Generation, d)
		}
	}
}

func TestAllIsWhateverLivesAtItsKey(t *testing.T) {
	o := Options{Keys: []Key{{View: image.Rect(0, 0, 16, 9)}, {Time: time.Second, All: true}, {Time: 2 * time.Second}}, Until: 4000, FPS: 4, Size: image.Pt(320, 180)}
	all := allFrames(t, plan(t, named(t, "gosper-gun"), o))
	f, canvas := all[4], image.Rectangle{Max: o.Size}
	living := must(named(t, "gosper-gun").Advanced(t.Context(), f.Generation))(t).Info().Bounds
	seen := f.CellBounds(living.Min).Union(f.CellBounds(living.Max))
	if f.Generation != 2000 || all[8].Generation != 4000 || !seen.In(canvas) || seen.Dy() < 150 {
		t.Errorf("generation %d is at %v", f.Generation, seen)
	}
}

// speeds returns by how many pixels a cell moves in each frame.
func speeds(c *Clip, cell image.Point) (all []float64) {
	s := c.planned().Script.Lead()
	var x0, y0 float64
	for tick := range c.Info().Frames {
		x, y := s.Camera(float64(tick)).Position(cell)
		all, x0, y0 = append(all, math.Hypot(x-x0, y-y0)), x, y
	}
	return all[1:]
}

func TestTheCameraMovesEvenlyWhileTheWorldIsSlowed(t *testing.T) {
	for name, o := range map[string]Options{
		"ramp":   {Camera: CameraFollow, Step: 3, Ramp: new(8 * time.Second)},
		"hold":   {Camera: CameraReveal, Hold: new(4 * time.Second), Until: 2000},
		"bounce": {Camera: CameraReveal, Bounce: true, Until: 2000},
	} {
		o.FPS, o.Duration, o.Formats = 60, 10*time.Second, []Format{Y4M}
		c := plan(t, named(t, "breeder"), o)
		moves := speeds(c, image.Pt(100, 0))
		if c.Info().Frames != 600 || slices.Min(moves[60:200]) == 0 {
			t.Errorf("%s: %+v, and the camera stands still", name, c.Info())
		}
		for i, speed := range moves[1:] {
			if math.Abs(speed-moves[i]) > 0.4 {
				t.Fatalf("%s: the speed goes from %.2f to %.2f at frame %d", name, moves[i], speed, i)
			}
		}
	}
}

func TestARevealOpensOnBusyCellsAndEndsOnTheWhole(t *testing.T) {
	// A gun, far to one side of some still lifes.
	seed := must(named(t, "gosper-gun").Joined(must(pasted(t, "2o$2o300$900b2o$900b2o!").Moved(image.Pt(-900, -200)))(t)))(t)
	all := allFrames(t, plan(t, seed, Options{Camera: CameraReveal, Frames: 40, Size: image.Pt(320, 180)}))
	first, last := all[0], all[len(all)-1]
	if n := len(maps.Collect(first.Cells())); n < 25 || first.CellBounds(image.Point{}).Dx() < 6 {
		t.Errorf("it opens on %d cells", n)
	}
	if !last.CellBounds(image.Pt(-900, -200)).In(last.Image.Bounds()) || !last.CellBounds(image.Pt(0, 100)).In(last.Image.Bounds()) {
		t.Error("it does not end on the whole")
	}
	if !slices.IsSortedFunc(all, func(a, b Frame) int { return int(a.Generation - b.Generation) }) {
		t.Error("time runs backwards")
	}
}

func TestARunIsFittedToItsLength(t *testing.T) {
	for _, until := range []int64{1, 40, 175, 1103, 1e6} {
		for _, o := range []Options{
			{}, {Frames: 50}, {Duration: 7 * time.Second}, {Duration: 7 * time.Second, FPS: 30, Formats: []Format{Y4M}},
			{Duration: 7 * time.Second, Hold: new(time.Second), HoldEnd: new(time.Second), Tween: new(1)},
			{Duration: 7 * time.Second, Ramp: new(2 * time.Second), Bounce: true}, {Step: 1e5},
		} {
			o.Start, o.Until, o.Size, o.View = 3, 3+until, image.Pt(32, 32), image.Rect(0, 0, 8, 8)
			c := plan(t, named(t, "r-pentomino"), o)
			s, info := c.planned().Script.Lead(), c.Info()
			moments := s.Moments()
			top := slices.MaxFunc(moments, func(a, b script.Moment) int { return int(a.Generation - b.Generation) })
			if moments[0].Generation != 3 || top.Generation != o.Until || o.Frames > 0 && info.Frames != o.Frames || o.Duration > 0 && (info.Duration-o.Duration).Abs() > o.Duration/25 {
				t.Errorf("until %d, %d frames, %v: reaches %d: %+v", o.Until, o.Frames, o.Duration, top.Generation, info)
			}
		}
	}
}

func TestADurationThatIsMostlyEmptyGetsANote(t *testing.T) {
	for name, want := range map[string]bool{"diehard": true, "acorn": false, "pulsar": false, "blinker": false} {
		notes := plan(t, named(t, name), Options{Duration: 30 * time.Second}).Info().Notes
		if got := strings.Contains(strings.Join(notes, ""), "Options.Until 130"); got != want || !want && len(notes) > 0 {
			t.Errorf("%s: %q", name, notes)
		}
	}
}

// brightness returns how far the mean pixel is from the background.
func brightness(m *image.NRGBA) (sum float64) {
	for i := 0; i < len(m.Pix); i += 4 {
		sum += float64(int(m.Pix[i]) + int(m.Pix[i+1]) + int(m.Pix[i+2]) - 48)
	}
	return sum / float64(len(m.Pix)/4)
}

func TestBrightnessDoesNotPumpThroughAZoom(t *testing.T) {
	soup := must(seeds.Soup(image.Pt(3000, 2000), seeds.SoupOptions{Density: 0.07}))(t)
	at, middle := new(int64(40)), image.Pt(1500, 1000)
	o := Options{Size: image.Pt(320, 180), Trail: new(0), FPS: 50, Formats: []Format{RGBA}, Keys: []Key{
		{Generation: at, View: image.Rect(-80, -45, 80, 45).Add(middle)},
		{Time: 6 * time.Second, Generation: at, View: image.Rect(-1440, -810, 1440, 810).Add(middle)},
	}}
	var before float64
	for f, err := range plan(t, soup, o).Frames(t.Context()) {
		now := brightness(toNRGBA(must(f, err)(t).Image))
		if f.Index > 100 && (now > 1.1*before || now < before/1.04) {
			t.Errorf("frame %d goes from %.1f to %.1f", f.Index, before, now)
		}
		before = now
	}
}

func TestALoneGliderShowsAtAnyScaleAndStandsOutFromStillLifes(t *testing.T) {
	for _, far := range []int{700, 5000, 1e6, 1e12} {
		seed := must(named(t, "glider").Joined(must(named(t, "block").Moved(image.Pt(far, far/2)))(t)))(t)
		f := allFrames(t, plan(t, seed, Options{Start: 40, Frames: 1, Size: image.Pt(800, 450), View: image.Rect(-far/20, -far/20, far+far/20, far/2+far/20)}))[0]
		m := toNRGBA(f.Image)
		glider, block := f.CellBounds(image.Pt(11, 11)).Min, f.CellBounds(image.Pt(far, far/2)).Min
		if hot, cold := m.NRGBAAt(glider.X, glider.Y), m.NRGBAAt(block.X, block.Y); strong(m) < 18 || hot.R < 240 || cold != (palette.Palette{}).At(1) {
			t.Errorf("%d apart: %d pixels are lit; the glider is %v, and the block %v", far, strong(m), hot, cold)
		}
	}
}

func TestAutoComesCloserThanFitAndLosesNothingForLong(t *testing.T) {
	fit, auto := plan(t, named(t, "acorn"), Options{Formats: []Format{APNG}}).planned().Script.Lead(), plan(t, named(t, "acorn"), Options{Camera: CameraAuto, Formats: []Format{APNG}}).planned().Script.Lead()
	moving, ticks := 0, len(auto.Moments())
	for tick := range ticks {
		if auto.Camera(float64(tick)).Free {
			moving++
		}
	}
	if first, last := auto.Camera(0), auto.Camera(float64(ticks)); !fit.Fixed || first.Scale() < 5*fit.Camera(0).Scale() || last.Scale() != fit.Camera(0).Scale() || moving > ticks/5 {
		t.Errorf("it goes from %+v to %+v, and moves in %d of %d ticks", first, last, moving, ticks)
	}
}
