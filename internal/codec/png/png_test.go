package png

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	stdpng "image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
)

func TestRandomStills(t *testing.T) {
	for seed := range 300 {
		expectStills(t, codectest.Patchwork(seed))
	}
}

func TestGradientsAreFilteredAndStayExact(t *testing.T) {
	s := codectest.New("hills", 255, codectest.Draw(300, 200, func(x, y int) int {
		return int(127 + 120*math.Sin(float64(x*x)/900+float64(y)/150))
	}))
	for i := range s.Stream.Palette {
		s.Stream.Palette[i] = color.NRGBA{uint8(i), uint8(i / 2), uint8(255 - i), 0xff}
	}
	s = s.TrueColor()
	plain := len(s.Compress(NewStill(s.Stream), nil, 0))
	s.Stream.Slack = 1
	if filtered := len(s.Compress(NewStill(s.Stream), nil, 0)); filtered >= plain {
		t.Errorf("%d bytes with a filter, and %d without", filtered, plain)
	}
	expectStills(t, s)
}

func TestLargeStills(t *testing.T) {
	for _, s := range []codectest.Scene{
		codectest.Soup{Columns: 600, Rows: 400, Cell: 2, Colors: 9, Frames: 1}.Scene("several blocks"),
		codectest.Soup{Columns: 4096, Rows: 2, Cell: 8, Gap: 2, Round: true, Colors: 7, Frames: 1}.Scene("wider than the window"),
		codectest.Soup{Columns: 1024, Rows: 2, Cell: 8, Gap: 2, Round: true, Colors: 7, Frames: 1}.Scene("four rows past the window"),
	} {
		expectStills(t, s)
	}
}

func TestStillHasOnlyTheChannelsItNeeds(t *testing.T) {
	s := codectest.Noise("noise", 4, 4, 3, 1)
	for _, c := range []struct {
		scene     codectest.Scene
		colorType byte
		tRNS      bool
	}{
		{s, 3, false}, {s.Transparent(), 3, true}, {s.TrueColor(), 2, false}, {s.Transparent().TrueColor(), 6, false},
	} {
		file := c.scene.Compress(NewStill(c.scene.Stream), nil, 0)
		if got, tRNS := chunks(file, "IHDR")[0][9], chunks(file, "tRNS") != nil; got != c.colorType || tRNS != c.tRNS {
			t.Errorf("%s: colour type %d and tRNS %v, want %d and %v", c.scene.Name, got, tRNS, c.colorType, c.tRNS)
		}
	}
}

// chunks returns the data of every chunk with the given name.
func chunks(file []byte, name string) (found [][]byte) {
	for rest := file[8:]; len(rest) > 0; {
		size := binary.BigEndian.Uint32(rest)
		if string(rest[4:8]) == name {
			found = append(found, rest[8:8+size])
		}
		rest = rest[12+size:]
	}
	return found
}

func TestStillViewersShowTheFirstFrame(t *testing.T) {
	for _, s := range codectest.WithSoft() {
		m, err := stdpng.Decode(bytes.NewReader(encode(t, s)))
		if err != nil {
			t.Fatalf("%s: %v", s.Name, err)
		}
		s.Frames = s.Frames[:1]
		s.Expect(t, []image.Image{m})
	}
}

func TestDifferenceIsUsedWhereItIsSmaller(t *testing.T) {
	s := codectest.Noise("noise", 40, 40, 50, 2)
	corners := *s.Frames[1]
	corners.Pix = slices.Clone(corners.Pix)
	corners.Pix[0] ^= 1
	corners.Pix[len(corners.Pix)-1] ^= 1
	blank := codectest.Draw(40, 40, func(_, _ int) int { return 0 })
	var blends []byte
	for _, control := range chunks(encode(t, codectest.New("", 50, s.Frames[1], &corners, blank)), "fcTL") {
		blends = append(blends, control[25])
	}
	if want := []byte{blendSource, blendOver, blendSource}; !bytes.Equal(blends, want) {
		t.Errorf("blend operations are %v, want %v", blends, want)
	}
}

func delays(file []byte) (delays []time.Duration) {
	for _, control := range chunks(file, "fcTL") {
		count, perSecond := binary.BigEndian.Uint16(control[20:]), binary.BigEndian.Uint16(control[22:])
		delays = append(delays, time.Duration(count)*time.Second/time.Duration(perSecond))
	}
	return delays
}

func TestDelaysDoNotDrift(t *testing.T) {
	s := codectest.Noise("noise", 1, 1, 2, 2000)
	for _, s.Stream.Rate = range []codec.Rate{{Ticks: 30000, Seconds: 1001}, {Ticks: 90, Seconds: 1}, {Ticks: 1, Seconds: 7}} {
		s.ExpectDelays(t, delays(encode(t, s)))
	}
}

func TestLongHoldsDoNotWrap(t *testing.T) {
	s := codectest.Noise("noise", 1, 1, 2, 4)
	s.Ticks = []int{25*70 + 1, 1, 25*36000 + 1, 1}
	want := []time.Duration{70040 * time.Millisecond, 40 * time.Millisecond, 10 * time.Hour, 80 * time.Millisecond}
	if got := delays(encode(t, s)); !slices.Equal(got, want) {
		t.Errorf("delays are %v, want %v", got, want)
	}
	s.Ticks[2] *= 2
	err := s.Encode(NewCompressor(s.Stream), NewWriter(io.Discard, s.Stream))
	if err == nil || !strings.Contains(err.Error(), "18 hours") {
		t.Errorf("a hold of 20 hours gave %v", err)
	}
}

func TestCheck(t *testing.T) {
	for want, change := range map[string]func(*codec.Stream){
		"":                   func(s *codec.Stream) { s.Rate.Ticks = 90 },
		"90 frames a second": func(s *codec.Stream) { s.Rate.Ticks = 91 },
		"make it shorter":    func(s *codec.Stream) { s.Frames = 1 << 30 },
		"for ever":           func(s *codec.Stream) { s.Plays = 1 << 31 },
	} {
		s := codectest.Noise("", 1, 1, 1, 1).Stream
		change(&s)
		if err := Check(s); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMissingFramesAreAnError(t *testing.T) {
	s := codectest.Noise("noise", 1, 1, 2, 2)
	s.Stream.Frames++
	if s.Encode(NewCompressor(s.Stream), NewWriter(io.Discard, s.Stream)) == nil {
		t.Error("a file with fewer frames than its header says was accepted")
	}
}

func TestWriteErrorIsReported(t *testing.T) {
	s := codectest.Noise("noise", 1, 1, 2, 2)
	r, w := io.Pipe()
	r.Close()
	if err := s.Encode(NewCompressor(s.Stream), NewWriter(w, s.Stream)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want %v", err, io.ErrClosedPipe)
	}
}

func TestCompressorsAreSteady(t *testing.T) {
	for _, s := range codectest.WithSoft() {
		s.ExpectSteady(t, NewCompressor)
		s.ExpectSteady(t, NewStill)
	}
	for _, s := range codectest.TrueColor() {
		s.ExpectSteady(t, NewStill)
	}
}

func Benchmark1080p(b *testing.B) {
	s := codectest.Soup{Columns: 480, Rows: 270, Cell: 4, Colors: 40, Start: 20, Frames: 8}.Scene("soup")
	b.Run("still", func(b *testing.B) { s.Benchmark(b, NewStill(s.Stream)) })
	b.Run("animated", func(b *testing.B) { s.Benchmark(b, NewCompressor(s.Stream)) })
	s = s.TrueColor()
	b.Run("truecolor", func(b *testing.B) { s.Benchmark(b, NewStill(s.Stream)) })
}
