package lineage

import (
	"context"
	"image"
	"math/bits"
	"unsafe"

	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/spare"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/rule"
)

// A family is a world and the tints of all its cells.
type family struct {
	run   *Run
	world engine.World
	tiles map[image.Point]*tile
	list  []*tile // the values of tiles

	changed    []*tile
	spareTiles spare.Stack[tile]
	spareRows  spare.Stack[tintRow]
	put        func(image.Point, *cells.Tile) bool
}

// A tile has the tint of each cell that is live or lately was. A newborn was not
// live a generation ago, and so is nobody's parent: tints can change in place.
type tile struct {
	key image.Point
	// ever has the cells that have a tint.
	live, ever cells.Tile
	next       *cells.Tile // during a step, if it differs
	seen       int64       // the last generation with a live cell
	rows       [cells.Side]*tintRow
	// inner is true if no cell of it lies on the edge of the board.
	inner bool
}

type tintRow [cells.Side]tint

var noCells cells.Tile

func newFamily(run *Run, world engine.World) *family {
	f := &family{run: run, world: world, tiles: map[image.Point]*tile{}}
	f.put = func(key image.Point, live *cells.Tile) bool {
		t := f.tile(key)
		if t.seen = f.world.Generation(); t.live != *live {
			t.next, f.changed = live, append(f.changed, t)
		}
		return true
	}
	return f
}

func (f *family) tile(key image.Point) *tile {
	t := f.tiles[key]
	if t == nil {
		t = f.spareTiles.Take()
		*t = tile{key: key, seen: f.world.Generation(), inner: cells.Rect(key).Inset(-1).In(f.run.Seed.Board.Rect())}
		f.tiles[key], f.list = t, append(f.list, t)
	}
	return t
}

func (f *family) row(t *tile, y int) *tintRow {
	if t.rows[y] == nil {
		t.rows[y] = f.spareRows.Take()
	}
	return t.rows[y]
}

func (f *family) clone() *family {
	c := newFamily(f.run, f.world.Clone())
	for _, t := range f.list {
		twin := c.tile(t.key)
		twin.live, twin.ever, twin.seen = t.live, t.ever, t.seen
		for y, row := range t.rows {
			if row != nil {
				*c.row(twin, y) = *row
			}
		}
	}
	return c
}

// advance moves on to a generation, counted from the seed.
func (f *family) advance(ctx context.Context, generation int64) error {
	for f.generation() < generation {
		if err := f.world.Advance(ctx, 1); err != nil {
			return err
		}
		f.update()
		if bytes := f.spareRows.Made()*int64(unsafe.Sizeof(tintRow{})) + int64(len(f.list))*int64(unsafe.Sizeof(tile{})); bytes > f.run.MaxMemory {
			return fault.Memory.Errorf("max-memory", "the colours of the cells need more than %s of memory at generation %d; raise --max-memory, or stop sooner",
				bytesize.FormatBinary(f.run.MaxMemory), f.generation())
		}
	}
	return nil
}

func (f *family) generation() int64 { return f.world.Generation() - f.run.Seed.Generation }

// update tints the cells that the world's last step gave birth to.
func (f *family) update() {
	now := f.world.Generation()
	f.changed = f.changed[:0]
	f.world.EachTile(f.run.Seed.Board.Rect(), f.put)
	for _, t := range f.changed {
		for y, word := range t.next {
			if born := word &^ t.live[y]; born != 0 {
				f.tintRow(t, y, born)
			}
		}
	}
	for _, t := range f.changed {
		t.live = *t.next
	}
	kept := f.list[:0]
	for _, t := range f.list {
		if t.seen == now-1 {
			t.live = noCells
		}
		if now-t.seen <= int64(f.run.Remember) {
			kept = append(kept, t)
			continue
		}
		for _, row := range t.rows {
			if row != nil {
				f.spareRows.Put(row)
			}
		}
		delete(f.tiles, t.key)
		f.spareTiles.Put(t)
	}
	f.list = kept
}

func (f *family) tintRow(t *tile, y int, born uint64) {
	row, counted := f.row(t, y), &f.run.neighbours
	t.ever[y] |= born
	for ; born != 0; born &= born - 1 {
		x := bits.TrailingZeros64(born)
		var p parents
		if t.inner && uint(x-1) < cells.Side-2 && uint(y-1) < cells.Side-2 {
			for dy := range 3 {
				for near := t.live[y+dy-1] >> (x - 1) & counted[dy]; near != 0; near &= near - 1 {
					p.add(t.rows[y+dy-1][x-1+bits.TrailingZeros64(near)])
				}
			}
		} else {
			p = f.parentsAtEdge(t, cells.Origin(t.key).Add(image.Pt(x, y)))
		}
		switch {
		case p.count == 0: // as under B0
			row[x] = tintOf(f.run.First(cells.Origin(t.key).Add(image.Pt(x, y))))
		case p.differ == 0:
			row[x] = p.first
		default:
			row[x] = p.sum.mean(p.count)
		}
	}
}

type parents struct {
	first, sum, differ tint
	count              int
}

func (p *parents) add(t tint) {
	if p.count == 0 {
		p.first = t
	}
	p.sum, p.differ, p.count = p.sum+t, p.differ|(t^p.first), p.count+1
}

// parentsAtEdge is for a cell of t whose neighbours may lie in other tiles, or
// across the edges of the board.
func (f *family) parentsAtEdge(t *tile, cell image.Point) (p parents) {
	board, other := &f.run.Seed.Board, t
	for dy, counted := range f.run.neighbours {
		for ; counted != 0; counted &= counted - 1 {
			at := cell.Add(image.Pt(bits.TrailingZeros64(counted)-1, dy-1))
			if !t.inner && board.Edge != rule.Dead && !at.In(board.Rect()) {
				at = board.Beyond(at)
			}
			if key := cells.Key(at); key != other.key {
				found := f.tiles[key]
				if found == nil {
					continue
				}
				other = found
			}
			if other.live.Has(at) {
				p.add(other.rows[at.Y&(cells.Side-1)][at.X&(cells.Side-1)])
			}
		}
	}
	return p
}
