package hash

import (
	"unsafe"

	"github.com/liferender/liferender/internal/cells/quad"
)

// A memo is the ID of a result, with these bits above it.
const (
	idMask = 1<<quad.IDBits - 1
	known  = 1 << quad.IDBits
	// wanted says that the result has been asked for again since the last collection.
	wanted = known << 1
)

// A table holds the results of spans that are not full, with linear probing.
type table struct {
	entries []entry
	count   int
}

// An entry whose square is 0 is free.
type entry struct {
	square quad.ID
	memo   uint32
	span   int64
}

func (t *table) bytes() int64 { return int64(len(t.entries)) * int64(unsafe.Sizeof(entry{})) }

// place returns the entry for a square and a span, or else the free one where it belongs.
func (t *table) place(square quad.ID, span int64) *entry {
	// Squares that were made together are asked for together, so they share a cache line.
	const odd, neighbours = 0x9e3779b97f4a7c15, 4
	mask := uint64(len(t.entries) - 1)
	for i := (uint64(span)*odd+uint64(square/neighbours))*odd>>32 + uint64(square%neighbours); ; i++ {
		if e := &t.entries[i&mask]; e.square == 0 || e.square == square && e.span == span {
			return e
		}
	}
}

func (t *table) find(square quad.ID, span int64) (quad.ID, bool) {
	if t.count == 0 {
		return 0, false
	}
	e := t.place(square, span)
	if e.square == 0 {
		return 0, false
	}
	e.memo |= wanted
	return quad.ID(e.memo & idMask), true
}

// add notes a result that t lacks.
func (t *table) add(square quad.ID, span int64, result quad.ID) {
	t.put(entry{square, known | uint32(result), span})
}

func (t *table) put(e entry) {
	if t.count >= len(t.entries)/8*5 {
		old := t.entries
		t.entries = make([]entry, max(2*len(old), 256))
		for _, e := range old {
			if e.square != 0 {
				*t.place(e.square, e.span) = e
			}
		}
	}
	*t.place(e.square, e.span) = e
	t.count++
}
