package y4m

import (
	"encoding/binary"
	"slices"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

// A strip is two pixel rows, which share a row of chroma. It records where
// their samples are in the compressed frame.
type strip struct {
	bottomID            int32 // the stored row underneath
	top, bottom, cb, cr int   // offsets; never 0 once converted
}

type compressor struct {
	pairs  *pairTable // nil in TrueColor
	strips []strip    // the latest strip that has each stored row on top
}

// NewCompressor returns a Compressor for frames of either depth.
func NewCompressor(s codec.Stream) codec.Compressor {
	if s.Block > 0 {
		return blockCompressor{}
	}
	c := new(compressor)
	if s.Depth == raster.Indexed {
		c.pairs = newPairTable(s.Palette)
	}
	return c
}

func (c *compressor) Compress(dst []byte, _, cur *raster.Image) []byte {
	height, chromaHeight := cur.Height, half(cur.Height)
	dst = extend(dst[:0], offsetSize*(height+2*chromaHeight))
	c.strips = slices.Grow(c.strips[:0], cur.Stored())[:cur.Stored()]
	clear(c.strips)
	for i := range chromaHeight {
		// The last row of an odd height pairs with itself.
		top, bottom := 2*i, min(2*i+1, height-1)
		s := &c.strips[cur.IDs[top]]
		if s.top == 0 || s.bottomID != cur.IDs[bottom] {
			dst, *s = c.appendStrip(dst, cur, top, bottom)
		}
		putOffset(dst, top, s.top)
		putOffset(dst, bottom, s.bottom)
		putOffset(dst, height+i, s.cb)
		putOffset(dst, height+chromaHeight+i, s.cr)
	}
	return dst
}

// appendStrip converts two rows of m and appends their samples to dst.
func (c *compressor) appendStrip(dst []byte, m *raster.Image, top, bottom int) ([]byte, strip) {
	// Rows of luma are padded to an even width, so that every block is whole.
	blocks := half(m.Width)
	s := strip{bottomID: m.IDs[bottom], cb: len(dst), cr: len(dst) + blocks, top: len(dst) + 2*blocks}
	s.bottom = s.top
	if m.IDs[top] != m.IDs[bottom] {
		s.bottom += 2 * blocks
	}
	dst = extend(dst, s.bottom+2*blocks-len(dst))
	out := samples{dst[s.top:][:2*blocks], dst[s.bottom:], dst[s.cb:s.cr], dst[s.cr:s.top]}
	switch {
	case m.Depth == raster.TrueColor:
		convert(out, m.Row(top), m.Row(bottom))
	case s.top == s.bottom:
		c.pairs.convertTwin(out, m.Row(top))
	default:
		c.pairs.convert(out, m.Row(top), m.Row(bottom), 0)
	}
	return dst, s
}

func putOffset(frame []byte, row, offset int) {
	binary.LittleEndian.PutUint64(frame[offsetSize*row:], uint64(offset))
}

// extend adds n stale bytes to b.
func extend(b []byte, n int) []byte { return slices.Grow(b, n)[:len(b)+n] }
