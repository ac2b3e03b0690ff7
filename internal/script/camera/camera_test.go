package camera

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

func TestAFrameHoldsItsSubjectInWholePixels(t *testing.T) {
	random, most := rand.New(rand.NewPCG(4, 0)), image.Pt(1280, 720)
	side := func() int { return 1 + random.IntN(1<<(1+random.IntN(22))) }
	for range 5000 {
		f := Framing{
			Subject: image.Rect(0, 0, side(), side()).Sub(image.Pt(side(), side())), Most: most,
			Exact: random.IntN(2) == 0, Even: random.IntN(2) == 0, Shrink: float64(random.IntN(2)) * 0.9 * random.Float64(),
		}
		if random.IntN(2) == 0 {
			f.Stage = image.Pt(1+random.IntN(2000), 1+random.IntN(2000))
		}
		stage, v := f.Frame()
		sized := stage == f.Stage || f.Stage == image.Point{} && stage.X <= most.X && stage.Y <= most.Y
		left, top := v.Position(v.Window(f.Subject).Origin)
		if !sized || !f.Subject.In(v.Cells(stage)) || left < 0 || top < 0 || v.Pixels != math.Floor(v.Pixels) || f.Even && v.Pixels > 1 && int(v.Pixels)%2 == 1 {
			t.Fatalf("%+v gives %+v on %v", f, v, stage)
		}
	}
}

func TestFollowNeverLosesItsTarget(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	p := Pursuit{Every: 2.5, Ease: 20, Stage: image.Pt(640, 360)}
	for at := image.Pt(1<<50, 0); len(p.Targets) < 200; {
		at = at.Add(image.Pt(random.IntN(41)-20, random.IntN(41)-20))
		p.Targets = append(p.Targets, image.Rect(0, 0, 1+random.IntN(900), 1+random.IntN(90)).Add(at))
	}
	camera := Follow(p)
	for i, target := range p.Targets {
		if seen := camera(float64(i) * p.Every).Cells(p.Stage); !target.In(seen) {
			t.Fatalf("target %d, %v, is out of %v", i, target, seen)
		}
	}
}
