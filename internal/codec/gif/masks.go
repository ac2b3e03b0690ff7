package gif

import (
	"encoding/binary"
	"math/bits"
	"slices"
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
	differences(m.ends, pixels[1:], pixels)
	if before != nil {
		differences(m.changed, pixels, before)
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

// differences sets bit i of mask if a[i] differs from b[i], and clears the rest.
func differences(mask []uint64, a, b []byte) {
	words := len(a) / 64
	for i := range words {
		mask[i] = differences64((*[64]byte)(a[64*i:]), (*[64]byte)(b[64*i:]))
	}
	clear(mask[words:])
	if tail := len(a) % 64; tail > 0 {
		var p, q [64]byte
		copy(p[:], a[64*words:])
		copy(q[:tail], b[64*words:])
		mask[words] = differences64(&p, &q)
	}
}

func differences64(a, b *[64]byte) uint64 {
	if *a == *b {
		return 0 // most of a sparse picture
	}
	eight := func(i int) uint64 {
		const low, gather = 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
		d := binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:])
		// Set the top bit of each byte that is not zero, and collect those bits.
		return (d&low + low | d) &^ low * gather >> 56 << i
	}
	return eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
}
