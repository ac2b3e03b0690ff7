package script

import (
	"image/color"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/palette"
)

// Between these luminances, a colour has a contrast of over 3 with white and with a dark page.
const darkest, lightest = 0.14, 0.27

// Luminance returns that of a colour, from 0 to 1, as WCAG defines it.
func Luminance(c color.NRGBA) float64 {
	r, g, b := Colorful(c).LinearRgb()
	return 0.2126*r + 0.7152*g + 0.0722*b
}

// Colorful returns a colour as it would be if it were opaque.
func Colorful(c color.NRGBA) colorful.Color {
	return colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}
}

// SuitsAnyPage reports whether a palette is see-through, and shows on both white and dark pages.
func SuitsAnyPage(p palette.Palette) bool {
	return p.Background().A == 0 && !slices.ContainsFunc(p.Colors(), func(c color.NRGBA) bool { return OnAnyPage(c) != c })
}

// OnAnyPage returns an opaque colour, made only as much darker or paler as it needs to show on both.
func OnAnyPage(c color.NRGBA) color.NRGBA {
	var keep, white float64
	switch y := Luminance(c); {
	case y > lightest:
		keep = lightest / y
	case y < darkest:
		white = (darkest - y) / (1 - y)
		keep = 1 - white
	default:
		return c
	}
	r, g, b := Colorful(c).LinearRgb()
	c.R, c.G, c.B = colorful.LinearRgb(keep*r+white, keep*g+white, keep*b+white).Clamped().RGB255()
	return c
}
