package engine_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/source/library"
	"github.com/liferender/liferender/internal/source/patfile"
)

func named(name string) *pattern.Pattern {
	p, _ := library.Open(name)
	return p
}

func soup(side int) *pattern.Pattern {
	return &pattern.Pattern{Cells: enginetest.Soup(rand.New(rand.NewPCG(1, 1)), image.Rect(0, 0, side, side), 2)}
}

func after(t *testing.T, p *pattern.Pattern, l engine.Limits, n int64) engine.World {
	t.Helper()
	w, err := engine.New(p, l)
	if err == nil {
		err = w.Advance(t.Context(), n)
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestTheEngineSuitsThePattern(t *testing.T) {
	planted := *soup(1100)
	planted.SetTree(quad.FromField(quad.NewStore(2), planted.Cells), image.Pt(5, -3))
	for name, c := range map[string]struct {
		p           *pattern.Pattern
		generations int64
		tree        bool
		work        float64 // the most, as a share of that on tiles
	}{
		"a short run":     {named("gosper-gun"), 1001, false, 1},
		"a long one":      {named("gosper-gun"), 30_001, true, 0.1},
		"chaos":           {soup(700), 5001, false, 1.15},
		"a methuselah":    {named("lidka"), 25_001, false, 1.3},
		"chaos as a tree": {&planted, 1001, false, 1.3},
	} {
		auto, tiles := after(t, c.p, engine.Limits{}, c.generations), after(t, c.p, engine.Limits{Engine: engine.OnTiles}, c.generations)
		if engine.IsTree(auto) != c.tree || engine.IsTree(tiles) || float64(auto.Work()) > c.work*float64(tiles.Work()) {
			t.Errorf("%s: a tree is %v, after %d work against %d", name, engine.IsTree(auto), auto.Work(), tiles.Work())
		}
		if !engine.Equal(auto, tiles) || !auto.Field().Equal(tiles.Field()) || auto.Bounds() != tiles.Bounds() {
			t.Errorf("%s: %d cells in %v, want %d in %v", name, auto.Population(), auto.Bounds(), tiles.Population(), tiles.Bounds())
		}
		if one := after(t, c.p, engine.Limits{Workers: 1}, c.generations); one.Work() != auto.Work() {
			t.Errorf("%s: one worker does %d work, and all %d", name, one.Work(), auto.Work())
		}
	}
}

func TestABoardStaysOnTiles(t *testing.T) {
	p := *named("glider")
	p.Board = rule.Board{Edge: rule.Torus, Width: 8, Height: 8}
	w := after(t, &p, engine.Limits{Engine: engine.OnHash}, 32)
	if _, leaps := engine.Leaping(w); leaps || !w.Field().Equal(p.Cells) {
		t.Errorf("leaping is %v, and the glider in %v", leaps, w.Bounds())
	}
}

func TestHashLifeTakesOverWhenTilesRunOutOfMemory(t *testing.T) {
	const generations = 2500
	w := after(t, named("spacefiller"), engine.Limits{MaxMemory: 2 << 20}, 0)
	for range generations { // too few at a time for a trial
		if err := w.Advance(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
	}
	if !engine.IsTree(w) || !engine.Equal(w, after(t, named("spacefiller"), engine.Limits{Engine: engine.OnTiles}, generations)) {
		t.Errorf("a tree is %v, with %d cells", engine.IsTree(w), w.Population())
	}
}

func TestCopiesShareOneBudget(t *testing.T) {
	for _, choice := range []engine.Choice{engine.OnTiles, engine.OnHash} {
		origin := after(t, soup(600), engine.Limits{MaxMemory: 4 << 20, Engine: choice}, 0)
		var kept []engine.World
		var err error
		for err == nil && len(kept) < 40 {
			var w engine.World
			w, err = engine.Later(t.Context(), origin, 3)
			kept = append(kept, w)
		}
		if !errors.Is(err, fault.ErrMemory) || len(kept) < 3 {
			t.Errorf("engine %d: got %v for copy %d", choice, err, len(kept))
		}
		runtime.KeepAlive(kept)
		for range 20 {
			if _, err := engine.Later(t.Context(), origin, 3); err != nil {
				t.Fatalf("engine %d: copies that are gone still count: %v", choice, err)
			}
		}
	}
}

func TestAPopulationStopsAtTheLargestInt(t *testing.T) {
	w := after(t, named("breeder"), engine.Limits{}, 1e15)
	if w.Population() != math.MaxInt || w.Bounds().Dx() < 1e15/2 {
		t.Errorf("%d cells in %v", w.Population(), w.Bounds())
	}
}

func TestPopulationsAgreeWithGollyFarOut(t *testing.T) {
	bgolly := testenv.Program(t, "bgolly")
	for name, generation := range map[string]int64{
		"Life/Guns/period-52-glider-gun.rle": 999_999_999_999_999,
		"Life/Breeders/breeder.lif":          1_000_000_007,
		"HashLife/metapixel-galaxy.mc.gz":    40_001,
		"HashLife/metacatacryst.mc":          1_000_003,
	} {
		path := testenv.GollyPattern(t, name)
		said, err := exec.Command(bgolly, "-a", "HashLife", "-m", fmt.Sprint(generation), path).Output()
		if err != nil {
			t.Fatal(err)
		}
		text, _ := os.ReadFile(path)
		p, err := patfile.Read(strings.NewReader(string(text)), patfile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		// bgolly prints the population before each step, and groups digits.
		got := fmt.Sprintf("%d: %d", generation, after(t, p, engine.Limits{}, generation).Population())
		if !strings.Contains(strings.ReplaceAll(string(said), ",", ""), got+"\n") {
			t.Errorf("%s: got %s, but bgolly ends with %s", name, got, said[max(len(said)-60, 0):])
		}
	}
}

func TestACancelStopsEitherEngine(t *testing.T) {
	for _, choice := range []engine.Choice{engine.Auto, engine.OnTiles, engine.OnHash} {
		ctx, cancel := context.WithCancel(t.Context())
		w := after(t, named("breeder"), engine.Limits{Engine: choice}, 0)
		underWay := engine.WithWatcher(ctx, func(generation, _ int64) {
			if generation > 0 {
				cancel()
			}
		})
		if err := w.Advance(underWay, 1e15); !errors.Is(err, context.Canceled) {
			t.Errorf("engine %d: got %v", choice, err)
		}
		if reached := w.Generation(); !errors.Is(w.Advance(ctx, 1), context.Canceled) || w.Generation() != reached {
			t.Errorf("engine %d went on from generation %d", choice, reached)
		}
	}
}

// These begin small, and only later repeat themselves enough for HashLife to pay.
func TestLoopsEndOnHashLife(t *testing.T) {
	for name, most := range map[string]int64{"Langtons-Loops": 2_100_000, "Evoloop-finite": 9_000_000} {
		text, _ := os.ReadFile(testenv.GollyPattern(t, "Loops/"+name+".rle"))
		p, err := patfile.Read(strings.NewReader(string(text)), patfile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if w := after(t, p, engine.Limits{}, 10_000); !engine.IsTree(w) || w.Work() > most {
			t.Errorf("%s: a tree is %v, after %d work", name, engine.IsTree(w), w.Work())
		}
	}
}
