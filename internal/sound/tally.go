package sound

import (
	"cmp"
	"image"
	"slices"
)

// A tally is where on the canvas things have happened, by height.
type tally struct {
	total float64
	bands [bands]struct {
		count float64
		spots [columns]spot
		taken bool
	}
}

const columns = 7

// A spot has a count, and the sum of how far across each lies.
type spot struct{ count, across float64 }

// add counts something at a pixel, by its place in a box.
func (t *tally) add(at image.Point, box image.Rectangle, count float64) {
	b, across := &t.bands[bandOf(at.Y, box)], acrossOf(at.X, box)
	s := &b.spots[min(max(int(across*columns), 0), columns-1)]
	t.total, b.count, s.count, s.across = t.total+count, b.count+count, s.count+count, s.across+count*across
}

func bandOf(y int, box image.Rectangle) int {
	return min(max((box.Max.Y-1-y)*bands/box.Dy(), 0), bands-1)
}

func acrossOf(x int, box image.Rectangle) float64 { return float64(x-box.Min.X) / float64(box.Dx()) }

// across returns where most happened in a band. If that is on both sides, the bands take turns.
func (t *tally) across(band int) float64 {
	spots := t.bands[band].spots
	if band%2 == 1 {
		slices.Reverse(spots[:])
	}
	s := slices.MaxFunc(spots[:], func(a, b spot) int { return cmp.Compare(a.count, b.count) })
	return s.across / s.count
}

// best returns the band of most merit, of those that have something and are not taken.
func (t *tally) best(merit func(band int) float64) (best int, found bool) {
	for band, b := range t.bands {
		if b.count > 0 && !b.taken && (!found || merit(band) > merit(best)) {
			best, found = band, true
		}
	}
	return best, found
}

// take rules out a band, and its neighbours, which would clash with it.
func (t *tally) take(band int) {
	for b := max(band-1, 0); b <= min(band+1, bands-1); b++ {
		t.bands[b].taken = true
	}
}
