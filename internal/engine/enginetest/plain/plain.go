// Package plain has a World that runs by enginetest.Step, for tests.
package plain

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/pattern"
)

// New returns a world that is none of package engine's own. What works on it needs
// no more than engine.World promises.
func New(p *pattern.Pattern) engine.World { return &world{*p} }

type world struct{ pattern.Pattern }

func (w *world) Generation() int64       { return w.Pattern.Generation }
func (w *world) Work() int64             { return w.Pattern.Generation }
func (w *world) Clone() engine.World     { return new(*w) }
func (w *world) Bounds() image.Rectangle { return w.Cells.Live.Bounds() }
func (w *world) Population() int         { return w.Cells.Live.Len() }
func (w *world) Field() *cells.Field     { return w.Cells.Moved(image.Point{}) }

func (w *world) Advance(ctx context.Context, n int64) error {
	for ; n > 0 && ctx.Err() == nil; n-- {
		w.Cells = enginetest.Step(w.Cells, w.Rule, w.Board, w.Pattern.Generation)
		w.Pattern.Generation++
	}
	return ctx.Err()
}

func (w *world) EachTile(r image.Rectangle, yield func(image.Point, *cells.Tile) bool) {
	w.Cells.Live.EachTile(r, yield)
}
