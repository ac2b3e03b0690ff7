package card

import (
	"image"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
)

func next(s *cells.Set) *cells.Set { return enginetest.Seed(s).Next().Set() }

func TestEveryShellIsSymmetricLifeThatVanishes(t *testing.T) {
	for _, shell := range shells {
		all := append(bloomOf(shell, 45).generations, new(cells.Set))
		for g, live := range all[:len(all)-1] {
			if !next(live).Equal(all[g+1]) {
				t.Fatalf("shell %07x: generation %d does not follow from\n%v", shell, g+1, live)
			}
			for p := range live.All() {
				if !live.Has(image.Pt(-p.Y, p.X)) || !live.Has(image.Pt(p.Y, p.X)) {
					t.Fatalf("shell %07x: generation %d is lopsided", shell, g)
				}
			}
		}
	}
}

func TestASoupRepeatsAndIsLifeButForItsFronts(t *testing.T) {
	size := image.Pt(60, 40)
	for _, period := range []int{24, 50, 72} {
		for seed := range uint64(3) {
			all, wrong := (*Set)(nil).openSoup(soupKey{size, period, seed}), make([]int, period)
			for g, live := range all {
				want, got := next(live).Cropped(image.Rectangle{Max: size}), all[(g+1)%period]
				for i := range size.X * size.Y {
					if p := image.Pt(i%size.X, i/size.X); want.Has(p) != got.Has(p) {
						wrong[g]++
					}
				}
				if live.Len() < size.X*size.Y/12 {
					t.Errorf("period %d: generation %d has only %d cells", period, g, live.Len())
				}
			}
			// The last step leads to the first, and is like any other.
			if most := slices.Max(wrong); len(all) != period || most > size.X*size.Y/9 {
				t.Errorf("period %d, seed %d: a step writes up to %d cells", period, seed, most)
			}
		}
	}
}

func TestACrystalGrowsSixfoldByItsRule(t *testing.T) {
	neighbours := []image.Point{{-1, -1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {1, 1}}
	for number := range 8 {
		all := crystal(4+2*number, number, 1)
		if last := all[len(all)-1]; !last.Has(image.Pt(4+2*number, 0)) {
			t.Errorf("crystal %d stops short:\n%v", number, last)
		}
		for g, live := range all[1:] {
			for p := range live.All() {
				count := len(slices.DeleteFunc(slices.Clone(neighbours), func(d image.Point) bool { return !all[g].Has(p.Add(d)) }))
				if !live.Has(image.Pt(p.X-p.Y, p.X)) || !all[g].Has(p) && count != 1 && count != 2 {
					t.Fatalf("crystal %d, generation %d: %v is born of %d, or has no twin", number, g+1, p, count)
				}
			}
		}
	}
}
