package gif

import (
	"image/color"
	"math"
	"testing"

	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/raster"
)

func TestSlackSavesBytesAndBoundsEveryError(t *testing.T) {
	const width, height, slack = 300, 200, 6
	var frames []*raster.Image
	for i := range 12 {
		// Hills that creep to the left of a still one, above an empty part.
		frames = append(frames, codectest.Draw(width, height, func(x, y int) int {
			u, v := float64(x), float64(y)
			if y >= 150 {
				return 0
			} else if x < 250 {
				u += 2 * float64(i)
			}
			return int(127 + 60*math.Sin(u/41+v/29) + 60*math.Sin(u/67)*math.Cos(v/23))
		}))
	}
	s := codectest.New("creeping", 255, frames...)
	for i := range s.Stream.Palette {
		s.Stream.Palette[i] = color.NRGBA{uint8(i), uint8(i), uint8(i), 0xff}
	}
	exact := encode(t, s)
	s.Stream.Slack = slack
	loose := encode(t, s)
	if 3*len(loose) > 2*len(exact) {
		t.Errorf("%d bytes with slack, and %d without", len(loose), len(exact))
	}
	for i, shown := range play(decode(t, loose)) {
		for y := range height {
			for x, want := range frames[i].Row(y) {
				most := slack
				if i == 0 || want == 0 || x >= 250 {
					most = 0
				}
				if r, _, _, _ := shown.At(x, y).RGBA(); max(int(r>>8)-int(want), int(want)-int(r>>8)) > most {
					t.Fatalf("frame %d has %d at %d,%d, want %d within %d", i, r>>8, x, y, want, most)
				}
			}
		}
	}
}
