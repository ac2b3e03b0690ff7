package cells

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

// centreFrom returns that of a hexagon, counted from a point of the page.
func centreFrom(origin, cell image.Point) (x, y float64) {
	near, x, y := Hexagons.Centre(cell)
	return x + float64(near.X-origin.X), y + float64(near.Y-origin.Y)
}

func TestAHexagonIsAsFarFromEachOfItsSixNeighbours(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 0))
	for i := range 2000 {
		cell := image.Pt(random.IntN(500)-250, random.IntN(500)-250).Mul(1 + i%2*(1<<51+1))
		origin, x, y := Hexagons.Centre(cell)
		for sixths := range 6 {
			u, v := centreFrom(origin, cell.Add(HexagonPose{Sixths: sixths}.Point(image.Pt(1, 0))))
			if sin, cos := math.Sincos(float64(sixths) * math.Pi / 3); math.Hypot(u-x-cos, v-y-sin) > 1e-4 {
				t.Fatalf("neighbour %d of %v is %g, %g away", sixths, cell, u-x, v-y)
			}
		}
	}
}

func TestRectanglesOfHexagonsAndOfThePageHoldEachOther(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 1))
	for i := range 300 {
		corner := image.Pt(random.IntN(500)-250, random.IntN(500)-250).Mul(1 + i%2*(1<<51+1))
		r := image.Rect(0, 0, 1+random.IntN(9), 1+random.IntN(9)).Add(corner)
		page, upright := Hexagons.Cover(r), Hexagons.Upright(r)
		left, top, right, bottom := math.Inf(1), math.Inf(1), 0.0, 0.0
		var middleX, middleY float64
		for k := range r.Dx() * r.Dy() {
			cell := r.Min.Add(image.Pt(k%r.Dx(), k/r.Dx()))
			x, y := centreFrom(page.Min, cell)
			left, top, right, bottom = min(left, x-0.5), min(top, y-0.57), max(right, x+0.5), max(bottom, y+0.57)
			x, y = centreFrom(upright.Min, cell)
			middleX, middleY = middleX+x/float64(r.Dx()*r.Dy()), middleY+y/float64(r.Dx()*r.Dy())
		}
		for _, spare := range []float64{left, top, float64(page.Dx()) - right, float64(page.Dy()) - bottom} {
			if spare < 0 || spare > 1.01 {
				t.Fatalf("%v covers %v with %g to spare", page, r, spare)
			}
		}
		if under := Hexagons.Under(page); !r.In(under) {
			t.Fatalf("%v is not in %v, which is under its cover", r, under)
		}
		if upright.Dx() != r.Dx() || max(math.Abs(middleX-float64(upright.Dx())/2), math.Abs(middleY-float64(upright.Dy())/2)) > 0.501 {
			t.Fatalf("%v has the middle of %v at %g, %g", upright, r, middleX, middleY)
		}
	}
}
