package lineage

import (
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

// plainHistory follows colours by the definition, with a map for each generation.
func plainHistory(run *Run, generations int) []map[image.Point]tint {
	p, now := run.Seed, map[image.Point]tint{}
	for cell := range p.Cells.Live.All() {
		now[cell] = tintOf(run.First(cell))
	}
	history, field, counted := []map[image.Point]tint{now}, p.Cells, p.Rule.Neighbourhood()
	for g := range generations {
		field = enginetest.Step(field, p.Rule, p.Board, int64(g))
		next := map[image.Point]tint{}
		for cell := range field.Live.All() {
			var parents []tint
			for i := range 9 {
				at := cell.Add(image.Pt(i%3-1, i/3-1))
				if p.Board.Edge != rule.Dead && !at.In(p.Board.Rect()) {
					at = p.Board.Beyond(at)
				}
				if parent, live := now[at]; live && counted&(rule.NW>>i) != 0 {
					parents = append(parents, parent)
				}
			}
			own, survives := now[cell]
			var sum tint
			alike := true
			for _, parent := range parents {
				sum, alike = sum+parent, alike && parent == parents[0]
			}
			switch {
			case survives:
			case len(parents) == 0:
				own = tintOf(run.First(cell))
			case alike:
				own = parents[0]
			default:
				own = sum.mean(len(parents))
			}
			next[cell] = own
		}
		now, history = next, append(history, next)
	}
	return history
}

func rainbow(cell image.Point) color.NRGBA {
	r, g, b := colorful.Hsv(float64((cell.X*13+cell.Y*5)%360), 0.8, 0.9).RGB255()
	return color.NRGBA{r, g, b, 0xff}
}

func TestColoursAgreeWithTheDefinitionInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	for _, name := range []string{"B3/S23", "B36/S23:T70,20", "B3/S23:K70*,20", "B3/S23:P70,20", "B2/S34H", "B2/S/C4:T70,20", "B013/S23:T70,20"} {
		r, board, err := rule.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		seed := new(cells.Set)
		for range 220 { // across the edge of a tile, and up to that of the board
			seed.Add(image.Pt(45+random.IntN(25), random.IntN(20)))
		}
		run := &Run{Seed: &pattern.Pattern{Cells: cells.FieldOf(seed), Rule: r, Board: board}, First: rainbow, Remember: 2, MaxMemory: 1 << 30}
		history, view := plainHistory(run, 40), image.Rect(-10, -50, 130, 70)
		for _, tracker := range []*Tracker{run.NewTracker(), run.NewTracker()} {
			for _, g := range append([]int{33, 34, 40}, random.Perm(41)[:12]...) {
				if err := tracker.Seek(t.Context(), int64(g)); err != nil {
					t.Fatal(err)
				}
				live, filled := tracker.Live(view), tracker.Fill(nil, view, 1)
				if len(live) != len(history[g]) {
					t.Fatalf("%s, generation %d: %d cells, want %d", name, g, len(live), len(history[g]))
				}
				for cell, want := range history[g] {
					at := cell.Sub(view.Min)
					if rgb := tracker.converter.rgb(want); live[at] != rgb || filled[at.Y*view.Dx()+at.X] != rgb {
						t.Fatalf("%s, generation %d: %v is %06x, want %06x", name, g, cell, live[at], rgb)
					}
				}
			}
		}
	}
}

func TestAMixtureLiesBetweenItsParentsAndIsNoGreyer(t *testing.T) {
	lch := func(rgb uint32) (l, c, h float64) {
		return colorful.Color{R: float64(rgb&0xff) / 255, G: float64(rgb>>8&0xff) / 255, B: float64(rgb>>16) / 255}.OkLch()
	}
	red, teal := color.NRGBA{0xe0, 0x70, 0x60, 0xff}, color.NRGBA{0x50, 0x90, 0xe0, 0xff}
	l1, c1, _ := lch(packRGB(red.R, red.G, red.B))
	l2, c2, _ := lch(packRGB(teal.R, teal.G, teal.B))
	// Between 30 and 255 degrees of hue, the short way is through purple.
	if l, c, h := lch((tintOf(red) + tintOf(teal)).mean(2).rgb()); math.Abs(l-(l1+l2)/2) > 0.01 || math.Abs(c-(c1+c2)/2) > 0.01 || math.Abs(h-322) > 8 {
		t.Errorf("got L %.2f, C %.2f and hue %.0f, from %.2f, %.2f and %.2f, %.2f", l, c, h, l1, c1, l2, c2)
	}
}

func TestColoursKeepWithinTheirMemory(t *testing.T) {
	line := new(cells.Set)
	for y := range 3000 {
		line.Add(image.Pt(30, y))
	}
	run := &Run{Seed: &pattern.Pattern{Cells: cells.FieldOf(line)}, First: rainbow, MaxMemory: 1 << 20}
	if err := run.NewTracker().Seek(t.Context(), 10); !errors.Is(err, fault.ErrMemory) {
		t.Errorf("got %v", err)
	}
}
