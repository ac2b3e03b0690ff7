package paint

import (
	"encoding/binary"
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

func makeOpaque(dst, layer []uint8) {
	for i := 0; i < len(dst); i += 4 {
		binary.LittleEndian.PutUint32(dst[i:], binary.LittleEndian.Uint32(layer[i:])|0xff<<24)
	}
}

func unpremultiply(dst, layer []uint8) {
	copy(dst, layer)
	for i := 0; i < len(dst); i += 4 {
		switch a := int(dst[i+3]); a {
		case 0xff:
		case 0:
			clear(dst[i : i+3])
		default:
			for c := i; c < i+3; c++ {
				dst[c] = uint8(min((int(dst[c])*0xff+a/2)/a, 0xff))
			}
		}
	}
}
