package paint

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/raster"
)

func pack(c color.NRGBA, a uint8) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(a)<<24
}

// colorRow turns inks into finished pixels.
func (in *inks) colorRow(dst, src []uint8) { expand(dst, src, &in.asColor) }

func expand(dst, src []uint8, table *[256]uint32) {
	le := binary.LittleEndian
	for ; len(src) >= 8 && len(dst) >= 32; dst, src = dst[32:], src[8:] {
		le.PutUint64(dst[0:], uint64(table[src[0]])|uint64(table[src[1]])<<32)
		le.PutUint64(dst[8:], uint64(table[src[2]])|uint64(table[src[3]])<<32)
		le.PutUint64(dst[16:], uint64(table[src[4]])|uint64(table[src[5]])<<32)
		le.PutUint64(dst[24:], uint64(table[src[6]])|uint64(table[src[7]])<<32)
	}
	for x, i := range src {
		le.PutUint32(dst[4*x:], table[i])
	}
}

// A surface is the stage in true colour, before its last step. R, G and B are the
// cells over the plain background, or over black if that is see-through. A is
// not opacity but how much of the pixel is cell: glow lights only the rest.
//
// Its picture may be one of inks. A row is then expanded only when it is needed,
// and so never leaves the cache.
type surface struct {
	raster.Image
	inks *inks
	line []uint8
	held int32 // the ID of the row in line, plus 1
}

func (l *surface) reset(stage image.Point, depth raster.Depth) *raster.Image {
	l.Reset(stage.X, stage.Y, depth)
	l.held = 0
	return &l.Image
}

// row returns the pixels at y. They are valid until the next call.
func (l *surface) row(y int) []uint8 {
	if l.Depth == raster.TrueColor {
		return l.Row(y)
	}
	if l.held != l.IDs[y]+1 {
		l.line, l.held = slices.Grow(l.line[:0], 4*l.Width)[:4*l.Width], l.IDs[y]+1
		expand(l.line, l.Row(y), &l.inks.onSurface)
	}
	return l.line
}

// A blender mixes surfaces.
type blender struct {
	latest []int // for each stored row of the first, the last y at which it was mixed
}

// blend adds to dst the rows of a with a share mix of b, each put through finish if that is not nil.
func (bl *blender) blend(dst *raster.Image, a, b *surface, mix float64, finish func(dst, src []uint8)) {
	bl.latest = unset(bl.latest, a.Stored())
	for y, id := range a.IDs {
		earlier := &bl.latest[id]
		if *earlier >= 0 && b.IDs[*earlier] != b.IDs[y] {
			*earlier = -1
		}
		if repeat(dst, earlier) {
			continue
		}
		row := dst.AddRow()
		if mixRow(row, a.row(y), b.row(y), lanes(mix*256+0.5)); finish != nil {
			finish(row, row)
		}
	}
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

func unpack(rgb uint32) color.NRGBA {
	return color.NRGBA{uint8(rgb), uint8(rgb >> 8), uint8(rgb >> 16), solid}
}
