package tiles

import (
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/rule"
)

func TestMethuselahs(t *testing.T) {
	w := mustNew(t, picture(rPentomino), Config{})
	advance(t, w, 1)
	checkCells(t, w, picture("OOO/O.O/..O"))
	advance(t, w, 1102)
	if got := w.Population(); got != 116 {
		t.Errorf("the R-pentomino has %d cells at 1103, want 116", got)
	}
	w = mustNew(t, picture(acorn), Config{})
	advance(t, w, 5206)
	if got := w.Population(); got != 633 {
		t.Errorf("the acorn has %d cells at 5206, want 633", got)
	}
}

func TestDistanceCostsNothing(t *testing.T) {
	fly := func(apart int) *World {
		start := picture(glider)
		start.Live.AddSet(cells.Picture(glider), image.Pt(apart, -apart))
		w := mustNew(t, start, Config{})
		advance(t, w, 4000)
		checkCells(t, w, start.Moved(image.Pt(1000, 1000)))
		return w
	}
	near, far := fly(256), fly(1e12)
	if near.Work() != far.Work() || near.Memory() != far.Memory() {
		t.Errorf("far apart: work %d, memory %d; near: work %d, memory %d", far.Work(), far.Memory(), near.Work(), near.Memory())
	}
	if limit := Footprint(20, rule.Life); far.Memory() > limit {
		t.Errorf("two gliders hold %d bytes, want at most %d: their trails must be recycled", far.Memory(), limit)
	}
}

func TestGliderCrossesTheJoinOfAHugeBoard(t *testing.T) {
	const side = 1e9 + 7
	c := Config{Board: rule.Board{Edge: rule.Torus, Width: side, Height: side}}
	w := mustNew(t, picture(glider).Moved(image.Pt(side-100, side-100)), c)
	advance(t, w, 800)
	checkCells(t, w, picture(glider).Moved(image.Pt(100, 100)))
	if w.Work() > 2*800 {
		t.Errorf("800 generations took %d work", w.Work())
	}
}

func TestSettledWorldSkipsAhead(t *testing.T) {
	for _, text := range []string{"B3/S23", "B3/S23:T9,9"} {
		w := mustNew(t, picture("/////OOO"), configFor(t, text))
		next := w.Clone()
		advance(t, next, 1)
		advance(t, w, 1e12+1)
		checkCells(t, w, next.Field())
		if w.Generation() != 1e12+1 || w.Work() < 1e12 {
			t.Errorf("%s: generation %d, work %d", text, w.Generation(), w.Work())
		}
	}
}

func TestWorkersAndKernelsAgree(t *testing.T) {
	patch := soup(seeded(6), image.Rect(0, 0, 200, 200), 2)
	start := new(cells.Field)
	for i := range 64 {
		start.Live.AddSet(&patch.Live, image.Pt(i%8*201, i/8*203))
	}
	for _, text := range []string{"B3/S23", "B36/S23:K1600*,1610", "345/2/4:T1500,1500"} {
		c := configFor(t, text)
		c.Workers = 1
		one := mustNew(t, start, c)
		c.Workers = 8
		eight := mustNew(t, start, c)
		advance(t, one, 30)
		for k := range bestKernels() + 1 {
			w := eight.Clone()
			w.program = compile(c.Rule)
			w.program.kernels = k
			advance(t, w, 30)
			if w.crew.size != 8 || !w.Equal(one) || w.Work() != one.Work() {
				t.Errorf("%s, kernels %d: crew %d, population %d, work %d; want 8, %d, %d",
					text, k, w.crew.size, w.Population(), w.Work(), one.Population(), one.Work())
			}
		}
	}
}

func TestSteadyStateAllocatesNothing(t *testing.T) {
	fleet := new(cells.Field)
	for i := range 600 {
		fleet.Live.AddSet(cells.Picture(glider), image.Pt(i*192, 0))
	}
	for text, start := range map[string]*cells.Field{
		"B3/S23":          fleet,
		"B36/S23":         picture(glider),
		"B3/S23:T480,270": soup(seeded(7), image.Rect(0, 0, 480, 270), 2),
		"/2/3:S100":       soup(seeded(7), image.Rect(0, 0, 100, 100), 3),
	} {
		c := configFor(t, text)
		c.Workers = 2
		w := mustNew(t, start, c)
		// The first of the two runs warms up.
		allocations := testing.AllocsPerRun(1, func() {
			for range 600 {
				advance(t, w, 1)
				population := 0
				for _, live := range w.Tiles(w.Bounds()) {
					population += live.Len()
				}
				if population != w.Population() {
					t.Fatal("the tiles and the population disagree")
				}
				runtime.Gosched()
			}
		})
		if allocations != 0 {
			t.Errorf("%s: %v allocations in 600 generations", text, allocations)
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	for _, text := range []string{"B1/S1", "B1/S1:T5000,5000", "/1/5"} {
		c := configFor(t, text)
		free := mustNew(t, picture("O"), c)
		c.Budget = memory.NewBudget(100 << 10)
		w := mustNew(t, picture("O"), c)
		err := run(w, 10000)
		want := fmt.Sprint("the world needs more than 100 KiB of memory at generation ", w.Generation()+1, "; raise --max-memory, or stop sooner")
		if _, ok := errors.AsType[*memory.Error](err); !ok || err.Error() != want {
			t.Fatalf("%s: got %v, want %s", text, err, want)
		}
		if w.Memory() > Room(c.Budget) || run(w, 1) == nil || run(w.Clone(), 1) == nil {
			t.Errorf("%s: the world went on, or holds too much: %d bytes", text, w.Memory())
		}
		advance(t, free, w.Generation())
		checkCells(t, w, free.Field())
	}
}

func TestFootprint(t *testing.T) {
	start := picture("/.O")
	start.Live.Add(image.Pt(1000, 1000))
	for _, text := range []string{"B3/S23", "/2/200"} {
		c := configFor(t, text)
		want := Footprint(2, c.Rule)
		c.Budget = memory.NewBudget(2 * want)
		if got := mustNew(t, start, c).Memory(); got != want {
			t.Errorf("%s: two tiles hold %d bytes, want %d", text, got, want)
		}
		c.Budget = memory.NewBudget(2*want - 1)
		if _, err := New(start, c); err == nil {
			t.Errorf("%s: two tiles fit in less than their footprint", text)
		}
	}
	if got := Footprint(math.MaxInt, rule.Life); got != math.MaxInt64 {
		t.Errorf("the largest footprint is %d", got)
	}
}

func TestStatesThatTheRuleLacksAreDropped(t *testing.T) {
	for _, states := range []int{2, 3, 4, 7, 12, 129, 256} {
		start, want := new(cells.Field), new(cells.Field)
		for state := range 256 {
			start.AddRun(image.Pt(state, 0), 1, uint8(state))
			if state < states {
				want.AddRun(image.Pt(state, 0), 1, uint8(state))
			}
		}
		checkCells(t, mustNew(t, start, configFor(t, fmt.Sprint("/2/", states))), want)
	}
}

func TestEqual(t *testing.T) {
	c := configFor(t, "/2/4")
	withDying := func(p image.Point, state uint8) *World {
		start := picture(glider)
		start.AddRun(p, 1, state)
		c.Generation++
		return mustNew(t, start, c)
	}
	worlds := []*World{
		mustNew(t, picture(glider), Config{}),
		mustNew(t, picture(glider).Moved(image.Pt(64, 0)), Config{}),
		withDying(image.Pt(9, 9), 2), withDying(image.Pt(9, 9), 3), withDying(image.Pt(900, 9), 3),
	}
	for i, a := range worlds {
		for j, b := range worlds {
			if got := a.Equal(b.Clone()); got != (i == j) {
				t.Errorf("world %d equals world %d: %v", i, j, got)
			}
		}
	}
	lapped := mustNew(t, picture(glider), configFor(t, "B3/S23:T10,10"))
	advance(t, lapped, 40)
	if !lapped.Equal(worlds[0]) {
		t.Error("a glider that has gone round a torus differs from its start")
	}
}

func TestTilesInARectangle(t *testing.T) {
	rng := seeded(8)
	start := soup(rng, image.Rect(-100, -100, 100, 100), 2)
	w := mustNew(t, start, Config{})
	for range 200 {
		reach := 50 << rng.IntN(5)
		r := image.Rect(rng.IntN(200)-100, rng.IntN(200)-100, rng.IntN(2*reach)-reach, rng.IntN(2*reach)-reach)
		keys := cells.Keys(r)
		want := start.Live.Cropped(image.Rectangle{cells.Origin(keys.Min), cells.Origin(keys.Max)})
		if got := tilesIn(t, w, r); !got.Equal(want) {
			t.Fatalf("%v: got cells in %v, want %v", r, got.Bounds(), want.Bounds())
		}
		for range w.Tiles(r) {
			break // panics if Tiles goes on
		}
	}
}
