package ffmpeg

import (
	"bytes"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/codec/rgba"
	"github.com/liferender/liferender/internal/raster"
)

func TestCheck(t *testing.T) {
	stream := func(width, height int, transparent bool) codec.Stream {
		return codec.Stream{Width: width, Height: height, Transparent: transparent, Rate: codec.Rate{Ticks: 60, Seconds: 1}}
	}
	for _, c := range []struct {
		job  Job
		want string // part of the error, or empty for none
	}{
		{Job{Stream: stream(16383, 1, false), Quality: 100}, ""},
		{Job{Stream: stream(8, 8, true), Container: WebM}, ""},
		{Job{Stream: stream(8, 8, true)}, "MP4 has no transparency"},
		{Job{Stream: stream(8, 16385, false)}, "8x16385 is too large"},
		{Job{Stream: stream(16384, 16384, false)}, "too large"},
		{Job{Stream: stream(8, 8, false), Quality: 101}, "1 to 100"},
	} {
		err := c.job.Check()
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", c.job, err, c.want)
		}
	}
}

func TestFindSaysHowToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, program := range []string{"", "my-ffmpeg", filepath.Join(t.TempDir(), "ffmpeg"), t.TempDir()} {
		if _, err := Find(program); err == nil || !strings.Contains(err.Error(), installHint()) {
			t.Errorf("Find(%q) gave %v", program, err)
		}
	}
}

func TestPadding(t *testing.T) {
	for _, size := range []image.Point{{5, 4}, {4, 5}, {1, 1}} {
		indexed := codectest.Noise("noise", size.X, size.Y, 9, 1)
		for _, s := range []codectest.Scene{indexed, indexed.TrueColor()} {
			padded := Job{Stream: s.Stream}.input()
			c := &padder{next: rgba.NewCompressor(padded), width: padded.Width, height: padded.Height}
			var raw bytes.Buffer
			if err := s.Encode(c, rgba.NewWriter(&raw, padded)); err != nil {
				t.Fatal(err)
			}
			picture, want := s.Picture(0), image.NewNRGBA(image.Rect(0, 0, padded.Width, padded.Height))
			for i := range padded.Width * padded.Height {
				x, y := i%padded.Width, i/padded.Width
				want.Set(x, y, picture.At(min(x, size.X-1), min(y, size.Y-1)))
				if s.Stream.Depth == raster.Indexed && (x == size.X || y == size.Y) {
					want.Set(x, y, s.Stream.Palette[0])
				}
			}
			if err := codectest.Compare(&image.NRGBA{Pix: raw.Bytes(), Stride: want.Stride, Rect: want.Rect}, want); err != nil {
				t.Errorf("%s at %v: %v", s.Name, size, err)
			}
		}
	}
}
