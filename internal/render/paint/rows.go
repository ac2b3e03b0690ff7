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

// slideRow replaces oldest, which is part of the sums, with the means of 2^bits of src: the one
// in each place and those that follow. It sets dst to the sums over 2^bits. bits is from 1 to 3.
func slideRow(dst, sums, oldest, src []lanes, bits uint) {
	side := 1 << bits
	sums, oldest, src = sums[:len(dst)], oldest[:len(dst)], src[:len(dst)+side]
	done := slideFast(dst, sums, oldest, src, bits)
	var along lanes
	for _, light := range src[done : done+side-1] {
		along += light
	}
	mask := (^lanes(0)).shifted(bits)
	for x := done; x < len(dst); x++ {
		along += src[x+side-1]
		mean := along >> (bits & 3) & mask
		sums[x] += mean - oldest[x]
		dst[x], oldest[x], along = sums[x]>>(bits&3)&mask, mean, along-src[x]
	}
}

// widenRow sets dst to the pixels from each of the patches, in quarter levels, to the next.
// weights has that of the next for each pixel of a side, in every lane. dst and weights
// both have three places to spare.
func widenRow(dst []uint8, patches, weights []lanes, side int) {
	for i := widenFast(dst, patches, weights, side); i+1 < len(patches); i++ {
		out := dst[4*i*side:]
		start, slope := patches[i]<<tapBits+128*ones, patches[i+1]-patches[i]
		for x, weight := range weights[:side] {
			binary.LittleEndian.PutUint32(out[4*x:], (start + slope*(weight&0xffff)).shifted(8).pixel())
		}
	}
}

// A shine puts a surface over glow.
type shine struct {
	plain  uint32 // the surface's background
	opaque uint32 // the bits that make a pixel so, unless the background is not
}

// lay puts some blocks of a surface over a row of glow.
func (s shine) lay(row []uint8, blocks []block) {
	le, lift := binary.LittleEndian, 256*ones-spread(s.plain)
	for i := s.fast(row, blocks); i < len(blocks); i++ {
		out := row[4*blocks[i].x:]
		for x := range min(blockWidth, len(out)/4) {
			pixel := le.Uint32(blocks[i].pixels[4*x:])
			// Add what the glow adds to the background, as far as that shows
			// through: in 128ths, and with 256 added to keep the lanes positive.
			glow, through := spread(le.Uint32(out[4*x:])), lanes(256-pixel>>24)>>1
			le.PutUint32(out[4*x:], (spread(pixel)+((glow+lift)*through).shifted(7)+(256-2*through)*ones).clamped().pixel()|s.opaque)
		}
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
