package gif

import (
	"bytes"
	"errors"
	"image/color"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/raster"
)

func TestCheck(t *testing.T) {
	for want, change := range map[string]func(*codec.Stream){
		"":                   func(*codec.Stream) {},
		"65536x65535 is too": func(s *codec.Stream) { s.Width++ },
		"65535x65536 is too": func(s *codec.Stream) { s.Height++ },
		"65537 plays":        func(s *codec.Stream) { s.Plays++ },
		"50 frames a second": func(s *codec.Stream) { s.Rate.Ticks++ },
	} {
		s := codec.Stream{Width: 65535, Height: 65535, Depth: raster.Indexed, Plays: 65536, Rate: codec.Rate{Ticks: 5000, Seconds: 100}}
		change(&s)
		if err := Check(s); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDelaysNeverDrift(t *testing.T) {
	s := codectest.Noise("noise", 8, 8, 4, 300)
	for _, rate := range []codec.Rate{{Ticks: 30, Seconds: 1}, {Ticks: 30000, Seconds: 1001}, {Ticks: 50, Seconds: 1}, {Ticks: 49, Seconds: 1}, {Ticks: 1, Seconds: 7}} {
		s.Stream.Rate = rate
		end := 0
		for i, delay := range decode(t, encode(t, s)).Delay {
			end += delay
			exact := 100 * float64((i+1)*rate.Seconds) / float64(rate.Ticks)
			if delay < 2 || math.Abs(float64(end)-exact) > 0.5 {
				t.Fatalf("at %v, frame %d lasts %d and ends at %d, not %.2f", rate, i, delay, end, exact)
			}
		}
	}
}

func TestLongDelaysAreSplit(t *testing.T) {
	opaque := codectest.Noise("noise", 8, 8, 4, 3)
	for _, s := range []codectest.Scene{opaque, opaque.Transparent()} {
		s.Stream.Rate, s.Ticks = codec.Rate{Ticks: 50, Seconds: 1}, []int{32767, 32768, 70000}
		g := decode(t, encode(t, s))
		if want := []int{65534, 65534, 2, 65535, 65535, 8930}; !slices.Equal(g.Delay, want) {
			t.Fatalf("delays are %v, want %v", g.Delay, want)
		}
		f := s.Frames
		s.Frames = []*raster.Image{f[0], f[1], f[1], f[2], f[2], f[2]}
		s.Expect(t, play(g))
	}
}

func TestPlays(t *testing.T) {
	s := codectest.Noise("noise", 8, 8, 4, 2)
	for plays, want := range map[int]int{0: 0, 1: -1, 2: 1, 65536: 65535} {
		s.Stream.Plays = plays
		if got := decode(t, encode(t, s)).LoopCount; got != want {
			t.Errorf("%d plays are stored as %d, want %d", plays, got, want)
		}
	}
}

func TestPaletteHasOnlyColorsThatShow(t *testing.T) {
	// The first frame has no background, which the header still has to name.
	s := codectest.New("few", 200, codectest.Draw(9, 9, func(x, _ int) int { return 199 - x%3*50 }))
	g := decode(t, encode(t, s))
	s.Expect(t, play(g))
	if n := len(g.Config.ColorModel.(color.Palette)); n != 4 {
		t.Errorf("three colours take %d slots, want 4", n)
	}
}

func TestCommonColorsGetTheFirstSlots(t *testing.T) {
	// The first frame has every colour; the others have only the last three.
	frames := []*raster.Image{codectest.Draw(100, 2, func(x, _ int) int { return x })}
	for i := range 5 {
		frames = append(frames, codectest.Draw(100, 2, func(x, _ int) int { return 97 + (x+i)%3 }))
	}
	for i, m := range decode(t, encode(t, codectest.New("common", 100, frames...))).Image[1:] {
		if top := slices.Max(m.Pix); top > 3 {
			t.Errorf("frame %d uses slot %d", i+1, top)
		}
	}
}

func TestLongClipsStreamAndMayBringNewColors(t *testing.T) {
	s := codectest.Noise("late", 200, 200, 64, 45)
	// The last frames use all 128 colours, and then all of those and keep.
	for edge := range 2 {
		s.Frames = append(s.Frames, codectest.Draw(200, 200, func(x, y int) int {
			if y%199 == 0 {
				return (x + edge) % 128
			}
			return x * y % 128
		}))
	}
	s = codectest.New(s.Name, 128, s.Frames...)

	var file bytes.Buffer
	c, w := NewCompressor(s.Stream), NewWriter(&file, s.Stream)
	for i := range s.Frames {
		if err := w.WriteFrame(s.Compress(c, nil, i), 1); err != nil {
			t.Fatal(err)
		}
	}
	early := file.Len()
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if early < file.Len()*9/10 {
		t.Errorf("only %d of %d bytes came before Close", early, file.Len())
	}
	s.Expect(t, play(decode(t, file.Bytes())))
}

func TestWriterSoonStopsAllocating(t *testing.T) {
	s := codectest.Noise("noise", 200, 200, 40, 1)
	data, w := s.Compress(NewCompressor(s.Stream), nil, 0), NewWriter(io.Discard, s.Stream)
	allocations := testing.AllocsPerRun(1, func() { // the warm-up gets past the look-ahead
		for range 2 * lookAhead / len(data) {
			if err := w.WriteFrame(data, 1); err != nil {
				t.Fatal(err)
			}
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestWriteErrorIsReturned(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	for _, frames := range []int{1, 40} { // within the look-ahead, and beyond it
		s := codectest.Noise("noise", 200, 200, 255, frames)
		if err := s.Encode(NewCompressor(s.Stream), NewWriter(w, s.Stream)); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%d frames: got %v, want the writer's error", frames, err)
		}
	}
}
