// Package palette turns the age of a cell into a colour.
//
// A [Palette] is a gradient from newborn to old, a background, and the trail
// that dead cells leave. A [Scale] places an age on the gradient:
//
//	var p palette.Palette // the default
//	c := p.At(palette.Log.Position(age, 32))
package palette

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
)

// A Palette gives the colours of live cells, dead cells and the background.
// It is immutable and safe for concurrent use. The zero value is the default
// palette, the first of [Names].
//
// At and Trail convert between colour spaces on every call, so a painter
// should fill a table from them once.
type Palette struct {
	design     *design     // nil for the default
	background color.NRGBA // replaces the design's page if overridden is set
	overridden bool
}

// A design is what palettes that differ only in their background share.
type design struct {
	description string
	live        gradient
	page        color.NRGBA // the background that the other colours were chosen for
	tint        color.NRGBA // trails are the background with a little of this
	anyPage     bool        // it is see-through unless it is given a background
}

// New returns a palette that runs through the given opaque colours at equal
// intervals: the first is a newborn cell and the last an old one. One colour
// is enough. The background is one on which the colours show: near-black if
// possible, else white, or a grey for a list that runs from dark to light.
func New(stops ...color.Color) (Palette, error) {
	if len(stops) == 0 {
		return Palette{}, fault.Input.Errorf("", "a palette needs at least one colour")
	}
	colors := make([]color.NRGBA, len(stops))
	for i, c := range stops {
		if c != nil {
			colors[i] = toNRGBA(c)
		}
		if colors[i].A != 0xff {
			return Palette{}, fault.Input.Errorf("", "colour %d of the palette is not opaque; only the background can be transparent", i+1)
		}
	}
	return Palette{design: &design{live: evenlySpaced(colors), page: pageFor(colors), tint: colors[len(colors)-1]}}, nil
}

// pageFor returns a background on which all of colors show.
func pageFor(colors []color.NRGBA) color.NRGBA {
	const barelyVisible = 1.4
	faintest := func(page color.NRGBA) float64 {
		least := math.Inf(1)
		for _, c := range colors {
			least = min(least, contrast(c, page))
		}
		return least
	}
	better := func(a, b color.NRGBA) int { return cmp.Compare(faintest(a), faintest(b)) }
	pages := []color.NRGBA{fromRGB(0x0c0d14), fromRGB(0xffffff), fromRGB(0x3c404a), fromRGB(0xc2c5cc)}
	if night := pages[0]; faintest(night) >= minContrast {
		return night // dark pages suit Life
	}
	if page := slices.MaxFunc(pages[:2], better); faintest(page) >= barelyVisible {
		return page
	}
	return slices.MaxFunc(pages, better)
}

func (p Palette) resolved() *design {
	if p.design == nil {
		return defaultDesign()
	}
	return p.design
}

// Description returns one line about a named palette, and "" for a palette of
// custom colours.
func (p Palette) Description() string { return p.resolved().description }

// WithBackground returns a palette with the same live colours on the
// background c. Trails adapt to it. A colour with alpha 0 makes the background
// transparent; any other alpha counts as opaque. A nil c restores the
// palette's own background, which for "diagram" is white.
func (p Palette) WithBackground(c color.Color) Palette {
	if c == nil {
		return Palette{design: p.design}
	}
	p.background, p.overridden = color.NRGBA{}, true
	if n := toNRGBA(c); n.A != 0 {
		p.background = color.NRGBA{n.R, n.G, n.B, 0xff}
	}
	return p
}

// Background returns the colour of empty space. It is either opaque or the
// zero colour, which is transparent.
func (p Palette) Background() color.NRGBA {
	if p.overridden {
		return p.background
	}
	return p.resolved().page
}

// At returns the opaque colour of a live cell, from newborn at t = 0 to oldest
// at t = 1. Colours between two stops are blended in OkLab, and the stops
// themselves are exact. A t outside the range counts as the nearer end, and
// NaN as 0.
func (p Palette) At(t float64) color.NRGBA { return p.resolved().live.at(unit(t)) }

// Colors returns those through which [Palette.At] runs, from newborn to oldest.
func (p Palette) Colors() (stops []color.NRGBA) {
	for _, s := range p.resolved().live {
		stops = append(stops, s.color)
	}
	return stops
}

// trailStrength is how far a fresh trail stands out from the background, as a
// share of how far the faintest live cell does.
const trailStrength = 0.42

// Trail returns the colour of a dead cell, from just died at t = 0 to the
// background at t = 1, with t limited as in [Palette.At]. It is fainter than
// every live colour, and always opaque: on a transparent background it fades
// to the palette's own, or for "diagram" stays grey.
func (p Palette) Trail(t float64) color.NRGBA {
	d, page := p.resolved(), p.Background()
	if page.A == 0 && d.anyPage {
		return d.tint
	} else if page.A == 0 {
		page = d.page
	}
	reach := distance(page, d.tint)
	if reach == 0 {
		return page
	}
	fresh := min(trailStrength*d.live.nearest(page)/reach, 1)
	// Falling fast at first keeps a crowd of trails from reading as a solid.
	left := 1 - unit(t)
	return blend(page, d.tint, fresh*left*(1+left)/2)
}

// unit limits t to the range from 0 to 1.
func unit(t float64) float64 {
	if t > 0 {
		return min(t, 1)
	}
	return 0
}

func toNRGBA(c color.Color) color.NRGBA { return color.NRGBAModel.Convert(c).(color.NRGBA) }
