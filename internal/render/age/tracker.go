// Package age finds how long cells have been live or dead, and takes snapshots
// of that. The engine knows bits alone.
//
// A Tracker follows a world through each generation. A Recall works from one
// earlier quadtree instead. Both give the same snapshot.
package age

import (
	"image"
	"math/bits"
	"unsafe"

	"github.com/liferender/liferender/internal/base/spare"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
)

// Shades names what a snapshot shows for a cell. Shade 0 is nothing, and a
// lower shade is a more recent sign of life.
type Shades struct {
	// Live[i] is for age i+1. The last is also for all that is older.
	Live []uint8
	// Dead[i] is for a cell that died i generations ago. The last is 0.
	Dead []uint8
	// States, if not nil, takes the place of Live for each state from 1 up, under a rule
	// that is Stateful. Each is as long as Live.
	States [][]uint8
}

// The clock has 16 bits, and old stamps are swept this often, so a History may
// be up to 49,151.
const sweepEvery = 1 << 14

// History returns how many earlier generations can affect a snapshot.
func (s Shades) History() int { return max(len(s.Live), len(s.Dead)) - 1 }

// A Tracker remembers when each cell of a region last changed, so that work
// follows the cells that change, whatever the ages are.
//
// It takes the first cells that it sees as newborn. That is right for a seed.
// For any later generation it becomes right after Shades.History more updates,
// when every cell has either changed or grown too old for the error to show.
type Tracker struct {
	shades  Shades
	table   table
	regions []image.Rectangle
	now     uint16
	tiles   map[image.Point]*past
	list    []*past // the values of tiles, for quick walking

	put func(image.Point, *cells.Tile) bool // made once, so that Update allocates nothing

	spareTiles spare.Stack[past]
	spareRows  spare.Stack[stamps]
	planes     int // of each stack

	bins gatherer
}

// A past is one tile's history. A cell in recent changed at changed[y][x]; any
// other did so too long ago to matter. Rows get their stamps on demand, as a
// large pattern has thousands of tiles that hold one glider each.
type past struct {
	key     image.Point
	seen    uint16
	live    cells.Tile
	recent  cells.Tile
	changed [cells.Side]*stamps
	// stack is only for a tracker of states. Then live has all the cells that are not in state 0.
	stack cells.Stack
}

// NewTracker returns a tracker for the cells in region.
func NewTracker(shades Shades, region image.Rectangle) *Tracker {
	t := &Tracker{shades: shades, table: newTable(shades), regions: []image.Rectangle{region}, tiles: map[image.Point]*past{}}
	t.put = func(key image.Point, live *cells.Tile) bool {
		h := t.past(key)
		h.seen = t.now
		t.record(h, live)
		return true
	}
	return t
}

// Watch replaces the region, from the next update on. Cells that come into it are
// like those that are seen first: right after Shades.History more updates.
func (t *Tracker) Watch(regions []image.Rectangle) { t.regions = append(t.regions[:0], regions...) }

// Bytes returns about the memory that t holds.
func (t *Tracker) Bytes() int64 {
	return t.spareTiles.Made()*(int64(unsafe.Sizeof(past{}))+int64(t.planes)*int64(unsafe.Sizeof(cells.Tile{}))) + t.spareRows.Made()*int64(unsafe.Sizeof(stamps{}))
}

// Forget drops all history, for a jump to another generation.
func (t *Tracker) Forget() {
	for _, h := range t.list {
		t.recycle(h)
	}
	t.list = t.list[:0]
}

// Update records the next generation, which w is at.
func (t *Tracker) Update(w engine.World) {
	if t.now++; t.shades.States != nil {
		t.updateStates(w)
	} else {
		for _, r := range t.regions {
			w.EachTile(r, t.put)
		}
	}
	// The tiles that were left out are empty.
	var empty cells.Tile
	kept := t.list[:0]
	for _, h := range t.list {
		if h.seen != t.now {
			t.record(h, &empty)
		}
		if t.now%sweepEvery == 0 {
			t.expire(h)
		}
		// The last cell died at seen+1, so by now its trail is gone.
		if int(t.now-h.seen) >= len(t.shades.Dead) {
			t.recycle(h)
			continue
		}
		kept = append(kept, h)
	}
	t.list = kept
}

// AddDying records the dying states of a Generations seed, after its Update.
func (t *Tracker) AddDying(seed *cells.Field) {
	for p := range seed.AllDying().All() {
		h, x, y := t.past(cells.Key(p)), p.X&(cells.Side-1), p.Y&(cells.Side-1)
		h.recent[y] |= 1 << x
		t.row(h, y)[x] = t.now - uint16(seed.State(p)-2)
	}
}

func (t *Tracker) record(h *past, live *cells.Tile) {
	if h.live == *live {
		return
	}
	// Which rows and cells change is as good as random, so this avoids branches.
	var rows uint64
	for y, word := range live {
		change := word ^ h.live[y]
		rows = rows>>1 | (change|-change)&(1<<63)
	}
	for now := t.now; rows != 0; rows &= rows - 1 {
		y := column(rows)
		change := live[y] ^ h.live[y]
		h.live[y] = live[y]
		h.recent[y] |= change
		t.row(h, y).stamp(change, now)
	}
}

// column returns the first cell of a row that has any.
func column(row uint64) int { return bits.TrailingZeros64(row) & (cells.Side - 1) }

// expire drops stamps before the clock can come round to them again.
func (t *Tracker) expire(h *past) {
	for y, recent := range h.recent {
		for ; recent != 0; recent &= recent - 1 {
			if x := bits.TrailingZeros64(recent); int(t.now-h.changed[y][x]) >= t.shades.History() {
				h.recent[y] &^= 1 << x
			}
		}
	}
}

func (t *Tracker) past(key image.Point) *past {
	h := t.tiles[key]
	if h == nil {
		h = t.spareTiles.Take()
		*h = past{key: key, seen: t.now}
		t.tiles[key] = h
		t.list = append(t.list, h)
	}
	return h
}

func (t *Tracker) row(h *past, y int) *stamps {
	if h.changed[y] == nil {
		h.changed[y] = t.spareRows.Take()
	}
	return h.changed[y]
}

func (t *Tracker) recycle(h *past) {
	for _, row := range h.changed {
		if row != nil {
			t.spareRows.Put(row)
		}
	}
	delete(t.tiles, h.key)
	t.spareTiles.Put(h)
}
