package paint

import "encoding/binary"

// These are the loops that most pixels of the true-colour path go through. Each
// first lets a vector kernel take as much of the row as it can.

// mixRow sets dst to the pixels of a with a share of b, in 256ths.
func mixRow(dst, a, b []uint8, share lanes) {
	le := binary.LittleEndian
	for i := 4 * mixFast(dst, a, b, share); i+4 <= len(dst); i += 4 {
		p, q := le.Uint32(a[i:i+4]), le.Uint32(b[i:i+4])
		if p != q {
			p = mixed(spread(p), spread(q), share, 8).pixel()
		}
		le.PutUint32(dst[i:i+4], p)
	}
}

func makeOpaque(dst, surface []uint8) {
	for i := 4 * opaqueFast(dst, surface); i+4 <= len(dst); i += 4 {
		binary.LittleEndian.PutUint32(dst[i:i+4], binary.LittleEndian.Uint32(surface[i:i+4])|solid<<24)
	}
}

// addLight adds to dst a share of src, in 1024ths. No lane of src reaches 2^14.
func addLight(dst, src []lanes, share lanes) {
	for x := addLightFast(dst, src, share); x < len(src); x++ {
		dst[x] += src[x].scaled(share)
	}
}

// boxRow sets each of dst to the mean of 2^bits of src: the one in its place, and
// those that follow a stride apart. bits is from 1 to 3.
func boxRow(dst, src []lanes, stride int, bits uint) {
	_ = src[len(dst)-1+(1<<bits-1)*stride]
	done := boxFast(dst, src, stride, bits)
	dst, src = dst[done:], src[done:]
	clear(dst)
	for k := 0; k < 1<<bits; k += 2 {
		a, b := src[k*stride:][:len(dst)], src[(k+1)*stride:][:len(dst)]
		for x := range dst {
			dst[x] += a[x] + b[x]
		}
	}
	mask := (^lanes(0)).shifted(bits)
	for x, sum := range dst {
		dst[x] = sum >> (bits & 3) & mask
	}
}

// widenRow sets dst to the pixels from each of the patches to the next. weights has
// that of the next for each pixel of a side, in every lane. dst and weights both
// have three places to spare.
func widenRow(dst, patches, weights []lanes, side int) {
	for i := widenFast(dst, patches, weights, side); i+1 < len(patches); i++ {
		out := dst[i*side:][:side]
		start, slope := patches[i]<<tapBits+ones<<(tapBits-1), patches[i+1]-patches[i]
		for x, weight := range weights[:side] {
			out[x] = (start + slope*(weight&0xffff)).shifted(tapBits)
		}
	}
}

// A shine puts a surface over glow.
type shine struct {
	plain  uint32 // the surface's background
	opaque uint32 // the bits that make a pixel so, unless the background is not
}

// row sets dst to a row of the surface, over the glow that lies between two rows in
// quarter levels. weight is that of the lower one.
func (s shine) row(dst, surface []uint8, above, below []lanes, weight lanes) {
	le, lift := binary.LittleEndian, 256*ones-spread(s.plain)
	done := s.fast(dst, surface, above, below, weight)
	above, below = above[:len(dst)/4], below[:len(dst)/4]
	for x := done; x < len(above); x++ {
		pixel := le.Uint32(surface[4*x : 4*x+4])
		glow := (above[x]<<tapBits + (below[x]-above[x])*weight + 128*ones) >> 8 & lowBytes
		if pixel == s.plain {
			pixel = glow.pixel()
		} else if pixel>>24 != solid {
			// Add what the glow adds to the background, as far as that shows
			// through: in 128ths, and with 256 added to keep the lanes positive.
			through := lanes(256-pixel>>24) >> 1
			pixel = (spread(pixel) + ((glow + lift) * through).shifted(7) + (256-2*through)*ones).clamped().pixel()
		}
		le.PutUint32(dst[4*x:4*x+4], pixel|s.opaque)
	}
}

// settleRow sets dst to the background with the sums added, and clears those.
func settleRow(dst []uint8, sums [][4]float32, background uint32) {
	var start [4]float32
	for c := range start {
		start[c] = float32(uint8(background>>(8*c))) + 0.5
	}
	for x := settleFast(dst, sums, &start); x < len(sums); x++ {
		pixel := background
		if sum := &sums[x]; *sum != [4]float32{} {
			level := func(c int) uint32 { return uint32(min(max(int(sum[c]+start[c]), 0), 255)) }
			pixel, *sum = level(0)|level(1)<<8|level(2)<<16|level(3)<<24, [4]float32{}
		}
		binary.LittleEndian.PutUint32(dst[4*x:], pixel)
	}
}
