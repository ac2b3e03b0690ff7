package y4m

import (
	"encoding/binary"
	"image/color"
)

// BT.709 in limited range, as the weights of red, green and blue. Those of luma
// have 15 bits after the point. Those of chroma have 14, are for the sum of four
// pixels, and add up to nothing, so that grey stays grey.
const (
	lumaRed, lumaGreen, lumaBlue = 5983, 20127, 2032
	cbRed, cbGreen, cbBlue       = -1649, -5547, 7196
	crRed, crGreen, crBlue       = 7196, -6536, -660

	// The halves turn truncation into rounding.
	lumaZero   = 16<<15 + 1<<14
	chromaZero = 128<<16 + 1<<15
)

func luma(r, g, b byte) byte {
	return byte((lumaRed*int(r) + lumaGreen*int(g) + lumaBlue*int(b) + lumaZero) >> 15)
}

// A chroma packs Cb and Cr, from the lowest bit, in 24 bits each, so that one
// addition adds both.
type chroma uint64

// chromaOf returns that of so many pixels, given their sums.
func chromaOf(r, g, b, pixels int) chroma {
	zero := chromaZero / 4 * pixels
	return chroma(cbRed*r+cbGreen*g+cbBlue*b+zero) | chroma(crRed*r+crGreen*g+crBlue*b+zero)<<24
}

// mean returns Cb and Cr, given the chroma of four pixels.
func (c chroma) mean() (cb, cr byte) { return byte(c >> 16), byte(c >> 40) }

// samples are the rows that one strip converts to.
type samples struct {
	top, bottom, cb, cr []byte
}

// convert fills out from two rows of RGBA.
func convert(out samples, top, bottom []byte) {
	const size = 4 // bytes in a pixel
	for i := convertFast(out, top, bottom); 2*size*i < len(top); i++ {
		// The last pixel of an odd width pairs with itself.
		left := 2 * size * i
		right := min(left+size, len(top)-size)
		a, b, c, d := top[left:left+3], top[right:right+3], bottom[left:left+3], bottom[right:right+3]
		out.top[2*i], out.top[2*i+1] = luma(a[0], a[1], a[2]), luma(b[0], b[1], b[2])
		out.bottom[2*i], out.bottom[2*i+1] = luma(c[0], c[1], c[2]), luma(d[0], d[1], d[2])
		sum := func(k int) int { return int(a[k]) + int(b[k]) + int(c[k]) + int(d[k]) }
		out.cb[i], out.cr[i] = chromaOf(sum(0), sum(1), sum(2), 4).mean()
	}
}

// A pairTable converts two neighbouring palette indices, read as a
// little-endian uint16, at once.
type pairTable struct {
	// sums has their chroma, and above it their two finished bytes of luma.
	sums [1 << 16]chroma
	// twins has the finished Cb of the pair above its own copy, and 32 bits
	// higher its Cr, so that the bytes of four pairs can be merged by shifts.
	twins [1 << 16]uint64
}

func newPairTable(palette []color.NRGBA) *pairTable {
	t := new(pairTable)
	for j, q := range palette {
		for i, p := range palette {
			both := chromaOf(int(p.R)+int(q.R), int(p.G)+int(q.G), int(p.B)+int(q.B), 2)
			t.sums[i|j<<8] = both | chroma(luma(p.R, p.G, p.B))<<48 | chroma(luma(q.R, q.G, q.B))<<56
			cb, cr := (2 * both).mean()
			t.twins[i|j<<8] = uint64(cb) | uint64(cr)<<32
		}
	}
	return t
}

// convert fills out from two rows of indices, from the given block onwards.
func (t *pairTable) convert(out samples, top, bottom []byte, block int) {
	le := binary.LittleEndian
	put := func(i int, a, b chroma) {
		le.PutUint16(out.top[2*i:2*i+2], uint16(a>>48))
		le.PutUint16(out.bottom[2*i:2*i+2], uint16(b>>48))
		out.cb[i], out.cr[i] = (a + b).mean()
	}
	for i := block; i < len(top)/2; i++ {
		put(i, t.sums[le.Uint16(top[2*i:2*i+2])], t.sums[le.Uint16(bottom[2*i:2*i+2])])
	}
	if last := len(top) - 1; last%2 == 0 {
		// The last pixel of an odd width pairs with itself.
		put(last/2, t.sums[0x101*uint16(top[last])], t.sums[0x101*uint16(bottom[last])])
	}
}

// convertTwin is convert for a row above its own copy, as in most strips of
// square cells. It takes eight pixels a step.
func (t *pairTable) convertTwin(out samples, row []byte) {
	le := binary.LittleEndian
	steps := len(row) / 8
	for i := range steps {
		in := le.Uint64(row[8*i : 8*i+8])
		a, b, c, d := uint16(in), uint16(in>>16), uint16(in>>32), in>>48
		le.PutUint64(out.top[8*i:8*i+8], uint64(t.sums[a]>>48|t.sums[b]>>48<<16|t.sums[c]>>48<<32|t.sums[d]>>48<<48))
		both := t.twins[a] | t.twins[b]<<8 | t.twins[c]<<16 | t.twins[d]<<24
		le.PutUint32(out.cb[4*i:4*i+4], uint32(both))
		le.PutUint32(out.cr[4*i:4*i+4], uint32(both>>32))
	}
	t.convert(out, row, row, 4*steps)
}
