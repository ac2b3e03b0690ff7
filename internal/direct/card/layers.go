package card

import (
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

// layers returns those of the parts of c from one up to another.
func (s *sheet) layers(c *column, first, last part) (all []script.Layer) {
	t := &s.theme
	for p := first; p <= last; p++ {
		w := c.ways[p]
		if w == nil || w.block.Lines == nil {
			continue
		}
		// One that has fewer lines than its set keeps to the middle of theirs.
		spare := float64(len(w.Widths)-len(w.block.Lines)) * w.block.Leading / 2
		l, words := w.block.Layer(font.Pen{X: c.x, Y: float64(c.boxes[p].Min.Y) + (w.Ascent+spare-w.smaller/2)*c.sizes[p], Size: (1 - w.smaller) * c.sizes[p]}, c.anchor)
		switch words.Ink = script.Solid([parts]color.NRGBA{t.accent, {}, t.accent, t.quiet, t.quiet}[p]); {
		case p < note && c.leadShare >= 0.5 && len(t.words) > 1:
			words.Ink = t.greetingInk(c.bounds(lead, tail), l.Box.Min)
		case p == hero:
			words.Ink = t.greetingInk(l.Box, l.Box.Min)
		case p == from && c.ways[note] != nil:
			words.Ink = script.Solid(t.accent)
		}
		if t.shade.A != 0 {
			l.Halo = script.Halo{Reach: int(0.45*c.sizes[p]) + 6, Strength: 5, Color: t.shade}
		}
		all = append(all, l)
	}
	return all
}

// smallPrint returns the layers of the note, the signature and the logo of c.
func (s *sheet) smallPrint(c *column) []script.Layer {
	all := s.layers(c, note, from)
	if c.stack.logo {
		all = append(all, s.placed(s.logo, c.logo)...)
	}
	return all
}

// placed returns a logo in a box, on a plate if it would not show on the ground.
func (s *sheet) placed(l *layout.Logo, box image.Rectangle) []script.Layer {
	var plate color.NRGBA
	if s.ground != nil {
		plate = ink.PlateFor(l.Small, s.theme.tones[0])
	}
	return l.Layers(layout.Centred(layout.Contain(l.Shape(), box.Size()), box), plate)
}

// glowing returns layers with a halo, where the theme has one.
func (s *sheet) glowing(layers []script.Layer, strength float64) []script.Layer {
	layers = slices.Clone(layers)
	for i := 0; i < len(layers) && s.theme.glows; i++ {
		layers[i].Halo = script.Halo{Reach: s.pixels(haloReach), Strength: strength}
	}
	return layers
}

// haloReach is in units of the sheet.
const haloReach = 0.036

// pictureLayers returns those of that picture.
func (s *sheet) pictureLayers(p *page) []script.Layer {
	switch {
	case p.picture.Empty():
		return nil
	case s.image != nil:
		return s.placed(s.image, p.picture)
	}
	return []script.Layer{{Content: &script.Picture{Pixels: layout.Filling(s.Photo, p.picture.Size())}, Box: p.picture}}
}

// words returns the layers of a page, with a halo of some strength on its greeting.
func (s *sheet) words(p *page, halo float64) []script.Layer {
	greeting := s.layers(p.greeting, lead, tail)
	if halo > 0 {
		greeting = s.glowing(greeting, halo)
	}
	return slices.Concat(s.pictureLayers(p), greeting, s.smallPrint(p.rest))
}
