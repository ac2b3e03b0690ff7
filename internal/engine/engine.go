// Package engine is what the rest of liferender knows of a running pattern: a
// World that can move on and be looked at. The packages below it do the running.
package engine

import (
	"cmp"
	"context"
	"image"
	"iter"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

// A World is the cells of one generation, and the means to reach later ones.
// Only one goroutine may use it at a time, except that many may clone it.
type World interface {
	reader
	// Advance moves on by n generations, or stops short with an error.
	Advance(ctx context.Context, n int64) error
	// Clone returns a world that runs on as this one would, and apart from it.
	Clone() World
}

// A reader is what any world tells of itself.
type reader interface {
	Generation() int64
	// Bounds is the smallest rectangle that holds the Population live cells.
	Bounds() image.Rectangle
	// Population stops at the largest int.
	Population() int
	// EachTile calls yield with each tile that overlaps r and has live cells, in no particular
	// order, until it returns false. A tile is valid until the world moves on, and must not be changed.
	EachTile(r image.Rectangle, yield func(key image.Point, live *cells.Tile) bool)
	// Field returns a copy of the cells, with their dying states. A tree can hold
	// more than any memory: see [TreeOf] and [Pattern].
	Field() *cells.Field
	// Work is the effort spent so far, in about steps of one tile under B3/S23.
	// It is the same on every machine, so budgets count it rather than time.
	// What clones do has no effect on it.
	Work() int64
}

// DefaultMemory is the most bytes that a world takes unless told otherwise.
const DefaultMemory = 2 << 30

// Limits bound what a world may use. They never change which cells live.
type Limits struct {
	Workers int // 0 is one for each core
	// MaxMemory is in bytes, for a world and all its copies together; 0 is DefaultMemory.
	MaxMemory int64
	Engine    Choice
}

// Memory returns MaxMemory, or its default.
func (l Limits) Memory() int64 { return cmp.Or(l.MaxMemory, DefaultMemory) }

// A Choice says which engine runs a world.
type Choice int

// The choices. What HashLife cannot run is always on tiles.
const (
	Auto Choice = iota // whichever is doing less work
	OnTiles
	OnHash
)

// New returns a world with a copy of p's cells, under its rule and on its board.
func New(p *pattern.Pattern, l Limits) (World, error) {
	return (&family{p.Rule, p.Board, l, memory.NewBudget(l.Memory())}).open(p)
}

// Later returns a copy of w, n generations on.
func Later(ctx context.Context, w World, n int64) (World, error) {
	w = w.Clone()
	return w, w.Advance(ctx, n)
}

// Tiles is World.EachTile as a sequence. Ranging over it allocates, so code that runs
// for every generation keeps one function and calls EachTile.
func Tiles(w World, r image.Rectangle) iter.Seq2[image.Point, *cells.Tile] {
	return func(yield func(image.Point, *cells.Tile) bool) { w.EachTile(r, yield) }
}

// TreeOf returns the cells of w, for reading until it moves on, if it now holds them as a quadtree.
// The size of that follows their variety, so code that would look at every cell should ask first.
func TreeOf(w World) (quad.Tree, bool) {
	if w, ours := w.(*world); ours && w.hash != nil {
		return w.hash.Tree(), true
	}
	return quad.Tree{}, false
}

// IsTree reports whether TreeOf has a tree for w.
func IsTree(w World) bool {
	_, ok := TreeOf(w)
	return ok
}

// AsTree returns the cells of w, whose rule is r, as a tree. It makes one if TreeOf has none.
func AsTree(w World, r rule.Rule) quad.Tree {
	if t, ok := TreeOf(w); ok {
		return t
	}
	return quad.FromField(quad.NewStore(r.States()), w.Field())
}

// Rested returns w without the results that it remembers, which can be most of
// its memory. It is for a world that will only be cloned from now on.
func Rested(w World) World {
	if IsTree(w) {
		return w.Clone()
	}
	return w
}

// TileCount returns about how many tiles of w have cells, or the largest int.
func TileCount(w World) (n int) {
	if t, ok := TreeOf(w); ok {
		return t.Tiles()
	}
	for range Tiles(w, everywhere) {
		n++
	}
	return n
}

// PopulationIn returns how many cells of w live in r.
func PopulationIn(w World, r image.Rectangle) (n int) {
	for key, tile := range Tiles(w, r) {
		n += tile.LenIn(r.Sub(cells.Origin(key)))
	}
	return n
}

// Equal reports whether every cell has the same state in a and b, whatever
// their generations.
func Equal(a, b World) bool {
	x, ours := a.(*world)
	y, too := b.(*world)
	switch {
	case !ours || !too:
		return a.Field().Equal(b.Field())
	case x.tiles != nil && y.tiles != nil:
		return x.tiles.equal(y.tiles)
	}
	return x.Population() == y.Population() && AsTree(x, x.rule).Equal(AsTree(y, y.rule))
}

// Pattern returns like, with the cells and the generation of w in place of its
// own. It flattens no tree.
func Pattern(w World, like *pattern.Pattern) *pattern.Pattern {
	p := *like
	if t, ok := TreeOf(w); ok {
		p.SetTree(t.Copy(), image.Point{})
	} else {
		p.Cells, p.Tree = w.Field(), nil
	}
	p.Generation, p.Box, p.Colors = w.Generation(), p.Bounds(), nil
	return &p
}
