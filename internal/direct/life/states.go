package life

import (
	"cmp"
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
)

// stateMaxAge is the generations over which a cell dims once it has changed its state.
const stateMaxAge = 16

// checkRule refuses the options that mean nothing under the rule of a seed.
func checkRule(o *option.Clip, seed *pattern.Pattern) error {
	family, leaps := seed.Rule.Family(), o.Limits.Engine == engine.OnHash
	foreign := family == rule.Wide || family == rule.Tabled
	return cmp.Or(
		fault.If(leaps && seed.Board != rule.Board{}, "engine", "hash runs only on the plane, and this seed is on a board"),
		fault.If(leaps && family == rule.Wide, "engine", "hash needs a rule that looks one cell far, and Larger than Life looks farther"),
		fault.If(foreign && o.ColorBy == option.ByLineage, "color-by", "lineage, which coloured parts use too, needs a rule with a few parents to a cell, not a table or Larger than Life; use age"),
		fault.If(o.Shape == script.Hexagon && !seed.Rule.IsHexagonal(), "shape", "hex needs a rule whose cells have six neighbours, such as hexlife or B2/S34H"),
		fault.If(foreign && o.Counts, "counts", "needs a rule that counts the nearest cells, not a table or Larger than Life"),
	)
}

// showsStates reports whether each state of a Stateful rule has its colour.
func (d *setup) showsStates() bool {
	return d.seed.Rule.Stateful() && (d.o.ColorBy == option.ByDefault || d.o.ColorBy == option.ByState)
}

// stateColors returns one for each state: the rule's own, unless a palette was chosen or it
// has none. That of state 0 is for trails.
func (d *setup) stateColors() []color.NRGBA {
	r, p := d.seed.Rule, d.o.Palette
	colors, own := make([]color.NRGBA, r.States()), r.Style().Colors
	if p.WithBackground(nil) != (palette.Palette{}) {
		own = nil
	}
	page := p.Background()
	if page.A == 0 {
		page = p.WithBackground(nil).Background()
	}
	taken := []colorful.Color{asColorful(page)}
	for state := 1; state < min(len(own), len(colors)); state++ {
		if colors[state] = own[state]; own[state].A != 0 {
			if r.Family() == rule.Tabled || ink.IsLight(p) {
				colors[state] = distinct(own[state], page, p)
			}
			taken = append(taken, asColorful(colors[state]))
		}
	}
	choice := newColorChoice(p, taken)
	for state := 1; state < len(colors); state++ {
		switch {
		case colors[state].A != 0:
		case r.Family() == rule.Annotated && state == 2: // the envelope stays behind the life in it
			colors[state] = asNRGBA(taken[0].BlendOkLab(asColorful(p.At(0.75)), 0.45))
		default:
			colors[state] = choice.next()
		}
	}
	colors[0] = p.At(0.6)
	return colors
}

// distinct returns c, unless it would be lost on the page. A rule's dark greys are meant
// to stand back, and are lifted less.
func distinct(c, page color.NRGBA, p palette.Palette) color.NRGBA {
	const lost, colourful = 0.16, 0.04 // in OkLab
	_, a, b := asColorful(c).OkLab()
	switch {
	case script.SuitsAnyPage(p):
		return script.OnAnyPage(c)
	case math.Hypot(a, b) >= colourful && !ink.IsLight(p):
		// Pure blue and red are far darker than they are meant to look.
		l, chroma, hue := asColorful(c).OkLch()
		if under, _, _ := asColorful(page).OkLab(); l < under+0.42 {
			return asNRGBA(colorful.OkLch((l+2*(under+0.42))/3, min(chroma, 0.2), hue))
		}
		return c
	case okDistance(asColorful(c), asColorful(page)) >= lost:
		return c
	}
	return asNRGBA(asColorful(page).BlendOkLab(asColorful(ink.Visible(c, p)), 0.6))
}

// A colorChoice hands out colours that are each as far as can be from those before.
type colorChoice struct {
	candidates []colorful.Color
	// room is the distance from each to the nearest colour that is taken, times its appeal.
	room, appeal []float64
}

// newColorChoice offers the colours of a palette, and for when those run short, other hues.
func newColorChoice(p palette.Palette, taken []colorful.Color) *colorChoice {
	const steps, hues = 32, 24
	c := new(colorChoice)
	offer := func(candidate colorful.Color, appeal float64) {
		c.candidates, c.appeal, c.room = append(c.candidates, candidate), append(c.appeal, appeal), append(c.room, math.Inf(1))
	}
	for i := range steps + 1 {
		offer(asColorful(p.At(float64(i)/steps)), 1)
	}
	for i := range hues * 12 {
		hue, lightness, chroma := float64(i%hues)*360/hues, 0.56+0.1*float64(i/hues%4), 0.17-0.05*float64(i/hues/4)
		offer(asColorful(ink.Visible(asNRGBA(colorful.OkLch(lightness, chroma, hue)), p)), 0.45)
	}
	for _, used := range taken {
		c.take(used)
	}
	return c
}

func (c *colorChoice) take(used colorful.Color) {
	for i, candidate := range c.candidates {
		c.room[i] = min(c.room[i], c.appeal[i]*okDistance(candidate, used))
	}
}

func (c *colorChoice) next() color.NRGBA {
	best := 0
	for i, room := range c.room {
		if room > c.room[best] {
			best = i
		}
	}
	c.take(c.candidates[best])
	return asNRGBA(c.candidates[best])
}

func okDistance(x, y colorful.Color) float64 {
	l1, a1, b1 := x.OkLab()
	l2, a2, b2 := y.OkLab()
	return math.Hypot(l1-l2, math.Hypot(a1-a2, b1-b2))
}

func asColorful(c color.NRGBA) colorful.Color {
	converted, _ := colorful.MakeColor(c)
	return converted
}

func asNRGBA(c colorful.Color) color.NRGBA {
	r, g, b := c.Clamped().RGB255()
	return color.NRGBA{r, g, b, 0xff}
}
