//go:build !purego

package compose

import (
	"bytes"
	"unsafe"

	"github.com/liferender/liferender/internal/base/vector"
)

//go:generate go run -C ../../engine/tiles/asm . -out ../../../render/compose/overlay_amd64.s compose

var noMask = bytes.Repeat([]byte{0xff}, 1<<14)

// layFast does the start of the loop in Lay, and returns how many pixels that is.
func layFast(dst, src, mask []uint8, opacity int) int {
	if mask == nil && opacity != Opaque {
		mask = noMask
	}
	n := vector.Whole(min(len(dst)/4, len(noMask)), 8)
	if n > 0 {
		layAVX2(&dst[0], &src[0], unsafe.SliceData(mask), n, uint64(opacity)<<32|uint64(opacity))
	}
	return n
}

//go:noescape
func layAVX2(dst, src, mask *byte, count int, opacity uint64)
