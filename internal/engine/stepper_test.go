package engine_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/pattern"
)

func TestTablesRunAlikeOnBothEngines(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 19))
	for _, r := range enginetest.StatefulRules(rng) {
		p := &pattern.Pattern{Rule: r, Cells: enginetest.Soup(rng, image.Rect(-20, -9, 20, 9), r.States()).Counting(r.Living())}
		tiled, _ := engine.New(p, engine.Limits{Engine: engine.OnTiles})
		hashed, _ := engine.New(p, engine.Limits{Engine: engine.OnHash})
		for _, n := range []int64{1, 3, 8, 37} {
			for _, w := range []engine.World{tiled, hashed} {
				if err := w.Advance(t.Context(), n); err != nil {
					t.Fatal(err)
				}
			}
			if !engine.IsTree(hashed) || !tiled.Field().Equal(hashed.Field()) || tiled.Population() != hashed.Population() {
				t.Fatalf("%v with %d states differs at generation %d", r, r.States(), tiled.Generation())
			}
		}
	}
}
