package frames

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

func sometimes[T any](random *rand.Rand, oneIn int, values ...T) (v T) {
	if random.IntN(oneIn) == 0 {
		v = values[random.IntN(len(values))]
	}
	return v
}

// randomOptions returns small clips, some of them contradictory.
func randomOptions(r *rand.Rand) Options {
	tenth := time.Second / 10
	o := Options{
		Start: sometimes[int64](r, 3, 1, 7, 100), Step: sometimes(r, 3, 1, 2, 5), Frames: sometimes(r, 2, 1, 2, 9),
		Duration: sometimes(r, 5, time.Millisecond, 7*tenth), FPS: sometimes(r, 3, 0.5, 29.97, 30, 60),
		Hold: sometimes(r, 6, new(0*tenth), &tenth), HoldEnd: sometimes(r, 6, &tenth), Ramp: sometimes(r, 8, new(5*tenth)),
		Tween: sometimes(r, 5, new(0), new(1), new(2)), Loop: sometimes(r, 5, true),
		Reverse: sometimes(r, 5, true), Bounce: sometimes(r, 5, true), Plays: sometimes(r, 4, 1, 2),
		Size: sometimes(r, 1, image.Pt(1, 1), image.Pt(3, 90), image.Pt(161, 47), image.Pt(200, 120), image.Pt(200, 120), image.Point{}),
		Cell: sometimes(r, 3, 1, 3, 8, 13), View: sometimes(r, 4, image.Rect(-3, -3, 9, 7), image.Rect(0, 0, 1, 1), image.Rect(-900, 0, 900, 4)),
		Margin: sometimes(r, 4, new(0), new(5)), Camera: sometimes(r, 3, CameraAll, CameraFollow),
		MaxAge: sometimes(r, 3, 1, 2, 500), Trail: sometimes(r, 3, new(0), new(1), new(99)), Shape: Shape(r.IntN(4)),
		Gap: sometimes(r, 4, new(0), new(1), new(3)), Grid: sometimes(r, 3, new(true)), Glow: sometimes(r, 6, 0.3, 1),
		Caption: sometimes(r, 6, "Hi"), Counter: sometimes(r, 6, true), Workers: 1 + r.IntN(4),
	}
	if o.Size == (image.Point{}) && o.Cell == 0 {
		o.Cell = 2
	}
	o.Palette, _ = palette.Parse(palette.Names()[r.IntN(len(palette.Names()))])
	if r.IntN(5) == 0 {
		o.Palette = o.Palette.WithBackground(color.Transparent)
	}
	return o
}

func TestAnyOptionsGiveThePlannedFileOrAnError(t *testing.T) {
	all := []*seeds.Seed{
		new(seeds.Seed), pasted(t, "o!"), named(t, "block"), named(t, "glider"), named(t, "pulsar"), named(t, "gosper-gun"),
		torus(t, 13, 9), pasted(t, "x = 3, y = 2, rule = /2/4:P14,14\n2A$.BA!"), pasted(t, "x = 3, y = 3, rule = B3/S23:T0,9\nbo$2bo$3o!"),
	}
	random, rendered := rand.New(rand.NewPCG(10, 0)), 0
	for i := range 400 {
		o := randomOptions(random)
		c, err := Plan(t.Context(), all[i%len(all)], o)
		if fault.IsUsage(err) || errors.Is(err, ErrNoLoop) {
			continue
		} else if err != nil {
			t.Fatalf("case %d, %+v: %v", i, o, err)
		}
		rendered++
		info, shown, want := c.Info(), codectest.PlayGIF(t, encode(t, c, GIF)), images(t, c)
		if length := shown.Length(); len(want) != info.Frames || (length-info.Duration).Abs() > 6*time.Millisecond {
			t.Fatalf("case %d: %d images and %v, planned %+v", i, len(want), length, info)
		}
		if o.Palette.Background().A == 0 { // which gives the GIF hard edges
			shown = codectest.PlayWebP(t, encode(t, c, WebP))
		}
		for tick, m := range want {
			tolerance := 0
			if look := c.planned().Script.Lead().Look; look.Glow > 0 || look.Zooms || look.Blends { // the file has the nearest of 255 colours
				if tolerance = 90; o.Palette.Background().A == 0 {
					break
				}
			}
			screen := shown.At(time.Duration(c.planned().Script.Rate.Elapsed(tick, 100)*10+6) * time.Millisecond)
			if d := difference(screen, m, tolerance); d != "" || m.Rect.Size() != info.Size {
				t.Fatalf("case %d, frame %d, %+v: %s", i, tick, o, d)
			}
		}
	}
	if rendered < 150 {
		t.Errorf("only %d cases were rendered", rendered)
	}
}

func TestBytesDoNotDependOnWorkers(t *testing.T) {
	for _, o := range []Options{{Frames: 40, Cell: 6}, {Frames: 9, Cell: 2}, {Frames: 9, Cell: 4, Size: image.Pt(120, 400)},
		{Frames: 5, Cell: 18, Gap: new(0), Shape: ShapeSquare}, {Frames: 12, Cell: 6, Glow: 0.5, Tween: new(1)}} {
		o.Workers, o.FPS = 1, 5
		alone := plan(t, torus(t, 50, 30), o)
		o.Workers = 8
		crowd := plan(t, torus(t, 50, 30), o)

		// Several outputs of one pass are also what each is alone.
		all := []Format{GIF, APNG, WebP, Y4M, RGBA, PNG, Text, RLE}
		files := make([]bytes.Buffer, len(all))
		var outputs []Output
		for i, f := range all {
			outputs = append(outputs, Output{Format: f, Writer: &files[i]})
		}
		if err := crowd.EncodeAll(t.Context(), outputs...); err != nil {
			t.Fatal(err)
		}
		for i, f := range all {
			if !bytes.Equal(files[i].Bytes(), encode(t, alone, f)) {
				t.Errorf("%v differs, with %+v", f, o)
			}
		}
	}
}

type closer struct{ io.Writer }

func (closer) Close() error { return nil }

func TestPartsMakeUpTheWholeSequence(t *testing.T) {
	c := plan(t, named(t, "acorn"), Options{Frames: 20, Step: 3, Cell: 3, Hold: new(200 * time.Millisecond), Plays: 2})
	sequence := func(files map[int]*bytes.Buffer, part, parts int) {
		create := func(frame int) (io.WriteCloser, error) {
			if files[frame] != nil {
				t.Errorf("frame %d is written twice", frame)
			}
			files[frame] = new(bytes.Buffer)
			return closer{files[frame]}, nil
		}
		if err := c.EncodeAll(t.Context(), Output{Format: PNGSequence, Create: create, Part: part, Parts: parts}); err != nil {
			t.Fatal(err)
		}
	}
	whole, want := map[int]*bytes.Buffer{}, images(t, c)
	sequence(whole, 0, 0)
	for _, parts := range []int{7, 100} {
		joined := map[int]*bytes.Buffer{}
		for part := range parts {
			sequence(joined, part+1, parts)
		}
		if len(joined) != 2*len(want) || len(whole) != c.Encoding(PNGSequence).Frames {
			t.Fatalf("%d files in parts and %d whole, want %d", len(joined), len(whole), 2*len(want))
		}
		for frame, file := range joined {
			if !bytes.Equal(file.Bytes(), whole[frame].Bytes()) {
				t.Errorf("frame %d differs", frame)
			}
			if d := difference(toNRGBA(must(png.Decode(file))(t)), want[frame%len(want)], 0); d != "" {
				t.Errorf("frame %d: %s", frame, d)
			}
		}
	}
}

// A fuse fails, or calls blow, once it has taken some bytes.
type fuse struct {
	left int
	blow func() error
}

func (f *fuse) Write(p []byte) (int, error) {
	if f.left -= len(p); f.left < 0 {
		return len(p), f.blow()
	}
	return len(p), nil
}

func TestAnErrorOrACancelStopsTheRender(t *testing.T) {
	c := plan(t, torus(t, 200, 200), Options{Frames: 1_000_000, FPS: 5, Cell: 2})
	full := errors.New("disk full")
	for _, f := range []Format{GIF, APNG, Y4M, RGBA, Text} {
		if err := c.Encode(t.Context(), &fuse{100_000, func() error { return full }}, f); !errors.Is(err, full) {
			t.Errorf("%v: got %v, want %v", f, err, full)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if err := c.Encode(ctx, &fuse{100_000, func() error { cancel(); return nil }}, f); !errors.Is(err, context.Canceled) {
			t.Errorf("%v: got %v after a cancel", f, err)
		}
		cancel()
	}
}

func TestFramesAllocateNothing(t *testing.T) {
	for _, f := range []Format{GIF, APNG, Y4M} {
		allocations := func(frames int) float64 {
			c := plan(t, torus(t, 64, 48), Options{Frames: frames, FPS: 5, Cell: 3, Workers: 1})
			return testing.AllocsPerRun(1, func() {
				if err := c.Encode(t.Context(), io.Discard, f); err != nil {
					t.Fatal(err)
				}
			})
		}
		if short, long := allocations(100), allocations(600); long-short > 50 {
			t.Errorf("%v: %v allocations for 100 frames, and %v for 600", f, short, long)
		}
	}
}

func BenchmarkGlow1080p(b *testing.B) {
	c := plan(b, torus(b, 240, 135), Options{Start: 100, Frames: 20, Cell: 8, Glow: 0.5, Workers: 1, Formats: []Format{RGBA}})
	for b.Loop() {
		if err := c.Encode(b.Context(), io.Discard, RGBA); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(20*b.N), "ms/frame")
}

func TestTransparencyIsSoftWhereTheFormatAllows(t *testing.T) {
	partly := func(m *image.NRGBA) (n int) {
		for i := 3; i < len(m.Pix); i += 4 {
			if m.Pix[i] != 0 && m.Pix[i] != 0xff {
				n++
			}
		}
		return n
	}
	o := Options{Start: 30, Frames: 3, Cell: 12, Palette: palette.Palette{}.WithBackground(color.Transparent), Formats: []Format{WebP}}
	before := 0
	// Round corners, then a trail too, then a glow too.
	for _, change := range []func(){func() { o.Trail = new(0) }, func() { o.Trail = nil }, func() { o.Glow = 0.6 }} {
		change()
		c := plan(t, named(t, "gosper-gun"), o)
		want, got := firstImage(t, c), codectest.PlayWebP(t, encode(t, c, WebP)).Screens[0]
		if partly(want) <= 2*before || partly(got) < partly(want)*7/10 {
			t.Errorf("%d pixels are partly clear, and %d in the file, after %d", partly(want), partly(got), before)
		}
		if before = partly(want); o.Glow > 0 {
			if err := c.Encode(t.Context(), io.Discard, GIF); OptionAtFault(err) != "glow" {
				t.Errorf("a GIF with a glow gives %v", err)
			}
		} else if hard := codectest.PlayGIF(t, encode(t, c, GIF)).Screens[0]; partly(hard) > 0 || lit(hard) == 0 {
			t.Errorf("the GIF has %d pixels lit, and %d partly", lit(hard), partly(hard))
		}
	}
}
