package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
	"github.com/lucasb-eyer/go-colorful"
)

// A space is what a file says of its colours. The zero value is sRGB.
type space struct {
	profile             []byte // ICC
	primaries, transfer uint8  // as ITU-T H.273 numbers them
	gamma               float64
	printed             bool // the file is CMYK, whatever its decoder makes of that
}

// A conversion leads to sRGB from red, green and blue, or from four inks. All are from 0 to 1.
type conversion func(levels [4]float64) colorful.Color

// inSRGB returns m, which is in s, as it is to be seen.
func (s space) inSRGB(m image.Image) (image.Image, error) {
	const bt2020, displayP3, pq, hlg = 9, 12, 16, 18
	if inks, ok := m.(*image.CMYK); ok || s.printed {
		if !ok {
			inks = separated(m)
		}
		convert := profiled(s.profile, icc.ColorSpaceCMYK)
		if convert == nil {
			convert = onPaper
		}
		return recolored{&image.RGBA{Pix: inks.Pix, Stride: inks.Stride, Rect: inks.Rect}, convert, true}, nil
	}
	convert := profiled(s.profile, icc.ColorSpaceRGB, icc.ColorSpaceGray)
	switch {
	case s.profile != nil:
	case s.transfer == pq || s.transfer == hlg:
		return nil, errors.New("the picture is HDR; export it in standard range, as PNG or JPEG")
	case s.primaries == displayP3:
		convert = func(v [4]float64) colorful.Color { return colorful.DisplayP3(v[0], v[1], v[2]) }
	case s.primaries == bt2020:
		convert = func(v [4]float64) colorful.Color { return colorful.Rec2020(v[0], v[1], v[2]) }
	case s.gamma > 0 && math.Abs(s.gamma-2.2) > 0.1: // 2.2 is how older programs say sRGB
		convert = func(v [4]float64) colorful.Color {
			return colorful.LinearRgb(math.Pow(v[0], s.gamma), math.Pow(v[1], s.gamma), math.Pow(v[2], s.gamma))
		}
	}
	if convert == nil {
		return m, nil
	}
	return recolored{m, convert, false}, nil
}

// profiled returns the conversion of an ICC profile, or nil if it is sRGB. Like a
// viewer, it passes over a profile that is damaged, or of none of the given kinds.
func profiled(file []byte, kinds ...icc.ColorSpace) (convert conversion) {
	if !isWhole(file) {
		return nil
	}
	defer func() {
		if recover() != nil { // the library trusts a profile's tables
			convert = nil
		}
	}()
	p, err := icc.DecodeProfile(bytes.NewReader(file))
	if err != nil || !slices.Contains(kinds, p.Header.DataColorSpace) || p.IsSRGB() {
		return nil
	}
	// As design programs do, keep the colours that sRGB has, clip the rest, and keep black black.
	const keepBlack, clamp, mapGamut, optimize = true, true, false, true
	channels := len(p.Header.DataColorSpace.BlackPoint())
	pipeline, err := p.CreateTransformerToSRGB(icc.RelativeColorimetricRenderingIntent, keepBlack, channels, clamp, mapGamut, optimize)
	if err != nil {
		return nil
	}
	convert = func(levels [4]float64) colorful.Color {
		var out [4]float64
		pipeline.TransformGeneral(out[:], levels[:])
		return colorful.Color{R: out[0], G: out[1], B: out[2]}
	}
	// Reach both ends of each table here, where a panic is caught.
	convert([4]float64{})
	convert([4]float64{1, 1, 1, 1})
	return convert
}

// isWhole reports whether a profile holds all its tags and curves. The library
// would allocate whatever they claim.
func isWhole(profile []byte) bool {
	const countAt, tagSize, mostTags = 128, 12, 100
	number := func(at int) int { return int(binary.BigEndian.Uint32(profile[at:])) }
	if len(profile) < countAt+4 || number(countAt) > mostTags || countAt+4+tagSize*number(countAt) > len(profile) {
		return false
	}
	for i := range number(countAt) {
		entry := countAt + 4 + tagSize*i
		start, end := number(entry+4), number(entry+4)+number(entry+8)
		if end > len(profile) {
			return false
		}
		if !hasAt(profile, start, "curv", "mAB ", "mBA ") {
			continue
		}
		for at := start; at+12 <= end; at++ {
			if string(profile[at:at+4]) == "curv" && 2*number(at+8) > end-at {
				return false
			}
		}
	}
	return true
}

// overprints are solid inks on coated paper (SWOP), in sRGB. The bits of an index
// are cyan, magenta, yellow and black. Cyan has less than no red, as sRGB lacks it.
var overprints = [16][3]float64{
	{255, 255, 255}, {-56, 174, 239}, {236, 0, 140}, {46, 49, 146}, {255, 242, 0}, {0, 166, 81}, {237, 28, 36}, {54, 54, 57},
	{35, 31, 32}, {0, 14, 35}, {35, 0, 0}, {0, 0, 1}, {27, 25, 0}, {0, 18, 0}, {34, 0, 0}, {0, 0, 0},
}

// onPaper is for CMYK without a profile. It mixes the overprints by the area that each covers.
func onPaper(inks [4]float64) (c colorful.Color) {
	for i, solid := range overprints {
		area := 1.0 / 0xff
		for bit, ink := range inks {
			if i>>bit&1 == 0 {
				ink = 1 - ink
			}
			area *= ink
		}
		c.R, c.G, c.B = c.R+area*solid[0], c.G+area*solid[1], c.B+area*solid[2]
	}
	return c
}

// separated undoes ffmpeg's plain subtraction of inks from white. What all three
// colours had in common comes back as black.
func separated(m image.Image) *image.CMYK {
	rgba := copied(m, m.Bounds())
	for p := rgba.Pix; len(p) > 0; p = p[4:] {
		paper := 0xff - p[3]
		p[0], p[1], p[2], p[3] = color.RGBToCMYK(p[0]+paper, p[1]+paper, p[2]+paper)
	}
	return &image.CMYK{Pix: rgba.Pix, Stride: rgba.Stride, Rect: rgba.Rect}
}
