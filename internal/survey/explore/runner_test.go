package explore

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

// plainFate works out a find by keeping every generation and comparing cells.
func plainFate(s *Search, c Candidate, alternates bool) Find {
	f := Find{Candidate: c, SettlesAt: -1, SymmetricFrom: -1}
	past := []*cells.Field{s.Seed(c).Cells}
	changes := 0
	alive := func(f *cells.Field) bool { return f.Live.Len() > 0 }
	for ; f.Period == 0 && f.Generations < s.Generations; f.Generations++ {
		now := past[f.Generations]
		next := enginetest.Step(now, s.Pattern.Rule, c.Board, int64(f.Generations))
		either := now.Live.Clone()
		either.AddSet(&next.Live, image.Point{})
		changes += 2*either.Len() - now.Live.Len() - next.Live.Len()
		for g, old := range past {
			if period := len(past) - g; old.Equal(next) && (!alternates || period%2 == 0) {
				f.SettlesAt, f.Period = g, period
			}
		}
		past = append(past, next)
	}
	if f.Period > 0 && !slices.ContainsFunc(past[f.SettlesAt:], alive) {
		f.SettlesAt = slices.IndexFunc(past, func(f *cells.Field) bool { return !alive(f) })
		f.Period, f.Generations = 1, f.SettlesAt+1
	}
	f.Population = past[f.Generations].Live.Len()
	f.Activity = float64(changes) / float64(f.Generations)
	latest := f.SettlesAt
	if f.Period == 0 {
		latest = f.Generations - 8
	}
	for g := latest; g >= 0 && (allMirrored(past[g:], true) || allMirrored(past[g:], false)); g-- {
		if slices.ContainsFunc(past[g:], alive) {
			f.SymmetricFrom = g
		}
	}
	return f
}

func allMirrored(fields []*cells.Field, upright bool) bool {
	return !slices.ContainsFunc(fields, func(f *cells.Field) bool {
		b := f.Live.Bounds()
		for p := range f.Live.All() {
			if upright {
				p.X = b.Min.X + b.Max.X - 1 - p.X
			} else {
				p.Y = b.Min.Y + b.Max.Y - 1 - p.Y
			}
			if !f.Live.Has(p) {
				return true
			}
		}
		return false
	})
}

func TestFatesMatchThePlainSimulation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	box := image.Rect(0, 0, 4, 4)
	var r runner
	var settled, symmetric, total int
	for name, alternates := range map[string]bool{"B3/S23": false, "B36/S125": false, "B2/S/C3": false, "B3/S23/C5": false, "B017/S1": true} {
		parsed, _, err := rule.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		s := &Search{Pattern: &pattern.Pattern{Box: box, Rule: parsed}, Soup: soups(box), Generations: 60}
		for i := range 40 {
			c := Candidate{Board: rule.Board{Width: 5 + random.IntN(6), Height: 5 + random.IntN(4)}, RandomSeed: uint64(i)}
			switch i % 8 {
			case 0: // astride two tiles
				c.Board.Width, c.At.X = 70, 62
			case 1:
				c.Board.Height, c.At.Y = 70, 62
			case 2, 3:
				c.Board.Edge = rule.Torus
			}
			got, err := r.run(t.Context(), s, c)
			if err != nil {
				t.Fatal(err)
			}
			if want := plainFate(s, c, alternates); got.Find != want {
				t.Errorf("%s:\n got %+v\nwant %+v", name, got.Find, want)
			}
			settled, symmetric, total = settled+min(got.Period, 1), symmetric+min(got.SymmetricFrom+1, 1), total+1
		}
	}
	if settled == 0 || settled == total || symmetric == 0 || symmetric == total {
		t.Errorf("of %d runs %d settle and %d are symmetric, so some cases are untested", total, settled, symmetric)
	}
}
