//go:build !purego

package raster

import "github.com/liferender/liferender/internal/base/vector"

//go:generate go run -C ../engine/tiles/asm . -out ../../../raster/bytes_amd64.s raster

// Each of these does the start of a loop in bytes.go, and returns how many bytes that is.

func translateFast(dst, src []byte, table *[256]byte, entries int) int {
	n := vector.Whole(len(src), 32)
	if n > 0 {
		translateAVX2(&dst[0], &src[0], &table[0], n, min(entries, len(table)))
	}
	return n
}

func (s *Stretcher) fast(dst, src []byte) int {
	n := vector.Whole(len(src), 16)
	if n > 0 {
		stretchAVX2(&dst[0], &src[0], &s.picks[0], n, 16*s.times)
	}
	return n
}

func differFast(mask []uint64, a, b []byte) int {
	n := vector.Whole(min(len(a), len(b), 64*len(mask)), 64)
	if n > 0 {
		differAVX2(&mask[0], &a[0], &b[0], n)
	}
	return n
}

// countdown has how many of the running sums of 32 bytes each is in.
var countdown = func() (c [32]byte) {
	for i := range c {
		c[i] = byte(len(c) - i)
	}
	return c
}()

func sumsFast(row []byte) (n, bytes, running int) {
	if n = vector.Whole(len(row), 32); n > 0 {
		bytes, running = sumsAVX2(&row[0], &countdown[0], n)
	}
	return n, bytes, running
}

//go:noescape
func translateAVX2(dst, src, table *byte, count, entries int)

//go:noescape
func stretchAVX2(dst, src, picks *byte, count, stretched int)

//go:noescape
func differAVX2(mask *uint64, a, b *byte, count int)

//go:noescape
func sumsAVX2(p, weights *byte, count int) (bytes, running int)
