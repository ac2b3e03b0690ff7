package tiles

import (
	"fmt"
	"math"
	"math/bits"
	"unsafe"

	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/rule"
)

const (
	worldBytes = int64(unsafe.Sizeof(World{}))
	planeBytes = int64(unsafe.Sizeof(phases{}))
	rimBytes   = int64(unsafe.Sizeof(rim{}))
	// listingBytes is a tile's share of the world's map and lists, with their slack.
	listingBytes = 160
)

// A MemoryError reports that a world needs more than Config.MaxMemory.
type MemoryError struct {
	Generation int64 // the first that could not be reached
	Limit      int64 // in bytes
}

func (e *MemoryError) Error() string {
	return fmt.Sprintf("the world needs more than %s of memory at generation %d; raise --max-memory, or stop sooner", bytesize.FormatBinary(e.Limit), e.Generation)
}

// Unwrap gives the error its kind.
func (e *MemoryError) Unwrap() error { return fault.Memory.Errorf("max-memory", "%s", e.Error()) }

// Memory returns the bytes that the world holds, spare tiles included.
func (w *World) Memory() int64 { return worldBytes + w.memory }

// Footprint returns the least [World.Memory] of a world with so many occupied
// tiles. Running it also takes the empty tiles that its activity touches.
func Footprint(tiles int, r rule.Rule) int64 {
	each := tileBytes(dyingPlanes(r))
	if int64(tiles) > (math.MaxInt64-worldBytes)/each {
		return math.MaxInt64
	}
	return worldBytes + int64(tiles)*each
}

// dyingPlanes returns how many bits it takes to number the dying states of r.
func dyingPlanes(r rule.Rule) int { return bits.Len(uint(r.States() - 2)) }

func tileBytes(dyingPlanes int) int64 {
	return int64(unsafe.Sizeof(tile{})) + listingBytes + int64(1+dyingPlanes)*planeBytes
}

// allocate returns a dead tile, a spare one if it can. If memory is short, it
// sets w.err and returns nil.
func (w *World) allocate(onRim bool) *tile {
	if spares := w.spares(onRim); len(*spares) > 0 {
		t := (*spares)[len(*spares)-1]
		*spares = (*spares)[:len(*spares)-1]
		return t
	}
	size := tileBytes(w.program.planes)
	if onRim {
		size += rimBytes
	}
	if limit := w.config.MaxMemory; limit > 0 && w.Memory()+size > limit {
		if w.err == nil {
			w.err = &MemoryError{Generation: w.generation + 1, Limit: limit}
		}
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
