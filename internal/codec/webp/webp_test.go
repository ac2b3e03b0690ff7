package webp

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
)

func TestRandomPictures(t *testing.T) {
	for seed := range 300 {
		expectRoundTrip(t, codectest.Patchwork(seed))
	}
}

func TestLargePictures(t *testing.T) {
	// Two equal rows of noise, further apart than a copy can reach.
	noise := codectest.Noise("", maxSide, 1, 20, 1).Frames[0]
	far := codectest.Draw(maxSide, 520, func(_, _ int) int { return 0 })
	copy(far.Row(0), noise.Pix)
	far.IDs[64], far.IDs[127], far.IDs[519] = 0, 0, 0
	for _, s := range []codectest.Scene{
		codectest.Noise("bands of runs", 500, 300, 30, 1),
		codectest.New("bands of pixels", 20, far),
	} {
		expectRoundTrip(t, s)
	}
}

// Each picture is noise that repeats at one nearby offset, so that copies use
// every short distance code, also in pictures narrow enough for codes to clash.
func TestNearDistances(t *testing.T) {
	for _, width := range []int{1, 3, 8, 20} {
		for distance := 1; distance <= 7*width+9; distance++ {
			noise := codectest.Noise("", distance, 1, 200, 1).Frames[0].Pix
			m := codectest.Draw(width, 30, func(x, y int) int { return int(noise[(y*width+x)%distance]) })
			expectRoundTrip(t, codectest.New("echo", 200, m))
		}
	}
}

func TestDifferenceIsUsedWhereItIsSmaller(t *testing.T) {
	noise := codectest.Noise("", 40, 40, 50, 1).Frames[0]
	corners := *noise
	corners.Pix = slices.Clone(noise.Pix)
	corners.Pix[0] ^= 1
	corners.Pix[len(corners.Pix)-1] ^= 1
	blank := codectest.Draw(40, 40, func(_, _ int) int { return 0 })
	var blends []bool
	for _, f := range codectest.SplitWebP(t, encode(t, codectest.New("", 50, noise, &corners, blank))) {
		blends = append(blends, f.Blends)
	}
	if want := []bool{false, true, false}; !slices.Equal(blends, want) {
		t.Errorf("frames blend as %v, want %v", blends, want)
	}
}

func delays(t *testing.T, s codectest.Scene) (delays []time.Duration) {
	for _, f := range codectest.SplitWebP(t, encode(t, s)) {
		delays = append(delays, time.Duration(f.Delay)*time.Millisecond)
	}
	return delays
}

func TestDelaysDoNotDrift(t *testing.T) {
	s := codectest.Noise("noise", 1, 1, 2, 2000)
	for _, s.Stream.Rate = range []codec.Rate{{Ticks: 30000, Seconds: 1001}, {Ticks: 90, Seconds: 1}, {Ticks: 1, Seconds: 7}} {
		merged(s).ExpectDelays(t, delays(t, s))
	}
}

func TestLongHoldsAreSplit(t *testing.T) {
	s := codectest.Noise("noise", 4, 4, 9, 2)
	s.Ticks[0] = 25 * 36000
	third := 10 * time.Hour / 3
	if got, want := delays(t, s), []time.Duration{third, third, third, 40 * time.Millisecond}; !slices.Equal(got, want) {
		t.Errorf("delays are %v, want %v", got, want)
	}
}

func TestCheck(t *testing.T) {
	for want, change := range map[string]func(*codec.Stream){
		"":                   func(s *codec.Stream) { s.Rate.Ticks, s.Width, s.Plays = 90, 16384, 65535 },
		"90 frames a second": func(s *codec.Stream) { s.Rate.Ticks = 91 },
		"not 16385x1":        func(s *codec.Stream) { s.Width = 16385 },
		"not 1x16385":        func(s *codec.Stream) { s.Height = 16385 },
		"for ever":           func(s *codec.Stream) { s.Plays = 65536 },
	} {
		s := codectest.Noise("", 1, 1, 1, 1).Stream
		change(&s)
		if err := Check(s); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCompressorIsSteady(t *testing.T) {
	for _, s := range codectest.WithSoft() {
		s.ExpectSteady(t, NewCompressor)
	}
}

func BenchmarkSoup(b *testing.B) {
	for _, s := range []codectest.Scene{
		codectest.Soup{Columns: 200, Rows: 200, Cell: 4, Colors: 31, Start: 20, Frames: 8}.Scene("plain"),
		codectest.Soup{Columns: 100, Rows: 100, Cell: 8, Gap: 1, Round: true, Colors: 121, Start: 20, Frames: 8}.Scene("round"),
	} {
		b.Run(s.Name, func(b *testing.B) { s.Benchmark(b, NewCompressor(s.Stream)) })
	}
}

// Noise is skimmed, but a row of it that comes again and again, out of a skim's sight, is not.
func TestOnlyNoiseIsSkimmed(t *testing.T) {
	const width, height = 1000, 500
	noise := codectest.Noise("", width, height, 30, 1).Frames[0]
	for name, c := range map[string]struct {
		pixel func(x, y int) byte
		bits  float64 // a pixel, at most
	}{
		"noise":              {func(x, y int) byte { return noise.Row(y)[x] }, 5},
		"noise with runs":    {func(x, y int) byte { return noise.Row(y - x%32/24*y%2)[x-max(x%32-12, 0)*(1-x%32/24)] }, 4},
		"echoes":             {func(x, y int) byte { return noise.Row(y % 3)[x] }, 0.2},
		"noise, then echoes": {func(x, y int) byte { return noise.Row(y)[x%(width-y/300*960)] }, 3.5},
	} {
		s := codectest.New(name, 30, codectest.Draw(width, height, func(x, y int) int { return int(c.pixel(x, y)) }))
		expectRoundTrip(t, s)
		if got := 8 * float64(len(encode(t, s))) / (width * height); got > c.bits {
			t.Errorf("%s takes %.2f bits a pixel, want at most %v", name, got, c.bits)
		}
	}
}
