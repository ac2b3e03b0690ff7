package y4m

import (
	"encoding/binary"
	"image/color"
	"math"
)

// A ycc packs Y, Cb and Cr, from the lowest bit, as fixed-point fields that
// are wide enough for the sum of four pixels. One addition adds all three.
type ycc uint64

const (
	fractionBits = 11
	fieldBits    = fractionBits + 8 + 2
	fieldMask    = 1<<fieldBits - 1
)

// pack accepts negative values: their borrows cancel in any sum whose fields
// are all positive.
func pack(y, cb, cr float64) ycc {
	fixed := func(v float64) ycc { return ycc(int64(math.Round(v * (1 << fractionBits)))) }
	return fixed(y) + fixed(cb)<<fieldBits + fixed(cr)<<(2*fieldBits)
}

// luma returns the Y of one pixel.
func (p ycc) luma() byte { return byte(p >> fractionBits) }

// chroma returns the mean Cb and Cr, given the sum of four pixels.
func (p ycc) chroma() (cb, cr byte) {
	return byte(p >> (fieldBits + fractionBits + 2)), byte(p >> (2*fieldBits + fractionBits + 2))
}

// samples are the rows that one strip converts to.
type samples struct {
	top, bottom, cb, cr []byte
}

// A colorTable holds what each level of red, green and blue adds to a pixel.
type colorTable [3][256]ycc

func newColorTable() *colorTable {
	const red, blue = 0.2126, 0.0722 // BT.709's shares of luma
	t := new(colorTable)
	for level := range 256 {
		for channel := range t {
			var rgb [3]float64
			rgb[channel] = float64(level) / 255
			y := red*rgb[0] + (1-red-blue)*rgb[1] + blue*rgb[2]
			t[channel][level] = pack(219*y, 112*(rgb[2]-y)/(1-blue), 112*(rgb[0]-y)/(1-red))
		}
		// The halves turn truncation into rounding.
		t[0][level] += pack(16.5, 128.5, 128.5)
	}
	return t
}

func (t *colorTable) at(r, g, b byte) ycc { return t[0][r] + t[1][g] + t[2][b] }

// convert fills out from two rows of RGBA.
func (t *colorTable) convert(out samples, top, bottom []byte) {
	const size = 4 // bytes in a pixel
	for i := 0; 2*size*i < len(top); i++ {
		// The last pixel of an odd width pairs with itself.
		left := 2 * size * i
		right := min(left+size, len(top)-size)
		a, b := t.pixel(top[left:left+size]), t.pixel(top[right:right+size])
		c, d := t.pixel(bottom[left:left+size]), t.pixel(bottom[right:right+size])
		out.top[2*i], out.top[2*i+1] = a.luma(), b.luma()
		out.bottom[2*i], out.bottom[2*i+1] = c.luma(), d.luma()
		out.cb[i], out.cr[i] = (a + b + c + d).chroma()
	}
}

func (t *colorTable) pixel(p []byte) ycc { return t.at(p[0], p[1], p[2]) }

// A pairTable converts two neighbouring palette indices, read as a
// little-endian uint16, at once.
type pairTable struct {
	// sums has the sums of their Cb and Cr, and in place of Y their two
	// finished bytes of luma.
	sums [1 << 16]ycc
	// twins has the finished Cb of the pair above its own copy, and 32 bits
	// higher its Cr, so that the bytes of four pairs can be merged by shifts.
	twins [1 << 16]uint64
}

func newPairTable(colors *colorTable, palette []color.NRGBA) *pairTable {
	t := new(pairTable)
	for j, q := range palette {
		right := colors.at(q.R, q.G, q.B)
		for i, p := range palette {
			left := colors.at(p.R, p.G, p.B)
			t.sums[i|j<<8] = (left+right)&^fieldMask | ycc(left.luma()) | ycc(right.luma())<<8
			cb, cr := (2 * (left + right)).chroma()
			t.twins[i|j<<8] = uint64(cb) | uint64(cr)<<32
		}
	}
	return t
}

// convert fills out from two rows of indices, from the given block onwards.
func (t *pairTable) convert(out samples, top, bottom []byte, block int) {
	le := binary.LittleEndian
	put := func(i int, a, b ycc) {
		le.PutUint16(out.top[2*i:2*i+2], uint16(a))
		le.PutUint16(out.bottom[2*i:2*i+2], uint16(b))
		out.cb[i], out.cr[i] = (a + b).chroma()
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
		luma := uint64(uint16(t.sums[a])) | uint64(uint16(t.sums[b]))<<16 | uint64(uint16(t.sums[c]))<<32 | uint64(t.sums[d])<<48
		le.PutUint64(out.top[8*i:8*i+8], luma)
		chroma := t.twins[a] | t.twins[b]<<8 | t.twins[c]<<16 | t.twins[d]<<24
		le.PutUint32(out.cb[4*i:4*i+4], uint32(chroma))
		le.PutUint32(out.cr[4*i:4*i+4], uint32(chroma>>32))
	}
	t.convert(out, row, row, 4*steps)
}
