package engine

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/cells"
)

// Looping returns a world that goes through some generations for ever. It is for
// small ones that more than a rule has shaped.
func Looping(generations []*cells.Set) World { return &looping{all: generations} }

type looping struct {
	all        []*cells.Set
	generation int64
}

func (w *looping) now() *cells.Set         { return w.all[w.generation%int64(len(w.all))] }
func (w *looping) Generation() int64       { return w.generation }
func (w *looping) Clone() World            { return new(*w) }
func (w *looping) Bounds() image.Rectangle { return w.now().Bounds() }
func (w *looping) Population() int         { return w.now().Len() }
func (w *looping) Field() *cells.Field     { return cells.FieldOf(w.now().Clone()) }
func (w *looping) Work() int64             { return w.generation }

func (w *looping) Advance(ctx context.Context, n int64) error {
	w.generation += n
	return ctx.Err()
}

func (w *looping) EachTile(r image.Rectangle, yield func(key image.Point, live *cells.Tile) bool) {
	w.now().EachTile(r, yield)
}
