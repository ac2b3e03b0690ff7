package compose

import (
	"encoding/binary"

	"github.com/liferender/liferender/internal/raster"
)

// Wipe sets dst to the overlay's pixels for picture a, over which b has swept from the
// left by a share of the way. Its soft edge is narrow, so each pixel changes in few
// frames, which costs a GIF a fraction of what a blend does.
func Wipe(dst, a, b *raster.Image, share float64) {
	const slant, steps = 0.35, 8
	le, soft := binary.LittleEndian, max(a.Width/7, 1)
	front := share * (float64(a.Width+soft) + slant*float64(a.Height))
	dst.Reset(a.Width, a.Height, raster.TrueColor)
	for y := range a.Height {
		out, rowA, rowB, end := dst.AddRow(), a.Row(y), b.Row(y), int(front-slant*float64(y))
		for x := range a.Width {
			step := min(max((end-x)*steps/soft, 0), steps)
			le.PutUint32(out[4*x:], Mixed(Premultiplied(le.Uint32(rowA[4*x:])), Premultiplied(le.Uint32(rowB[4*x:])), uint32(step*Opaque/steps)))
		}
	}
}

// Premultiplied returns a pixel with its colour multiplied by its alpha.
func Premultiplied(pixel uint32) uint32 {
	if pixel>>24 == 0xff {
		return pixel
	}
	// Laid under a black of the opposite alpha, it is scaled exactly.
	return Over(pixel&0xffffff, ^pixel&0xff000000)&0xffffff | pixel&0xff000000
}
