// Package states runs the rules that the bit kernels of package tiles cannot: tables,
// whose cells have many states, and Larger than Life, whose cells look far.
//
// A world is a sparse set of 64x64 tiles. Either method looks only at the cells that
// a change in the last step can reach, so whatever stands still costs nothing.
package states

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/engine/tiles"
	"github.com/liferender/liferender/internal/rule"
)

// Runs reports whether r is for this package.
func Runs(r rule.Rule) bool { return r.Family() != rule.Plain }

// A World is the cells of one generation, and the means to reach the next. Its methods
// do as those of [tiles.World]. Only one goroutine may use it at a time, except that
// many may clone it.
type World struct {
	config           tiles.Config
	board            image.Rectangle
	method           method
	generation, work int64

	tiles map[image.Point]*tile
	all   []*tile
	// outdated are the tiles that have changed since they were last counted.
	outdated   []*tile
	population int
	bounds     image.Rectangle
	// suspect is the tile that last differed from that of another world, and likely still does.
	suspect image.Point

	account *memory.Account
	err     error
}

// A method is a way to step a world. It knows which cells are due.
type method interface {
	// seed takes note of a tile whose stack has been filled.
	seed(t *tile)
	step()
	// rate is the work of the next step, which is 0 if nothing can change.
	rate() int64
	// bytes is the memory that the next step takes, beside the tiles.
	bytes() int64
	// cloneFor returns a method for w, which has a copy of each tile.
	cloneFor(w *World) method
}

// A tile is 64x64 cells of a world. One that does not exist has only state 0.
type tile struct {
	key   image.Point
	index int // in World.all
	stack cells.Stack
	// grid is only for a table, and is what that steps. The stack lags in the stale rows.
	grid  *grid
	stale uint64

	outdated   bool
	population int
	bounds     image.Rectangle
}

// New returns a world with a copy of start. Cells off the board are dropped. None may
// be in a state that the rule lacks. The only error is a [*memory.Error].
func New(start *cells.Field, c tiles.Config) (*World, error) {
	w := newWorld(c)
	w.account = c.Budget.Open()
	if c.Rule.Stateful() {
		w.method = newTabler(w)
	} else {
		w.method = newSummer(w)
	}
	for _, key := range start.Keys() {
		if !cells.Rect(key).Overlaps(w.board) {
			continue
		}
		t := w.tile(key)
		start.ReadStack(t.stack, key)
		for k := range t.stack {
			t.stack[k] = t.stack[k].Cropped(w.board.Sub(cells.Origin(key)))
		}
		w.method.seed(t)
		w.outdate(t)
		if w.hold(); w.err != nil {
			return nil, c.Budget.Exceeded(c.Generation)
		}
	}
	return w, nil
}

func newWorld(c tiles.Config) *World {
	return &World{config: c, board: c.Board.Rect(), generation: c.Generation, tiles: map[image.Point]*tile{}}
}

// tile returns the one at key, which it makes if need be.
func (w *World) tile(key image.Point) *tile {
	t := w.tiles[key]
	if t == nil {
		t = &tile{key: key, index: len(w.all), stack: make(cells.Stack, cells.Depth(w.config.Rule.States()))}
		w.tiles[key], w.all = t, append(w.all, t)
	}
	return t
}

// remove drops an empty tile.
func (w *World) remove(t *tile) {
	last := w.all[len(w.all)-1]
	w.all[t.index], last.index = last, t.index
	w.all = w.all[:len(w.all)-1]
	delete(w.tiles, t.key)
	if len(w.outdated) > 2*len(w.all)+64 { // or it would keep every tile that there ever was
		w.recount()
	}
}

// TileBytes returns the memory of each tile of a world under r.
func TileBytes(r rule.Rule) int64 {
	const listing = 96
	size := int64(unsafe.Sizeof(tile{})+listing) + int64(cells.Depth(r.States()))*int64(unsafe.Sizeof(cells.Tile{}))
	if r.Stateful() {
		size += int64(unsafe.Sizeof(grid{}))
	}
	return size
}

// hold sets w.err if the budget has no room for w and its next step.
func (w *World) hold() {
	if bytes := int64(len(w.all))*TileBytes(w.config.Rule) + w.method.bytes(); bytes > tiles.Room(w.config.Budget) || !w.account.Hold(bytes) {
		w.err = w.config.Budget.Exceeded(w.generation + 1)
	}
}

// Generation returns that of the start, plus the steps taken.
func (w *World) Generation() int64 { return w.generation }

// Work returns the effort spent so far, in the units of package tiles.
func (w *World) Work() int64 { return w.work }

// Rate returns the work of the next step, which is 0 once nothing changes.
func (w *World) Rate() int64 { return w.method.rate() }

// Awake returns the number of tiles that the next step looks at.
func (w *World) Awake() int {
	if m, ok := w.method.(*tabler); ok {
		return len(m.awake)
	}
	return w.Len()
}

// Len returns the number of tiles, some empty ones included.
func (w *World) Len() int { return len(w.all) }

// Step moves on by one generation, or straight to a later goal once nothing changes.
// The only error is a [*memory.Error].
func (w *World) Step(goal int64) error {
	if w.err != nil {
		return w.err
	}
	rate, before := w.Rate(), len(w.all)
	if rate == 0 {
		w.generation, w.work = goal, w.work+goal-w.generation
		return nil
	}
	w.method.step()
	if w.generation, w.work = w.generation+1, w.work+rate; len(w.all) != before || w.method.bytes() > 0 {
		w.hold()
	}
	return nil
}

// Clone returns a world that shares only its budget with w, and runs on as w would.
func (w *World) Clone() *World {
	c := newWorld(w.config)
	c.generation, c.work, c.err, c.account = w.generation, w.work, w.err, w.config.Budget.Open()
	for _, t := range w.all {
		twin := c.tile(t.key)
		copy(twin.stack, t.stack)
		twin.stale = t.stale
		c.outdate(twin)
	}
	c.method = w.method.cloneFor(c)
	c.hold()
	return c
}

// hands returns how many goroutines are worth having for so many jobs and their work.
func (w *World) hands(jobs int, work int64) int {
	const workEach = 1 << 10
	if work < 2*workEach {
		return 1
	}
	most := w.config.Workers
	if most == 0 {
		most = runtime.GOMAXPROCS(0)
	}
	return min(most, jobs, int(work/workEach))
}

// share does each job once, on one of so many goroutines.
func share(hands, jobs int, do func(hand, job int)) {
	var next atomic.Int64
	var others sync.WaitGroup
	work := func(hand int) {
		for job := int(next.Add(1)); job <= jobs; job = int(next.Add(1)) {
			do(hand, job-1)
		}
	}
	for hand := 1; hand < hands; hand++ {
		others.Go(func() { work(hand) })
	}
	work(0)
	others.Wait()
}
