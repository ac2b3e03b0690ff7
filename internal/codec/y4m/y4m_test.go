package y4m

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"os/exec"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
)

func encode(t *testing.T, s codectest.Scene) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	if err := s.Encode(NewCompressor(s.Stream), NewWriter(&file, s.Stream)); err != nil {
		t.Fatal(err)
	}
	return &file
}

// planes is the plain reference: the Y, Cb and Cr planes of m, unrounded.
func planes(m *image.NRGBA) []float64 {
	width, height := m.Rect.Dx(), m.Rect.Dy()
	at := func(x, y int) (luma, cb, cr float64) {
		c := m.NRGBAAt(min(x, width-1), min(y, height-1))
		r, g, b := float64(c.R)/255, float64(c.G)/255, float64(c.B)/255
		l := 0.2126*r + 0.7152*g + 0.0722*b
		return 16 + 219*l, 128 + 224*(b-l)/1.8556, 128 + 224*(r-l)/1.5748
	}
	var ys, cbs, crs []float64
	for i := range width * height {
		x, y := i%width, i/width
		luma, _, _ := at(x, y)
		ys = append(ys, luma)
		if x%2 == 0 && y%2 == 0 {
			var cbSum, crSum float64
			for corner := range 4 {
				_, cb, cr := at(x+corner%2, y+corner/2)
				cbSum, crSum = cbSum+cb, crSum+cr
			}
			cbs, crs = append(cbs, cbSum/4), append(crs, crSum/4)
		}
	}
	return append(append(ys, cbs...), crs...)
}

func TestSamplesMatchTheReference(t *testing.T) {
	long := codectest.Noise("rows that bypass the buffer", 700, 501, 200, 2)
	for _, s := range slices.Concat(codectest.Indexed(), codectest.TrueColor(), []codectest.Scene{long}) {
		if s.Stream.Transparent {
			continue
		}
		file := encode(t, s)
		header := fmt.Sprintf("YUV4MPEG2 W%d H%d F25:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n", s.Stream.Width, s.Stream.Height)
		if got, _ := file.ReadString('\n'); got != header {
			t.Fatalf("%s: header is %q, want %q", s.Name, got, header)
		}
		for i, ticks := range s.Ticks {
			want := planes(s.Picture(i))
			for range ticks {
				if got, _ := file.ReadString('\n'); got != "FRAME\n" || file.Len() < len(want) {
					t.Fatalf("%s, frame %d: starts with %q and has %d bytes", s.Name, i, got, file.Len())
				}
				for j, got := range file.Next(len(want)) {
					if math.Abs(float64(got)-want[j]) > 0.501 {
						t.Fatalf("%s, frame %d: sample %d is %d, want %.2f", s.Name, i, j, got, want[j])
					}
				}
			}
		}
		if file.Len() > 0 {
			t.Errorf("%s has %d bytes after its last frame", s.Name, file.Len())
		}
	}
}

func TestFFmpegRecoversTheColorBars(t *testing.T) {
	const barWidth, width, height = 16, 8*16 + 1, 9
	s := codectest.New("bars", 8, codectest.Draw(width, height, func(x, _ int) int { return x / barWidth % 8 }))
	for i := range uint8(8) {
		s.Stream.Palette[i] = color.NRGBA{i & 1 * 255, i >> 1 & 1 * 255, i >> 2 * 255, 255}
	}
	cmd := exec.Command(testenv.Program(t, "ffmpeg"), "-v", "error", "-i", "-",
		"-vf", "scale=in_color_matrix=bt709:flags=accurate_rnd+full_chroma_int", "-pix_fmt", "rgb24", "-f", "rawvideo", "-")
	cmd.Stdin = encode(t, s)
	rgb, err := cmd.Output()
	if err != nil || len(rgb) != 3*width*height {
		t.Fatalf("ffmpeg gave %d bytes and error %v", len(rgb), err)
	}
	for i, c := range s.Stream.Palette {
		got := rgb[3*(i*barWidth+barWidth/2):][:3]
		for channel, want := range []uint8{c.R, c.G, c.B} {
			if math.Abs(float64(got[channel])-float64(want)) > 1 {
				t.Errorf("%v came back as %v", c, got)
			}
		}
	}
}

func TestCheck(t *testing.T) {
	ntsc := codec.Rate{Ticks: 30000, Seconds: 1001}
	for _, c := range []struct {
		stream codec.Stream
		ok     bool
	}{
		{codec.Stream{Width: 3, Height: 5, Rate: ntsc}, true},
		{codec.Stream{Width: 2, Height: 2, Rate: ntsc, Transparent: true}, false},
		{codec.Stream{Width: 2, Height: 2, Rate: codec.Rate{Ticks: 1, Seconds: 1 << 31}}, false},
	} {
		if err := Check(c.stream); (err == nil) != c.ok {
			t.Errorf("Check(%+v) = %v", c.stream, err)
		}
	}
}

func TestWriteErrorIsReturned(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	for _, side := range []int{2, 500} { // within the buffer, and beyond it
		s := codectest.Noise("noise", side, side, 3, 1)
		if err := s.Encode(NewCompressor(s.Stream), NewWriter(w, s.Stream)); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("side %d: got %v, want the writer's error", side, err)
		}
	}
}

func Benchmark1080p(b *testing.B) {
	square := codectest.Soup{Columns: 480, Rows: 270, Cell: 4, Colors: 40, Start: 10, Frames: 4}.Scene("square")
	round := codectest.Soup{Columns: 192, Rows: 108, Cell: 10, Gap: 2, Round: true, Colors: 121, Start: 10, Frames: 4}.Scene("round")
	for _, s := range []codectest.Scene{square, round, codectest.Noise("noise", 1920, 1080, 255, 2).TrueColor()} {
		b.Run(s.Name, func(b *testing.B) {
			c, w := NewCompressor(s.Stream), NewWriter(io.Discard, s.Stream)
			var data []byte
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				data = s.Compress(c, data, i%len(s.Frames))
				if err := w.WriteFrame(data, 1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
