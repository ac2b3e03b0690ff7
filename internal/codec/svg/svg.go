// Package svg writes a still as vectors.
package svg

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strconv"
	"strings"
)

// A Point is in pixels.
type Point struct{ X, Y float64 }

// A Document is a picture in the making. Later things lie over earlier ones.
type Document struct {
	b bytes.Buffer
	// textStyle is that of the group that is open, if one is: texts in a row share it.
	textStyle string
}

// New starts a document.
func New(size image.Point) *Document {
	d := new(Document)
	d.add(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="Roboto,Helvetica,Arial,sans-serif" font-weight="500" stroke-linejoin="round" xml:space="preserve">`, size.X, size.Y)
	return d
}

// WriteTo ends the document, and writes it.
func (d *Document) WriteTo(w io.Writer) (int64, error) {
	d.add("</svg>")
	return d.b.WriteTo(w)
}

func (d *Document) add(format string, args ...any) {
	if d.textStyle != "" {
		d.b.WriteString("</g>\n")
		d.textStyle = ""
	}
	fmt.Fprintf(&d.b, format+"\n", args...)
}

func number(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100+0, 'f', -1, 64) }

// paint returns the attributes of a fill or a stroke.
func paint(what string, c color.NRGBA) string {
	s := fmt.Sprintf(`%s="#%02x%02x%02x"`, what, c.R, c.G, c.B)
	if c.A < math.MaxUint8 {
		s += fmt.Sprintf(` %s-opacity="%s"`, what, number(float64(c.A)/math.MaxUint8))
	}
	return s
}

// Within draws only what falls in r. Places are still those of the whole.
func (d *Document) Within(r image.Rectangle, draw func()) {
	d.add(`<svg x="%d" y="%d" width="%d" height="%d" viewBox="%[1]d %[2]d %[3]d %[4]d">`, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	draw()
	d.add("</svg>")
}

// Boxes fills rectangles, unless the colour is clear.
func (d *Document) Boxes(c color.NRGBA, all ...image.Rectangle) {
	var path strings.Builder
	for _, r := range all {
		fmt.Fprintf(&path, "M%d %dh%dv%dh%dz", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), -r.Dx())
	}
	if c.A > 0 {
		d.add(`<path %s d="%s"/>`, paint("fill", c), &path)
	}
}

// Squares draws one about each centre, with corners of a radius. If ring is not 0,
// they are hollow, with a rim that wide.
func (d *Document) Squares(c color.NRGBA, centres []Point, side, radius, ring float64) {
	// A stroke makes the corners, so that each takes only a few characters.
	core, style := side-2*radius, fmt.Sprintf(`%s stroke-width="%s"`, paint("stroke", c), number(2*radius))
	shape := fmt.Sprintf("h%sv%[1]sh-%[1]sz", number(core))
	switch {
	case ring > 0:
		core, radius = side-ring, max(radius-ring/2, 0)
		style = fmt.Sprintf(`fill="none" %s stroke-width="%s"`, paint("stroke", c), number(ring))
		shape = fmt.Sprintf("m%sh%sq%[3]s 0 %[3]s %[3]sv%[2]sq0 %[3]s-%[3]s %[3]sh-%[2]sq-%[3]s 0-%[3]s-%[3]sv-%[2]sq0-%[3]s %[3]s-%[3]szm-%[1]s",
			number(radius)+" 0", number(core-2*radius), number(radius))
	case radius == 0:
		style = paint("fill", c)
	case core == 0:
		shape, style = "h0", style+` stroke-linecap="round"`
	default:
		// Fill and stroke overlap, so they must fade as one.
		opaque := color.NRGBA{c.R, c.G, c.B, math.MaxUint8}
		style = fmt.Sprintf(`%s %s stroke-width="%s"`, paint("fill", opaque), paint("stroke", opaque), number(2*radius))
		if c != opaque {
			style += fmt.Sprintf(` opacity="%s"`, number(float64(c.A)/math.MaxUint8))
		}
	}
	var path strings.Builder
	last := Point{core / 2, core / 2}
	for _, p := range centres {
		p = Point{math.Round(p.X*100) / 100, math.Round(p.Y*100) / 100} // or what number drops would add up
		fmt.Fprintf(&path, "m%s %s%s", number(p.X-last.X), number(p.Y-last.Y), shape)
		last = p
	}
	d.add(`<path %s d="%s"/>`, style, &path)
}

// Hexagons draws one about each centre, so wide and standing on a corner. If ring is
// not 0, they are hollow, with a rim that wide.
func (d *Document) Hexagons(c color.NRGBA, centres []Point, width, ring float64) {
	style := paint("fill", c)
	if ring > 0 {
		width, style = width-ring, fmt.Sprintf(`fill="none" %s stroke-width="%s"`, paint("stroke", c), number(ring))
	}
	side := width / math.Sqrt(3)
	shape := fmt.Sprintf("l%s %sv%sl-%[1]s %[2]s-%[1]s-%[2]sv-%[3]sz", number(width/2), number(side/2), number(side))
	var path strings.Builder
	for _, p := range centres {
		fmt.Fprintf(&path, "M%s %s%s", number(p.X), number(p.Y-side), shape)
	}
	d.add(`<path %s d="%s"/>`, style, &path)
}

// Outline draws a rectangle with round corners, which moves to the left by lean for
// each pixel below its middle.
func (d *Document) Outline(c color.NRGBA, from, to Point, radius, width, lean float64) {
	leaning := ""
	if lean != 0 {
		leaning = fmt.Sprintf(` transform="matrix(1 0 %.5f 1 %s 0)"`, -lean, number(lean*(from.Y+to.Y)/2))
	}
	d.add(`<rect x="%s" y="%s" width="%s" height="%s" rx="%s" fill="none" %s stroke-width="%s"%s/>`,
		number(from.X), number(from.Y), number(to.X-from.X), number(to.Y-from.Y), number(radius), paint("stroke", c), number(width), leaning)
}

// Shape fills the polygon of some points, and draws its edge so wide.
func (d *Document) Shape(c color.NRGBA, width float64, points ...Point) {
	d.add(`<path %s %s stroke-width="%s" d="%sz"/>`, paint("fill", c), paint("stroke", c), number(width), through(points))
}

// A Type says how a text is set.
type Type struct {
	Size float64
	// Anchor is 0, 0.5 or 1: the share of its width that is before its place.
	Anchor      float64
	Color, Halo color.NRGBA
	HaloWidth   float64
}

// Text sets a line with its middle at the height of p. It is fitted to a width, unless
// that is 0, so that it takes the same room in whichever font the reader has.
func (d *Document) Text(text string, p Point, width float64, t Type) {
	style := fmt.Sprintf(`font-size="%s" text-anchor="%s" %s`, number(t.Size), [...]string{"start", "middle", "end"}[int(2*t.Anchor)], paint("fill", t.Color))
	if t.Halo.A > 0 {
		style += fmt.Sprintf(` %s stroke-width="%s" paint-order="stroke"`, paint("stroke", t.Halo), number(2*t.HaloWidth))
	}
	if style != d.textStyle {
		d.add("<g %s>", style)
		d.textStyle = style
	}
	fmt.Fprintf(&d.b, `<text x="%s" y="%s"`, number(p.X), number(math.Round(p.Y+0.36*t.Size)))
	if width > 0 {
		fmt.Fprintf(&d.b, ` textLength="%s" lengthAdjust="spacingAndGlyphs"`, number(width))
	}
	d.b.WriteByte('>')
	_ = xml.EscapeText(&d.b, []byte(text)) // a buffer does not fail
	d.b.WriteString("</text>")
}

// Picture adds pixels.
func (d *Document) Picture(m image.Image, at image.Point) error {
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		return err
	}
	d.add(`<image x="%d" y="%d" width="%d" height="%d" href="data:image/png;base64,%s"/>`,
		at.X, at.Y, m.Bounds().Dx(), m.Bounds().Dy(), base64.StdEncoding.EncodeToString(file.Bytes()))
	return nil
}
