package y4m

import (
	"encoding/binary"
	"slices"

	"github.com/liferender/liferender/internal/base/spare"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

// A strip is two pixel rows, which share a row of chroma.
type strip struct {
	top, bottom  int // the rows of the picture where it first comes
	upper, lower int // its rows of luma, among the distinct ones; the same if those are equal
}

type compressor struct {
	pairs  *pairTable // nil in TrueColor
	strips []strip    // the distinct ones
	order  []int      // which of them is at each row of chroma
	latest []int      // for each stored row, 1 + the latest strip that has it on top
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
	// Rows of luma are padded to an even width, so that every block is whole.
	height, chromaHeight, blocks := cur.Height, half(cur.Height), half(cur.Width)
	lumaAt := offsetSize * (height + 2*chromaHeight)
	cbAt := lumaAt + c.findStrips(cur)*2*blocks
	crAt := cbAt + len(c.strips)*blocks
	size := crAt + len(c.strips)*blocks
	dst = slices.Grow(dst[:0], size)[:size]
	for y, i := range c.order {
		s := c.strips[i]
		top, bottom := lumaAt+s.upper*2*blocks, lumaAt+s.lower*2*blocks
		cb, cr := cbAt+i*blocks, crAt+i*blocks
		if s.top == 2*y {
			c.convert(samples{dst[top:][:2*blocks], dst[bottom:][:2*blocks], dst[cb:][:blocks], dst[cr:][:blocks]}, cur, s)
		}
		putOffset(dst, 2*y, top)
		putOffset(dst, min(2*y+1, height-1), bottom)
		putOffset(dst, height+y, cb)
		putOffset(dst, height+chromaHeight+y, cr)
	}
	return dst
}

// findStrips lists the strips of m, and returns how many rows of luma they have.
func (c *compressor) findStrips(m *raster.Image) (luma int) {
	c.strips, c.order = c.strips[:0], c.order[:0]
	c.latest = spare.Zeroed(c.latest, m.Stored())
	for top := 0; top < m.Height; top += 2 {
		bottom := min(top+1, m.Height-1) // the last row of an odd height pairs with itself
		latest := &c.latest[m.IDs[top]]
		if *latest == 0 || m.IDs[c.strips[*latest-1].bottom] != m.IDs[bottom] {
			s := strip{top: top, bottom: bottom, upper: luma, lower: luma}
			if m.IDs[top] != m.IDs[bottom] {
				s.lower++
			}
			luma = s.lower + 1
			c.strips = append(c.strips, s)
			*latest = len(c.strips)
		}
		c.order = append(c.order, *latest-1)
	}
	return luma
}

func (c *compressor) convert(out samples, m *raster.Image, s strip) {
	switch {
	case m.Depth == raster.TrueColor:
		convert(out, m.Row(s.top), m.Row(s.bottom))
	case s.upper == s.lower:
		c.pairs.convertTwin(out, m.Row(s.top))
	default:
		c.pairs.convert(out, m.Row(s.top), m.Row(s.bottom), 0)
	}
}

func putOffset(frame []byte, row, offset int) {
	binary.LittleEndian.PutUint64(frame[offsetSize*row:], uint64(offset))
}
