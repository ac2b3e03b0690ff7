package quantize

import (
	"encoding/binary"
	"image/color"

	"github.com/liferender/liferender/internal/raster"
)

// TableBytes is the most that a Mapper's table takes for opaque colours.
const TableBytes = 1 << 24

// A Mapper finds the nearest palette index for true colours.
type Mapper struct {
	colors []color.NRGBA
	finder finder
	soft   bool
	// cubes has a place for every opaque colour, and then for those that are partly see-through, by softBits.
	// They are made and filled as colours come, which in a picture lie close together.
	cubes [1<<12 + 1<<11]*cube
}

// A cube has the index plus 1 of each of 16x16x16 colours, or 0 if it is not known yet.
type cube [1 << 12]uint8

// NewMapper returns one for one goroutine. Unless it is soft, a pixel is opaque or clear.
func NewMapper(palette []color.NRGBA, soft bool) *Mapper {
	among := labs(palette)
	if !soft && palette[0].A == 0 {
		among[0] = lab{-100} // nearest to nothing
	}
	return &Mapper{colors: palette, finder: newFinder(among), soft: soft}
}

// Index returns that for a pixel as a raster.Image has it.
func (m *Mapper) Index(pixel uint32) uint8 {
	switch alpha := pixel >> 24; {
	case alpha == solid || !m.soft && alpha >= 0x80:
		return m.index(pixel)
	case alpha == 0 || !m.soft:
		return 0
	}
	key := pixel>>3&0x1f | pixel>>6&0x3e0 | pixel>>9&0x7c00 | pixel>>24<<15
	return m.find(1<<12+key>>12, key&0xfff, pixel&softBits)
}

func (m *Mapper) index(rgb uint32) uint8 {
	high, low := rgb>>4&0x0f0f0f, rgb&0x0f0f0f
	which, at := (high|high>>12)&0xfff, (low|low>>12)&0xfff
	if c := m.cubes[which]; c != nil && c[at] != 0 {
		return c[at] - 1
	}
	return m.find(which, at, rgb|solid<<24)
}

// find returns the index for a pixel, which has a place in a cube.
func (m *Mapper) find(which, at, pixel uint32) uint8 {
	if m.cubes[which] == nil {
		m.cubes[which] = new(cube)
	}
	known := &m.cubes[which][at]
	if *known == 0 {
		l := toLab(withAlpha(pixel))
		i, _ := m.finder.nearest(&l)
		*known = uint8(i) + 1
	}
	return *known - 1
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
