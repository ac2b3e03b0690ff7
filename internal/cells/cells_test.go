package cells

import (
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSetAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() image.Point { return image.Pt(random.IntN(300)-150, random.IntN(300)-150) }
	for range 50 {
		set, plain := new(Set), map[image.Point]bool{}
		for range 20 {
			p, n := point(), random.IntN(140)
			set.AddRun(p, n)
			for i := range n {
				plain[image.Pt(p.X+i, p.Y)] = true
			}
			set.Remove(p)
			delete(plain, p)
		}
		d, window := point(), image.Rectangle{point(), point()}.Canon()
		var want []image.Point
		var bounds image.Rectangle
		for _, p := range slices.SortedFunc(maps.Keys(plain), Compare) {
			if p = p.Add(d); p.In(window) {
				want = append(want, p)
				bounds = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			}
		}
		got := set.Moved(d).Cropped(window)
		if all := slices.Collect(got.All()); !slices.Equal(all, want) {
			t.Fatalf("moved by %v and cropped to %v:\ngot  %v\nwant %v", d, window, all, want)
		}
		if got.Bounds() != bounds || got.Len() != len(want) || !got.Equal(Of(want...)) {
			t.Fatalf("got %d cells in %v, want %d in %v", got.Len(), got.Bounds(), len(want), bounds)
		}
	}
}

func TestFieldKeepsEveryState(t *testing.T) {
	var f Field
	for state := range 256 {
		f.AddRun(image.Pt(2*state, -1), 2, uint8(state))
	}
	moved := f.Moved(image.Pt(-7, 1))
	for x := range 512 {
		if got := moved.State(image.Pt(x-7, 0)); int(got) != x/2 {
			t.Fatalf("cell %d has state %d, want %d", x, got, x/2)
		}
	}
}

func TestPictureRoundTrip(t *testing.T) {
	const glider = ".O./..O/OOO"
	if got := Picture(glider).Moved(image.Pt(-65, 63)).String(); got != glider {
		t.Errorf("got %s, want %s", got, glider)
	}
}
