package lineage

import (
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"
)

// A tint is a colour in OkLab, as four 16-bit lanes: lightness, a, b and chroma.
// Each uses 13 bits, so eight tints can be summed by one addition. Whole numbers
// make every machine mix alike.
type tint uint64

const (
	unit    = 8000 // of lightness; a, b and chroma are in the same units
	neutral = 4000 // what is added to a and b
)

func pack(l, a, b, chroma int) tint {
	return tint(l) | tint(a+neutral)<<16 | tint(b+neutral)<<32 | tint(chroma)<<48
}

func tintOf(c color.NRGBA) tint {
	l, a, b := colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.OkLab()
	round := func(v float64) int { return int(math.Round(v * unit)) }
	return pack(round(l), round(a), round(b), round(math.Hypot(a, b)))
}

// mean returns that of n tints, from their sum. Two hues would cancel towards
// grey, so the result is given the mean of their chromas.
func (sum tint) mean(n int) tint {
	l, chroma := (int(uint16(sum))+n/2)/n, (int(sum>>48)+n/2)/n
	a, b := int(uint16(sum>>16))-n*neutral, int(uint16(sum>>32))-n*neutral
	if a == 0 && b == 0 {
		return pack(l, chroma, 0, chroma)
	}
	scale := float64(chroma) / math.Sqrt(float64(a*a+b*b))
	return pack(l, int(math.RoundToEven(float64(a)*scale)), int(math.RoundToEven(float64(b)*scale)), chroma)
}

func (t tint) rgb() uint32 {
	r, g, b := colorful.OkLab(float64(uint16(t))/unit, float64(int(uint16(t>>16))-neutral)/unit, float64(int(uint16(t>>32))-neutral)/unit).Clamped().RGB255()
	return packRGB(r, g, b)
}

func packRGB(r, g, b uint8) uint32 { return uint32(r) | uint32(g)<<8 | uint32(b)<<16 }

// A converter turns tints into pixels, and remembers them.
type converter struct {
	// exact has the colours of the seed, which a round trip might move by a level.
	exact map[tint]uint32
	// Any other is rounded, to less than the eye sees, so that few are worked out.
	rounded map[tint]uint32
	recent  [1 << 12]struct {
		tint tint
		rgb  uint32
	}
}

func (c *converter) rgb(t tint) uint32 {
	recent := &c.recent[t*0x9e3779b97f4a7c15>>52]
	if recent.tint == t {
		return recent.rgb
	}
	rgb, ok := c.exact[t]
	if !ok {
		const kept, half = 0x0000_ffe0_ffe0_ffc0, 0x0000_0010_0010_0020
		near := (t + half) & kept
		if rgb, ok = c.rounded[near]; !ok {
			rgb = near.rgb()
			c.rounded[near] = rgb
		}
	}
	recent.tint, recent.rgb = t, rgb
	return rgb
}
