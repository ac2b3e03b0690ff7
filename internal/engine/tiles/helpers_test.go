package tiles

import (
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/liferender/liferender/internal/cells"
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
	w, err := New(start, c)
	if err != nil {
		tb.Fatal(err)
	}
	return w
}

func advance(tb testing.TB, w *World, n int64) {
	tb.Helper()
	if err := w.Advance(context.Background(), n); err != nil {
		tb.Fatal(err)
	}
}

// soup fills r at density 0.35. If there are dying states, some cells get them.
func soup(rng *rand.Rand, r image.Rectangle, states int) *cells.Field {
	f := new(cells.Field)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if v := rng.Float64(); v < 0.35 {
				f.Live.Add(image.Pt(x, y))
			} else if v < 0.45 && states > 2 {
				f.AddRun(image.Pt(x, y), 1, uint8(2+rng.IntN(states-2)))
			}
		}
	}
	return f
}

// randomRule returns a rule of the nth family, counting round and round.
func randomRule(rng *rand.Rand, n int) string {
	counts := func(from, to int) (digits string) {
		for count := from; count <= to; count++ {
			if rng.IntN(3) == 0 {
				digits += fmt.Sprint(count)
			}
		}
		return digits
	}
	table := make([]byte, rule.Arrangements/8)
	for i := range table {
		table[i] = byte(rng.Uint32() & rng.Uint32())
	}
	withB0 := "MAP" + base64.RawStdEncoding.EncodeToString(append([]byte{table[0] | 0x80}, table[1:]...))
	table[0] &^= 0x80
	withoutB0 := "MAP" + base64.RawStdEncoding.EncodeToString(table)
	families := []string{
		"B3/S23",
		"B3" + counts(4, 8) + "/S" + counts(0, 8),
		"B" + counts(1, 4) + "/S" + counts(0, 4) + "V",
		"B2" + counts(3, 6) + "/S" + counts(0, 6) + "H",
		"B2" + string("ceaikn"[rng.IntN(6)]) + "3-" + string("ceaiknjqry"[rng.IntN(10)]) + "/S234" + string("twz"[rng.IntN(3)]),
		"B0" + counts(1, 8) + "/S" + counts(0, 7),
		"B0" + counts(1, 8) + "/S" + counts(0, 7) + "8",
		withB0,
		withoutB0,
		fmt.Sprintf("%s/2%s/%d", counts(0, 8), counts(3, 8), 3+rng.IntN(8)),
		fmt.Sprintf("23/3/%d", 3+rng.IntN(254)),
		withoutB0 + "/4",
	}
	return families[n%len(families)]
}

const ruleFamilies = 12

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
