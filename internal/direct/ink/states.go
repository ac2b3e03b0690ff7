package ink

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
)

// ForStates returns a colour for each state: the rule's own, unless a palette was chosen or it
// has none. That of state 0 is for trails.
func ForStates(r rule.Rule, p palette.Palette) []color.NRGBA {
	colors, page, choice := make([]color.NRGBA, r.States()), PageOf(p), newChoice(p)
	if p.WithBackground(nil) == (palette.Palette{}) {
		copy(colors, r.Style().Colors)
	}
	choice.take(page)
	for state, own := range colors {
		if state > 0 && own.A != 0 {
			if r.Family() == rule.Tabled || script.IsLight(page) {
				colors[state] = distinct(own, p)
			}
			choice.take(colors[state])
		}
	}
	colors[0] = p.At(0.6)
	for state, own := range colors {
		switch {
		case own.A != 0:
		case r.Family() == rule.Annotated && state == 2: // the envelope stays behind the life in it
			colors[state] = Mix(page, p.At(0.75), 0.45)
		default:
			colors[state] = slices.MaxFunc(choice, func(a, b candidate) int { return cmp.Compare(a.room, b.room) }).color
			choice.take(colors[state])
		}
	}
	return colors
}

// distinct returns c, unless it would be lost on a palette's page. A rule's dark greys are meant
// to stand back, and are lifted less.
func distinct(c color.NRGBA, p palette.Palette) color.NRGBA {
	const lost = 0.16 // in OkLab
	page := PageOf(p)
	switch {
	case script.SuitsAnyPage(p):
		return script.OnAnyPage(c)
	case Chroma(c) >= colourful && !script.IsLight(page):
		// Pure blue and red are far darker than they are meant to look.
		l, chroma, hue := script.Colorful(c).OkLch()
		if under, _, _ := okLab(page); l < under+0.42 {
			return opaque(colorful.OkLch((l+2*(under+0.42))/3, min(chroma, 0.2), hue))
		}
		return c
	case distance(c, page) >= lost:
		return c
	}
	return Mix(page, Visible(c, p), 0.6)
}

func distance(x, y color.NRGBA) float64 {
	l1, a1, b1 := okLab(x)
	l2, a2, b2 := okLab(y)
	return math.Hypot(l1-l2, math.Hypot(a1-a2, b1-b2))
}

// A choice is the colours from which to pick those that are as far as can be from each other.
type choice []candidate

type candidate struct {
	color color.NRGBA
	// room is the distance to the nearest colour that is taken, times the appeal.
	appeal, room float64
}

// newChoice offers the colours of a palette, and for when those run short, other hues.
func newChoice(p palette.Palette) (all choice) {
	const steps, hues = 32, 24
	for i := range steps + 1 {
		all = append(all, candidate{p.At(float64(i) / steps), 1, math.Inf(1)})
	}
	for i := range hues * 12 {
		hue, lightness, chroma := float64(i%hues)*360/hues, 0.56+0.1*float64(i/hues%4), 0.17-0.05*float64(i/hues/4)
		all = append(all, candidate{Visible(opaque(colorful.OkLch(lightness, chroma, hue)), p), 0.45, math.Inf(1)})
	}
	return all
}

func (all choice) take(used color.NRGBA) {
	for i, c := range all {
		all[i].room = min(c.room, c.appeal*distance(c.color, used))
	}
}
