package reel

import (
	"context"
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/engine/enginetest/plain"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/script/camera"
)

var (
	seed   = cells.Picture(".OO/OO./.O.")
	window = camera.Window{Origin: image.Pt(-20, -12), Cols: 36, Rows: 28, Bin: 1}
)

func newRun(w engine.World, takes int, generation func(take int) int64) Run {
	return Run{
		World: w, Takes: takes, Generation: generation, Shades: age.Shades{Live: []uint8{1, 2, 3, 4, 5}, Dead: []uint8{0}},
		Window: func(int) camera.Window { return window }, Population: true, Ages: true,
	}
}

func TestTakesInAnyOrderHaveExactAges(t *testing.T) {
	history := []enginetest.Ages{enginetest.Seed(seed)}
	for range 180 {
		history = append(history, history[len(history)-1].Next())
	}
	p := &pattern.Pattern{Cells: cells.FieldOf(seed)}
	fast, err := engine.New(p, engine.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(3, 0))
	for name, run := range map[string]Run{
		"every generation":       newRun(fast, 20, func(take int) int64 { return int64(take) }),
		"beyond ages' reach":     newRun(fast, 20, func(take int) int64 { return int64(9 * take) }),
		"slower, and speeding":   newRun(fast, 20, func(take int) int64 { return int64(take * take / 3) }),
		"on the plainest engine": newRun(plain.New(p), 20, func(take int) int64 { return int64(2 * take) }),
	} {
		r := New(run)
		for _, take := range slices.Concat([]int{0, 1, 2, 2, 19, 18, 17, 0}, random.Perm(20)) {
			got, err := r.Take(t.Context(), take)
			if err != nil {
				t.Fatal(err)
			}
			ages := history[run.Generation(take)]
			want := make([]uint8, window.Cols*window.Rows)
			for at, age := range ages {
				if at.In(window.Rect()) {
					want[window.Index(at)] = uint8(min(age, 5))
				}
			}
			sameAges := slices.EqualFunc(got.Ages, want, func(a uint16, b uint8) bool { return a == uint16(b) })
			if !slices.Equal(got.Shades, want) || !sameAges || got.Population != len(ages) {
				t.Fatalf("%s, take %d:\ngot  %v\nwant %v", name, take, got.Shades, want)
			}
		}
	}
}

// A countedWorld adds up the generations that it and its clones have run.
type countedWorld struct {
	engine.World
	generations *int64
}

func (w countedWorld) Clone() engine.World { return countedWorld{w.World.Clone(), w.generations} }

func (w countedWorld) Advance(ctx context.Context, n int64) error {
	*w.generations += n
	return w.World.Advance(ctx, n)
}

func TestBackwardsReplaysLittleAndKeepsFewWorlds(t *testing.T) {
	const takes = 20_000
	blinker, err := engine.New(&pattern.Pattern{Cells: cells.FieldOf(cells.Picture("OOO"))}, engine.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	var generations int64
	r, most := New(newRun(countedWorld{blinker, &generations}, takes, func(take int) int64 { return int64(take) })), 0
	for take := takes - 1; take >= 0; take-- {
		if _, err := r.Take(t.Context(), take); err != nil {
			t.Fatal(err)
		}
		most = max(most, len(r.earlier))
	}
	if generations > 8*takes || most > 8 {
		t.Errorf("%d takes ran %d generations, with up to %d worlds", takes, generations, most)
	}
}

func TestACancelStopsATake(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r := New(newRun(plain.New(&pattern.Pattern{Cells: cells.FieldOf(seed)}), 1<<31, func(take int) int64 { return int64(take) }))
	if _, err := r.Take(ctx, 1<<30); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
