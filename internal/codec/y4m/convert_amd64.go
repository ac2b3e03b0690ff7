//go:build !purego

package y4m

import "github.com/liferender/liferender/internal/base/vector"

//go:generate go run -C ../../engine/tiles/asm . -out ../../../codec/y4m/convert_amd64.s y4m

// weights has three vectors for each plane: red with blue, green, and its zero.
var weights = func() (w [9][8]uint32) {
	pair := func(low, high int16) uint32 { return uint32(uint16(low)) | uint32(uint16(high))<<16 }
	for i, word := range [9]uint32{
		pair(lumaRed, lumaBlue), pair(lumaGreen, 0), lumaZero,
		pair(cbRed, cbBlue), pair(cbGreen, 0), chromaZero,
		pair(crRed, crBlue), pair(crGreen, 0), chromaZero,
	} {
		w[i] = [8]uint32{word, word, word, word, word, word, word, word}
	}
	return w
}()

// convertFast does the start of convert, and returns how many blocks that is.
func convertFast(out samples, top, bottom []byte) int {
	n := vector.Whole(min(len(top), len(bottom))/8, 8)
	if n > 0 {
		_, _, _, _ = out.top[2*n-1], out.bottom[2*n-1], out.cb[n-1], out.cr[n-1]
		convertAVX2(&out.top[0], &out.bottom[0], &out.cb[0], &out.cr[0], &top[0], &bottom[0], n, &weights)
	}
	return n
}

//go:noescape
func convertAVX2(lumaTop, lumaBottom, cb, cr, top, bottom *byte, count int, weights *[9][8]uint32)
