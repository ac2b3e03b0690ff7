// Package hash runs a rule on the plane by Gosper's HashLife, at a cost that
// follows what is new in space and time.
//
// The cells are a quadtree in which equal squares are one node. A square of side
// 4n decides its middle half for the next n generations, and that result is
// remembered, so whatever has been seen once, anywhere, is never run again.
package hash

import (
	"context"
	"errors"
	"image"
	"math"
	"sync"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/engine/tiles"
)

// A World is the cells of one generation, and the means to reach later ones.
// Only one goroutine may use it at a time, except that many may clone it.
//
// A world at rest is a tree that never changes, which its clones share. When one
// of them moves on, it takes a runner of its own. Sharing results too would make
// the work of each depend on what the others had done first.
type World struct {
	config     tiles.Config
	generation int64
	tree       quad.Tree
	census     quad.Census

	runner *runner // nil until the first leap
	work   int64   // before that
	// A long way is cut at the multiples of stride, which is a power of two, as
	// counted in run. Results then line up in time, and are found again.
	run, stride int64

	mu      sync.Mutex
	resting *resting // this generation, if it has been cloned or has no runner
}

// A resting tree is in a store to which nothing is added.
type resting struct {
	tree    quad.Tree
	account *memory.Account
	fits    bool
}

func rest(t quad.Tree, b *memory.Budget) *resting {
	r := &resting{tree: t, account: b.Open()}
	r.fits = r.account.Hold(t.Store.Bytes())
	return r
}

// New returns a world that starts as t, which has only states that the rule has, on the plane.
// Nothing may be added to its store from now on. The only error is a [*memory.Error].
func New(t quad.Tree, c tiles.Config) (*World, error) {
	w := &World{config: c, generation: c.Generation, tree: t, resting: rest(t, c.Budget)}
	if !w.resting.fits {
		return nil, c.Budget.Exceeded(c.Generation)
	}
	return w, nil
}

// Generation returns that of the start, plus those run.
func (w *World) Generation() int64 { return w.generation }

// Work returns the effort spent so far, in the units of package tiles. It
// follows from the calls made to w and to what it was cloned from, and no others.
func (w *World) Work() int64 {
	if w.runner == nil {
		return w.work
	}
	return w.work + w.runner.work
}

// Tree returns the cells, for reading until w moves on.
func (w *World) Tree() quad.Tree { return w.tree }

// Population returns the number of live cells, or the largest int if there are more.
func (w *World) Population() int { return w.census.Population(w.tree) }

// Bounds returns the smallest rectangle that holds every live cell.
func (w *World) Bounds() image.Rectangle { return w.tree.LiveBounds() }

// EachTile is that of the Tree.
func (w *World) EachTile(r image.Rectangle, yield func(image.Point, *cells.Tile) bool) {
	w.tree.EachTile(r, yield)
}

// Field returns a copy of the cells, however many they are.
func (w *World) Field() *cells.Field {
	f, _ := w.tree.Field(w.tree.Rect(), math.MaxInt)
	return f
}

// Clone returns a world that runs on as w would. The first clone of a generation
// costs a look at each different square, and the others nothing.
func (w *World) Clone() *World {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.resting == nil {
		w.resting = rest(w.tree.Copy(), w.config.Budget)
	}
	return &World{config: w.config, generation: w.generation, tree: w.resting.tree, work: w.Work(), resting: w.resting}
}

const (
	firstStride = 16
	// While the squares that are too large for a leap take this share of its
	// work, longer leaps save some. After that they would only be harder to stop.
	worthLeaping = 1.0 / 32
)

// Leap moves on by at most n generations. If that takes more work than patience,
// it may give up, and the next leap is shorter. An error is that of ctx or a
// [*memory.Error]. The cells must stay within 2^61 of 0,0.
func (w *World) Leap(ctx context.Context, n, patience int64) error {
	r := w.start()
	if n > w.stride {
		n = w.stride - w.run%w.stride
	}
	if w.outOfStep() {
		n = 1
	}
	if n == 1 {
		patience = never
	}
	work, overhead := r.work, r.overhead
	next, err := r.leap(ctx, &w.tree, n, w.outOfStep(), patience)
	switch {
	case err == nil:
	case !errors.Is(err, errAbandoned):
		return err
	case n > 1: // a shorter leap also holds less at a time
		for w.stride > max(n/4, 1) {
			w.stride /= 2
		}
		return nil
	default:
		return w.config.Budget.Exceeded(w.generation + 1)
	}
	if !w.outOfStep() {
		w.run += n
	}
	if w.run%w.stride == 0 && float64(r.overhead-overhead) >= worthLeaping*float64(r.work-work) {
		w.stride *= 2
	}
	w.tree, w.generation, w.resting = next, w.generation+n, nil
	return nil
}

// outOfStep reports whether the next step is the second of a B0 rule's beat.
func (w *World) outOfStep() bool { return w.generation%int64(w.config.Rule.Beat()) != 0 }

// start returns the runner, which the first call makes.
func (w *World) start() *runner {
	if w.runner == nil {
		w.runner, w.stride = newRunner(w.config.Rule, w.config.Budget), firstStride
		w.tree = w.tree.CopyTo(w.runner.store)
		w.runner.work += int64(w.runner.store.Len())
	}
	return w.runner
}

// Stirring returns how many tiles will differ two generations from now, which are
// about those that package tiles would step. The errors are those of Leap.
func (w *World) Stirring(ctx context.Context) (int, error) {
	r := w.start()
	// Out of step this runs the beat in the wrong order, which is as good a guess.
	next, err := r.leap(ctx, &w.tree, 2, false, never)
	if errors.Is(err, errAbandoned) {
		return 0, w.config.Budget.Exceeded(w.generation + 1)
	}
	if err != nil {
		return 0, err
	}
	return w.tree.Differences(next), nil
}
