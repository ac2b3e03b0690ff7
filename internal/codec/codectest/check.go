package codectest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

// Encode runs every frame through c and w, and closes w. It returns the first
// error.
func (s Scene) Encode(c codec.Compressor, w codec.Writer) error {
	var data []byte
	for i := range s.Frames {
		data = s.Compress(c, data, i)
		if err := w.WriteFrame(data, s.Ticks[i]); err != nil {
			w.Close()
			return err
		}
	}
	return w.Close()
}

// File returns the scene in the format with the given constructors.
func (s Scene) File(tb testing.TB, c func(codec.Stream) codec.Compressor, w func(io.Writer, codec.Stream) codec.Writer) []byte {
	tb.Helper()
	var file bytes.Buffer
	if err := s.Encode(c(s.Stream), w(&file, s.Stream)); err != nil {
		tb.Fatalf("%s: %v", s.Name, err)
	}
	return file.Bytes()
}

// Compress runs frame i through c.
func (s Scene) Compress(c codec.Compressor, dst []byte, i int) []byte {
	if i == 0 {
		return c.Compress(dst, nil, s.Frames[0])
	}
	return c.Compress(dst, s.Frames[i-1], s.Frames[i])
}

// Picture returns frame i as a player should show it.
func (s Scene) Picture(i int) *image.NRGBA {
	m := s.Frames[i]
	picture := image.NewNRGBA(image.Rect(0, 0, m.Width, m.Height))
	for y := range m.Height {
		if m.Depth == raster.TrueColor {
			copy(picture.Pix[y*picture.Stride:], m.Row(y))
			continue
		}
		for x, index := range m.Row(y) {
			picture.SetNRGBA(x, y, s.Stream.Palette[index])
		}
	}
	return picture
}

// Expect fails the test unless got is exactly the scene's pictures.
func (s Scene) Expect(tb testing.TB, got []image.Image) {
	tb.Helper()
	if len(got) != len(s.Frames) {
		tb.Fatalf("%s: got %d frames, want %d", s.Name, len(got), len(s.Frames))
	}
	for i, picture := range got {
		if err := Compare(picture, s.Picture(i)); err != nil {
			tb.Fatalf("%s, frame %d: %v", s.Name, i, err)
		}
	}
}

// Compare returns an error that says where and how two pictures differ, or
// nil. Fully transparent pixels are equal whatever their colour.
func Compare(got, want image.Image) error {
	if got.Bounds() != want.Bounds() {
		return fmt.Errorf("bounds are %v, want %v", got.Bounds(), want.Bounds())
	}
	var (
		count int
		first image.Point
		box   image.Rectangle
	)
	for y := want.Bounds().Min.Y; y < want.Bounds().Max.Y; y++ {
		for x := want.Bounds().Min.X; x < want.Bounds().Max.X; x++ {
			if shown(got, x, y) == shown(want, x, y) {
				continue
			}
			if count++; count == 1 {
				first = image.Pt(x, y)
			}
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if count == 0 {
		return nil
	}
	return fmt.Errorf("%d pixels differ within %v; the first, at %v, is %v, want %v",
		count, box, first, shown(got, first.X, first.Y), shown(want, first.X, first.Y))
}

func shown(m image.Image, x, y int) color.NRGBA {
	var c color.NRGBA
	if plain, ok := m.(*image.NRGBA); ok { // At would allocate
		c = plain.NRGBAAt(x, y)
	} else {
		c = color.NRGBAModel.Convert(m.At(x, y)).(color.NRGBA)
	}
	if c.A == 0 {
		return color.NRGBA{}
	}
	return c
}

// ExpectDelays fails the test unless every frame ends within a millisecond of
// its exact time, and none is so short that a browser would slow it down.
func (s Scene) ExpectDelays(tb testing.TB, got []time.Duration) {
	tb.Helper()
	if len(got) != len(s.Ticks) {
		tb.Fatalf("%s: got %d delays, want %d", s.Name, len(got), len(s.Ticks))
	}
	var end time.Duration
	tick, rate := 0, s.Stream.Rate
	for i, delay := range got {
		end, tick = end+delay, tick+s.Ticks[i]
		want := time.Duration(float64(time.Second) * float64(tick*rate.Seconds) / float64(rate.Ticks))
		if delay <= 10*time.Millisecond || (end-want).Abs() > time.Millisecond {
			tb.Fatalf("%s: frame %d lasts %v and ends at %v, want the end at %v", s.Name, i, delay, end, want)
		}
	}
}

// ExpectSteady fails the test if a Compressor's result depends on the frames
// that it has met before, or if it still allocates once it has met them all.
func (s Scene) ExpectSteady(tb testing.TB, newCompressor func(codec.Stream) codec.Compressor) {
	tb.Helper()
	c := newCompressor(s.Stream)
	var data []byte
	for i := range slices.Backward(s.Frames) {
		if data = s.Compress(c, data, i); !bytes.Equal(data, s.Compress(newCompressor(s.Stream), nil, i)) {
			tb.Fatalf("%s: frame %d depends on earlier work", s.Name, i)
		}
	}
	allocations := testing.AllocsPerRun(3, func() {
		for i := range s.Frames {
			data = s.Compress(c, data, i)
		}
	})
	if allocations > 0 {
		tb.Errorf("%s: %v allocations in %d frames", s.Name, allocations, len(s.Frames))
	}
}

// Benchmark times c on the scene's frames in turn, and reports their size.
func (s Scene) Benchmark(b *testing.B, c codec.Compressor) {
	var data []byte
	total := 0
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		data = s.Compress(c, data, i%len(s.Frames))
		total += len(data)
	}
	b.ReportMetric(float64(total)/float64(b.N), "bytes/frame")
}
