package reel

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script/camera"
)

func TestStatesAreShadedByTheTimeSinceTheyChanged(t *testing.T) {
	const takes, step, ages = 4, 5, 4
	rng := rand.New(rand.NewPCG(5, 19))
	for _, r := range enginetest.StatefulRules(rng) {
		shades := age.Shades{Live: make([]uint8, ages), Dead: []uint8{254, 255, 0}, States: make([][]uint8, r.States())}
		for i := range r.States() * ages {
			shades.States[i/ages] = append(shades.States[i/ages], uint8(1+i%250))
		}
		history := []*cells.Field{enginetest.Soup(rng, image.Rect(-9, -9, 9, 9), r.States()).Counting(r.Living())}
		for g := range takes * step {
			history = append(history, enginetest.Step(history[g], r, rule.Board{}, 0))
		}
		for _, choice := range []engine.Choice{engine.OnTiles, engine.OnHash} {
			w, _ := engine.New(&pattern.Pattern{Cells: history[0], Rule: r}, engine.Limits{Engine: choice})
			reel := New(Run{
				World: w, Rule: r, Takes: takes, Shades: shades,
				Generation: func(take int) int64 { return int64(take * step) }, Window: func(int) camera.Window { return window },
			})
			for take := range takes {
				got, err := reel.Take(t.Context(), take)
				if err != nil {
					t.Fatal(err)
				}
				now, want := history[take*step], make([]uint8, window.Cols*window.Rows)
				for i := range want {
					cell, since := window.Origin.Add(image.Pt(i%window.Cols, i/window.Cols)), 0
					for since < take*step && history[take*step-since-1].State(cell) == now.State(cell) {
						since++
					}
					if state := now.State(cell); state > 0 {
						want[i] = shades.States[state][min(since, ages-1)]
					} else if since < take*step {
						want[i] = shades.Dead[min(since, 2)]
					}
				}
				if !slices.Equal(got.Shades, want) || got.Visible != now.Live.Cropped(window.Rect()).Len() {
					t.Fatalf("%v with %d states on engine %d, take %d:\ngot  %v\nwant %v", r, r.States(), choice, take, got.Shades, want)
				}
			}
		}
	}
}
