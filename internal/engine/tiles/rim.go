package tiles

import (
	"image"
	"math/bits"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

// A rim is what a tile needs on or beyond an edge of the board.
//
// Where two sides are joined, each cell just off the board is a ghost, which shows
// the state of one on it. Ghosts are stored as ordinary bits, at their places, so
// the kernels know nothing of edges: they only leave alone what is not inside.
// After each step the ghosts of the edge cells that changed are flipped, which
// wakes their surroundings like any other change.
type rim struct {
	inside cells.Tile // the cells that are on the board
	shown  cells.Tile // scratch: the live cells without the ghosts
	// board is the board's rectangle, relative to the tile.
	board image.Rectangle
	// mirrored is, by phase, the tile's cells along each side of the board as
	// their ghosts now have them: bit x of a row, or bit y of a column.
	mirrored [2][rule.Sides]uint64
}

// wholeTile is the inside of a tile without a rim. Nothing writes to it.
var wholeTile = cells.Tile(slices.Repeat([]uint64{allRows}, cells.Side))

// fit shapes the rim of t to its place on the board.
func (w *World) fit(t *tile) {
	r := w.rect.Sub(cells.Origin(t.key))
	t.rim.board, t.rim.inside = r, wholeTile.Cropped(r)
	t.onBoard = 0
	if cells.Columns(r.Min.X, r.Max.X) != 0 {
		t.onBoard = cells.Columns(r.Min.Y, r.Max.Y)
	}
	t.mirrors = w.config.Board.Edge != rule.Dead && t.onBoard != 0
}

// inside returns the cells of t that are on the board.
func (t *tile) inside() *cells.Tile {
	if t.rim == nil {
		return &wholeTile
	}
	return &t.rim.inside
}

// visible returns the live cells of a phase, without ghosts.
func (t *tile) visible(phase int) *cells.Tile {
	switch {
	case t.onBoard == 0:
		return &noCells[0]
	case !t.mirrors:
		return &t.live[phase]
	}
	r := t.rim
	for y, row := range &t.live[phase] {
		r.shown[y] = row & r.inside[y]
	}
	return &r.shown
}

// mirror brings up to date the ghosts of the cells in t, which c has changed.
func (w *World) mirror(t *tile, c change) {
	phase, origin, board := w.phase(), cells.Origin(t.key), t.rim.board
	live, mirrored := &t.live[phase], &t.rim.mirrored[phase]
	ghosts := flipper{world: w}
	for side := range rule.Sides {
		at := [...]int{board.Min.Y, board.Min.X, board.Max.Y - 1, board.Max.X - 1}[side]
		if uint(at) >= cells.Side {
			continue
		}
		var flips uint64
		first, along := image.Pt(0, at), image.Pt(1, 0)
		if side == rule.Top || side == rule.Bottom {
			flips = live[at]&t.rim.inside[at] ^ mirrored[side]
		} else if c.columns>>at&1 != 0 {
			first, along = image.Pt(at, 0), image.Pt(0, 1)
			flips = (column(live, at, c.rows) ^ mirrored[side]) & c.rows
		}
		mirrored[side] ^= flips
		for ; flips != 0; flips &= flips - 1 {
			p := origin.Add(first).Add(along.Mul(bits.TrailingZeros64(flips)))
			ghosts.flip(w.config.Board.Ghost(p, side))
		}
	}
	for i, corner := range w.corners {
		if seen := &w.cornersLive[phase][i]; cells.Key(corner.Source) == t.key && live.Has(corner.Source) != *seen {
			*seen = !*seen
			ghosts.flip(corner.Ghost)
		}
	}
	ghosts.flush()
}

// column returns the given rows of column x, row y as bit y.
func column(t *cells.Tile, x int, rows uint64) (column uint64) {
	for ; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows)
		column |= t[y] >> uint(x) & 1 << y
	}
	return column
}

// A flipper flips ghosts. They come in runs along a side, so it looks up a
// tile, and spreads the change in it, once for each run.
type flipper struct {
	world  *World
	tile   *tile
	change change
}

func (f *flipper) flip(ghost image.Point) {
	w, key := f.world, cells.Key(ghost)
	if f.tile == nil || f.tile.key != key {
		f.flush()
		if f.tile = w.tiles[key]; f.tile == nil {
			f.tile = w.create(key)
		}
		if f.tile == nil {
			return
		}
	}
	live, x, y := &f.tile.live[w.phase()], ghost.X&(cells.Side-1), ghost.Y&(cells.Side-1)
	f.change.write(live, y, live[y]^1<<x)
}

func (f *flipper) flush() {
	if f.tile == nil {
		return
	}
	if f.tile.asleep != 0 {
		f.world.enlist(f.tile)
	}
	f.world.spread(f.tile, f.change)
	f.tile, f.change = nil, change{}
}
