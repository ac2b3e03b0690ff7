package frames

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

// plainFrames paints the frames that o asks for from the definitions alone: a
// map of ages, and a filled square for each cell.
func plainFrames(seed *seeds.Seed, o Options) []*image.NRGBA {
	p := pattern.Handle(*seed).Pattern()
	field, ages, died := p.Cells, map[image.Point]int{}, map[image.Point]int{}
	var all []*image.NRGBA
	for g := 0; len(all) < o.Frames; g++ {
		next := map[image.Point]int{}
		for at := range field.Live.All() {
			next[at] = ages[at] + 1
		}
		for at := range ages {
			if next[at] == 0 {
				died[at] = g
			}
		}
		if ages = next; g >= int(o.Start) && (g-int(o.Start))%o.Step == 0 {
			m := image.NewNRGBA(image.Rectangle{Max: o.View.Size().Mul(o.Cell)})
			fill := func(at image.Point, c color.NRGBA) {
				for i := range o.Cell * o.Cell {
					p := at.Sub(o.View.Min).Mul(o.Cell).Add(image.Pt(i%o.Cell, i/o.Cell))
					m.SetNRGBA(p.X, p.Y, c)
				}
			}
			draw.Draw(m, m.Rect, image.NewUniform(o.Palette.Background()), image.Point{}, draw.Src)
			for at, when := range died {
				if g-when < *o.Trail {
					fill(at, o.Palette.Trail(float64(g-when)/float64(*o.Trail)))
				}
			}
			for at, age := range ages {
				fill(at, o.Palette.At(o.AgeScale.Position(age, o.MaxAge)))
			}
			all = append(all, m)
		}
		field = enginetest.Step(field, p.Rule, p.Board, int64(g))
	}
	return all
}

func TestEveryPixelIsTheAgeOfItsCell(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for i := range 40 {
		size := image.Pt(8+random.IntN(20), 8+random.IntN(20))
		// Near 64,64 four tiles meet.
		at := image.Pt(64-random.IntN(size.X), 64-random.IntN(size.Y))
		world := seeds.World{At: &at, Rule: []string{"", "", "B36/S23", "B3678/S34678", "B3/S012345678", "B2-a/S12"}[random.IntN(6)]}
		switch random.IntN(3) {
		case 0:
			world.Board, world.Wrap = at.Add(size).Add(image.Pt(1, 2)), random.IntN(2) == 0
		case 1:
			at = at.Sub(image.Pt(64, 1<<40))
		}
		seed := must(must(seeds.Soup(size, seeds.SoupOptions{RandomSeed: uint64(i)}))(t).In(world))(t)
		o := Options{
			Start: int64(random.IntN(3) * random.IntN(30)), Step: 1 + random.IntN(2)*random.IntN(14), Frames: 1 + random.IntN(6),
			View: image.Rectangle{Max: size}.Add(at).Add(image.Pt(random.IntN(9)-4, random.IntN(9)-4)),
			Cell: 1 + random.IntN(11), Gap: new(0), Shape: ShapeSquare,
			MaxAge: 1 + random.IntN(3)*random.IntN(20), AgeScale: new(palette.Scale(random.IntN(2))), Trail: new(random.IntN(10)),
			Reverse: random.IntN(3) == 0, FPS: 5,
		}
		want := plainFrames(seed, o)
		if o.Reverse {
			slices.Reverse(want)
		}
		got := images(t, plan(t, seed, o))
		if len(got) != len(want) {
			t.Fatalf("case %d: got %d frames, want %d", i, len(got), len(want))
		}
		for k := range want {
			if d := difference(got[k], want[k], 0); d != "" {
				t.Fatalf("case %d, frame %d, %+v: %s", i, k, o, d)
			}
		}
	}
}

func TestBackwardsIsForwardsInReverse(t *testing.T) {
	// Long enough for several batches and checkpoints.
	o := Options{Frames: 1100, Step: 2, Cell: 1, Start: 40}
	forwards := images(t, plan(t, torus(t, 70, 30), o))
	o.Bounce = true
	both := images(t, plan(t, torus(t, 70, 30), o))
	if len(both) != 2*len(forwards)-2 {
		t.Fatalf("a bounce has %d frames, want %d", len(both), 2*len(forwards)-2)
	}
	for i, m := range both {
		if d := difference(m, forwards[min(i, len(both)-i)], 0); d != "" {
			t.Fatalf("frame %d: %s", i, d)
		}
	}
}

func TestAgesOutlastTheTrackersClock(t *testing.T) {
	// A block beside a blinker, followed through 70,000 generations.
	seed := pasted(t, "2o5b3o$2o!")
	o := Options{Frames: 8, Step: 9998, MaxAge: 10_000, Cell: 1, Trail: new(0)}
	all := images(t, plan(t, seed, o))
	for i := 3; i < len(all); i++ {
		if d := difference(all[i], all[2], 0); d != "" {
			t.Errorf("frame %d: %s", i, d)
		}
	}
}

func TestDyingStatesHaveTheirOwnColours(t *testing.T) {
	seed := pasted(t, "x = 9, y = 1, rule = 345/2/5\nA.B.C.D!")
	o := Options{Frames: 2, Cell: 1, View: image.Rect(0, 0, 8, 1)}
	all := images(t, plan(t, seed, o))
	seen := map[color.NRGBA]bool{}
	for x := 0; x < 8; x += 2 {
		seen[all[0].NRGBAAt(x, 0)] = true
		// Each state becomes the next, and the last becomes the background.
		if got, want := all[1].NRGBAAt(x, 0), all[0].NRGBAAt(min(x+2, 7), 0); got != want {
			t.Errorf("cell %d became %v, want %v", x, got, want)
		}
	}
	if len(seen) != 4 || seen[o.Palette.Background()] {
		t.Errorf("four states have the colours %v", seen)
	}
}

func TestAFarStartSkipsWholePeriods(t *testing.T) {
	const start = 1_000_000_000_000
	c := plan(t, named(t, "glider"), Options{Start: start, Formats: []Format{RLE}})
	got, before := pasted(t, string(encode(t, c, RLE))), named(t, "glider")
	want := cells.Of(slices.Collect(before.Cells())...).Moved(image.Pt(start/4, start/4))
	if !cells.Of(slices.Collect(got.Cells())...).Equal(want) {
		t.Errorf("the glider is in %v, want %v", got.Info().Bounds, want.Bounds())
	}
}

func TestLoneGlidersShowInAVastView(t *testing.T) {
	for _, distance := range []int{3000, 1_000_000, 1_000_000_000_000} {
		seed := pasted(t, fmt.Sprintf("#Life 1.05\n#P 0 0\n.*\n..*\n***\n#P %d %d\n.*\n..*\n***\n", distance, distance/2))
		c := plan(t, seed, Options{Frames: 40, Camera: CameraAll})
		m := everyNth(t, c, 39)[1]
		half := image.Rect(0, 0, m.Rect.Dx()/2, m.Rect.Dy())
		dimmest := min(brightest(m, half), brightest(m, half.Add(image.Pt(half.Dx(), 0))))
		if dimmest < 128 || !m.Rect.In(image.Rectangle{Max: image.Pt(1280, 720)}) {
			t.Errorf("%d apart: a glider is as dim as %d in %v", distance, dimmest, m.Rect)
		}
	}
}

func brightest(m *image.NRGBA, r image.Rectangle) (level uint8) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			c := m.NRGBAAt(x, y)
			level = max(level, c.R, c.G, c.B)
		}
	}
	return level
}
