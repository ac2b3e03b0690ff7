package fontfile

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/fogleman/gg"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// fill covers dst with p if that is a colour or a gradient, and reports whether it is.
func (r *painter) fill(dst *image.RGBA, p tables.PaintTable, place gg.Matrix) bool {
	switch p := p.(type) {
	case tables.PaintSolid:
		draw.Draw(dst, dst.Rect, image.NewUniform(r.color(p.PaletteIndex, p.Alpha)), image.Point{}, draw.Over)
	case tables.PaintLinearGradient:
		// Each colour runs parallel to the line from point 0 to point 2.
		x0, y0 := float64(p.X0), float64(p.Y0)
		across := func(x, y float64) float64 { return (x-x0)*(float64(p.Y2)-y0) - (y-y0)*(float64(p.X2)-x0) }
		r.gradient(dst, p.ColorLine, place, func(x, y float64) float64 { return across(x, y) / across(float64(p.X1), float64(p.Y1)) })
	case tables.PaintRadialGradient:
		// The two circles are taken to share a centre, which is near enough for cells.
		r.gradient(dst, p.ColorLine, place, func(x, y float64) float64 {
			return (math.Hypot(x-float64(p.X1), y-float64(p.Y1)) - float64(p.Radius0)) / (float64(p.Radius1) - float64(p.Radius0))
		})
	case tables.PaintSweepGradient:
		start, end := fraction(p.StartAngle)+1, fraction(p.EndAngle)+1 // in half turns
		r.gradient(dst, p.ColorLine, place, func(x, y float64) float64 {
			return (math.Mod(math.Atan2(y-float64(p.CenterY), x-float64(p.CenterX))/math.Pi+2, 2) - start) / (end - start)
		})
	default:
		return false
	}
	return true
}

// color returns an entry of the first palette. The colour of the text is black.
func (r *painter) color(index uint16, alpha tables.Fixed214) color.NRGBA {
	c := tables.ColorRecord{Alpha: 0xff}
	if palette := r.face.CPAL[0]; int(index) < len(palette) {
		c = palette[index]
	}
	return color.NRGBA{c.Red, c.Green, c.Blue, uint8(float64(c.Alpha) * min(max(fraction(alpha), 0), 1))}
}

// gradient covers dst with the colours of a line. offset says where on that a point of the font is.
func (r *painter) gradient(dst *image.RGBA, line tables.ColorLine, place gg.Matrix, offset func(x, y float64) float64) {
	line.ColorStops = slices.Clone(line.ColorStops)
	slices.SortStableFunc(line.ColorStops, func(a, b tables.ColorStop) int { return cmp.Compare(a.StopOffset, b.StopOffset) })
	m, area := image.NewNRGBA(dst.Rect), place.XX*place.YY-place.XY*place.YX
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y && len(line.ColorStops) > 0; y++ {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x++ {
			dx, dy := float64(x)+0.5-place.X0, float64(y)+0.5-place.Y0
			m.SetNRGBA(x, y, r.along(line, offset((dx*place.YY-dy*place.XY)/area, (dy*place.XX-dx*place.YX)/area)))
		}
	}
	draw.Draw(dst, dst.Rect, m, dst.Rect.Min, draw.Over)
}

// along returns the colour at t on a line whose stops are in order.
func (r *painter) along(line tables.ColorLine, t float64) color.NRGBA {
	stops, last := line.ColorStops, len(line.ColorStops)-1
	start, span := fraction(stops[0].StopOffset), fraction(stops[last].StopOffset)-fraction(stops[0].StopOffset)
	switch line.Extend {
	case tables.ExtendRepeat:
		t -= span * math.Floor((t-start)/span)
	case tables.ExtendReflect:
		t = start + math.Abs(math.Remainder(t-start, 2*span))
	}
	i, _ := slices.BinarySearchFunc(stops, t, func(s tables.ColorStop, t float64) int { return cmp.Compare(fraction(s.StopOffset), t) })
	before, after := stops[max(i-1, 0)], stops[min(i, last)]
	a, b := r.color(before.PaletteIndex, before.Alpha), r.color(after.PaletteIndex, after.Alpha)
	if a == b {
		return a
	}
	share := (t - fraction(before.StopOffset)) / (fraction(after.StopOffset) - fraction(before.StopOffset))
	mix := func(from, to uint8) uint8 { return uint8(float64(from) + (float64(to)-float64(from))*share) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}
