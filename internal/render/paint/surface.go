package paint

import (
	"encoding/binary"
	"image"
	"image/color"

	"github.com/liferender/liferender/internal/raster"
)

// pack returns a pixel with another alpha.
func pack(c color.NRGBA, a uint8) uint32 { return raster.Pack(color.NRGBA{c.R, c.G, c.B, a}) }

// A surface is the stage in true colour, before its last step. R, G and B are the
// cells over the plain background, or over black if that is see-through. A is
// not opacity but how much of the pixel is cell: glow lights only the rest.
//
// Its picture may be one of inks.
type surface struct {
	raster.Image
	inks     *inks
	expanded raster.Image
}

func (s *surface) reset(stage image.Point, depth raster.Depth) *raster.Image {
	s.Reset(stage.X, stage.Y, depth)
	return &s.Image
}

// colors returns it in true colour, which may be lazy.
func (s *surface) colors() *raster.Image {
	if s.Depth == raster.TrueColor {
		return &s.Image
	}
	s.expanded.Lazy = true
	s.expanded.Reset(s.Width, s.Height, raster.TrueColor)
	s.expanded.Map(&s.Image, func(dst, src []uint8) { raster.Expand(dst, src, &s.inks.onSurface) })
	return &s.expanded
}

// A blender mixes surfaces.
type blender struct {
	latest []int // for each stored row of the first, the last y at which it was mixed
}

// blend fills dst with the rows of a with a share mix of b, each put through finish if that is not nil.
func (bl *blender) blend(dst, a, b *raster.Image, mix float64, finish func(dst, src []uint8)) {
	bl.latest = unset(bl.latest, a.Stored())
	dst.Fill(func(y int) int {
		earlier := &bl.latest[a.IDs[y]]
		if *earlier < 0 || b.IDs[*earlier] != b.IDs[y] {
			*earlier = y
		}
		return *earlier
	}, func(row []uint8, y int) {
		if mixRow(row, a.Row(y), b.Row(y), lanes(mix*256+0.5)); finish != nil {
			finish(row, row)
		}
	})
}

func unpremultiply(dst, surface []uint8) {
	copy(dst, surface)
	raster.Unpremultiply(dst)
}

// fill sets every pixel of row.
func fill(row []uint8, pixel uint32) {
	if len(row) == 0 {
		return
	}
	binary.LittleEndian.PutUint32(row, pixel)
	for n := 4; n < len(row); {
		n += copy(row[n:], row[:n])
	}
}
