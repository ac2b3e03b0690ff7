package camera

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

var wide = image.Pt(1600, 900)

func TestAPathMeetsItsStopsAndItsSpeedNeverJumps(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for i := range 100 {
		p, far := Path{Ease: 40}, image.Pt(i%2*1e15, 0)
		for tick := 0; tick < 900; tick += 150 + random.IntN(100) {
			side := 16 << random.IntN(8)
			r := image.Rect(-side, -side/2, side, side/2).Add(far)
			if i%3 > 0 {
				r = r.Add(image.Pt(random.IntN(60), random.IntN(60)))
			}
			p.Stops = append(p.Stops, Stop{tick, Fit(r, wide)})
		}
		for _, s := range p.Stops {
			if x, _ := p.At(float64(s.Tick)).View(wide).Position(s.Base); math.Abs(x-(800-s.X*1600/s.Width)) > 1e-6 {
				t.Fatalf("%v is at x = %g", s, x)
			}
		}
		for tick := 1.0; tick < 900; tick++ {
			// A cell near the edge, in three frames running.
			now := p.At(tick)
			cell := now.Base.Add(image.Pt(int(now.X+now.Width/2), int(now.Y)))
			var x [3]float64
			for j := range x {
				x[j], _ = p.At(tick + float64(j-1)).View(wide).Position(cell)
			}
			if change := x[2] - 2*x[1] + x[0]; math.Abs(change) > 4 {
				t.Fatalf("%v: the speed changes by %g pixels a tick at %g", p.Stops, change, tick)
			}
		}
	}
}

func TestAZoomIsGeometricAboutAPointThatStaysPut(t *testing.T) {
	// The cell 100,50 is a quarter of the way across and down each.
	p := Path{Ease: 20}
	for i, k := range []int{1, 10, 1000} {
		p.Stops = append(p.Stops, Stop{200 * i, Fit(image.Rect(100-16*k, 50-9*k, 100+48*k, 50+27*k), wide)})
	}
	for tick := 0.0; tick <= 400; tick++ {
		if x, y := p.At(tick).View(wide).Position(image.Pt(100, 50)); math.Hypot(x-400, y-225) > 1e-6 {
			t.Fatalf("it is at %g,%g at tick %g", x, y, tick)
		}
	}
	factor := func(tick float64) float64 { return p.At(tick+1).Width / p.At(tick).Width }
	if math.Abs(factor(30)-factor(170)) > 1e-9 || factor(200) < 1.01 || factor(0) > 1.001 {
		t.Errorf("the factors are %g, %g, %g and %g", factor(0), factor(30), factor(170), factor(200))
	}
}
