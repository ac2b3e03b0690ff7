package raster

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestALazyImageHasTheRowsOfAStoredOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var src, stored Image
	lazy := Image{Lazy: true}
	for range 50 {
		src.Reset(1+random.IntN(9), 1+random.IntN(20), Indexed)
		for y := range src.Height {
			if y > 0 && random.IntN(4) == 0 {
				src.RepeatRow(random.IntN(y))
			} else {
				copy(src.AddRow(), bytes.Repeat([]byte{byte(y)}, src.Width))
			}
		}
		calls := 0
		for _, m := range []*Image{&stored, &lazy} {
			m.Reset(src.Width, src.Height, Indexed)
			m.Map(&src, func(dst, src []byte) { calls += min(copy(dst, src), 1) })
		}
		if !lazy.Pending() { // it has too many repeats
			calls /= 2
		}
		if calls != src.Stored() || stored.Stored() != src.Stored() {
			t.Fatalf("%d distinct rows took %d calls, and are stored as %d", src.Stored(), calls, stored.Stored())
		}
		for range 2 {
			for y := range src.Height {
				// Two neighbours are valid at once.
				above, row := lazy.Row(max(y-1, 0)), lazy.Row(y)
				if !bytes.Equal(row, src.Row(y)) || !bytes.Equal(above, src.Row(max(y-1, 0))) || !bytes.Equal(row, stored.Row(y)) {
					t.Fatalf("row %d is %v below %v, want %v", y, row, above, src.Row(y))
				}
			}
			lazy.Store()
		}
		if !bytes.Equal(lazy.Pix, src.Pix) {
			t.Fatalf("stored at last, it has %v, want %v", lazy.Pix, src.Pix)
		}
	}
}
