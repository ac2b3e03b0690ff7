package paint

import (
	"encoding/binary"
	"image/color"
	"math"

	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/script"
)

// The budget of a 255-colour palette. Ages and trails get a colour each up to
// their limits. Soft edges need several tints of every colour, so neighbouring
// colours form a group and share theirs; the eye cannot tell on a rim.
const (
	liveColors, liveGroups = 112, 12
	deadColors, deadGroups = 48, 6
	// A pixel is covered in steps of 1/coverSteps.
	coverSteps = 5
)

// inks is the palette of the plain path. An index is also a snapshot's shade.
type inks struct {
	colors []color.NRGBA
	index  map[color.NRGBA]uint8
	shades age.Shades
	// essential counts the first colours, which no other palette may drop.
	essential int
	// soft is true if the background is see-through, and other inks may be partly so.
	soft bool
	// page is the background, or about the colour of the layers below.
	page color.NRGBA

	asColor, onSurface [256]uint32 // each ink as a finished pixel, and in a surface

	group   [256]ink     // what stands for a shade on a rim
	radiant [256]float64 // how strongly a shade glows
	grid    uint8
	forms   [256]form
	heat    HeatShades

	// finishes are by shade, for the paths that paint cell by cell. If tinted is
	// not 0, cells have colours of their own, and so many shades are no inks.
	finishes [256]finish
	tinted   uint8
}

type ink struct {
	color color.NRGBA
	cover uint8 // how much of the pixel is cell, out of 255
}

const solid = math.MaxUint8

func newInks(look *script.Look, page color.NRGBA) *inks {
	in := &inks{page: page, index: map[color.NRGBA]uint8{}, soft: look.Palette.Background().A == 0 && !look.HardEdges}
	in.add(look.Palette.Background(), 0)
	switch {
	case look.Live != nil:
		in.addGiven(look.Coloring)
	case look.Fates:
		in.addFates(look.Coloring)
	case look.Heat != nil:
		in.addHeat(look.Coloring)
	case look.Lineage != nil:
		in.addTints(look)
	default:
		in.addAges(look.Coloring)
		in.addAgeFinishes(look)
		for _, shade := range in.shades.Dead[look.Dying : len(in.shades.Dead)-1] {
			if look.Diagram && !in.finishes[shade].live {
				in.forms[shade] = smallForm
			}
		}
	}
	return in
}

func (in *inks) addAges(c script.Coloring) {
	bands := liveColors
	if c.Bands > 0 {
		bands = min(bands, c.Bands)
	}
	for a := 1; a <= c.MaxAge; a++ {
		t := c.Scale.Position(a, c.MaxAge)
		if c.MaxAge > bands {
			t = snap(t, bands)
		}
		rim := t
		if min(c.MaxAge, bands) > liveGroups {
			rim = snap(t, liveGroups)
		}
		in.shades.Live = append(in.shades.Live, in.addShade(ink{c.Palette.At(t), solid}, c.Palette.At(rim), 1-0.5*t))
	}

	n := c.Dying + c.Trail
	for i := range n {
		exact, rim := i, i
		if n > deadColors {
			exact = i * deadColors / n * n / deadColors
		}
		if n > deadGroups {
			rim = (2*(exact*deadGroups/n) + 1) * n / (2 * deadGroups)
		}
		// Glow shines through a trail, which would otherwise be a hole in it.
		left, cover := 1-float64(exact)/float64(n), uint8(solid)
		if !in.transparent() {
			cover = uint8(0.8 * left * solid)
		}
		in.shades.Dead = append(in.shades.Dead, in.addShade(ink{in.deadColor(c, exact), cover}, in.deadColor(c, rim), 0.3*left))
	}
	in.shades.Dead = append(in.shades.Dead, 0)
}

// addGiven makes a shade of each ink that a look lists.
func (in *inks) addGiven(c script.Coloring) {
	known := map[script.CellInk]uint8{}
	add := func(given script.CellInk, live bool) uint8 {
		if shade, ok := known[given]; ok {
			return shade
		}
		// Inks of one colour may differ in size.
		delete(in.index, given.Color)
		radiant := given.Size * given.Size * float64(given.Color.A) / solid
		shade := in.addShade(ink{given.Color, given.Color.A}, given.Color, radiant)
		in.forms[shade], known[given] = formOf(given.Size), shade
		in.finishes[shade] = finish{other: opaqueLanes(given.Color), share: 256, opacity: lanes(given.Color.A) * 256 / solid, live: live, radiant: radiant}
		return shade
	}
	for _, given := range c.Live {
		in.shades.Live = append(in.shades.Live, add(given, true))
	}
	for _, given := range c.Dead {
		in.shades.Dead = append(in.shades.Dead, add(given, false))
	}
	in.shades.Dead = append(in.shades.Dead, 0)
}

// deadColor returns the colour of a cell that died i generations ago. Dying states
// run along the older part of the gradient, dimmed to tell them from the live.
func (in *inks) deadColor(c script.Coloring, i int) color.NRGBA {
	if i >= c.Dying {
		t := float64(i-c.Dying) / float64(c.Trail)
		if in.soft {
			return faded(c.Palette.At(0.6), 0.36*(1-t)*(2-t)/2)
		}
		return c.Palette.Trail(t)
	}
	t := (float64(i) + 0.5) / float64(c.Dying)
	if in.soft {
		return faded(c.Palette.At(0.35+0.65*t), 0.9-0.5*t)
	}
	return mix(c.Palette.Trail(1), c.Palette.At(0.35+0.65*t), 0.9-0.5*t)
}

// faded returns c with a share of its alpha, but never none.
func faded(c color.NRGBA, share float64) color.NRGBA {
	c.A = max(uint8(share*float64(c.A)+0.5), 1)
	return c
}

// snap rounds t to the nearest of n even steps from 0 to 1.
func snap(t float64, n int) float64 {
	if n < 2 {
		return 0
	}
	return math.Round(t*float64(n-1)) / float64(n-1)
}

func (in *inks) transparent() bool { return in.colors[0].A == 0 }

// hard reports whether the background is see-through, and every other ink opaque.
func (in *inks) hard() bool { return in.transparent() && !in.soft }

// add returns the index of an ink, which is new only if the colour is.
func (in *inks) add(c color.NRGBA, cover uint8) uint8 {
	i, ok := in.index[c]
	if !ok {
		i = uint8(len(in.colors))
		in.index[c] = i
		in.colors = append(in.colors, c)
		if in.asColor[i], in.onSurface[i] = pack(c, c.A), pack(c, cover); in.soft {
			in.onSurface[i] = mixed(0, opaqueLanes(c), lanes(c.A)+lanes(c.A>>7), 8).pixel()
		}
	}
	return i
}

func (in *inks) addShade(full ink, rim color.NRGBA, radiant float64) uint8 {
	before := len(in.colors)
	shade := in.add(full.color, full.cover)
	if len(in.colors) > before {
		in.group[shade], in.radiant[shade] = ink{rim, full.cover}, radiant
	}
	return shade
}

// isShade reports whether snapshots use the index for a cell.
func (in *inks) isShade(i int) bool { return in.group[i].color.A != 0 }

// tint returns the ink of a pixel that a cell covers by step/coverSteps.
func (in *inks) tint(shade uint8, step int) uint8 {
	share, rim := float64(step)/coverSteps, in.group[shade]
	switch {
	case step == coverSteps || in.hard() && 2*step > coverSteps:
		return shade
	case step == 0 || in.hard():
		return 0
	case in.soft:
		return in.add(faded(rim.color, share), 0)
	}
	return in.add(mix(in.colors[0], rim.color, share), uint8(share*float64(rim.cover)))
}

func (in *inks) addGrid() {
	switch {
	case in.soft && in.page.A != 0:
		in.grid = in.add(script.Ink(in.page, 0.09), 0)
	case in.soft:
		in.grid = in.add(script.Ink(in.colors[0], 0.25), 0)
	case in.hard():
		in.grid = in.add(in.contrast(), solid)
	default:
		in.grid = in.add(mix(in.colors[0], in.contrast(), 0.09), 0)
	}
}

// contrast returns the colour of marks that must show on the background.
func (in *inks) contrast() color.NRGBA { return script.Ink(in.colors[0], 1) }

// mix returns a with a share t of b, as an anti-aliased edge would.
func mix(a, b color.NRGBA, t float64) color.NRGBA {
	r, g, bl := script.Colorful(a).BlendRgb(script.Colorful(b), t).RGB255()
	return color.NRGBA{r, g, bl, 0xff}
}

// nextShade returns the first index from i on whose shade is not 0, or the end.
func nextShade(shades []uint8, i int) int {
	for i+8 <= len(shades) && binary.LittleEndian.Uint64(shades[i:]) == 0 {
		i += 8
	}
	for i < len(shades) && shades[i] == 0 {
		i++
	}
	return i
}
