package paint

import (
	"math/bits"

	"github.com/liferender/liferender/internal/raster"
)

const blockWidth = 8

// A block is some pixels of a surface. The vector kernel reads these fields.
type block struct {
	pixels [4 * blockWidth]uint8
	x      int32
}

// inked finds the parts of a surface that are not background, once for each stored row.
type inked struct {
	blocks []block
	// For each stored row, these have where its blocks start, or -1, and end.
	starts, ends []int
	blank        []uint8  // a row of background
	mask         []uint64 // has a bit for each byte of a row
}

func (in *inked) reset(s *surface) {
	in.blocks, in.starts, in.ends = in.blocks[:0], unset(in.starts, s.Stored()), unset(in.ends, s.Stored())
	if len(in.blank) != s.Stride() {
		in.blank, in.mask = make([]uint8, s.Stride()), make([]uint64, s.Stride()/64+1)
		if s.Depth == raster.TrueColor {
			fill(in.blank, s.inks.onSurface[0])
		}
	}
}

// of returns the blocks of row y.
func (in *inked) of(s *surface, y int) []block {
	id := s.IDs[y]
	if in.starts[id] < 0 {
		// Rows repeat mostly near by, so old ones go before they crowd the cache.
		if len(in.blocks) > s.Width {
			in.reset(s)
		}
		in.starts[id] = len(in.blocks)
		in.add(s, s.Row(y))
		in.ends[id] = len(in.blocks)
	}
	return in.blocks[in.starts[id]:in.ends[id]]
}

func (in *inked) add(s *surface, row []uint8) {
	step, inks := blockWidth*int(s.Depth), &s.inks.onSurface
	raster.Differences(in.mask, row, in.blank)
	for i, word := range in.mask {
		for word != 0 {
			bit := bits.TrailingZeros64(word) & -step
			word &^= (1<<step - 1) << bit
			at := 64*i + bit
			in.blocks = append(in.blocks, block{x: int32(at)})
			b, part := &in.blocks[len(in.blocks)-1], row[at:min(at+step, len(row))]
			if s.Depth == raster.Indexed {
				raster.Expand(b.pixels[:], part, inks)
			} else {
				b.x = int32(at / 4)
				copy(b.pixels[:], part)
			}
		}
	}
}
