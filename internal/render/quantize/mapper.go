package quantize

import (
	"encoding/binary"
	"image/color"

	"github.com/liferender/liferender/internal/raster"
)

// TableBytes is the size of a Mapper's table from true colours to indices.
const TableBytes = 1 << 24

// A Mapper finds the nearest palette index for true colours. Its table has a
// place for every colour, and is filled as they come.
type Mapper struct {
	colors []color.NRGBA
	finder finder
	table  *[TableBytes]uint8 // the index plus 1, or 0 if not known yet
	// partial is the same by softBits, for colours that are partly see-through. It
	// is nil if the palette has none.
	partial *[1 << 23]uint8
}

// NewMapper returns one for one goroutine. Unless it is soft, a pixel is opaque or clear.
func NewMapper(palette []color.NRGBA, soft bool) *Mapper {
	m, among := &Mapper{colors: palette, table: new([TableBytes]uint8)}, labs(palette)
	if soft {
		m.partial = new([1 << 23]uint8)
	} else if palette[0].A == 0 {
		among[0] = lab{-100} // nearest to nothing
	}
	m.finder = newFinder(among)
	return m
}

func (m *Mapper) index(rgb uint32) uint8 {
	known := &m.table[rgb&0xffffff]
	if *known == 0 {
		*known = m.search(raster.Opaque(rgb)) + 1
	}
	return *known - 1
}

// Index returns that for a pixel as a raster.Image has it.
func (m *Mapper) Index(pixel uint32) uint8 {
	switch alpha := pixel >> 24; {
	case alpha == solid || m.partial == nil && alpha >= 0x80:
		return m.index(pixel)
	case alpha == 0 || m.partial == nil:
		return 0
	}
	known := &m.partial[pixel>>3&0x1f|pixel>>6&0x3e0|pixel>>9&0x7c00|pixel>>24<<15]
	if *known == 0 {
		*known = m.search(withAlpha(pixel&softBits)) + 1
	}
	return *known - 1
}

func (m *Mapper) search(c color.NRGBA) uint8 {
	l := toLab(c)
	i, _ := m.finder.nearest(&l)
	return uint8(i)
}

// MapRow sets dst to the indices for the pixels of src.
func (m *Mapper) MapRow(dst, src []uint8) {
	for x := range dst {
		if pixel := binary.LittleEndian.Uint32(src[4*x:]); pixel>>24 == solid {
			dst[x] = m.index(pixel)
		} else {
			dst[x] = m.Index(pixel)
		}
	}
}

// Soften breaks up the contours in row y, already mapped, of a smooth picture.
// The pixels of a checkerboard look past their colour, away from the index that
// they got, and so take the next one when they are near the boundary. The choice
// depends on position and colour alone, so it does not shimmer, and a colour
// that the palette holds is left as it is.
func (m *Mapper) Soften(dst, src []uint8, y int) {
	// In thirds. The two rows flip from 1/6 and from 3/8 of the way across.
	reach := [2]int{6, 1}[y&1]
	const widestBand = 16
	for x := y & 1; x < len(dst); x += 2 {
		pixel, got := binary.LittleEndian.Uint32(src[4*x:]), raster.Pack(m.colors[dst[x]])|solid<<24
		if pixel == got {
			continue
		}
		var beyond uint32
		for shift := 0; shift < 24; shift += 8 {
			level := int(uint8(pixel >> shift))
			// A colour that is far from any in the palette would look past into another hue.
			miss := min(max(level-int(uint8(got>>shift)), -widestBand), widestBand)
			beyond |= uint32(min(max(level+miss*reach/3, 0), 0xff)) << shift
		}
		dst[x] = m.index(beyond)
	}
}

// DitherRows is after how many rows the pattern of Dithered repeats.
const DitherRows = 4

// thresholds are in 32nds. The farther of two colours never takes more than half the pixels.
var thresholds = [DitherRows][4]int{{1, 17, 5, 21}, {25, 9, 29, 13}, {7, 23, 3, 19}, {31, 15, 27, 11}}

// Dithered is Index, but mixes the two colours on either side of the pixel's in a fixed
// pattern. It depends on colour and place alone, so nothing shimmers.
func (m *Mapper) Dithered(pixel uint32, x, y int) uint8 {
	const reach, farthest = 5, 44
	near, threshold := m.Index(pixel), thresholds[y%DitherRows][x%4]
	got := raster.Pack(m.colors[near])
	if threshold > 16 || pixel == got || pixel>>24 != solid {
		return near
	}
	var beyond uint32
	for shift := 0; shift < 24; shift += 8 {
		from := int(uint8(got >> shift))
		past := min(max(reach*(int(uint8(pixel>>shift))-from), -farthest/2), farthest/2)
		beyond |= uint32(min(max(from+past, 0), 0xff)) << shift
	}
	other := m.index(beyond)
	along, length := 0, 0
	for shift := 0; shift < 24; shift += 8 {
		from := int(uint8(got >> shift))
		step := int(uint8(raster.Pack(m.colors[other])>>shift)) - from
		along, length = along+step*(int(uint8(pixel>>shift))-from), length+step*step
	}
	if length < farthest*farthest && 32*along > threshold*length {
		return other
	}
	return near
}
