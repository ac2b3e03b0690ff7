package tiles

import (
	"math"
	"unsafe"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/rule"
)

const (
	worldBytes = int64(unsafe.Sizeof(World{}))
	planeBytes = int64(unsafe.Sizeof(phases{}))
	rimBytes   = int64(unsafe.Sizeof(rim{}))
	// listingBytes is a tile's share of the world's map and lists, with their slack.
	listingBytes = 160
)

// Memory returns the bytes that the world holds, spare tiles included.
func (w *World) Memory() int64 { return worldBytes + w.memory }

// Room returns the most that one world may hold of a budget. A clone cannot be
// refused, so this is also the most by which one overdraws it.
func Room(b *memory.Budget) int64 { return b.Limit() / 2 }

// Footprint returns the least [World.Memory] of a world with so many occupied
// tiles. Running it also takes the empty tiles that its activity touches.
func Footprint(tiles int, r rule.Rule) int64 {
	each := TileBytes(r)
	if int64(tiles) > (math.MaxInt64-worldBytes)/each {
		return math.MaxInt64
	}
	return worldBytes + int64(tiles)*each
}

// TileBytes returns the memory of each tile of a world under r.
func TileBytes(r rule.Rule) int64 {
	return int64(unsafe.Sizeof(tile{})) + listingBytes + int64(cells.Depth(r.States()))*planeBytes
}

// allocate returns a dead tile, a spare one if it can. If memory is short, it
// sets w.err and returns nil.
func (w *World) allocate(onRim bool) *tile {
	if spares := w.spares(onRim); len(*spares) > 0 {
		t := (*spares)[len(*spares)-1]
		*spares = (*spares)[:len(*spares)-1]
		return t
	}
	size := TileBytes(w.config.Rule)
	if onRim {
		size += rimBytes
	}
	if w.account != nil && w.err == nil && (w.Memory()+size > Room(w.config.Budget) || !w.account.Hold(w.Memory()+size)) {
		w.err = w.config.Budget.Exceeded(w.generation + 1)
	}
	if w.err != nil {
		return nil
	}
	w.memory += size
	planes := make([]phases, 1+w.program.planes)
	t := &tile{live: &planes[0], dying: planes[1:]}
	if onRim {
		t.rim = new(rim)
	}
	return t
}
