package paint

import (
	"encoding/binary"
	"image"
	"image/color"

	"github.com/liferender/liferender/internal/raster"
)

// A layer is the stage in true colour, before its last step. R, G and B are the
// cells over the plain background, or over black if that is see-through. A is
// not opacity but how much of the pixel is cell: glow lights only the rest.

func pack(c color.NRGBA, a uint8) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(a)<<24
}

// layerRow turns inks into a row of a layer.
func (in *inks) layerRow(dst, src []uint8) { expand(dst, src, &in.asLayer) }

// colorRow turns inks into finished pixels.
func (in *inks) colorRow(dst, src []uint8) { expand(dst, src, &in.asColor) }

func expand(dst, src []uint8, table *[256]uint32) {
	for x, i := range src {
		binary.LittleEndian.PutUint32(dst[4*x:], table[i])
	}
}

// blend adds to dst the rows of a with a share mix of b.
func blend(dst, a, b *raster.Image, mix float64) {
	share := lanes(mix*256 + 0.5)
	for y := range a.IDs {
		if y > 0 && a.IDs[y] == a.IDs[y-1] && b.IDs[y] == b.IDs[y-1] {
			dst.RepeatRow(y - 1)
			continue
		}
		out, rowA, rowB := dst.AddRow(), a.Row(y), b.Row(y)
		for i := 0; i < len(out); i += 4 {
			p, q := spread(binary.LittleEndian.Uint32(rowA[i:])), spread(binary.LittleEndian.Uint32(rowB[i:]))
			binary.LittleEndian.PutUint32(out[i:], mixed(p, q, share, 8).pixel())
		}
	}
}

// wipe adds to dst the rows of a, over which b has swept from the left by a share
// of the way. Its soft edge is narrow, so each pixel changes in few frames, which
// costs a GIF a fraction of what a blend does.
func wipe(dst, a, b *raster.Image, mix float64, stage image.Point) {
	const slant = 0.35
	soft := max(stage.X/7, 1)
	front := mix * (float64(stage.X+soft) + slant*float64(stage.Y))
	for y := range a.IDs {
		out, rowA, rowB := dst.AddRow(), a.Row(y), b.Row(y)
		end := int(front - slant*float64(y))
		from, to := min(max(end-soft, 0), stage.X), min(max(end, 0), stage.X)
		copy(out, rowB[:4*from])
		copy(out[4*to:], rowA[4*to:])
		for x := from; x < to; x++ {
			p, q := spread(binary.LittleEndian.Uint32(rowA[4*x:])), spread(binary.LittleEndian.Uint32(rowB[4*x:]))
			binary.LittleEndian.PutUint32(out[4*x:], mixed(p, q, lanes((end-x)*8/soft), 3).pixel())
		}
	}
}

func makeOpaque(dst, layer []uint8) {
	for i := 0; i < len(dst); i += 4 {
		binary.LittleEndian.PutUint32(dst[i:], binary.LittleEndian.Uint32(layer[i:])|0xff<<24)
	}
}

func unpremultiply(dst, layer []uint8) {
	copy(dst, layer)
	for i := 0; i < len(dst); i += 4 {
		if dst[i+3] != solid {
			binary.LittleEndian.PutUint32(dst[i:], unpremultiplied(binary.LittleEndian.Uint32(dst[i:])))
		}
	}
}

func unpremultiplied(pixel uint32) uint32 {
	a := pixel >> 24
	if a == 0 {
		return 0
	}
	level := func(shift int) uint32 { return min((pixel>>shift&0xff*0xff+a/2)/a, 0xff) << shift }
	if a == matte {
		return pixel | solid<<24
	}
	return level(0) | level(8) | level(16) | a<<24
}
