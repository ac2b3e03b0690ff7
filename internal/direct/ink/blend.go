package ink

import (
	"image/color"
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/script"
)

// ForText is the least contrast of words with what is behind them, and ForCells that of cells (WCAG).
const ForText, ForCells = 4.5, 3

// RGB returns the colour 0xRRGGBB.
func RGB(rgb uint32) color.NRGBA {
	return color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
}

// Faded returns c at some opacity.
func Faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(opacity*0xff + 0.5)
	return c
}

func okLab(c color.NRGBA) (l, a, b float64) { return script.Colorful(c).OkLab() }

// opaque returns the nearest colour that a screen can show.
func opaque(c colorful.Color) color.NRGBA {
	r, g, b := c.Clamped().RGB255()
	return color.NRGBA{r, g, b, 0xff}
}

// Contrast returns the least ratio, from 1 to 21, of a colour with some others.
func Contrast(c color.NRGBA, others ...color.NRGBA) float64 {
	least, own := 21.0, script.Luminance(c)+0.05
	for _, other := range others {
		l := script.Luminance(other) + 0.05
		least = min(least, max(own/l, l/own))
	}
	return least
}

// WantsDark reports whether black shows better than white on some grounds.
func WantsDark(grounds ...color.NRGBA) bool {
	return Contrast(RGB(0), grounds...) > Contrast(RGB(0xffffff), grounds...)
}

// Readable returns c, made only as much lighter or darker as it needs to have a contrast with some grounds.
func Readable(c color.NRGBA, contrast float64, grounds ...color.NRGBA) color.NRGBA {
	const steps = 50
	l, a, b := okLab(c)
	end := 1.0
	if WantsDark(grounds...) {
		end = 0
	}
	for i := 1; i <= steps && Contrast(c, grounds...) < contrast; i++ {
		// Near black and white there is little room for a hue.
		t := float64(i) / steps
		c = opaque(colorful.OkLab(l+t*(end-l), a*(1-t*t), b*(1-t*t)))
	}
	return c
}

// Mix returns a with a share of b, in OkLab.
func Mix(a, b color.NRGBA, share float64) color.NRGBA {
	if share == 0 || a == b {
		return a
	}
	return opaque(script.Colorful(a).BlendOkLab(script.Colorful(b), share))
}

// Ramp returns some colours with enough between them for a script.Gradient.
func Ramp(stops ...color.NRGBA) (all []color.NRGBA) {
	const between = 8
	for i := range between * (len(stops) - 1) {
		all = append(all, Mix(stops[i/between], stops[i/between+1], float64(i%between)/between))
	}
	return slices.Clip(append(all, stops[len(stops)-1]))
}

// Chroma returns how far a colour is from grey, in OkLab.
func Chroma(c color.NRGBA) float64 {
	_, a, b := okLab(c)
	return math.Hypot(a, b)
}

// Muddy reports whether a blend of some colours would pass through a much greyer one.
func Muddy(stops ...color.NRGBA) bool {
	for i := 1; i < len(stops); i++ {
		if least := min(Chroma(stops[i-1]), Chroma(stops[i])); least > colourful && Chroma(Mix(stops[i-1], stops[i], 0.5)) < 0.72*least {
			return true
		}
	}
	return false
}

// Vivid returns c with its weaker channels much weaker, so that gold turns orange.
func Vivid(c color.NRGBA) color.NRGBA {
	most := max(float64(max(c.R, c.G, c.B)), 1)
	for _, channel := range []*uint8{&c.R, &c.G, &c.B} {
		*channel = uint8(most * math.Pow(float64(*channel)/most, 3.5))
	}
	return c
}
