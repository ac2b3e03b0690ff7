package frames

import (
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/codec/format"
)

func TestAFewFramesTellTheSizeOfAFile(t *testing.T) {
	for kind, within := range map[Format]float64{GIF: 0.1, WebP: 0.1, APNG: 0.1, MP4: 0.35} {
		t.Run(kind.String(), func(t *testing.T) {
			if kind == MP4 {
				testenv.Program(t, "ffmpeg")
			}
			c := plan(t, torus(t, 50, 40), Options{Frames: 90, Cell: 4, FPS: 5, Formats: []Format{kind}})
			size := float64(len(encode(t, c, kind)))
			if guess := must(c.planned().Renderer.Estimate(t.Context(), format.Format(kind)))(t); max(guess-size, size-guess) > within*size {
				t.Errorf("it seems to have %.0f bytes, but has %.0f", guess, size)
			}
		})
	}
}
