package script

import (
	"image/color"
	"math"
)

// A Point is in pixels, unless it is said to be in cells.
type Point struct{ X, Y float64 }

// A Gradient has colours at equal steps along the line From one point To another, or if it
// is Radial, outwards from the first. There are enough that blending two as they are will do.
type Gradient struct {
	Colors   []color.NRGBA
	From, To Point
	Radial   bool
}

// Solid returns the gradient of one colour.
func Solid(c color.NRGBA) Gradient { return Gradient{Colors: []color.NRGBA{c}} }

// Along returns how far along g a point is, from 0 to 1.
func (g *Gradient) Along(p Point) float64 {
	dx, dy, x, y := g.To.X-g.From.X, g.To.Y-g.From.Y, p.X-g.From.X, p.Y-g.From.Y
	length := max(dx*dx+dy*dy, 1e-9)
	if g.Radial {
		return min(math.Sqrt((x*x+y*y)/length), 1)
	}
	return min(max((x*dx+y*dy)/length, 0), 1)
}

// At returns the colour that is so far along g.
func (g *Gradient) At(along float64) color.NRGBA {
	place := along * float64(len(g.Colors)-1)
	a, b, t := g.Colors[int(place)], g.Colors[int(math.Ceil(place))], place-math.Floor(place)
	level := func(p, q uint8) uint8 { return uint8(float64(p) + t*(float64(q)-float64(p)) + 0.5) }
	return color.NRGBA{level(a.R, b.R), level(a.G, b.G), level(a.B, b.B), level(a.A, b.A)}
}
