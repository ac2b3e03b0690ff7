package picture

import (
	"encoding/binary"
	"image"
	"image/color"
)

// recolored shows a stored picture in sRGB without converting it all, so that a
// photograph can be scaled down first and converted afterwards.
type recolored struct {
	stored  image.Image
	convert conversion
	inks    bool // the four channels of stored are those of CMYK
}

func (r recolored) ColorModel() color.Model { return color.RGBAModel }

func (r recolored) Bounds() image.Rectangle { return r.stored.Bounds() }

func (r recolored) At(x, y int) color.Color {
	if !image.Pt(x, y).In(r.Bounds()) {
		return color.RGBA{}
	}
	c := color.RGBAModel.Convert(r.stored.At(x, y)).(color.RGBA)
	p := r.pixel([4]uint8{c.R, c.G, c.B, c.A})
	return color.RGBA{p[0], p[1], p[2], p[3]}
}

// sample converts one of the stored picture.
func (r recolored) sample(s sample) sample {
	alpha := s.alpha()
	if r.inks {
		alpha = 1
	} else if alpha == 0 {
		return sample{}
	}
	var levels [4]float64
	for i, v := range s {
		levels[i] = float64(min(v/alpha, 1))
	}
	c := r.convert(levels).Clamped()
	return sample{float32(c.R) * alpha, float32(c.G) * alpha, float32(c.B) * alpha, alpha}
}

func (r recolored) pixel(p [4]uint8) [4]uint8 {
	for i, v := range r.sample(sample{float32(p[0]) / 0xff, float32(p[1]) / 0xff, float32(p[2]) / 0xff, float32(p[3]) / 0xff}) {
		p[i] = uint8(v*0xff + 0.5)
	}
	return p
}

// recolor converts pixels of the stored picture, in place. It remembers recent
// colours, since most are repeats and a conversion is slow.
func (r recolored) recolor(m *image.RGBA) {
	const bits, scatter = 16, 0x9e3779b1
	type memory struct {
		from, to [4]uint8
		known    bool
	}
	recent := make([]memory, 1<<bits)
	for p := m.Pix; len(p) > 0; p = p[4:] {
		from := [4]uint8(p)
		slot := &recent[binary.LittleEndian.Uint32(p)*scatter>>(32-bits)]
		if !slot.known || slot.from != from {
			*slot = memory{from, r.pixel(from), true}
		}
		copy(p, slot.to[:])
	}
}
