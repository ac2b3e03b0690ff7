// Package ink chooses colours that show on a page.
package ink

import (
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
)

// colourful is the least chroma of what is not a grey.
const colourful = 0.04

// PageOf returns the background of a palette, or if that is clear, the one that it was made for.
func PageOf(p palette.Palette) color.NRGBA {
	if p.Background().A == 0 {
		p = p.WithBackground(nil)
	}
	return p.Background()
}

// Visible returns c if it shows on a palette's page, and else the same hue made
// light or dark enough. Black on a dark page turns white, as a designer would have it.
func Visible(c color.NRGBA, on palette.Palette) color.NRGBA {
	const enough = 0.3 // in OkLab
	if script.SuitsAnyPage(on) {
		return script.OnAnyPage(c)
	}
	page, pageA, pageB := okLab(PageOf(on))
	l, a, b := okLab(c)
	apart := math.Hypot(a-pageA, b-pageB)
	switch dark := page <= 0.6; {
	case dark && math.Hypot(max(l-page, 0), apart/2) >= enough, !dark && math.Hypot(l-page, 1.5*apart) >= enough*0.6:
		return c
	case math.Hypot(a, b) < colourful && dark:
		l = 0.93
	case math.Hypot(a, b) < colourful:
		l = 0.4
	case dark:
		l, a, b = page+enough+0.08, 1.3*a, 1.3*b
	default:
		l, a, b = page-enough*0.6, 1.3*a, 1.3*b
	}
	c.R, c.G, c.B = colorful.OkLab(l, a, b).Clamped().RGB255()
	return c
}
