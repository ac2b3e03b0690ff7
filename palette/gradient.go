package palette

import (
	"image/color"
	"math"
	"sort"

	"github.com/lucasb-eyer/go-colorful"
)

// A gradient is one or more stops, in order, from position 0 to position 1.
type gradient []stop

type stop struct {
	position float64
	color    color.NRGBA
}

// evenlySpaced puts colours at equal intervals, where those who list them
// expect to find them.
func evenlySpaced(colors []color.NRGBA) gradient {
	return spaced(colors, func(_, _ color.NRGBA) float64 { return 1 })
}

// spaced gives each pair of neighbouring colours room in proportion to gap.
func spaced(colors []color.NRGBA, gap func(a, b color.NRGBA) float64) gradient {
	g := gradient{{0, colors[0]}}
	total := 0.0
	for i, c := range colors[1:] {
		total += gap(colors[i], c)
		g = append(g, stop{total, c})
	}
	for i := 1; i < len(g); i++ {
		g[i].position /= total
	}
	return g
}

// at returns the colour at t, which is from 0 to 1.
func (g gradient) at(t float64) color.NRGBA {
	next := sort.Search(len(g), func(i int) bool { return g[i].position > t })
	from := g[next-1]
	if next == len(g) {
		return from.color
	}
	return blend(from.color, g[next].color, (t-from.position)/(g[next].position-from.position))
}

// nearest returns the distance from page to the gradient's closest colour.
func (g gradient) nearest(page color.NRGBA) float64 {
	const steps = 16
	least := math.Inf(1)
	for i := range steps + 1 {
		least = min(least, distance(g.at(float64(i)/steps), page))
	}
	return least
}

// blend returns the colour that is the share t of the way from a to b in OkLab.
func blend(a, b color.NRGBA, t float64) color.NRGBA {
	// A round trip through OkLab can move a colour by one level, so the ends
	// are copied, also for a t that only rounding keeps from them.
	const near = 1e-9
	switch {
	case t < near || a == b:
		return a
	case t > 1-near:
		return b
	}
	red, green, blue := toColorful(a).BlendOkLab(toColorful(b), t).Clamped().RGB255()
	return color.NRGBA{red, green, blue, 0xff}
}

// distance measures how different two colours look: black to white is 1.
func distance(x, y color.NRGBA) float64 {
	l1, a1, b1 := toColorful(x).OkLab()
	l2, a2, b2 := toColorful(y).OkLab()
	return math.Hypot(l1-l2, math.Hypot(a1-a2, b1-b2))
}

// minContrast is the least contrast that WCAG 2 accepts for graphics.
const minContrast = 3

// contrast returns the WCAG 2 contrast ratio of two colours, from 1 to 21.
func contrast(a, b color.NRGBA) float64 {
	_, ya, _ := toColorful(a).Xyz()
	_, yb, _ := toColorful(b).Xyz()
	return (max(ya, yb) + 0.05) / (min(ya, yb) + 0.05)
}

func toColorful(c color.NRGBA) colorful.Color {
	return colorful.Color{R: float64(c.R) / 0xff, G: float64(c.G) / 0xff, B: float64(c.B) / 0xff}
}
