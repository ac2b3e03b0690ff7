package ink

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/script"
)

// Tones returns some colours of an opaque picture, from dark to light. Its very darkest and lightest are left out.
func Tones(m *image.RGBA) (all []color.NRGBA) {
	const across = 40
	for i := range across * across {
		c := m.RGBAAt(m.Rect.Min.X+(2*(i%across)+1)*m.Rect.Dx()/(2*across), m.Rect.Min.Y+(2*(i/across)+1)*m.Rect.Dy()/(2*across))
		all = append(all, color.NRGBA{c.R, c.G, c.B, 0xff})
	}
	slices.SortStableFunc(all, func(a, b color.NRGBA) int { return cmp.Compare(script.Luminance(a), script.Luminance(b)) })
	return all[len(all)/25 : len(all)-len(all)/25]
}

// Lost returns the share of the outline of a logo that would not show on a ground. A
// picture with no clear pixels has a ground of its own, and loses nothing.
func Lost(m *image.RGBA, ground color.NRGBA) float64 {
	outline, lost := 0, 0
	pageL, pageA, pageB := okLab(ground)
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x++ {
			isClear := func(d image.Point) bool { return image.Pt(x, y).Add(d).In(m.Rect) && m.RGBAAt(x+d.X, y+d.Y).A < 0x60 }
			if m.RGBAAt(x, y).A < 0x80 || !slices.ContainsFunc([]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}, isClear) {
				continue
			}
			c := color.NRGBAModel.Convert(m.RGBAAt(x, y)).(color.NRGBA)
			l, a, b := okLab(c)
			// Only a vivid colour can stand out by its hue.
			apart, contrast := math.Hypot(max(pageL-l, (l-pageL)/2), 1.6*math.Hypot(a-pageA, b-pageB)), Contrast(c, ground)
			if outline++; contrast < 2.2 && apart < 0.26 || contrast < 2.5 && Chroma(c) < 0.1 {
				lost++
			}
		}
	}
	return float64(lost) / float64(max(outline, 1))
}

// Paper and Night are the grounds for what does not show on another.
var Paper, Night = RGB(0xfbfaf7), RGB(0x12141f)

// PlateFor returns the colour that a logo needs behind it on a ground, or clear if it shows as it is.
func PlateFor(logo *image.RGBA, ground color.NRGBA) color.NRGBA {
	const bearable = 0.12
	other := Paper
	if WantsDark(ground) {
		other = Night
	}
	if lost := Lost(logo, ground); lost > bearable && Lost(logo, other) < lost {
		return other
	}
	return color.NRGBA{}
}
