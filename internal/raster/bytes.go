package raster

import "encoding/binary"

// These are the loops that most pixels of the plain path go through. Each first lets
// a vector kernel take as much of the row as it can.

// Translate sets dst to the entries of table for src, whose bytes are all below entries.
func Translate(dst, src []byte, table *[256]byte, entries int) {
	dst = dst[:len(src)]
	for i := translateFast(dst, src, table, entries); i < len(src); i++ {
		dst[i] = table[src[i]]
	}
}

// A Stretcher repeats each byte of a row.
type Stretcher struct {
	times int
	picks []byte // for 16 bytes stretched, which of them each is
}

// StretchSpare is how many bytes a Stretcher may write past the end.
const StretchSpare = 16

// NewStretcher returns one that repeats each byte so many times.
func NewStretcher(times int) Stretcher {
	s := Stretcher{times, make([]byte, 16*times+StretchSpare)}
	for i := range 16 * times {
		s.picks[i] = byte(i / times)
	}
	return s
}

// Stretch fills dst, which has StretchSpare bytes more than it needs.
func (s *Stretcher) Stretch(dst, src []byte) {
	_ = dst[len(src)*s.times+StretchSpare-1]
	done, le := s.fast(dst, src), binary.LittleEndian
	dst, src = dst[done*s.times:], src[done:]
	switch s.times {
	case 1:
		copy(dst, src)
		return
	case 2:
		for ; len(src) >= 4 && len(dst) >= 8; dst, src = dst[8:], src[4:] {
			four := uint64(le.Uint32(src))
			four = (four | four<<16) & 0x0000ffff_0000ffff
			le.PutUint64(dst, (four|four<<8)&0x00ff00ff_00ff00ff*0x101)
		}
	case 4:
		for ; len(src) >= 4 && len(dst) >= 16; dst, src = dst[16:], src[4:] {
			le.PutUint64(dst, (uint64(src[0])|uint64(src[1])<<32)*0x01010101)
			le.PutUint64(dst[8:], (uint64(src[2])|uint64(src[3])<<32)*0x01010101)
		}
	}
	for x, b := range src {
		for i := 0; i < s.times; i += 8 {
			le.PutUint64(dst[x*s.times+i:], uint64(b)*eachByte)
		}
	}
}

// Differences sets bit i of mask if a[i] differs from b[i], and clears the rest.
func Differences(mask []uint64, a, b []byte) {
	words := len(a) / 64
	for i := differFast(mask, a, b) / 64; i < words; i++ {
		mask[i] = differences64((*[64]byte)(a[64*i:]), (*[64]byte)(b[64*i:]))
	}
	clear(mask[words:])
	if tail := len(a) % 64; tail > 0 && words > 0 {
		Differences(mask[words:words+1], a[len(a)-64:], b[len(a)-64:])
		mask[words] >>= 64 - tail
	} else {
		for i, v := range a[64*words:] {
			if v != b[i] {
				mask[0] |= 1 << i
			}
		}
	}
}

func differences64(a, b *[64]byte) uint64 {
	if *a == *b {
		return 0 // most of a sparse picture
	}
	eight := func(i int) uint64 {
		const gather = 0x0102040810204080
		return nonZero(binary.LittleEndian.Uint64(a[i:])^binary.LittleEndian.Uint64(b[i:])) * gather >> 56 << i
	}
	return eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
}

// Sums returns the sum of the bytes of a row, and that of its running sums.
func Sums(row []byte) (bytes, running int) {
	done, bytes, running := sumsFast(row)
	for _, b := range row[done:] {
		bytes += int(b)
		running += bytes
	}
	return bytes, running
}
