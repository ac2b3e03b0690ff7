package library

import (
	"image"
	"regexp"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
)

func TestOpenForgivesSpelling(t *testing.T) {
	for typed, want := range map[string]string{
		"glider": "glider", "Gosper_Gun": "gosper-gun", "gosper glider gun": "gosper-gun",
		"RPentomino": "r-pentomino", "Kok's galaxy": "galaxy", "": "", "-": "", "glider.rle": "",
	} {
		got := ""
		if p, ok := Open(typed); ok {
			got = p.Name
		}
		if got != want {
			t.Errorf("Open(%q) gives %q, want %q", typed, got, want)
		}
	}
}

func TestEveryEntryOpensCleanly(t *testing.T) {
	plain := regexp.MustCompile(`^[a-z]+(-[a-z]+)*$`)
	for _, e := range All() {
		p, ok := Open(e.Name)
		if !ok || p.Name != e.Name || !plain.MatchString(e.Name) {
			t.Fatalf("%q does not open under its own plain name", e.Name)
		}
		if p.Box != p.Cells.Bounds() || p.Box.Min != (image.Point{}) || len(p.Warnings) > 0 {
			t.Errorf("%s has the box %v around %v, and warnings %q", e.Name, p.Box, p.Cells.Bounds(), p.Warnings)
		}
	}
}

func TestDescriptionsWriteSpeeds(t *testing.T) {
	for name, want := range map[string]string{
		"glider":    "Spaceship, c/4 diagonal, period 4: the smallest, and the commonest",
		"lwss":      "Spaceship, c/2, period 4: the lightweight",
		"weekender": "Spaceship, 2c/7, period 7: two horns over a narrow body",
		"sir-robin": "Spaceship, (2,1)c/6, period 6: moves like a knight in chess",
	} {
		if !slices.Contains(All(), Entry{name, want}) {
			t.Errorf("%s is not described as %q", name, want)
		}
	}
}

func TestFiguresAreTrue(t *testing.T) {
	proofs := map[kind]func(trial){
		stillLife: trial.repeats, oscillator: trial.repeats, spaceship: trial.repeats,
		gun: trial.fires, puffer: trial.leavesTrail, rake: trial.leavesTrail, breeder: trial.breeds,
		spacefiller: trial.fills, replicator: trial.replicates, methuselah: trial.settles, diehard: trial.settles,
		highway: trial.paves, crystal: trial.crystallises,
	}
	for _, c := range classics {
		t.Run(c.name, func(t *testing.T) {
			p := c.pattern()
			world, err := engine.New(p, engine.Limits{Engine: engine.OnTiles})
			if err != nil {
				t.Fatal(err)
			}
			proofs[c.kind](trial{t, c, world})
		})
	}
}

// A trial runs a classic to see whether it does as described.
type trial struct {
	*testing.T
	classic
	world engine.World
}

// after advances by n generations and returns the live cells.
func (t trial) after(n int) *cells.Set {
	if err := t.world.Advance(t.Context(), int64(n)); err != nil {
		t.Fatal(err)
	}
	return &t.world.Field().Live
}

// repeats checks that the shape first comes back after the period, moved as stated.
func (t trial) repeats() {
	start := t.world.Field()
	for generation := 1; generation <= max(t.period, 1); generation++ {
		t.after(1)
		now := t.world.Field()
		move := now.Bounds().Min.Sub(start.Bounds().Min)
		if same, due := now.Equal(start.Moved(move)), generation >= t.period; same != due || due && move != t.move {
			t.Fatalf("generation %d: same shape %v, moved by %v", generation, same, move)
		}
	}
}

// recurs checks that what is in a window, which travels at the stated speed,
// first comes back after the period.
func (t trial) recurs(window image.Rectangle) {
	start := t.after(0).Cropped(window)
	for generation := 1; generation <= t.period; generation++ {
		move := t.move.Mul(generation).Div(t.period)
		if same := t.after(1).Cropped(window.Add(move)).Equal(start.Moved(move)); same != (generation == t.period) {
			t.Fatalf("after %d generations, the same cells in %v: %v", generation, window, same)
		}
	}
}

func (t trial) fires() {
	const gliderCells = 5
	window := t.after(0).Bounds().Inset(-20)
	before := t.after(10 * t.period).Len()
	t.recurs(window)
	if gained := t.after(0).Len() - before; gained != gliderCells {
		t.Errorf("gains %d cells in a period, want one glider", gained)
	}
}

// front returns a square around the cell that is furthest along the way.
func (t trial) front(radius int) image.Rectangle {
	along := func(p image.Point) int { return p.X*t.move.X + p.Y*t.move.Y }
	first := slices.MaxFunc(slices.Collect(t.after(0).All()), func(a, b image.Point) int { return along(a) - along(b) })
	return image.Rectangle{first, first}.Inset(-radius)
}

func (t trial) leavesTrail() {
	const warmUp = 3000
	early, late := t.after(warmUp/2).Len(), t.after(warmUp/2).Len()
	if late < early*3/2 {
		t.Errorf("grows only from %d cells to %d in twice the time", early, late)
	}
	t.recurs(t.front(100))
}

func (t trial) breeds() {
	early, late := t.after(5000).Len(), t.after(5000).Len()
	if late < 3*early {
		t.Errorf("grows from %d cells to %d in twice the time, which is not quadratic", early, late)
	}
	t.recurs(t.front(200))
}

func (t trial) fills() {
	const periods = 100
	want := t.after(0).Bounds().Inset(-periods * t.move.X)
	now := t.after(periods * t.period)
	// Stripes fill half of a diamond, which is half of its bounds.
	if now.Bounds() != want || now.Len() < want.Dx()*want.Dy()/5 {
		t.Errorf("has %d cells in %v, want about a quarter of %v", now.Len(), now.Bounds(), want)
	}
}

func (t trial) replicates() {
	start := t.after(0)
	want := start.Moved(t.move)
	want.AddSet(start, t.move.Mul(-1))
	if got := t.after(t.period); !got.Equal(want) {
		t.Errorf("becomes %v, want %v", got, want)
	}
}

// settles checks that the lifespan is the first generation with nothing but
// gliders, still lifes and period-2 oscillators, and that these stay apart.
func (t trial) settles() {
	if _, calm := t.ash(t.after(t.lifespan - 1)); calm {
		t.Error("has settled a generation earlier")
	}
	now := t.after(1)
	ash, calm := t.ash(now)
	if !calm || now.Len() != t.population {
		t.Fatalf("has %d cells; settled: %v", now.Len(), calm)
	}
	if later, _ := t.ash(t.after(1000)); !later.Equal(ash) {
		t.Error("changes again later")
	}
}

// ash returns s without its gliders, and whether that has a period of 2 or 1.
func (t trial) ash(s *cells.Set) (*cells.Set, bool) {
	run := func(s *cells.Set, n int) *cells.Set {
		world, err := engine.New(&pattern.Pattern{Cells: cells.FieldOf(s)}, engine.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		return trial{T: t.T, world: world}.after(n)
	}
	ash := s.Clone()
	for p := range s.All() {
		near := image.Rectangle{p, p.Add(image.Pt(1, 1))}.Inset(-2)
		if piece := s.Cropped(near); piece.Len() == 5 {
			next := run(piece, 4)
			if move := next.Bounds().Min.Sub(piece.Bounds().Min); move != (image.Point{}) && next.Equal(piece.Moved(move)) {
				ash.Remove(p)
			}
		}
	}
	return ash, run(ash, 2).Equal(ash)
}

// paves checks from when an ant is always a move further on than a period before.
func (t trial) paves() {
	var path []image.Point
	var states []uint8
	for range t.lifespan + 5*t.period {
		f := t.world.Field()
		ant := f.AllDying().Bounds().Min
		path, states = append(path, ant), append(states, f.State(ant))
		t.after(1)
	}
	from := len(path) - t.period
	for from > 0 && path[from-1+t.period] == path[from-1].Add(t.move) && states[from-1+t.period] == states[from-1] {
		from--
	}
	if last := len(path) - 1; from != t.lifespan {
		t.Errorf("the highway begins at generation %d, and moves by %v", from, path[last].Sub(path[last-t.period]))
	}
}

// crystallises checks that it keeps growing, and stays the same under a sixth of a turn.
func (t trial) crystallises() {
	for range 40 {
		before := t.world.Population()
		t.after(1)
		if f := t.world.Field(); f.Live.Len() <= before || !f.Equal(f.Oriented(cells.HexagonPose{Sixths: 1})) {
			t.Fatalf("generation %d has %d cells after %d, or is lopsided", t.world.Generation(), f.Live.Len(), before)
		}
	}
}
