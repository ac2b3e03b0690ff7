//go:build !purego

package paint

import "github.com/liferender/liferender/internal/base/vector"

//go:generate go run -C ../../engine/tiles/asm . -out ../../../render/paint/rows_amd64.s paint

// Each of these does the start of a loop in rows.go, and returns how many items that is.

func mixFast(dst, a, b []uint8, share lanes) int {
	n := vector.Whole(min(len(dst), len(a), len(b))/4, 8)
	switch {
	case share == 0:
		copy(dst, a[:4*n])
	case share == 256:
		copy(dst, b[:4*n])
	case n > 0:
		mixAVX2(&dst[0], &a[0], &b[0], n, (share<<8|(256-share))*ones)
	}
	return n
}

func opaqueFast(dst, surface []uint8) int {
	n := vector.Whole(min(len(dst), len(surface))/4, 8)
	if n > 0 {
		opaqueAVX2(&dst[0], &surface[0], n)
	}
	return n
}

func addLightFast(dst, src []lanes, share lanes) int {
	n := vector.Whole(min(len(dst), len(src)), 4)
	if n > 0 {
		addLightAVX2(&dst[0], &src[0], n, share<<4*ones)
	}
	return n
}

func slideFast(dst, sums, oldest, src []lanes, bits uint) int {
	n := vector.Whole(len(dst), 4)
	if n > 0 {
		slideAVX2(&dst[0], &sums[0], &oldest[0], &src[0], n, bits)
	}
	return n
}

func toneFast(halo, bloom []lanes, t *glowColors) int {
	n := vector.Whole(min(len(halo), len(bloom)), 4)
	if n > 0 {
		toneAVX2(&halo[0], &bloom[0], &t.page, n)
	}
	return n
}

func widenFast(dst []uint8, patches, weights []lanes, side int) int {
	n := vector.Whole(len(patches)-1, 1)
	if n > 0 {
		_, _ = dst[4*(n*side+3)-1], weights[side+2]
		widenAVX2(&dst[0], &patches[0], &weights[0], n, side)
	}
	return n
}

func (s shine) fast(row []uint8, blocks []block) int {
	n := vector.Whole(len(blocks), 1)
	if n > 0 && 4*(int(blocks[n-1].x)+blockWidth) > len(row) {
		n--
	}
	if n > 0 {
		shineAVX2(&row[0], &blocks[0].pixels[0], n, lanes(s.plain)<<32|lanes(s.plain), lanes(s.opaque)<<32|lanes(s.opaque))
	}
	return n
}

func settleFast(dst []uint8, sums [][4]float32, start *[4]float32) int {
	n := vector.Whole(min(len(dst)/4, len(sums)), 8)
	if n > 0 {
		settleAVX2(&dst[0], &sums[0], start, n)
	}
	return n
}

//go:noescape
func settleAVX2(dst *uint8, sums, start *[4]float32, count int)

//go:noescape
func mixAVX2(dst, a, b *uint8, count int, shares lanes)

//go:noescape
func opaqueAVX2(dst, layer *uint8, count int)

//go:noescape
func addLightAVX2(dst, src *lanes, count int, share lanes)

//go:noescape
func slideAVX2(dst, sums, oldest, src *lanes, count int, bits uint)

//go:noescape
func widenAVX2(dst *uint8, patches, weights *lanes, count, side int)

//go:noescape
func shineAVX2(row, blocks *uint8, count int, plain, opaque lanes)

//go:noescape
func toneAVX2(halo, bloom *lanes, colors *[4]float32, count int)
