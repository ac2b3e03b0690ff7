package fontfile

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/fogleman/gg"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// fillOf returns p as an endless picture if it is a colour or a gradient, or else nil.
func (r *painter) fillOf(p tables.PaintTable, place gg.Matrix) image.Image {
	switch p := p.(type) {
	case tables.PaintSolid:
		return image.NewUniform(r.color(p.PaletteIndex, p.Alpha))
	case tables.PaintLinearGradient:
		// Each colour runs parallel to the line from point 0 to point 2.
		x0, y0 := float64(p.X0), float64(p.Y0)
		across := func(x, y float64) float64 { return (x-x0)*(float64(p.Y2)-y0) - (y-y0)*(float64(p.X2)-x0) }
		return r.gradient(p.ColorLine, place, func(x, y float64) float64 { return across(x, y) / across(float64(p.X1), float64(p.Y1)) })
	case tables.PaintRadialGradient:
		// The two circles are taken to share a centre, which is near enough for cells.
		return r.gradient(p.ColorLine, place, func(x, y float64) float64 {
			return (math.Hypot(x-float64(p.X1), y-float64(p.Y1)) - float64(p.Radius0)) / (float64(p.Radius1) - float64(p.Radius0))
		})
	case tables.PaintSweepGradient:
		start, end := fraction(p.StartAngle)+1, fraction(p.EndAngle)+1 // in half turns
		return r.gradient(p.ColorLine, place, func(x, y float64) float64 {
			return (math.Mod(math.Atan2(y-float64(p.CenterY), x-float64(p.CenterX))/math.Pi+2, 2) - start) / (end - start)
		})
	}
	return nil
}

// color returns an entry of the first palette. The colour of the text is black.
func (r *painter) color(index uint16, alpha tables.Fixed214) color.NRGBA {
	c := tables.ColorRecord{Alpha: 0xff}
	if palette := r.face.CPAL[0]; int(index) < len(palette) {
		c = palette[index]
	}
	return color.NRGBA{c.Red, c.Green, c.Blue, uint8(float64(c.Alpha) * min(max(fraction(alpha), 0), 1))}
}

// A gradient is an endless picture whose colours lie along a line.
type gradient struct {
	image.Uniform // for its bounds
	stops         []stop
	extend        tables.Extend
	offset        func(x, y float64) float64 // where on the line a pixel is
}

type stop struct {
	offset float64
	color  color.NRGBA
}

func (r *painter) gradient(line tables.ColorLine, place gg.Matrix, offset func(x, y float64) float64) *gradient {
	g := &gradient{Uniform: *image.Transparent, extend: line.Extend, offset: func(x, y float64) float64 {
		x, y = x-place.X0, y-place.Y0
		area := place.XX*place.YY - place.XY*place.YX
		return offset((x*place.YY-y*place.XY)/area, (y*place.XX-x*place.YX)/area)
	}}
	for _, s := range line.ColorStops {
		g.stops = append(g.stops, stop{fraction(s.StopOffset), r.color(s.PaletteIndex, s.Alpha)})
	}
	slices.SortStableFunc(g.stops, func(a, b stop) int { return cmp.Compare(a.offset, b.offset) })
	return g
}

func (g *gradient) RGBA64At(x, y int) color.RGBA64 {
	return color.RGBA64Model.Convert(g.At(x, y)).(color.RGBA64)
}

func (g *gradient) At(x, y int) color.Color {
	if len(g.stops) == 0 {
		return color.Transparent
	}
	first, last := g.stops[0], g.stops[len(g.stops)-1]
	t, span := g.offset(float64(x)+0.5, float64(y)+0.5), last.offset-first.offset
	switch g.extend {
	case tables.ExtendRepeat:
		t -= span * math.Floor((t-first.offset)/span)
	case tables.ExtendReflect:
		t = first.offset + math.Abs(math.Remainder(t-first.offset, 2*span))
	}
	i, _ := slices.BinarySearchFunc(g.stops, t, func(s stop, t float64) int { return cmp.Compare(s.offset, t) })
	switch i {
	case 0:
		return first.color
	case len(g.stops):
		return last.color
	}
	a, b := g.stops[i-1], g.stops[i]
	mix := func(from, to uint8) uint8 {
		return uint8(float64(from) + (float64(to)-float64(from))*(t-a.offset)/(b.offset-a.offset))
	}
	return color.NRGBA{mix(a.color.R, b.color.R), mix(a.color.G, b.color.G), mix(a.color.B, b.color.B), mix(a.color.A, b.color.A)}
}
