package hash

import (
	"context"
	"errors"
	"image"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/engine/states"
	"github.com/liferender/liferender/internal/engine/tiles"
	"github.com/liferender/liferender/internal/rule"
)

const plenty = 1 << 30

var acorn = cells.FieldOf(cells.Picture(".O...../...O.../OO..OOO"))

func newWorld(tb testing.TB, f *cells.Field, r rule.Rule, generation, limit int64) *World {
	tb.Helper()
	w, err := New(quad.FromField(quad.NewStore(r.States()), f), tiles.Config{Rule: r, Generation: generation, Budget: memory.NewBudget(limit)})
	if err != nil {
		tb.Fatal(err)
	}
	return w
}

func leap(ctx context.Context, w *World, n int64) (err error) {
	for goal := w.Generation() + n; w.Generation() < goal && err == nil; {
		err = w.Leap(ctx, goal-w.Generation(), never)
	}
	return err
}

func advance(tb testing.TB, w *World, n int64) {
	tb.Helper()
	if err := leap(tb.Context(), w, n); err != nil {
		tb.Fatal(err)
	}
}

type stepper interface {
	Generation() int64
	Step(goal int64) error
}

func step(tb testing.TB, w stepper, n int64) {
	tb.Helper()
	for goal := w.Generation() + n; w.Generation() < goal; {
		if err := w.Step(goal); err != nil {
			tb.Fatal(err)
		}
	}
}

func config(r rule.Rule, generation int64) tiles.Config {
	return tiles.Config{Rule: r, Generation: generation, Budget: memory.NewBudget(plenty)}
}

func checkCells(t *testing.T, w *World, want *cells.Field) {
	t.Helper()
	if got := w.Field(); !got.Equal(want) || w.Population() != want.Live.Len() {
		t.Fatalf("%v, generation %d: %d cells in %v, want %d in %v", w.config.Rule, w.Generation(), w.Population(), got.Bounds(), want.Live.Len(), want.Bounds())
	}
}

func TestAgainstThePlainStep(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, r := range enginetest.RandomRules(rng, 2) {
		want := enginetest.Soup(rng, image.Rect(0, 0, 12, 12).Add(image.Pt(rng.IntN(99)-60, rng.IntN(99)-60)), r.States())
		w := newWorld(t, want, r, rng.Int64N(4), plenty)
		for range 4 {
			n := 1 + rng.Int64N(9)
			for i := range n {
				want = enginetest.Step(want, r, rule.Board{}, w.Generation()+i)
			}
			advance(t, w, n)
			checkCells(t, w, want)
		}
	}
}

func TestAgainstTilesWithAndWithoutCollections(t *testing.T) {
	rng, collections := rand.New(rand.NewPCG(2, 1)), 0
	for _, r := range enginetest.RandomRules(rng, 1) {
		start, generation := enginetest.Soup(rng, image.Rect(-40, -9, 31, 60), r.States()), rng.Int64N(2)
		want, _ := tiles.New(start, config(r, generation))
		roomy, tight := newWorld(t, start, r, generation, plenty), newWorld(t, start, r, generation, plenty)
		// The least that a store holds, and a few thousand squares more.
		runner := tight.start()
		runner.usual = runner.bytes() + 60<<10
		runner.allowance = runner.usual
		for range 3 {
			n, edition := 1+rng.Int64N(130), runner.store.Edition()
			step(t, want, n)
			advance(t, roomy, n)
			advance(t, tight, n)
			checkCells(t, roomy, want.Field())
			checkCells(t, tight, want.Field())
			if runner.store.Edition() != edition {
				collections++
			}
		}
	}
	if collections < enginetest.RuleFamilies {
		t.Errorf("only %d runs collected garbage", collections)
	}
}

func TestTablesAgainstTilesThroughCollections(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 1))
	for _, r := range enginetest.StatefulRules(rng) {
		start := enginetest.Soup(rng, image.Rect(-9, -20, 14, 3), r.States()).Counting(r.Living())
		want, _ := states.New(start, config(r, 0))
		w := newWorld(t, start, r, 0, plenty)
		// A collection keeps the small squares if there is room, and else drops them.
		for _, room := range []int64{plenty, 0, plenty} {
			step(t, want, 19)
			advance(t, w, 19)
			checkCells(t, w, want.Field())
			w.runner.allowance = room
			w.runner.collect(levels, true)
			if kept := w.runner.kernel.fine.bytes(); kept > room {
				t.Fatalf("%v: with room for %d bytes, %d are kept", r, room, kept)
			}
			w.runner.allowance = plenty
		}
	}
}

func TestMemoryStaysWithinTheBudget(t *testing.T) {
	const limit = 2 << 20
	want, _ := tiles.New(acorn, config(rule.Life, 0))
	w := newWorld(t, acorn, rule.Life, 0, limit)
	step(t, want, 5207)
	advance(t, w, 5207)
	if checkCells(t, w, want.Field()); w.runner.bytes() > limit/2 {
		t.Errorf("it holds %d bytes", w.runner.bytes())
	}

	seeds, _, _ := rule.Parse("B2/S")
	w = newWorld(t, acorn, seeds, 0, limit/4)
	err := leap(t.Context(), w, 1e6)
	if full, ok := errors.AsType[*memory.Error](err); !ok || !errors.Is(err, fault.ErrMemory) || full.Generation != w.Generation()+1 {
		t.Fatalf("got %v at generation %d", err, w.Generation())
	}
	want, _ = tiles.New(acorn, config(seeds, 0))
	step(t, want, w.Generation())
	checkCells(t, w, want.Field())
}

func TestTheFarFutureAtTheEdgeOfThePlane(t *testing.T) {
	const far = 1e15
	glider := cells.FieldOf(cells.Picture(".O./..O/OOO")).Moved(image.Pt(cells.MaxCoordinate-2, -cells.MaxCoordinate))
	w := newWorld(t, glider, rule.Life, 0, plenty)
	advance(t, w, far+1)
	if checkCells(t, w, enginetest.Step(glider, rule.Life, rule.Board{}, 0).Moved(image.Pt(far/4, far/4))); w.Work() > 100_000 {
		t.Errorf("it took %d work", w.Work())
	}
}

func TestClonesWorkAlikeWhateverTheOthersDo(t *testing.T) {
	origin := newWorld(t, acorn, rule.Life, 0, plenty)
	advance(t, origin, 301)
	run := func(n int64) *World {
		w := origin.Clone()
		if err := leap(t.Context(), w, n); err != nil {
			t.Error(err)
		}
		return w
	}
	var clones [6]*World
	var group sync.WaitGroup
	for i := range clones {
		group.Go(func() { clones[i] = run(int64(500 + i%2*277)) })
	}
	group.Wait()
	for i, got := range clones {
		if want := run(int64(500 + i%2*277)); got.Work() != want.Work() || got.Work() <= origin.Work() || !got.Tree().Equal(want.Tree()) {
			t.Errorf("clone %d has %d cells after %d work, want %d after %d", i, got.Population(), got.Work(), want.Population(), want.Work())
		}
	}
	a, b, before := origin.Clone(), origin.Clone(), origin.Population()
	if advance(t, origin, 400); a.Tree() != b.Tree() || a.Population() != before || origin.Clone().Population() == before {
		t.Error("clones must share their tree, and keep it when the origin moves on")
	}
}

// A fuse is a context that is cancelled after so many looks.
type fuse struct {
	context.Context
	looks int
}

func (f *fuse) Err() error {
	if f.looks--; f.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestACancelledLeapCanBeTakenUpAgain(t *testing.T) {
	want, _ := tiles.New(acorn, config(rule.Life, 0))
	w := newWorld(t, acorn, rule.Life, 0, plenty)
	for looks := 10; looks < 20; looks++ {
		work := w.Work()
		if err := leap(&fuse{t.Context(), looks}, w, 1e9); !errors.Is(err, context.Canceled) || w.Work()-work > int64(2*looks*pauseEvery) {
			t.Fatalf("got %v after %d work", err, w.Work()-work)
		}
	}
	advance(t, w, 6001-w.Generation())
	step(t, want, 6001)
	checkCells(t, w, want.Field())
}

func BenchmarkAcorn(b *testing.B) {
	var work int64
	for b.Loop() {
		w := newWorld(b, acorn, rule.Life, 0, plenty)
		advance(b, w, 1e9)
		work += w.Work()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(work), "ns/work")
}
