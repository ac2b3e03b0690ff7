package fate

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

// A world that is a tree can have more cells than could ever be looked at. So
// ships are told from the rest a patch at a time, once for each different patch,
// and what does need every cell is given up if they are too many.

// mostTiles is the most of a tree that are looked at one by one.
const mostTiles = 1 << 14

var everywhere = rule.Board{}.Rect()

// vast reports whether w is a tree with too many tiles in r.
func vast(w engine.World, r image.Rectangle) bool {
	t, ok := engine.TreeOf(w)
	return ok && t.TilesIn(r, mostTiles) > mostTiles
}

// forWatching returns b for a search that reads a window in every generation.
// With a tree that can be far more work than the engine's.
func (b Budget) forWatching(w engine.World, window image.Rectangle) Budget {
	if t, ok := engine.TreeOf(w); ok {
		b.Generations = min(b.Generations, b.Work/int64(1+t.TilesIn(window, mostTiles)))
	}
	return b
}

// alone are the limits for a shape that is run by itself. It is too small to run
// out of memory, and done too soon to cancel.
var alone = engine.Limits{Workers: 1, Engine: engine.OnTiles}

// finders are Observer.Core and Observer.Action for trees.
type finders struct{ core, action quad.Finder }

func (o *Observer) findersFor(w engine.World) *finders {
	generation := w.Generation() % int64(o.rule.Beat())
	if o.finders[generation] != nil {
		return o.finders[generation]
	}
	withoutShips := func(patch *cells.Field, candidates *cells.Set) image.Rectangle {
		bounds, _ := o.split(patch, candidates.Cropped(quad.Middle), generation, image.Rectangle{})
		return bounds
	}
	f := new(finders)
	f.core.Look = func(patch *cells.Field) image.Rectangle { return withoutShips(patch, &patch.Live) }
	f.action.Look = func(patch *cells.Field) image.Rectangle {
		next, _ := engine.New(&pattern.Pattern{Cells: patch, Rule: o.rule, Generation: generation}, alone)
		_ = next.Advance(context.Background(), actionLag)
		return withoutShips(patch, gone(patch, next.Field()))
	}
	o.finders[generation] = f
	return f
}
