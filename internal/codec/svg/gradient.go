package svg

import (
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
)

// A Gradient has colours at equal steps From one point To another, or outwards from the first.
type Gradient struct {
	Colors   []color.NRGBA
	From, To Point
	Radial   bool
}

// fillWith defines g if it needs that, and returns the attributes that fill with it.
func (d *Document) fillWith(g Gradient) string {
	if len(g.Colors) == 1 {
		return paint("fill", g.Colors[0])
	}
	var stops strings.Builder
	for i, c := range g.Colors {
		fmt.Fprintf(&stops, `<stop offset="%.4f" stop-color="#%02x%02x%02x" stop-opacity="%s"/>`, float64(i)/float64(len(g.Colors)-1), c.R, c.G, c.B, number(float64(c.A)/255))
	}
	id, kind := d.b.Len(), "linear"
	place := fmt.Sprintf(`x1="%s" y1="%s" x2="%s" y2="%s"`, number(g.From.X), number(g.From.Y), number(g.To.X), number(g.To.Y))
	if g.Radial {
		kind, place = "radial", fmt.Sprintf(`cx="%s" cy="%s" r="%s"`, number(g.From.X), number(g.From.Y), number(math.Hypot(g.To.X-g.From.X, g.To.Y-g.From.Y)))
	}
	d.add(`<%sGradient id="g%d" gradientUnits="userSpaceOnUse" %s>%s</%[1]sGradient>`, kind, id, place, &stops)
	return fmt.Sprintf(`fill="url(#g%d)"`, id)
}

// Fill covers a rectangle.
func (d *Document) Fill(g Gradient, r image.Rectangle) {
	d.add(`<path %s d="M%d %dh%dv%dh%dz"/>`, d.fillWith(g), r.Min.X, r.Min.Y, r.Dx(), r.Dy(), -r.Dx())
}

// A Path is an outline in the making.
type Path struct{ b strings.Builder }

// Step begins a move, or else a line or a curve through so many points.
func (p *Path) Step(move bool, points int) {
	if move {
		points = 0
	}
	p.b.WriteByte("MLQC"[points])
}

// Point adds one to the step.
func (p *Path) Point(at Point) { fmt.Fprintf(&p.b, "%s %s ", number(at.X), number(at.Y)) }

// Words fills the outlines of a text, which it names for screen readers.
func (d *Document) Words(g Gradient, outlines *Path, text string) {
	var name strings.Builder
	_ = xml.EscapeText(&name, []byte(text)) // a Builder takes all
	d.add(`<path %s aria-label="%s" d="%s"/>`, d.fillWith(g), &name, &outlines.b)
}

// Posed adds what draw does, at some opacity and moved by some pixels.
func (d *Document) Posed(opacity float64, shift image.Point, draw func()) {
	if opacity == 1 && shift == (image.Point{}) {
		draw()
		return
	}
	d.add(`<g opacity="%s" transform="translate(%d %d)">`, number(opacity), shift.X, shift.Y)
	draw()
	d.add("</g>")
}
