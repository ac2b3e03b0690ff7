package states

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/engine/tiles"
	"github.com/liferender/liferender/internal/rule"
)

func parse(tb testing.TB, text string) (rule.Rule, rule.Board) {
	tb.Helper()
	r, b, err := rule.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return r, b
}

func start(tb testing.TB, f *cells.Field, c tiles.Config) *World {
	tb.Helper()
	c.Budget = cmp.Or(c.Budget, memory.NewBudget(1<<40))
	w, err := New(f, c)
	if err != nil {
		tb.Fatal(err)
	}
	return w
}

// check compares some generations with the plain step, and changes to a clone halfway.
func check(t *testing.T, seed *cells.Field, r rule.Rule, b rule.Board, generations int) {
	t.Helper()
	want := seed.Counting(r.Living()).Cropped(b.Rect())
	w := start(t, want, tiles.Config{Rule: r, Board: b, Generation: sweepEvery - 3})
	for g := 1; g <= generations; g++ {
		before := w.Clone()
		if g == generations/2 {
			w, before = before, w
		}
		if err := run(w, 1); err != nil {
			t.Fatal(err)
		}
		next := enginetest.Step(want, r, b, 0)
		if !w.Field().Equal(next) || w.Population() != next.Live.Len() || w.Bounds() != next.Live.Bounds() || w.Equal(before) != next.Equal(want) {
			t.Fatalf("%v%v, generation %d: got %d cells in %v, want %d in %v", r, b, g, w.Population(), w.Bounds(), next.Live.Len(), next.Live.Bounds())
		}
		want = next
	}
}

func TestTablesAgreeWithThePlainStep(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 19))
	for _, r := range enginetest.StatefulRules(rng) {
		check(t, enginetest.Soup(rng, image.Rect(-9, -9, 9, 9), r.States()), r, rule.Board{}, 12)
		for _, suffix := range []string{"P66,9", "T64,7", "T1,1", "T9+2,65", "T0,5", "K12*+1,9", "K7,64*", "C65,6", "S11"} {
			_, b := parse(t, "Life:"+suffix)
			check(t, enginetest.Soup(rng, b.Rect().Intersect(image.Rect(-8, 0, 70, 70)), r.States()), r, b, 6)
		}
	}
}

func TestLargerThanLifeAgreesWithThePlainStep(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 19))
	for i, shape := range "MNC2BD+X*#HA" {
		for j, board := range []string{"", ":T70,13", ":P20,66", ":T0,14"} {
			r, b := parse(t, fmt.Sprintf("R%d,C%d,S1,3-5,8,B2-4,7,N%c%s", 2+(i+j)%4, []int{2, 5, 3, 4}[(i+j)%4], shape, board))
			check(t, enginetest.Soup(rng, image.Rect(-7, -7, 9, 9), r.States()), r, b, 5)
		}
	}
	for _, text := range []string{"R130,C0,M1,S3..9,B5..5,NM", "R40,C3,M0,S3..9,B5..5,NN:T90,80", "R2,C0,M0,S0..4,B0..3,NM:T130,9"} {
		r, b := parse(t, text)
		check(t, enginetest.Soup(rng, image.Rect(0, 0, 4, 4), 2), r, b, 2-r.Range()/100)
	}
}

func TestSquaresOfEveryKindAgreeWithThePlainStep(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 19))
	for _, text := range []string{
		"R1,C2,S2-3,B3", "R5,C0,M1,S34..58,B34..45,NM:T150,20", "R12,C0,M1,S200..625,B300..400,NM:T70,30", "R3,C2,S,B0-48:P9,40",
		"R2,C2,S1,3,5,7,9,11,B2,4,6,8,10,12", // too many flips
	} {
		r, b := parse(t, text)
		check(t, enginetest.Soup(rng, image.Rect(-3, 0, 140, 24), 2), r, b, 3)
	}
}

// A solid square gives counts that fill a lane, and each is the product of two overlaps.
func TestCountsThatFillALane(t *testing.T) {
	const size = 260
	var seed cells.Field
	for y := range size {
		seed.AddRun(image.Pt(0, y), size, 1)
	}
	for _, text := range []string{"R127,C0,M1,S20000..32767,B900..9000,NM", "R127,C0,M1,S20000..32768,B900..9000,NM", "R128,C0,M1,S20000..30000,B900..9000,NM"} {
		r, _ := parse(t, text)
		w, next := start(t, &seed, tiles.Config{Rule: r}), r.Sums().Next
		if err := run(w, 1); err != nil {
			t.Fatal(err)
		}
		overlap := func(v int) int { return max(min(v+r.Range()+1, size)-max(v-r.Range(), 0), 0) }
		got := w.Field()
		for y := -size / 2; y < size*3/2; y += 3 {
			for x := -size / 2; x < size*3/2; x++ {
				p := image.Pt(x, y)
				if count := overlap(x) * overlap(y); got.State(p) != next[2*count+int(seed.State(p))] {
					t.Fatalf("%v: cell %v, with a count of %d, is in state %d", r, p, count, got.State(p))
				}
			}
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 19))
	for _, name := range []string{"LifeSuper", "bosco"} {
		r, _ := parse(t, name)
		seed := enginetest.Soup(rng, image.Rect(0, 0, 400, 400), r.States()).Counting(r.Living())
		one, many := start(t, seed, tiles.Config{Rule: r, Workers: 1}), start(t, seed, tiles.Config{Rule: r, Workers: 4})
		if hands := many.hands(4, many.Rate()); hands < 2 {
			t.Fatalf("%s is too small to share", name)
		}
		if err := errors.Join(run(one, 5), run(many, 5)); err != nil || !one.Equal(many) || one.Work() != many.Work() {
			t.Errorf("%s: the worlds differ, with work %d and %d (%v)", name, one.Work(), many.Work(), err)
		}
	}
}

func TestWorkDoesNotGrowWithTheSquareOfTheRange(t *testing.T) {
	for shape, most := range map[string]int{"M": 4, "N": 8, "C": 5 * 200} {
		if r, _ := parse(t, "R200,C0,M1,S1..2,B1..2,N"+shape); len(summed(r).taps) > most {
			t.Errorf("N%s takes %d taps, want at most %d", shape, len(summed(r).taps), most)
		}
	}
}

func TestAShipLeavesNoTilesBehind(t *testing.T) {
	r, _ := parse(t, "LifeSuper")
	var glider cells.Field
	for p := range cells.Picture(".O/..O/OOO").All() {
		glider.AddRun(p, 1, 13) // which leaves no trail
	}
	w := start(t, glider.Counting(r.Living()), tiles.Config{Rule: r})
	if err := run(w, 8000); err != nil || w.Len() > 12 || w.Bounds().Min != image.Pt(2000, 2000) {
		t.Errorf("%d tiles, with cells in %v (%v)", w.Len(), w.Bounds(), err)
	}
}

func TestGrowthStopsAtTheBudget(t *testing.T) {
	for _, name := range []string{"B1/S012345678History", "R9,C0,M1,S1..361,B1..361,NM"} {
		r, _ := parse(t, name)
		w := start(t, cells.FieldOf(cells.Picture("O")), tiles.Config{Rule: r, Budget: memory.NewBudget(1 << 20)})
		if _, full := errors.AsType[*memory.Error](run(w, 2000)); !full || w.Population() < 1000 {
			t.Errorf("%s has %d cells at generation %d, and no error for memory", name, w.Population(), w.Generation())
		}
	}
}

func BenchmarkStep(b *testing.B) {
	for _, name := range []string{"LifeHistory", "LifeSuper", "bosco", "R5,C0,M1,S18..30,B18..24,NN", "R5,C0,M1,S27..46,B27..36,NC"} {
		b.Run(name, func(b *testing.B) {
			r, board := parse(b, name+":T512,512")
			seed := start(b, enginetest.Soup(rand.New(rand.NewPCG(1, 1)), board.Rect(), 2), tiles.Config{Rule: r, Board: board, Workers: 1})
			var work int64
			for b.Loop() {
				w := seed.Clone()
				_ = run(w, 8)
				work += w.Work()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(work), "ns/work")
		})
	}
}

// run moves w on by n generations.
func run(w *World, n int64) (err error) {
	for goal := w.Generation() + n; w.Generation() < goal && err == nil; {
		err = w.Step(goal)
	}
	return err
}
