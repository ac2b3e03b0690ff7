// Package decor adds to any clip what lies behind and over its cells: a background, titles and a logo.
package decor

import (
	"image"
	"image/color"
	"image/draw"
	"sync"
	"weak"

	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
)

// A Ground is what lies behind everything: a colour, a gradient or a picture.
type Ground struct {
	// Tones has some of its colours, with the darkest and the lightest. It is empty if the ground is clear.
	Tones []color.NRGBA
	// Radial runs a gradient outwards from the middle, rather than from top to bottom.
	Radial  bool
	picture image.Image
	veil    color.NRGBA // over the picture
	last    *lastScaled
}

// lastScaled spares each draft of a clip scaling its picture again. It keeps none alive, as a film has many.
type lastScaled struct {
	sync.Mutex
	pixels weak.Pointer[image.RGBA]
	veil   color.NRGBA
}

// GroundOf returns the one that the options give, which may be just the palette's background.
func GroundOf(o *option.Decor, p palette.Palette) Ground {
	switch {
	case o.Background != nil:
		g := Ground{picture: o.Background, veil: ink.Faded(ink.Night, 0), last: new(lastScaled)}
		tones := ink.Tones(g.scaled(image.Pt(64, 64)))
		g.Tones = []color.NRGBA{tones[0], tones[len(tones)/2], tones[len(tones)-1]}
		return g
	case o.Gradient != nil:
		return Ground{Tones: o.Gradient}
	case p.Background().A == 0:
		return Ground{}
	}
	return Ground{Tones: []color.NRGBA{p.Background()}}
}

// flat reports whether g is one colour, or clear.
func (g Ground) flat() bool { return len(g.Tones) <= 1 }

// Middle returns about the colour of g.
func (g Ground) Middle() color.NRGBA {
	if len(g.Tones) == 0 {
		return color.NRGBA{}
	}
	return (&script.Gradient{Colors: ink.Ramp(g.Tones...)}).At(0.5)
}

// Veiled returns g with a picture dimmed, or paled, just enough for a colour to have some contrast with it.
func (g Ground) Veiled(c color.NRGBA, contrast float64) Ground {
	const step, most = 0.05, 0.8
	if g.picture == nil {
		return g
	}
	bare, veil := g.Tones, ink.RGB(0x07080f)
	if !ink.WantsDark(c) || script.Luminance(c) < script.Luminance(bare[1]) && script.Luminance(c) < 0.25 {
		veil = ink.RGB(0xffffff)
	}
	clearOf := func(tone color.NRGBA) bool {
		return ink.Contrast(c, tone) >= contrast && script.Luminance(tone) > script.Luminance(c) == (veil.R == 0xff)
	}
	for share := step; share <= most && (!clearOf(g.Tones[0]) || !clearOf(g.Tones[2])); share += step {
		g.veil, g.Tones = ink.Faded(veil, share), nil
		for _, tone := range bare {
			g.Tones = append(g.Tones, script.Over(tone, g.veil))
		}
	}
	return g
}

func (g Ground) scaled(size image.Point) *image.RGBA {
	g.last.Lock()
	defer g.last.Unlock()
	if m := g.last.pixels.Value(); m != nil && m.Rect.Size() == size && g.last.veil == g.veil {
		return m
	}
	m := layout.Covering(g.picture, size)
	if !m.Opaque() {
		on := image.NewRGBA(m.Rect)
		draw.Draw(on, on.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(on, on.Rect, m, image.Point{}, draw.Over)
		m = on
	}
	draw.Draw(m, m.Rect, image.NewUniform(g.veil), image.Point{}, draw.Over)
	g.last.pixels, g.last.veil = weak.Make(m), g.veil
	return m
}

// Layers returns the one for a canvas, or none if g is clear.
func (g Ground) Layers(size image.Point) []script.Layer {
	box := image.Rectangle{Max: size}
	switch {
	case g.picture != nil:
		return []script.Layer{{Content: &script.Picture{Pixels: g.scaled(size)}, Box: box}}
	case len(g.Tones) == 0:
		return nil
	}
	fill := script.Gradient{Colors: ink.Ramp(g.Tones...), To: script.Point{Y: float64(size.Y)}}
	if g.Radial {
		fill.From, fill.To, fill.Radial = script.PointAt(size.Div(2)), script.Point{}, true
	}
	return []script.Layer{{Content: &script.Fill{Gradient: fill}, Box: box}}
}

// Under returns the ground for some cells, and their look on it. With no palette given, a
// light ground gets one of dark colours.
func Under(o *option.Decor, look option.Look) (Ground, option.Look) {
	g := GroundOf(o, look.Palette)
	if o.Gradient == nil && o.Background == nil {
		return g, look
	}
	if !look.HasPalette() && script.Luminance(g.Middle()) > 0.35 {
		look.Palette, _ = palette.Parse("watercolour")
	}
	// Most cells are young, so it is enough that those of middle age show everywhere.
	g = g.Veiled(look.Palette.At(0.4), ink.ForCells)
	look.Palette, look.Clear = look.Palette.WithBackground(g.Middle()), true
	return g, look
}
