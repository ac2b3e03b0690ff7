package enginetest

import (
	"image"
	"math/rand/v2"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/rule/lookup"
)

// stepStates is Step for a rule that is Stateful.
func stepStates(f *cells.Field, r rule.Rule, b rule.Board) *cells.Field {
	table, next, states := r.Lookup(), new(cells.Field), map[image.Point]uint8{}
	for p := range f.Occupied().All() {
		states[p] = f.State(p)
	}
	for p := range candidates(f.Occupied(), b).All() {
		var in lookup.Inputs
		for i, d := range table.Cells {
			in[i] = states[onBoard(b, p.Add(d))]
		}
		state := table.Next(&in)
		if next.AddRun(p, 1, state); r.Living().Has(state) {
			next.Live.Add(p)
		}
	}
	return next
}

// stepWide is Step for Larger than Life.
func stepWide(f *cells.Field, r rule.Rule, b rule.Board) *cells.Field {
	sums, next := r.Sums(), new(cells.Field)
	area := f.Bounds().Inset(-sums.Range).Intersect(b.Rect())
	if b.Width > 0 {
		area.Min.X, area.Max.X = 0, b.Width
	}
	if b.Height > 0 {
		area.Min.Y, area.Max.Y = 0, b.Height
	}
	counts := make([]int, area.Dx()*area.Dy())
	for p := range f.Live.All() {
		for y := -sums.Range; y <= sums.Range; y++ {
			for x := -sums.Range; x <= sums.Range; x++ {
				if q := onBoard(b, p.Sub(image.Pt(x, y))); sums.Counts(x, y) && q.In(area) {
					counts[(q.Y-area.Min.Y)*area.Dx()+q.X-area.Min.X]++
				}
			}
		}
	}
	for i, count := range counts {
		p := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
		switch state := int(f.State(p)); {
		case state <= 1 && sums.Next[2*count+state] != 0:
			next.Live.Add(p)
		case state > 0 && state+1 < r.States():
			next.AddRun(p, 1, uint8(state+1))
		}
	}
	return next
}

// RandomTable returns a rule that scrambles the states of some cells, and leaves about
// half of them empty. It has a tree unless that would be large.
func RandomTable(rng *rand.Rand, states int, around []image.Point) rule.Rule {
	salt := rng.Uint32() | 1
	reader := lookup.Reader[uint32]{
		Read: func(sum uint32, input int, state uint8) uint32 { return (sum + uint32(state)*uint32(2*input+1)) % 61 },
		Result: func(sum uint32) uint8 {
			if n := int(sum * salt >> 8 % uint32(2*states)); n < states {
				return uint8(n)
			}
			return 0
		},
	}
	table := reader.Build(states, around)
	if whole := *table; states > 100 {
		table.Tree, table.Func = nil, whole.Next
	}
	r, err := (&rule.Table{Name: "Random", Lookup: table}).Rule()
	if err != nil {
		panic(err)
	}
	return r
}

// StatefulRules returns one of each kind that the engines tell apart.
func StatefulRules(rng *rand.Rand) []rule.Rule {
	rules := []rule.Rule{
		RandomTable(rng, 2, lookup.Moore), RandomTable(rng, 9, lookup.VonNeumann), RandomTable(rng, 5, lookup.Hexagonal),
		RandomTable(rng, 3, lookup.Line), RandomTable(rng, 256, lookup.Moore),
	}
	for _, name := range []string{"WireWorld", "LifeHistory", "LifeSuper"} {
		r, _, _ := rule.Parse(name)
		rules = append(rules, r)
	}
	return rules
}
