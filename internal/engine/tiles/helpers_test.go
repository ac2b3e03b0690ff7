package tiles

import (
	"cmp"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/rule"
)

const (
	glider     = ".O./..O/OOO"
	rPentomino = ".O./OOO/..O"
	acorn      = ".O...../...O.../OO..OOO"
	gosperGun  = `........................O
......................O.O
............OO......OO............OO
...........O...O....OO............OO
OO........O.....O...OO
OO........O...O.OO....O.O
..........O.....O.......O
...........O...O
............OO`
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

func picture(drawing string) *cells.Field { return cells.FieldOf(cells.Picture(drawing)) }

// configFor returns the config for a rule with its board, such as B3/S23:T8,8.
func configFor(tb testing.TB, text string) Config {
	tb.Helper()
	r, b, err := rule.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return Config{Rule: r, Board: b}
}

func mustNew(tb testing.TB, start *cells.Field, c Config) *World {
	tb.Helper()
	c.Budget = cmp.Or(c.Budget, memory.NewBudget(1<<40))
	w, err := New(start, c)
	if err != nil {
		tb.Fatal(err)
	}
	return w
}

func advance(tb testing.TB, w *World, n int64) {
	tb.Helper()
	if err := run(w, n); err != nil {
		tb.Fatal(err)
	}
}

var soup, randomRule = enginetest.Soup, enginetest.RandomRule

const ruleFamilies = enginetest.RuleFamilies

// boardSuffixes returns every kind of board of the given size, and the plane.
func boardSuffixes(rng *rand.Rand, w, h int) []string {
	shift := func(size int) int { return rng.IntN(2*size-1) - size + 1 }
	return []string{
		"",
		fmt.Sprintf(":P%d,%d", w, h),
		fmt.Sprintf(":P%d,0", w),
		fmt.Sprintf(":T%d,%d", w, h),
		fmt.Sprintf(":T%d,0", w),
		fmt.Sprintf(":T0,%d", h),
		fmt.Sprintf(":T%d%+d,%d", w, shift(w), h),
		fmt.Sprintf(":T%d,%d%+d", w, h, shift(h)),
		fmt.Sprintf(":K%d*,%d", w, h),
		fmt.Sprintf(":K%d,%d*", w, h),
		fmt.Sprintf(":K%d*+1,%d", w, h),
		fmt.Sprintf(":K%d,%d*+1", w, h),
		fmt.Sprintf(":C%d,%d", w, h),
		fmt.Sprintf(":S%d", w),
	}
}

// checkCells fails unless every way of reading w agrees with want.
func checkCells(t *testing.T, w *World, want *cells.Field) {
	t.Helper()
	at := fmt.Sprintf("%v%v, generation %d", w.config.Rule, w.config.Board, w.Generation())
	if got := w.Field(); !got.Equal(want) {
		t.Fatalf("%s:\ngot  %v at %v, dying %v\nwant %v at %v, dying %v",
			at, &got.Live, got.Live.Bounds(), got.AllDying(), &want.Live, want.Live.Bounds(), want.AllDying())
	}
	if got := w.Population(); got != want.Live.Len() {
		t.Fatalf("%s: population %d, want %d", at, got, want.Live.Len())
	}
	if got := w.Bounds(); got != want.Live.Bounds() {
		t.Fatalf("%s: bounds %v, want %v", at, got, want.Live.Bounds())
	}
	if got := tilesIn(t, w, rule.Board{}.Rect()); !got.Equal(&want.Live) {
		t.Fatalf("%s: the tiles hold %v, want %v", at, got, &want.Live)
	}
}

func tilesIn(t *testing.T, w *World, r image.Rectangle) *cells.Set {
	t.Helper()
	s := new(cells.Set)
	for key, live := range w.Tiles(r) {
		if live.Len() == 0 || s.Tile(key) != nil {
			t.Fatalf("tile %v is empty or came twice", key)
		}
		s.AddTile(key, live)
	}
	return s
}

// run moves w on by n generations.
func run(w *World, n int64) (err error) {
	for goal := w.Generation() + n; w.Generation() < goal && err == nil; {
		err = w.Step(goal)
	}
	return err
}
