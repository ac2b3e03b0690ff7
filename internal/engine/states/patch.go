package states

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/tiles"
	"github.com/liferender/liferender/internal/rule"
)

// A Corner is a small square cut out of a world under a table, to be run for a few
// generations without allocating. It is for one goroutine.
type Corner struct {
	// Stack has the square at its top left.
	Stack   cells.Stack
	program *program
	grid    grid
	scratch scratch
}

// NewCorner returns one for a rule that is Stateful.
func NewCorner(r rule.Rule) *Corner {
	return &Corner{Stack: make(cells.Stack, cells.Depth(r.States())), program: compiled(r)}
}

// Run moves on a square whose side is a multiple of 16, by up to a quarter of that in
// generations. Only its middle half is then right. It returns the work.
func (c *Corner) Run(size, generations int) int64 {
	g, count := &c.grid, 0
	middle := image.Rect(0, 0, size, size).Inset(size / 4)
	g.unpack(c.Stack, size, size)
	var stale uint64
	for ; generations > 0 && g.changed.rows != 0; generations-- {
		g.inside = middle.Inset(1 - generations)
		g.spread(c.program.corners)
		count += g.trim()
		c.program.step(g, &c.scratch)
		stale |= g.changed.rows
	}
	g.inside = middle
	g.pack(c.Stack, stale&cells.Columns(middle.Min.Y, middle.Max.Y), c.program.rule.Living())
	return int64(count/cellsPerWork + size/4)
}

// A Patch is a [tiles.Patch] for a rule that is Stateful.
type Patch struct {
	world  *World
	tabler *tabler
	tiles  [4]*tile
	seeded bool
}

// NewPatch returns a patch for use by one goroutine.
func NewPatch(r rule.Rule) *Patch {
	w := newWorld(tiles.Config{Rule: r, Board: rule.Board{Width: 2 * side, Height: 2 * side}, Workers: 1})
	w.generation = 1 // which stays, so that no tile is swept away
	p := &Patch{world: w, tabler: newTabler(w)}
	for i := range p.tiles {
		p.tiles[i] = p.tabler.withGrid(image.Pt(i&1, i>>1))
	}
	return p
}

// Begin empties the patch. Fill each Plane after it.
func (p *Patch) Begin(int64) {
	p.seeded, p.tabler.awake = false, p.tabler.awake[:0]
	for _, t := range p.tiles {
		clear(t.stack)
		clear(t.grid.cells[:])
		t.stale, t.grid.awake, t.grid.due.rows = 0, false, 0
	}
}

// Plane returns one of the stack of tile i.
func (p *Patch) Plane(i, plane int) *cells.Tile { return &p.world.read(p.tiles[i])[plane] }

// Step moves on by one generation.
func (p *Patch) Step() {
	for i := 0; i < len(p.tiles) && !p.seeded; i++ {
		p.tabler.seed(p.tiles[i])
	}
	p.seeded = true
	p.tabler.step()
}
