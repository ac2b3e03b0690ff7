package frames

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/render"
	"github.com/liferender/liferender/seeds"
)

func TestDefaultsCanBePosted(t *testing.T) {
	for _, name := range seeds.Names() {
		c := plan(t, named(t, name), Options{})
		info, size := c.Info(), len(encode(t, c, GIF))
		if info.Size.X > 1280 || info.Size.Y > 720 || info.Frames > 350 || size > 10_000_000 {
			t.Errorf("%s: %d bytes, %+v", name, size, info)
		}
		for m, err := range c.Images(t.Context()) {
			if lit(toNRGBA(must(m, err)(t))) == 0 {
				t.Errorf("%s opens blank", name)
			}
			break
		}
		if !info.Loop && info.Step%2 == 0 {
			t.Errorf("%s: a step of %d freezes blinkers", name, info.Step)
		}
		if info.Loop && info.Frames > 1 && info.Duration < 350*time.Millisecond {
			t.Errorf("%s strobes, every %v", name, info.Duration)
		}
	}
}

func TestARunGoesOnUntilItSettles(t *testing.T) {
	for name, c := range map[string]struct {
		settles int64
		widest  int
	}{"r-pentomino": {1103, 140}, "acorn": {5206, 260}, "diehard": {130, 60}} {
		// Their gliders are hundreds of cells farther out by then.
		info := plan(t, named(t, name), Options{Formats: []Format{RGBA}}).Info()
		if info.Start != 0 || info.End < c.settles || info.End > c.settles*5/4 || info.View.Dx() > c.widest {
			t.Errorf("%s: %+v", name, info)
		}
	}
}

func TestTextIsHeldThoughItSoonRepeats(t *testing.T) {
	// An o repeats from generation 2, soon enough for any other seed to loop.
	for _, text := range []string{"o", "2021", ".", "+"} {
		c := plan(t, must(seeds.Text(text, seeds.TextOptions{}))(t), Options{Cell: 2})
		all, info := images(t, c), c.Info()
		if info.Loop || info.Start != 0 {
			t.Errorf("%q is never shown: %+v", text, info)
		} else if difference(all[int(info.FPS)-1], all[0], 0) != "" {
			t.Errorf("%q is not held for a second", text)
		}
	}
}

func TestCameraAllHoldsEveryCell(t *testing.T) {
	seed := named(t, "r-pentomino")
	view := plan(t, seed, Options{Frames: 400, Camera: CameraAll, Margin: new(0)}).Info().View
	last := pasted(t, string(encode(t, plan(t, seed, Options{Frames: 400, Formats: []Format{RLE}}), RLE)))
	if !last.Info().Bounds.In(view) {
		t.Errorf("%v is not in the view %v", last.Info().Bounds, view)
	}
}

func TestFollowKeepsUpWithoutJitter(t *testing.T) {
	c := plan(t, named(t, "lwss"), Options{Frames: 300, Camera: CameraFollow})
	start := named(t, "lwss").Info().Bounds
	shift := must(named(t, "lwss").Fate(t.Context(), seeds.FateOptions{}))(t).Shift
	before, speed := 0.0, 0.0
	for take := range 300 {
		v := c.planned().Script.Lead().Camera(float64(take))
		if ship := start.Add(shift.Mul(take / 4)); !ship.In(v.Cells(c.planned().Script.Lead().Look.Stage)) {
			t.Fatalf("take %d: the ship at %v is out of %v", take, ship, v.Cells(c.planned().Script.Lead().Look.Stage))
		}
		centre := float64(v.Anchor.X) + (float64(c.planned().Script.Lead().Look.Stage.X)/2-v.X)/v.Pixels
		if change := (centre - before - speed) * v.Pixels; take > 1 && max(change, -change) >= 1 {
			t.Errorf("take %d: the camera's speed jumps by %.2f pixels", take, change)
		}
		before, speed = centre, centre-before
	}
}

func TestCanvasAndLength(t *testing.T) {
	soup, second := torus(t, 33, 21), time.Second
	for _, c := range []struct {
		name   string
		o      Options
		size   image.Point
		frames int
	}{
		{"cells times pixels", Options{Frames: 7, Cell: 5}, image.Pt(165, 105), 7},
		{"a margin", Options{Frames: 7, Cell: 5, Margin: new(2)}, image.Pt(185, 125), 7},
		{"an exact size", Options{Frames: 1, Size: image.Pt(101, 999)}, image.Pt(101, 999), 1},
		{"labels inside it", Options{Frames: 1, Size: image.Pt(400, 300), Caption: "Hi", Counter: true}, image.Pt(400, 300), 1},
		{"a duration", Options{Duration: 10 * second, Cell: 1}, image.Pt(33, 21), 250},
		{"holds add to frames", Options{Frames: 10, Cell: 1, Hold: &second, HoldEnd: new(2 * second)}, image.Pt(33, 21), 8 + 25 + 50},
		{"but not to a duration", Options{Duration: 4 * second, Cell: 1, Hold: &second, Ramp: &second, Tween: new(3), Bounce: true}, image.Pt(33, 21), 100},
		{"tweens", Options{Frames: 10, Cell: 1, Tween: new(2)}, image.Pt(33, 21), 28},
		{"a GIF keeps time at its top rate", Options{Duration: 2 * second, FPS: 60, Cell: 1}, image.Pt(33, 21), 100},
		{"video keeps the rate", Options{Duration: 2 * second, FPS: 60, Cell: 1, Formats: []Format{Y4M}}, image.Pt(33, 21), 120},
		{"a target", Options{Target: TargetSlackEmoji, Frames: 5}, image.Pt(128, 128), 5},
		{"flags win over it", Options{Target: TargetSlackEmoji, Frames: 60, Size: image.Pt(64, 64)}, image.Pt(64, 64), 60},
	} {
		clip := plan(t, soup, c.o)
		all := images(t, clip)
		if info := clip.Info(); info.Size != c.size || info.Frames != c.frames || len(all) != c.frames || all[0].Rect.Size() != c.size {
			t.Errorf("%s: got %d images and %+v, want %d of %v", c.name, len(all), info, c.frames, c.size)
		}
	}
}

func TestVideoGetsEvenCells(t *testing.T) {
	for _, name := range []string{"acorn", "r-pentomino", "gosper-gun", "pulsar"} {
		c := plan(t, named(t, name), Options{Formats: []Format{Y4M}})
		if odd := (c.planned().Script.Lead().Look.Cell | c.planned().Script.Lead().Look.Gap | int(c.planned().Script.Lead().Camera(0).X) | int(c.planned().Script.Lead().Camera(0).Y) | c.planned().Script.Lead().Look.Stage.X | c.planned().Script.Lead().Look.Stage.Y) & 1; odd != 0 {
			t.Errorf("%s: cell %d, gap %d, view %+v on %v", name, c.planned().Script.Lead().Look.Cell, c.planned().Script.Lead().Look.Gap, c.planned().Script.Lead().Camera(0), c.planned().Script.Lead().Look.Stage)
		}
	}
}

func TestTargetsAreMet(t *testing.T) {
	for target := TargetGitHub; target.String() != ""; target++ {
		if target.Format() != GIF {
			continue
		}
		limits := target.limits()
		for _, seed := range []*seeds.Seed{named(t, "simkin-gun"), torus(t, 64, 64)} {
			c := plan(t, seed, Options{Target: target})
			data, size := encode(t, c, GIF), c.Info().Size
			if limits.Bytes > 0 && int64(len(data)) > limits.Bytes || limits.Frames > 0 && c.Encoding(GIF).Frames > limits.Frames ||
				limits.Canvas.X > 0 && size.X != limits.Canvas.X || limits.Canvas.Y > 0 && size.Y != limits.Canvas.Y {
				t.Errorf("%v: %d bytes, %d frames of %v", target, len(data), c.Encoding(GIF).Frames, size)
			}
		}
	}
}

func TestMaxSizeGivesUpTheCheapestFirst(t *testing.T) {
	seed := torus(t, 100, 60)
	whole := plan(t, seed, Options{Frames: 60})
	size := int64(len(encode(t, whole, GIF)))
	for _, share := range []int64{90, 50, 10} {
		limit := size * share / 100
		c := plan(t, seed, Options{Frames: 60, MaxSize: limit})
		got, notes := int64(len(encode(t, c, GIF))), strings.Join(c.Info().Notes, "\n")
		if got > limit || got < limit/2 || c.Info().Frames != 60 || !strings.Contains(notes, "trail") {
			t.Errorf("%d bytes for a limit of %d: %+v", got, limit, c.Info())
		}
		if share == 90 && c.Info().Size != whole.Info().Size {
			t.Errorf("the canvas shrank before the trails went: %s", notes)
		}
	}

	fixed := Options{Frames: 60, Cell: 8, Trail: new(6), MaxAge: 32, Shape: ShapeRound, MaxSize: size / 2}
	if _, err := Plan(t.Context(), seed, fixed); err == nil || !strings.Contains(err.Error(), "the smallest is") {
		t.Errorf("with nothing to give up: %v", err)
	}

	loop := plan(t, named(t, "gosper-gun"), Options{MaxSize: 3000})
	if info := loop.Info(); !info.Loop || info.Frames >= 30 {
		t.Errorf("want a thinner loop, got %+v", info)
	}
	checkSeam(t, loop)
}

func TestLabelsCoverNoCell(t *testing.T) {
	o := Options{Frames: 2, Cell: 10}
	bare := images(t, plan(t, torus(t, 40, 20), o))
	o.Caption, o.Counter = "Zoë's soup", true
	labelled := images(t, plan(t, torus(t, 40, 20), o))
	var bars [2]*image.NRGBA
	for i, m := range labelled {
		stage := len(bare[i].Pix)
		if d := difference(&image.NRGBA{Pix: m.Pix[:stage], Stride: m.Stride, Rect: bare[i].Rect}, bare[i], 0); d != "" {
			t.Errorf("frame %d: %s", i, d)
		}
		bars[i] = &image.NRGBA{Pix: m.Pix[stage:], Stride: m.Stride, Rect: image.Rect(0, 0, 400, m.Rect.Dy()-200)}
	}
	if lit(bars[0]) < 200 || difference(bars[0], bars[1], 0) == "" {
		t.Error("the bar is empty, or its counter stands still")
	}
}

func TestADistantSpeckCostsLittle(t *testing.T) {
	withBlock := func(name string, x int) *seeds.Seed {
		text := "#Life 1.06\n"
		for _, p := range append(slices.Collect(named(t, name).Cells()), image.Pt(x, 0), image.Pt(x+1, 0), image.Pt(x, 1), image.Pt(x+1, 1)) {
			text += fmt.Sprintln(p.X, p.Y)
		}
		return pasted(t, text)
	}
	// The wait for the gun's stream to cross so wide a view has no end.
	if info := plan(t, withBlock("gosper-gun", 1e9), Options{Formats: []Format{RGBA}}).Info(); info.Loop {
		t.Errorf("got %+v", info)
	}
	// A camera that crosses the gap must not record all that it passes over.
	c := plan(t, withBlock("r-pentomino", 1e7), Options{Frames: 100, Camera: CameraFollow, Cell: 4, Tween: new(1)})
	for take := range 100 {
		if w := c.planned().Script.Lead().Window(take); w.Cols*w.Rows > c.planned().Script.Lead().Look.Stage.X*c.planned().Script.Lead().Look.Stage.Y {
			t.Fatalf("take %d records %dx%d dots", take, w.Cols, w.Rows)
		}
	}
}

func TestAHugeViewIsCroppedAboutItsCentre(t *testing.T) {
	still := func(reach int) *image.NRGBA {
		o := Options{Frames: 1, View: image.Rect(-reach, -reach, reach, reach), Cell: 20, Size: image.Pt(200, 200)}
		return images(t, plan(t, named(t, "glider"), o))[0]
	}
	if d := difference(still(5e17), still(5), 0); d != "" || lit(still(5)) == 0 {
		t.Error(d)
	}
}

func TestMaxSizeKeepsRoomForLabels(t *testing.T) {
	_, err := Plan(t.Context(), named(t, "acorn"), Options{Frames: 100, Counter: true, Caption: strings.Repeat("wide ", 20), MaxSize: 9000})
	if !errors.Is(err, ErrTooLarge) || OptionAtFault(err) != "max-size" || !strings.Contains(err.Error(), "the smallest is") {
		t.Errorf("got %v", err)
	}
}

func TestAClipWithoutPicturesSaysSo(t *testing.T) {
	c := plan(t, named(t, "glider"), Options{Formats: []Format{Text}})
	if err := c.Encode(t.Context(), io.Discard, GIF); !errors.Is(err, render.ErrNoPictures) {
		t.Errorf("got %v", err)
	}
	for _, err := range c.Images(t.Context()) {
		if !errors.Is(err, render.ErrNoPictures) {
			t.Errorf("got %v for images", err)
		}
	}
}

func TestAWordDissolvesBeforeTheStepsLengthen(t *testing.T) {
	seed := must(seeds.Text("Hello world", seeds.TextOptions{}))(t)
	c := plan(t, seed, Options{})
	if c.planned().Script.Lead().Generation(30) != 30 || c.Info().Duration > 12*time.Second || c.Info().End < int64(must(seed.Fate(t.Context(), seeds.FateOptions{}))(t).SettlesAt) {
		t.Errorf("take 10 is generation %d of %+v", c.planned().Script.Lead().Generation(10), c.Info())
	}
}

func TestOpenChoicesMeetATarget(t *testing.T) {
	big := plan(t, named(t, "acorn"), Options{Target: TargetX, Size: image.Pt(1280, 1080)})
	long := plan(t, named(t, "pulsar"), Options{Target: TargetSlackEmoji, Duration: 4 * time.Second})
	if big.Encoding(GIF).Frames*1280*1080 > 300e6 || long.Encoding(GIF).Frames > 50 || long.Info().Duration != 4*time.Second {
		t.Errorf("got %+v and %+v", big.Info(), long.Info())
	}
}

func TestMaxSizeKeepsAGivenMaxAge(t *testing.T) {
	o := Options{MaxAge: 40, Frames: 40, Start: 60}
	o.MaxSize = int64(len(encode(t, plan(t, torus(t, 60, 40), o), GIF))) / 3
	c, colors := plan(t, torus(t, 60, 40), o), map[color.NRGBA]bool{}
	for f, err := range c.Frames(t.Context()) {
		m := toNRGBA(must(f, err)(t).Image)
		for cell := range f.Cells() {
			middle := f.CellBounds(cell).Min.Add(f.CellBounds(cell).Max).Div(2).Sub(image.Pt(1, 1))
			colors[m.NRGBAAt(middle.X, middle.Y)] = true
		}
	}
	if len(colors) < 30 || len(c.Info().Notes) == 0 {
		t.Errorf("40 ages have %d colours, with the notes %q", len(colors), c.Info().Notes)
	}
}
