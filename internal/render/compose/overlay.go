package compose

import (
	"encoding/binary"
	"image"

	"github.com/liferender/liferender/internal/raster"
)

// Opaque is the Opacity of an overlay that shows in full.
const Opaque = 256

// An Overlay is how one layer looks in a frame. The zero value is nothing.
type Overlay struct {
	// Pixels has colours that are multiplied by their alpha, or else indices into
	// Colors, of which 0 is clear unless it is Solid.
	Pixels *raster.Image
	Colors *[256]uint32
	// Version differs whenever the pixels may.
	Version int
	At      image.Point
	Opacity int
	// Solid is true if all its pixels are opaque.
	Solid bool
	// Mask, if not nil, is how much of it shows in each pixel of the canvas.
	Mask *image.Alpha
	// Through, if not nil, gives the colours, and Pixels only their alpha. It has their bounds.
	Through *image.RGBA
	// Crisp, if not 0, is the alpha from which a pixel is not dithered: what moves
	// would cost a file many bytes for it.
	Crisp uint32
}

func (o *Overlay) box() image.Rectangle {
	if o.Opacity == 0 {
		return image.Rectangle{}
	}
	r := image.Rect(0, 0, o.Pixels.Width, o.Pixels.Height).Add(o.At)
	if o.Mask != nil {
		return r.Intersect(o.Mask.Rect)
	}
	return r
}

// hides reports whether nothing shows through o.
func (o *Overlay) hides() bool { return o.Solid && o.Opacity == Opaque && o.Mask == nil }

// lay puts the pixels of row y, from x on, over those of dst. It sets crisp where they are, unless that is nil.
func (o *Overlay) lay(dst []uint8, crisp []bool, x, y int) {
	le, count, marks := binary.LittleEndian, len(dst)/4, crisp != nil && o.Crisp > 0
	src := o.Pixels.Row(y - o.At.Y)[(x-o.At.X)*int(o.Pixels.Depth):]
	if o.hides() {
		for i := range crisp {
			crisp[i] = marks
		}
		if o.Colors == nil {
			copy(dst, src)
		} else {
			raster.Expand(dst, src[:count], o.Colors)
		}
		return
	}
	var mask, through []uint8
	if o.Mask != nil {
		mask = o.Mask.Pix[o.Mask.PixOffset(x, y):]
	}
	if o.Through != nil {
		through = o.Through.Pix[o.Through.PixOffset(x-o.At.X, y-o.At.Y):]
	}
	if o.Colors == nil && through == nil && !marks {
		Lay(dst, src, mask, o.Opacity)
		return
	}
	for i := 0; i < count; i++ {
		var p uint32
		switch {
		case o.Colors == nil:
			p = le.Uint32(src[4*i:])
		case i%8 == 0 && i+8 <= count && le.Uint64(src[i:]) == 0 && o.Colors[0] == 0:
			i += 7
		default:
			p = o.Colors[src[i]]
		}
		if p == 0 {
			continue
		}
		share := uint32(o.Opacity)
		if mask != nil {
			share = share * Share(mask[i]) >> 8
		}
		if through != nil {
			p, share = le.Uint32(through[4*i:]), share*Share(uint8(p>>24))>>8
		}
		if share != Opaque {
			p = Scaled(p, share)
		}
		if le.PutUint32(dst[4*i:], Over(le.Uint32(dst[4*i:]), p)); marks && p>>24 >= o.Crisp {
			crisp[i] = true
		}
	}
}

// Lay puts some pixels over those of dst, at an opacity and through a mask, if that is not nil.
func Lay(dst, src, mask []uint8, opacity int) {
	le := binary.LittleEndian
	for i := layFast(dst, src, mask, opacity); i < len(dst)/4; i++ {
		if p, share := le.Uint32(src[4*i:]), uint32(opacity); p != 0 {
			if mask != nil {
				share = share * Share(mask[i]) >> 8
			}
			le.PutUint32(dst[4*i:], Over(le.Uint32(dst[4*i:]), Scaled(p, share)))
		}
	}
}

// Share turns an alpha into 256ths.
func Share(alpha uint8) uint32 { return uint32(alpha) + uint32(alpha>>7) }

// Scaled returns a pixel with each channel multiplied by a share in 256ths.
func Scaled(pixel, share uint32) uint32 {
	const even, half = 0x00ff00ff, 0x00800080
	return (pixel&even*share+half)>>8&even | (pixel>>8&even*share+half)&^even
}

// Over returns a pixel laid on another. Both are multiplied by their alpha.
func Over(under, pixel uint32) uint32 {
	const even, half = 0x00ff00ff, 0x00800080
	rest := 0xff - pixel>>24
	// This divides by 255 exactly, so no channel can overflow.
	low, high := under&even*rest+half, under>>8&even*rest+half
	return pixel + ((low+low>>8&even)>>8&even | (high+high>>8&even)&^even)
}

// Mixed returns pixel a with a share of b, in 256ths.
func Mixed(a, b, share uint32) uint32 {
	const even, half = 0x00ff00ff, 0x00800080
	rest := Opaque - share
	return (a&even*rest+b&even*share+half)>>8&even | (a>>8&even*rest+b>>8&even*share+half)&^even
}
