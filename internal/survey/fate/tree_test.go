package fate

import (
	"image"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

func later(t *testing.T, p *pattern.Pattern, choice engine.Choice, n int64) engine.World {
	t.Helper()
	w, err := engine.New(p, engine.Limits{Engine: choice})
	if err == nil {
		err = w.Advance(t.Context(), n)
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestATreeHasTheFateOfItsCells(t *testing.T) {
	for _, name := range []string{"block", "diehard", "pulsar", "loafer", "r-pentomino", "x = 3, y = 2, rule = /2/3\nAA$BB!"} {
		p := open(t, name)
		_, _, want := examine(t, p, false)
		got, err := NewObserver(p.Rule, p.Board).Examine(t.Context(), later(t, p, engine.OnHash, 0), Budget{Generations: 9999, Work: 1e8})
		if err != nil || got != want || got.Kind == Undecided {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, want)
		}
	}
}

func TestShipsAreToldFromTheRestInATree(t *testing.T) {
	for name, far := range map[string]int64{"gosper-gun": 30e12, "acorn": 2e12} {
		p := open(t, name)
		o, near := NewObserver(p.Rule, p.Board), later(t, p, engine.OnTiles, 6000)
		tree := later(t, p, engine.OnHash, 6000+far)
		if got, want := o.Core(tree, image.Rectangle{}), o.Core(near, image.Rectangle{}); got != want || got.Empty() {
			t.Errorf("%s: the core is %v, want %v", name, got, want)
		}
		got, _ := o.Action(t.Context(), tree)
		if want, _ := o.Action(t.Context(), near); got != want || got.Empty() != (name == "acorn") {
			t.Errorf("%s: the action is in %v, want %v", name, got, want)
		}
	}
}

func TestPursueFindsWhenAFarEndingComes(t *testing.T) {
	// A glider that flies so far into a block. Between them they leave nothing.
	meeting := func(distance int) *pattern.Pattern {
		live := cells.Picture(".O./..O/OOO")
		live.AddSet(cells.Picture("OO/OO"), image.Pt(distance, distance+1))
		return &pattern.Pattern{Cells: cells.FieldOf(live), Generation: 5}
	}
	const near, far = 20, 123_456_789_012
	o, _, want := examine(t, meeting(near), false)
	origin := later(t, meeting(far), engine.Auto, 0)
	got, err := o.Pursue(t.Context(), origin, Fate{Looked: 1 << 30}, 1e15)
	if err != nil || want.Kind == Undecided || got.Kind != want.Kind || got.At != want.At+4*(far-near) {
		t.Errorf("got %+v, %v; nearby it is %+v", got, err, want)
	}
	if got, err := o.Pursue(t.Context(), origin, Fate{Looked: 1 << 30}, far); err != nil || got.Kind != Undecided || got.Looked != far {
		t.Errorf("before they meet: %+v, %v", got, err)
	}
}

func TestSteadySeesWhatComesInFromOutside(t *testing.T) {
	live := cells.Picture("OOO")
	for _, c := range []struct {
		o  cells.Orientation
		at image.Point
	}{{cells.Turn(0), image.Pt(340, 30)}, {cells.Turn(1), image.Pt(30, 340)}, {cells.Turn(2), image.Pt(-340, 60)}, {cells.Turn(3), image.Pt(60, -340)}} {
		seed := live.Clone()
		seed.AddSet(cells.Picture(".O..O/O..../O...O/OOOO.").Oriented(c.o), c.at)
		w := later(t, &pattern.Pattern{Cells: cells.FieldOf(seed)}, engine.OnTiles, 0)
		watch := Watch{Window: image.Rect(-200, -200, 200, 200), Cycle: Cycle{Period: 2}, Until: 1500, Need: 9, Budget: Budget{Generations: 9999, Work: 1e9}}
		want, _, _ := Steady(t.Context(), w, watch)
		watch.Local = true
		if got, ok, err := Steady(t.Context(), w, watch); got != want || want < 1000 || !ok || err != nil {
			t.Errorf("from %v: steady at %d, want %d: %v, %v", c.at, got, want, ok, err)
		}
	}
}

func TestSteadyFindsTheLastDifference(t *testing.T) {
	w := later(t, open(t, "r-pentomino"), engine.OnTiles, 0)
	var history []*cells.Set
	for run := w.Clone(); len(history) < 1600; _ = run.Advance(t.Context(), 1) {
		history = append(history, &run.Field().Live)
	}
	for reach := 4; reach < 120; reach += 9 {
		watch := Watch{Window: image.Rectangle{}.Inset(-reach), Cycle: Cycle{Period: 6}, Until: 1590, Budget: Budget{Generations: 9999, Work: 1e9}}
		want := watch.Until + 1
		for history[want-1].Cropped(watch.Window).Equal(history[want+5].Cropped(watch.Window)) {
			want--
		}
		if got, ok, err := Steady(t.Context(), w, watch); got != want || !ok || err != nil {
			t.Errorf("within %d: steady at %d, want %d: %v, %v", reach, got, want, ok, err)
		}
	}
}

func TestWhichShipsAreMetIsTheSameInEveryRun(t *testing.T) {
	// Gliders between two blocks are met only if their tiles come before a block's.
	live := cells.Picture("OO/OO")
	live.AddSet(cells.Picture("OO/OO"), image.Pt(900, 900))
	for i := range 9 {
		live.AddSet(cells.Picture(".O./..O/OOO"), image.Pt(70+90*i, 800-70*i))
	}
	o, met := NewObserver(rule.Life, rule.Board{}), map[int]bool{}
	for range 20 {
		_, ships := o.split(cells.FieldOf(live), live, 0, image.Rectangle{})
		met[len(ships)] = true
	}
	if len(met) != 1 {
		t.Errorf("the numbers met were %v", met)
	}
}

func TestSteadySeesAGliderGrazeACorner(t *testing.T) {
	for lead := range glance {
		// It flies up and to the right, and just touches the top left of the window.
		glider := cells.Picture("OOO/..O/.O.").Moved(image.Pt(-20-lead, 17+lead))
		w := later(t, &pattern.Pattern{Cells: cells.FieldOf(glider)}, engine.OnTiles, 0)
		watch := Watch{Window: image.Rect(0, 0, 300, 300), Cycle: Cycle{Period: 1}, Until: 300, Budget: Budget{Generations: 999, Work: 1e9}}
		want, _, _ := Steady(t.Context(), w, watch)
		watch.Local = true
		if got, _, err := Steady(t.Context(), w, watch); got != want || want == 0 || err != nil {
			t.Errorf("lead %d: steady at %d, want %d: %v", lead, got, want, err)
		}
	}
}
