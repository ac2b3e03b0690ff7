// Package engine is what the rest of liferender knows of a running pattern: a
// World that can move on and be looked at. The packages below it do the running.
package engine

import (
	"cmp"
	"context"
	"image"
	"iter"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/tiles"
	"github.com/liferender/liferender/internal/pattern"
)

// A World is the cells of one generation, and the means to reach later ones.
// Only one goroutine may use it at a time, except that many may clone it.
type World interface {
	Generation() int64
	// Advance moves on by n generations, or stops short with an error.
	Advance(ctx context.Context, n int64) error
	// Clone returns a world that runs on as this one would, and apart from it.
	Clone() World
	// Bounds is the smallest rectangle that holds the Population live cells.
	Bounds() image.Rectangle
	Population() int
	// Field returns a copy of the cells, with their dying states.
	Field() *cells.Field
	// Work is the effort spent so far, in about steps of one tile under B3/S23.
	// It is the same on every machine, so budgets count it rather than time.
	Work() int64
}

// A TileReader is a World that can show a part of itself without a copy of all.
type TileReader interface {
	EachTile(r image.Rectangle, yield func(key image.Point, live *cells.Tile) bool)
}

// DefaultMemory is the most bytes that a world takes unless told otherwise.
const DefaultMemory = 2 << 30

// Limits bound what a world may use.
type Limits struct {
	Workers   int   // 0 is one for each core; it changes no result
	MaxMemory int64 // in bytes; 0 is DefaultMemory
}

// New returns a world with a copy of p's cells, under its rule and on its board.
func New(p *pattern.Pattern, l Limits) (World, error) {
	w, err := tiles.New(p.Cells, tiles.Config{
		Rule: p.Rule, Board: p.Board, Generation: p.Generation,
		Workers: l.Workers, MaxMemory: cmp.Or(l.MaxMemory, DefaultMemory),
	})
	if err != nil {
		return nil, err
	}
	return tileWorld{w}, nil
}

type tileWorld struct{ *tiles.World }

func (w tileWorld) Clone() World { return tileWorld{w.World.Clone()} }

// Later returns a copy of w, n generations on.
func Later(ctx context.Context, w World, n int64) (World, error) {
	w = w.Clone()
	return w, w.Advance(ctx, n)
}

// EachTile calls yield with each tile of w that overlaps r and has live cells,
// in no particular order, until it returns false. A tile is valid until w moves
// on, and must not be changed.
func EachTile(w World, r image.Rectangle, yield func(key image.Point, live *cells.Tile) bool) {
	if reader, ok := w.(TileReader); ok {
		reader.EachTile(r, yield)
		return
	}
	for key, live := range w.Field().Live.Tiles() {
		if cells.Rect(key).Overlaps(r) && !yield(key, live) {
			return
		}
	}
}

// Tiles is EachTile as a sequence. Ranging over it allocates, so code that runs
// for every generation keeps one function and calls EachTile.
func Tiles(w World, r image.Rectangle) iter.Seq2[image.Point, *cells.Tile] {
	return func(yield func(image.Point, *cells.Tile) bool) { EachTile(w, r, yield) }
}

// Equal reports whether every cell has the same state in a and b, whatever
// their generations.
func Equal(a, b World) bool {
	if a, ok := a.(tileWorld); ok {
		if b, ok := b.(tileWorld); ok {
			return a.Equal(b.World)
		}
	}
	return a.Field().Equal(b.Field())
}
