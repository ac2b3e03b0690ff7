package gif

import (
	"bytes"
	"image"
	"image/draw"
	stdgif "image/gif"
	"testing"

	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/raster"
)

func encode(tb testing.TB, s codectest.Scene) []byte {
	tb.Helper()
	var file bytes.Buffer
	if err := s.Encode(NewCompressor(s.Stream), NewWriter(&file, s.Stream)); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func decode(tb testing.TB, file []byte) *stdgif.GIF {
	tb.Helper()
	g, err := stdgif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// play returns the picture on show during each frame of g.
func play(g *stdgif.GIF) []image.Image {
	var pictures []image.Image
	canvas := image.NewRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	for i, m := range g.Image {
		draw.Draw(canvas, m.Rect, m, m.Rect.Min, draw.Over)
		pictures = append(pictures, &image.RGBA{Pix: bytes.Clone(canvas.Pix), Stride: canvas.Stride, Rect: canvas.Rect})
		if g.Disposal[i] == stdgif.DisposalBackground {
			draw.Draw(canvas, m.Rect, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return pictures
}

// merged returns s with each stretch of equal frames as one longer frame.
func merged(s codectest.Scene) codectest.Scene {
	frames, ticks := s.Frames, s.Ticks
	s.Frames, s.Ticks = nil, nil
	for i, m := range frames {
		if i > 0 && raster.Changed(frames[i-1], m).Empty() {
			s.Ticks[len(s.Ticks)-1] += ticks[i]
			continue
		}
		s.Frames, s.Ticks = append(s.Frames, m), append(s.Ticks, ticks[i])
	}
	return s
}

func TestGoDecodesEveryScene(t *testing.T) {
	for _, s := range codectest.Indexed() {
		t.Run(s.Name, func(t *testing.T) {
			merged(s).Expect(t, play(decode(t, encode(t, s))))
		})
	}
}
