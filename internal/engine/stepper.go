package engine

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/states"
	"github.com/liferender/liferender/internal/engine/tiles"
	"github.com/liferender/liferender/internal/rule"
)

// A stepper goes through every generation, on tiles. It is a world of package tiles or
// of package states, as the rule needs.
type stepper interface {
	reader
	Step(goal int64) error
	Rate() int64
	Len() int

	clone() stepper
	equal(other stepper) bool
}

type (
	onBits   struct{ *tiles.World }
	onStates struct{ *states.World }
)

func newStepper(start *cells.Field, c tiles.Config) (stepper, error) {
	if states.Runs(c.Rule) {
		w, err := states.New(start, c)
		return onStates{w}, err
	}
	w, err := tiles.New(start, c)
	return onBits{w}, err
}

func (s onBits) clone() stepper   { return onBits{s.Clone()} }
func (s onStates) clone() stepper { return onStates{s.Clone()} }

func (s onBits) equal(other stepper) bool {
	twin, ok := other.(onBits)
	return ok && s.Equal(twin.World)
}

func (s onStates) equal(other stepper) bool {
	twin, ok := other.(onStates)
	return ok && s.Equal(twin.World)
}

// tileBytes returns the memory of each tile of a stepper.
func tileBytes(r rule.Rule) int64 {
	if states.Runs(r) {
		return states.TileBytes(r)
	}
	return tiles.TileBytes(r)
}

// tileWork returns about the work of stepping a tile in which something stirs.
func (w *world) tileWork() float64 {
	if w.rule.Stateful() {
		return w.busyness
	}
	return float64(tiles.Weight(w.rule))
}

// Depth returns the number of planes that it takes to tell what w shows. That is 1,
// for the live cells, unless its rule is Stateful.
func Depth(w World) int {
	if s, ok := w.(*spliced); ok {
		w = s.runs[0]
	}
	if w, ours := w.(*world); ours && w.rule.Stateful() {
		return cells.Depth(w.rule.States())
	}
	return 1
}

// EachStack is EachTile for Depth planes, and for each tile with a cell in any.
func EachStack(w World, r image.Rectangle, yield func(key image.Point, s cells.Stack) bool) {
	if s, ok := w.(*spliced); ok {
		s.eachStack(r, yield)
	} else if Depth(w) == 1 {
		one := make(cells.Stack, 1)
		w.EachTile(r, func(key image.Point, live *cells.Tile) bool {
			one[0] = *live
			return yield(key, one)
		})
	} else if t, ok := TreeOf(w); ok {
		t.EachStack(r, yield)
	} else {
		w.(*world).tiles.(onStates).EachStack(r, yield)
	}
}

// EachInPlane is EachTile for one of Depth planes. It may yield empty tiles.
func EachInPlane(w World, plane int, r image.Rectangle, yield func(image.Point, *cells.Tile) bool) {
	if plane == 0 {
		w.EachTile(r, yield)
		return
	}
	EachStack(w, r, func(key image.Point, s cells.Stack) bool { return yield(key, &s[plane]) })
}

// A Patch is two by two tiles that are run apart from their world: see [tiles.Patch].
type Patch interface {
	Begin(generation int64)
	Plane(tile, plane int) *cells.Tile
	Step()
}

// NewPatch returns one for any rule that HashLife runs.
func NewPatch(r rule.Rule) Patch {
	if r.Stateful() {
		return states.NewPatch(r)
	}
	return tiles.NewPatch(r)
}

// CanLeap reports whether HashLife runs r on b.
func CanLeap(r rule.Rule, b rule.Board) bool { return b == rule.Board{} && r.Family() != rule.Wide }
