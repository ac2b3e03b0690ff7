package font

import (
	"image"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/sfnt"
)

// A shape is a character as curves. Its unit is the height of a capital, its
// origin is the pen on the baseline, and y grows downwards.
type shape struct {
	segments []segment
	advance  float64
}

// A segment continues a path through its first 1, 2 or 3 points, as op says.
type segment struct {
	op     sfnt.SegmentOp
	points [3]gg.Point
}

func (s segment) used() []gg.Point {
	switch s.op {
	case sfnt.SegmentOpQuadTo:
		return s.points[:2]
	case sfnt.SegmentOpCubeTo:
		return s.points[:3]
	}
	return s.points[:1]
}

func (s *shape) addSquare(x, y, side float64) {
	op := sfnt.SegmentOpMoveTo
	for _, corner := range []gg.Point{{X: x, Y: y}, {X: x + side, Y: y}, {X: x + side, Y: y + side}, {X: x, Y: y + side}} {
		s.segments = append(s.segments, segment{op, [3]gg.Point{corner}})
		op = sfnt.SegmentOpLineTo
	}
}

// bounds returns the corners of a box around the shape, which is empty for a space.
func (s shape) bounds() (low, high gg.Point) {
	if len(s.segments) == 0 {
		return low, high
	}
	low, high = gg.Point{X: math.Inf(1), Y: math.Inf(1)}, gg.Point{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, seg := range s.segments {
		for _, p := range seg.used() {
			low = gg.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
			high = gg.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
	}
	return low, high
}

// fill draws the shape in dc, with each point moved to where place says.
func (s shape) fill(dc *gg.Context, place func(gg.Point) gg.Point) {
	for _, seg := range s.segments {
		a, b, c := place(seg.points[0]), place(seg.points[1]), place(seg.points[2])
		switch seg.op {
		case sfnt.SegmentOpMoveTo:
			dc.MoveTo(a.X, a.Y)
		case sfnt.SegmentOpLineTo:
			dc.LineTo(a.X, a.Y)
		case sfnt.SegmentOpQuadTo:
			dc.QuadraticTo(a.X, a.Y, b.X, b.Y)
		case sfnt.SegmentOpCubeTo:
			dc.CubicTo(a.X, a.Y, b.X, b.Y, c.X, c.Y)
		}
	}
	dc.SetRGB(1, 1, 1)
	dc.Fill()
}

// coverage returns how much of each pixel of dc has been filled.
func coverage(dc *gg.Context) *image.Alpha {
	rgba := dc.Image().(*image.RGBA)
	mask := image.NewAlpha(rgba.Rect)
	for i := range mask.Pix {
		mask.Pix[i] = rgba.Pix[4*i+3]
	}
	return mask
}
