package fate

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/source/library"
	"github.com/liferender/liferender/internal/source/patfile"
)

// open returns a built-in pattern, or else reads the text as one.
func open(t *testing.T, text string) *pattern.Pattern {
	t.Helper()
	if p, ok := library.Open(text); ok {
		return p
	}
	p, err := patfile.Read(strings.NewReader(text), patfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func examine(t *testing.T, p *pattern.Pattern, stopAtGrowth bool) (*Observer, engine.World, Fate) {
	t.Helper()
	w, err := engine.New(p, engine.Limits{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	o := NewObserver(p.Rule, p.Board)
	f, err := o.Examine(t.Context(), w, Budget{Generations: 20_000, Work: 10_000_000, StopAtGrowth: stopAtGrowth})
	if err != nil {
		t.Fatal(err)
	}
	return o, w, f
}

func TestKnownFates(t *testing.T) {
	const glider = "\n.*\n..*\n***\n"
	for text, want := range map[string]Fate{
		"block":       {Kind: Still, Cycle: Cycle{Period: 1}},
		"2o$o!":       {Kind: Still, At: 1, Cycle: Cycle{Period: 1}},
		"10o!":        {Kind: Oscillator, At: 2, Cycle: Cycle{Period: 15}},
		"bo$2bo$3o!":  {Kind: Spaceship, Cycle: Cycle{4, image.Pt(1, 1)}},
		"diehard":     {Kind: Dies, At: 130, Cycle: Cycle{Period: 1}},
		"r-pentomino": {Kind: Settles, At: 1103, Cycle: Cycle{Period: 2}, Escapes: 6},
		"acorn":       {Kind: Settles, At: 5206, Cycle: Cycle{Period: 2}, Escapes: 13},
		"herschel":    {Kind: Settles, At: 128, Cycle: Cycle{Period: 1}, Escapes: 2},

		"x = 3, y = 3, rule = B3/S23:T8,6\nbo$2bo$3o!": {Kind: Oscillator, Cycle: Cycle{Period: 96}},
		"x = 3, y = 3, rule = B3/S23:T0,6\nbo$2bo$3o!": {Kind: Spaceship, Cycle: Cycle{24, image.Pt(6, 0)}},
		"x = 2, y = 2, rule = /2/3\n2A$2B!":            {Kind: Spaceship, Cycle: Cycle{1, image.Pt(0, -1)}},

		// A block behind the glider, and one far ahead in its lane.
		"#Life 1.05\n#P 0 0" + glider + "#P -9 -9\n**\n**\n":   {Kind: Settles, Cycle: Cycle{Period: 1}, Escapes: 1},
		"#Life 1.05\n#P 0 0" + glider + "#P 9000 9000\n**\n**": {},
	} {
		_, _, got := examine(t, open(t, text), false)
		if got.Looked, got.Home, got.Course = 0, (image.Rectangle{}), nil; got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func TestCyclesAgreeWithRememberingEverything(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for i := range 60 {
		r, board, err := rule.Parse([]string{"B3/S23:P9,7", "B3/S23:T8,8", "B36/S23:K7*,8", "B0124/S125:P4,4", "12/34/3:T6,5"}[i%5])
		if err != nil {
			t.Fatal(err)
		}
		p := &pattern.Pattern{Cells: new(cells.Field), Rule: r, Board: board}
		for range board.Width * board.Height / 2 {
			p.Cells.Live.Add(image.Pt(random.IntN(board.Width), random.IntN(board.Height)))
		}
		o, _, got := examine(t, p, false)

		var history []*cells.Field
		want := Fate{At: -1}
		for field := p.Cells; want.At < 0; field = enginetest.Step(field, r, board, int64(len(history)-1)) {
			if field.Live.Len() == 0 {
				want.At, want.Period = int64(len(history)), 1
			}
			for at, earlier := range history {
				if period := len(history) - at; earlier.Equal(field) && period%o.rule.Beat() == 0 {
					want.At, want.Period = int64(at), period
				}
			}
			history = append(history, field)
		}
		if got.At != want.At || got.Period != want.Period {
			t.Errorf("%v%v %v: got period %d from %d, want %d from %d", r, board, &p.Cells.Live, got.Period, got.At, want.Period, want.At)
		}
	}
}

func TestEmitters(t *testing.T) {
	for name, want := range map[string]struct {
		period, distance int
		native           bool
	}{
		"gosper-gun": {30, 0, true}, "simkin-gun": {120, 0, true}, "rake": {20, 10, true},
		"puffer": {128, 64, true}, "puffer-train": {140, 70, true}, "block-layer": {288, 24, false},
	} {
		o, w, f := examine(t, open(t, name), true)
		if f.Growth == nil {
			t.Fatalf("%s: no growth in %+v", name, f)
		}
		e, err := o.FindEmitter(t.Context(), f, &w.Field().Live, 0)
		if err != nil || e == nil || e.Period != want.period || e.Native != want.native ||
			max(e.Shift.X, -e.Shift.X, e.Shift.Y, -e.Shift.Y) != want.distance {
			t.Errorf("%s: got %+v, %v; want %+v", name, e, err, want)
		}
	}
}

func TestCoreLeavesOutLoneShips(t *testing.T) {
	p := open(t, "#Life 1.05\n#P 0 0\n**\n**\n#P 20 5\n***\n#P 100 100\n.*\n..*\n***\n#P -70 0\n.*..*\n*\n*...*\n****\n")
	o, w, _ := examine(t, p, true)
	if got, want := o.Core(w, image.Rectangle{}), image.Rect(0, 0, 23, 6); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGrowthMayDifferByPhase(t *testing.T) {
	// A gun of period 46 whose ships have 9 cells in even phases and 12 in odd.
	var populations []int
	for g := range 600 {
		populations = append(populations, 100+g*g%46%7+g/46*(9+g%2*3))
	}
	if period, gain, ok := rhythm(populations); !ok || period != 46 || gain != 12 {
		t.Errorf("got period %d, gain %d, %v", period, gain, ok)
	}
}
