package gif

import (
	"math/bits"
	"slices"

	"github.com/liferender/liferender/internal/raster"
)

// rowMasks finds runs without a branch for each pixel. Its masks have a bit
// for each pixel of a row, from the lowest bit of the first word.
type rowMasks struct {
	ends    []uint64 // the next pixel has another colour, or there is none
	changed []uint64 // the frame before had another colour
}

// split writes the runs of a row into dst, which is as long as the row. Pixels
// that are the same in before become keep, unless before is nil.
func (m *rowMasks) split(dst []run, before, pixels []byte) []run {
	words := (len(pixels) + 63) / 64
	m.ends = slices.Grow(m.ends[:0], words)[:words]
	m.changed = slices.Grow(m.changed[:0], words+1)[:words+1]
	raster.Differences(m.ends, pixels[1:], pixels)
	if before != nil {
		raster.Differences(m.changed, pixels, before)
		for i, changed := range m.changed[:words] {
			next := changed>>1 | m.changed[i+1]<<63
			m.ends[i] = m.ends[i]&changed | (changed ^ next)
		}
	} else {
		for i := range m.changed {
			m.changed[i] = ^uint64(0)
		}
	}
	m.ends[words-1] |= 1 << ((len(pixels) - 1) % 64)
	return m.collect(dst, pixels)
}

// collect writes a run for each end.
func (m *rowMasks) collect(dst []run, pixels []byte) []run {
	n, last := 0, -1
	for i, ends := range m.ends {
		unchanged := ^m.changed[i]
		for ; ends != 0; ends &= ends - 1 {
			bit := bits.TrailingZeros64(ends)
			x := 64*i + bit
			// keep has every bit of a symbol, so it hides the colour.
			dst[n] = run(x-last)*onePixel | run(unchanged>>(bit&63)&1)*keep | run(pixels[x])
			n, last = n+1, x
		}
	}
	return dst[:n]
}
