package tiles

import (
	"image"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
)

func TestAPatchIsRightInItsMiddle(t *testing.T) {
	rng, middle := seeded(11), image.Rect(32, 32, 96, 96)
	for _, r := range enginetest.RandomRules(rng, 1) {
		p := NewPatch(r)
		for range 4 {
			// Small soups leave rows asleep, and cross the seams from one side.
			at := image.Pt(rng.IntN(100), rng.IntN(100))
			start, generation := soup(rng, image.Rect(0, 0, 28, 28).Add(at), r.States()), rng.Int64N(2)
			p.Begin(generation)
			for i := range p.tiles {
				for plane := range 1 + p.program.planes {
					set := &start.Live
					if plane > 0 {
						set = &start.Dying[plane-1]
					}
					if *p.Plane(i, plane) = (cells.Tile{}); set.Tile(image.Pt(i&1, i>>1)) != nil {
						*p.Plane(i, plane) = *set.Tile(image.Pt(i&1, i>>1))
					}
				}
			}
			w := mustNew(t, start, Config{Rule: r, Generation: generation})
			for step := range 32 {
				p.Step()
				advance(t, w, 1)
				var tile cells.Tile
				var got cells.Set
				tile.SetMiddle(p.Plane(0, 0), p.Plane(1, 0), p.Plane(2, 0), p.Plane(3, 0))
				if got.AddTile(image.Point{}, &tile); !got.Moved(middle.Min).Equal(w.Field().Live.Cropped(middle)) {
					t.Fatalf("%v from %v is wrong after %d steps", r, at, step+1)
				}
			}
		}
	}
}
