package age

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/engine/enginetest/plain"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script/camera"
)

func TestBinsGatherTheAgesOfTheirCells(t *testing.T) {
	shades := Shades{Live: []uint8{1, 2, 3, 4}, Dead: []uint8{5, 6, 0}}
	random, seed := rand.New(rand.NewPCG(1, 0)), new(cells.Set)
	for range 900 {
		seed.Add(image.Pt(random.IntN(50)-25, random.IntN(50)-25))
	}
	world, died := enginetest.Seed(seed), map[image.Point]int{}
	tracker := NewTracker(shades, image.Rect(-99, -99, 99, 99))
	var got Snapshot
	for generation := range 40 {
		tracker.Update(plain.New(&pattern.Pattern{Cells: cells.FieldOf(world.Set())}))

		w := camera.Window{Origin: image.Pt(random.IntN(30)-40, random.IntN(30)-40), Cols: 9, Rows: 7, Bin: 1 + random.IntN(8)}
		want, crowds := make([]uint8, w.Cols*w.Rows), make([]uint8, w.Cols*w.Rows)
		show := func(p image.Point, shade, live uint8) {
			if d := p.Sub(w.Origin).Div(w.Bin); p.In(w.Rect()) && shade != 0 {
				i := d.Y*w.Cols + d.X
				if crowds[i] += live; want[i] == 0 || shade < want[i] {
					want[i] = shade
				}
			}
		}
		for p, when := range died {
			show(p, shades.Dead[min(generation-when, 2)], 0)
		}
		for p, age := range world {
			show(p, shades.Live[min(age, 4)-1], 1)
		}
		tracker.Snapshot(&got, Request{Window: w})
		if !slices.Equal(got.Shades, want) || w.Bin > 1 && !slices.Equal(got.Crowds, crowds) {
			t.Fatalf("generation %d in %+v:\ngot  %v %v\nwant %v %v", generation, w, got.Shades, got.Crowds, want, crowds)
		}

		next := world.Next()
		for p := range world {
			if next[p] == 0 {
				died[p] = generation + 1
			}
		}
		world = next
	}
}
