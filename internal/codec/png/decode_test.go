package png

import (
	"bytes"
	"image"
	stdpng "image/png"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
)

func encode(tb testing.TB, s codectest.Scene) []byte { return s.File(tb, NewCompressor, NewWriter) }

func expectStills(t *testing.T, s codectest.Scene) {
	t.Helper()
	c := NewStill(s.Stream)
	var pictures []image.Image
	for i := range s.Frames {
		m, err := stdpng.Decode(bytes.NewReader(s.Compress(c, nil, i)))
		if err != nil {
			t.Fatalf("%s, frame %d: %v", s.Name, i, err)
		}
		pictures = append(pictures, m)
	}
	s.Expect(t, pictures)
}

func TestGoDecodesEveryStill(t *testing.T) {
	for _, s := range slices.Concat(codectest.WithSoft(), codectest.TrueColor()) {
		expectStills(t, s)
	}
}

func TestFFmpegPlaysEveryScene(t *testing.T) {
	scenes := codectest.WithSoft()
	codectest.ExpectInFFmpeg(t, "apng", scenes, func(i int) []byte { return encode(t, scenes[i]) })
}

func TestChromiumPlaysEveryScene(t *testing.T) {
	scenes := codectest.Indexed()
	var files [][]byte
	for i := range scenes {
		scenes[i].Stream.Plays = i % 4
		scenes[i].Stream.Rate = codec.Rate{Ticks: 90 - 3*i, Seconds: 1}
		files = append(files, encode(t, scenes[i]))
	}
	for i, got := range codectest.Chromium(t, "image/png", files...) {
		scenes[i].ExpectPlayback(t, got)
	}
}
