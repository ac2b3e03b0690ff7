package seeds_test

import (
	"errors"
	"image"
	"image/color"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

func TestReadImage(t *testing.T) {
	m, err := seeds.ReadImage(strings.NewReader(`<svg viewBox="0 0 2 1"><rect width="1" height="1" fill="red"/></svg>`))
	if err != nil {
		t.Fatal(err)
	}
	if m.Bounds() != image.Rect(0, 0, 1024, 512) || m.At(9, 9) != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("got %v, with %v", m.Bounds(), m.At(9, 9))
	}
	for r, want := range map[io.Reader]error{
		nil:                                frames.ErrInput,
		strings.NewReader("x = 3"):         frames.ErrInput,
		strings.NewReader("<svg><g>"):      frames.ErrInput,
		iotest.ErrReader(io.ErrNoProgress): io.ErrNoProgress,
		strings.NewReader("GIF89a\xff\xff\xff\xff\x00\x00\x00"): frames.ErrTooLarge,
	} {
		if m, err := seeds.ReadImage(r); m != nil || !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
