package age

import (
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script/camera"
)

// ramp returns shades for so many ages and generations of trail.
func ramp(ages, trail int) (s Shades) {
	for i := range ages {
		s.Live = append(s.Live, uint8(1+i))
	}
	for i := range trail {
		s.Dead = append(s.Dead, uint8(1+ages+i))
	}
	s.Dead = append(s.Dead, 0)
	return s
}

func same(a, b *Snapshot) bool {
	var x, y Snapshot // so that no slice is nil in one and empty in the other
	x.CopyFrom(a)
	y.CopyFrom(b)
	return reflect.DeepEqual(x, y)
}

func TestRecallGivesWhatATrackerDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	for n, r := range enginetest.RandomRules(random, 2) {
		shades := []Shades{ramp(32, 6), ramp(3, 32), ramp(70, 40), ramp(1, 0), ramp(5, 2)}[n%5]
		seed := enginetest.Soup(random, image.Rect(-50, 10, 40, 70), r.States())
		w, _ := engine.New(&pattern.Pattern{Cells: seed, Rule: r}, engine.Limits{})
		tracker, recall := NewTracker(shades, rule.Board{}.Rect()), NewRecall(shades, r, 1<<20)
		// One store throughout, so that sketches are met again where they must not fit.
		store := quad.NewStore(r.States())
		var trees []quad.Tree
		var got, want Snapshot
		for generation := range 75 {
			if tracker.Update(w); generation == 0 {
				tracker.AddDying(seed)
			}
			trees = append(trees, quad.FromField(store, w.Field()))
			for range 2 {
				bin := []int{1, 2, 5, 8, 16, 23, 64, 300, 1 << 40}[random.IntN(9)]
				origin := image.Pt(-random.IntN(3*bin+60), -random.IntN(3*bin+60))
				if random.IntN(2) == 0 {
					origin = image.Pt(origin.X&^31, origin.Y&^31)
				}
				side := 4 + 120/bin
				request := Request{Window: camera.Window{Origin: origin, Cols: side, Rows: side + 1, Bin: bin}, Ages: n%3 > 0, Measures: true, Run: int64(generation)}
				back := min(generation, shades.History())
				if Coarse(request.Window) {
					back = min(back, Reach)
				} else if back > Reach {
					continue
				}
				tracker.Snapshot(&want, request)
				err := recall.Snapshot(t.Context(), &got, request, Past{trees[generation-back], int64(generation - back), back})
				if err != nil || !same(&got, &want) {
					t.Fatalf("%v, history %d, %+v: %v\ngot  %v\nwant %v", r, shades.History(), request, err, got, want)
				}
			}
			_ = w.Advance(t.Context(), 1)
		}
	}
}

// A field of blocks has the same density in every bin, however the bins cut the
// grid, and at a cost that its 10^21 cells would not allow.
func TestDensityIsEvenAtAnyScale(t *testing.T) {
	store := quad.NewStore(2)
	id := store.AddLeaf(quad.Leaf{{0b11<<16 | 0b11}})
	for range 34 {
		id = store.Join(id, id, id, id)
	}
	tree, _ := quad.NewTree(store, id, quad.LeafLevel+34)
	recall := NewRecall(ramp(32, 6), rule.Life, 1<<20)
	for _, bin := range []int{16, 32, 43, 1000, 1<<31 + 12345} {
		var s Snapshot
		w := camera.Window{Origin: image.Pt(-20*bin+7, -11*bin-3), Cols: 40, Rows: 30, Bin: bin}
		if err := recall.Snapshot(t.Context(), &s, Request{Window: w, Measures: true, Run: 99}, Past{Tree: tree, Back: 31}); err != nil {
			t.Fatal(err)
		}
		for i, density := range s.Density {
			if math.Abs(float64(density)*64-1) > 1e-5 || s.Activity[i] != 0 || s.Shades[i] != 32 {
				t.Fatalf("bin %d of side %d has density %v, activity %d and shade %d", i, bin, density, s.Activity[i], s.Shades[i])
			}
		}
		if want := int(min(1200*float64(bin)*float64(bin)/64, 1<<62)); len(s.Density) != 1200 || s.Visible < want/100*95 {
			t.Errorf("%d bins of side %d show %d cells, want about %d", len(s.Density), bin, s.Visible, want)
		}
	}
}

func TestActivityIsTheShareOfNewborns(t *testing.T) {
	seed := cells.Picture("OO/OO")
	seed.AddSet(cells.Picture("OOO"), image.Pt(40, 9))
	seed.AddSet(cells.Picture(".O./..O/OOO"), image.Pt(70, 9))
	tree := quad.FromField(quad.NewStore(2), cells.FieldOf(seed))
	var s Snapshot
	err := NewRecall(ramp(9, 2), rule.Life, 1<<20).Snapshot(t.Context(), &s,
		Request{Window: camera.Window{Cols: 4, Rows: 1, Bin: 32}, Measures: true, Run: 4}, Past{Tree: tree, Back: 4})
	if err != nil || !reflect.DeepEqual(s.Activity, []uint8{0, 170, 102, 0}) || !reflect.DeepEqual(s.Density, []float32{4.0 / 1024, 3.0 / 1024, 5.0 / 1024, 0}) {
		t.Errorf("got %v and %v, %v", s.Activity, s.Density, err)
	}
}
