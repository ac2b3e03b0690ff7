package card

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/direct/decor"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/palette"
)

// A theme is a design, with what the options have changed. All its colours show on its ground.
type theme struct {
	ground decor.Ground
	// tones are the ground's, or those that it would have if it were not clear.
	tones []color.NRGBA
	// light is true on paper, and glows if there may be halos.
	light, glows bool

	display, lead, text *font.Font
	words               []color.NRGBA
	slants              bool
	accent, quiet       color.NRGBA
	cells               []color.NRGBA
	// second, unless it is clear, is a given colour that the greeting could not blend into.
	// shade, likewise, lies behind the words where no colour would show all over the ground.
	second, shade color.NRGBA
	outline       outline
	// palette is for cells that take their colours by age, on the ground's middle tone.
	palette palette.Palette
}

func colors(rgbs ...uint32) (all []color.NRGBA) {
	for _, rgb := range rgbs {
		all = append(all, ink.RGB(rgb))
	}
	return all
}

// chooseDesign returns that of the occasion or the style. Rather than change the
// colours of a picture, it changes the ground behind it.
func (d *director) chooseDesign() design {
	if d.Occasion != 0 {
		return occasions[d.Occasion].design
	}
	chosen := *cmp.Or(d.style.design, &dusk)
	var pictures []*image.RGBA
	for _, l := range []*layout.Logo{d.image, d.logo} {
		if l != nil && (l == d.image || !d.style.lives()) {
			pictures = append(pictures, l.Small)
		}
	}
	if d.Seed != nil && len(d.Seed.Colors) > 0 {
		pictures = append(pictures, outlined(d.Seed))
	}
	if d.Set.agree(onPaper, len(pictures) > 0 && ink.Lost(pictures[0], ink.RGB(chosen.ground[0])) > ink.Lost(pictures[0], ink.Paper)+0.12) {
		chosen.ground, chosen.words, chosen.accent, chosen.quiet = paper.ground, paper.words, paper.accent, paper.quiet
	}
	return chosen
}

func (d *director) chooseTheme() {
	o, design := &d.o, d.chooseDesign()
	fontOf := func(name string) *font.Font { return cmp.Or(d.Lettering.Font, font.MustNamed(name)) }
	if d.Style == Inlay {
		design.display, design.lead = black, black
	}
	t := theme{
		ground:  decor.Ground{Tones: slices.Compact(colors(design.ground[:]...)), Radial: true},
		display: fontOf(design.display), lead: fontOf(design.lead), text: fontOf(design.text),
		words: colors(design.words...), slants: design.slants, accent: ink.RGB(design.accent), quiet: ink.RGB(design.quiet),
		cells: colors(design.cells...), outline: design.outline,
	}
	if d.Style == Photo && d.Occasion == 0 {
		t.words[0] = inkFrom(d.Photo, t.words[0])
		t.accent = t.words[0]
	}
	if o.HasPalette() {
		page, first := o.Palette.WithBackground(nil).Background(), o.Palette.Colors()[0]
		// A brand's first colour should not have to change.
		if o.Palette.Description() == "" && ink.Contrast(first, page) < ink.ForText && ink.Contrast(first, ink.Paper) > ink.ForText {
			page = ink.Paper
		}
		t.ground.Tones = vignette(page, o.Palette.At(1))
		t.takeColors(o.Palette)
	}
	given := o.Decor.Ink
	if given.A != 0 && ink.Contrast(given, t.ground.Tones...) < ink.ForText {
		if t.ground.Tones = vignette(ink.Paper, given); ink.Contrast(given, ink.Night) > ink.Contrast(given, ink.Paper) {
			t.ground.Tones = vignette(ink.Night, given)
		}
	}
	t.tones = t.ground.Tones
	if o.Decor.Gradient != nil || o.Decor.Background != nil || o.Palette.WithBackground(nil) != o.Palette {
		t.takeGround(decor.GroundOf(&o.Decor, o.Palette), given)
	}
	t.light = ink.WantsDark(t.tones...)
	t.glows = !t.light && len(t.ground.Tones) > 0
	t.makeReadable()
	if given.A == 0 && ink.Contrast(t.words[0], t.tones...) < ink.ForText {
		white := ink.RGB(0xffffff)
		t.words, t.accent, t.quiet, t.shade, t.light, t.glows = []color.NRGBA{white}, white, white, ink.RGB(0), false, false
	}
	if given.A != 0 {
		if t.words, t.accent, t.quiet = []color.NRGBA{given}, given, given; !o.HasPalette() {
			t.cells = []color.NRGBA{given}
		}
		d.notes.AddIf(ink.Contrast(given, t.tones...) < ink.ForCells, "the words hardly show in this --ink on this --background; leave one of them to be chosen")
	}
	if len(t.cells) == 0 {
		t.cells = t.words
	}
	t.palette = o.Palette
	if !o.HasPalette() {
		var stops []color.Color
		for _, c := range t.words {
			stops = append(stops, c)
		}
		t.palette, _ = palette.New(stops...) // they are opaque
	}
	t.palette = t.palette.WithBackground(t.ground.Middle())
	d.theme = t
}

// takeColors gives t those of a palette, for words and cells alike.
func (t *theme) takeColors(p palette.Palette) {
	t.cells, t.words, t.slants = p.Colors(), p.Colors(), true
	t.accent, t.quiet = t.words[0], ink.Mix(ink.RGB(0x808080), t.words[0], 0.12)
	if t.quiet = ink.Readable(t.quiet, 11, t.ground.Tones...); p.Description() == "" && ink.Muddy(t.words...) {
		// Each then keeps to its own words.
		t.words, t.accent, t.second = t.words[:1], t.words[1], t.words[1]
	}
}

// takeGround puts t on a ground that was given.
func (t *theme) takeGround(g decor.Ground, given color.NRGBA) {
	const roomy = 9 // so that the words need not all be white
	if given.A != 0 {
		g = g.Veiled(given, ink.ForText)
	} else if len(g.Tones) > 0 && script.Luminance(g.Middle()) > 0.4 {
		g = g.Veiled(ink.RGB(0), roomy)
	} else {
		g = g.Veiled(ink.RGB(0xffffff), roomy)
	}
	if t.ground = g; len(g.Tones) > 0 {
		if ink.WantsDark(g.Tones...) != ink.WantsDark(t.tones...) { // pale words would only turn grey
			t.quiet = ink.Readable(t.quiet, 9, g.Tones...)
			if pale(t.accent) {
				t.accent = t.quiet
			}
			if own := slices.DeleteFunc(slices.Clone(t.words), pale); len(own) > 0 {
				t.words = own
			}
		}
		t.tones = g.Tones
	}
}

func pale(c color.NRGBA) bool { return ink.Chroma(c) < 0.09 }

// makeReadable moves each colour away from the ground, as far as it must.
func (t *theme) makeReadable() {
	// A halo lifts the ground near the words.
	contrast := ink.ForText + 0.2
	if t.glows {
		contrast = ink.ForText + 0.9
	}
	t.words = slices.Clone(t.words)
	for i, c := range t.words {
		t.words[i] = ink.Readable(c, contrast, t.tones...)
	}
	t.accent, t.quiet = ink.Readable(t.accent, contrast, t.tones...), ink.Readable(t.quiet, contrast, t.tones...)
	for i, c := range t.cells {
		t.cells[i] = ink.Readable(c, 2, t.tones...)
	}
}

// vignette returns the tones of a ground that is a little lit in its middle.
func vignette(page, tint color.NRGBA) []color.NRGBA {
	if ink.WantsDark(page) {
		return []color.NRGBA{page}
	}
	return []color.NRGBA{ink.Mix(page, tint, 0.1), page}
}

// inkFrom returns a deep shade of the main hue of a photograph, or fallback if it has none.
func inkFrom(photo image.Image, fallback color.NRGBA) color.NRGBA {
	tones := ink.Tones(layout.Covering(photo, image.Pt(40, 40)))
	slices.SortStableFunc(tones, func(a, b color.NRGBA) int { return cmp.Compare(ink.Chroma(a), ink.Chroma(b)) })
	if vivid := tones[len(tones)*9/10]; ink.Chroma(vivid) > 0.03 {
		return ink.Readable(vivid, 9, ink.Paper)
	}
	return fallback
}

// greetingInk returns the colours of words that fill a box, for a layer whose own box starts at a point.
func (t *theme) greetingInk(box image.Rectangle, origin image.Point) script.Gradient {
	box = box.Sub(origin)
	g := script.Gradient{Colors: ink.Ramp(t.words...), From: script.PointAt(box.Min), To: script.PointAt(image.Pt(box.Min.X, box.Max.Y))}
	if t.slants {
		g.From.Y, g.To = float64(box.Min.Y)+0.2*float64(box.Dy()), script.Point{X: float64(box.Max.X), Y: float64(box.Max.Y) - 0.2*float64(box.Dy())}
	}
	return g
}
