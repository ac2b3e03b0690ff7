package raster

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/bits"
)

// Crop makes m a copy of the part r of the Indexed image src. Equal
// neighbouring rows of m share an ID.
func (m *Image) Crop(src *Image, r image.Rectangle) {
	m.derive(src, src, r, func(dst, _, cur []byte) { copy(dst, cur) })
}

// Difference is like Crop of cur, but pixels that are the same in prev get
// the index unchanged.
func (m *Image) Difference(prev, cur *Image, r image.Rectangle, unchanged byte) {
	m.derive(prev, cur, r, func(dst, prev, cur []byte) {
		x := 0
		for ; x+8 <= len(dst); x += 8 {
			word := binary.LittleEndian.Uint64(cur[x:])
			keep := nonZero(word^binary.LittleEndian.Uint64(prev[x:])) * 0xff
			binary.LittleEndian.PutUint64(dst[x:], word&keep|uint64(unchanged)*eachByte&^keep)
		}
		for ; x < len(dst); x++ {
			if dst[x] = cur[x]; cur[x] == prev[x] {
				dst[x] = unchanged
			}
		}
	})
}

// derive builds m from the part r of two images. It calls fill once for each
// pair of stored rows that it has not met lately.
func (m *Image) derive(prev, cur *Image, r image.Rectangle, fill func(dst, prev, cur []byte)) {
	type pair struct {
		prev, cur int32
		next      int // the y in m after this pair's row; 0 for none
	}
	var recent [64]pair
	m.Reset(r.Dx(), r.Dy(), Indexed)
	for y := range m.Height {
		from := r.Min.Y + y
		p := pair{prev.IDs[from], cur.IDs[from], y + 1}
		old := &recent[int(p.cur)%len(recent)]
		stored := len(m.Pix)
		if old.next > 0 && old.prev == p.prev && old.cur == p.cur {
			m.RepeatRow(old.next - 1)
		} else {
			fill(m.AddRow(), prev.Row(from)[r.Min.X:r.Max.X], cur.Row(from)[r.Min.X:r.Max.X])
		}
		if y > 0 && m.IDs[y] != m.IDs[y-1] && bytes.Equal(m.Row(y), m.Row(y-1)) {
			m.Pix, m.IDs[y] = m.Pix[:stored], m.IDs[y-1]
		}
		*old = p
	}
}

// Runs returns the number of runs of equal bytes in the stored rows of m, a
// quick measure of how hard an Indexed image is to compress.
func (m *Image) Runs() int {
	runs := 1
	var mask [64]uint64
	for i := 1; i < len(m.Pix); i += 64 * len(mask) {
		part := m.Pix[i:min(i+64*len(mask), len(m.Pix))]
		Differences(mask[:], part, m.Pix[i-1:])
		for _, word := range &mask {
			runs += bits.OnesCount64(word)
		}
	}
	return runs
}

// RunLength returns the number of leading bytes of p that equal b.
func RunLength(p []byte, b byte) int {
	n := 0
	for ; n+8 <= len(p); n += 8 {
		if d := binary.LittleEndian.Uint64(p[n:]) ^ uint64(b)*eachByte; d != 0 {
			return n + bits.TrailingZeros64(d)/8
		}
	}
	for n < len(p) && p[n] == b {
		n++
	}
	return n
}

const eachByte = 0x0101010101010101

// nonZero returns a word with 1 in each byte in which word is not 0.
func nonZero(word uint64) uint64 {
	const low = 0x7f * eachByte
	return ((word&low + low) | word) >> 7 & eachByte
}
