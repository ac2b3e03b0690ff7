package script

import (
	"image/color"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/palette"
)

// Between these luminances, a colour has a contrast of over 3 with white and with a dark page.
const darkest, lightest = 0.14, 0.27

// Luminance returns that of a colour, as WCAG defines it.
func Luminance(c color.NRGBA) float64 {
	own, _ := colorful.MakeColor(c)
	_, y, _ := own.Xyz()
	return y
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
	own, _ := colorful.MakeColor(c)
	r, g, b := own.LinearRgb()
	c.R, c.G, c.B = colorful.LinearRgb(keep*r+white, keep*g+white, keep*b+white).Clamped().RGB255()
	return c
}
