package svg

import (
	"fmt"
	"image/color"
	"strings"
)

func through(points []Point) string {
	var path strings.Builder
	for _, p := range points {
		fmt.Fprintf(&path, " %s %s", number(p.X), number(p.Y))
	}
	return "M" + path.String()[1:]
}

// Curve draws a line with round ends through some points. One point makes a dot.
func (d *Document) Curve(c color.NRGBA, width float64, points ...Point) {
	d.add(`<path fill="none" %s stroke-width="%s" stroke-linecap="round" d="%sh0"/>`, paint("stroke", c), number(width), through(points))
}

// Area fills a polygon with a colour that fades away towards its foot.
func (d *Document) Area(c color.NRGBA, points ...Point) {
	g := Gradient{Colors: []color.NRGBA{c, {c.R, c.G, c.B, 0}}, From: Point{Y: points[0].Y}}
	for _, p := range points {
		g.From.Y, g.To.Y = min(g.From.Y, p.Y), max(g.To.Y, p.Y)
	}
	d.add(`<path %s d="%sz"/>`, d.fillWith(g), through(points))
}
