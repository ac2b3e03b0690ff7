package font

import (
	"image"
	"math"

	"github.com/fogleman/gg"
	ot "github.com/go-text/typesetting/font/opentype"
)

// traced returns the contours along which m is half covered, in units of so many pixels.
// It marches round each with the ink on its right, so holes wind the other way.
func traced(m *image.NRGBA, unit float64) (segments []segment) {
	const half = 127.5
	level := func(p image.Point) float64 { return float64(m.NRGBAAt(p.X, p.Y).A) }
	started := map[image.Point]bool{} // the inked pixels whose left edges were passed
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x, wasInk := m.Rect.Min.X, false; x < m.Rect.Max.X; x++ {
			first := image.Pt(x, y)
			isInk := m.Pix[m.PixOffset(x, y)+3] >= 0x80
			starts := isInk && !wasInk && !started[first]
			if wasInk = isInk; !starts {
				continue
			}
			var contour []gg.Point
			left := image.Pt(-1, 0)
			for in, out := first, left; contour == nil || in != first || out != left; {
				if out == left {
					started[in] = true
				}
				share := (level(in) - half) / (level(in) - level(in.Add(out)))
				contour = append(contour, gg.Point{X: float64(in.X) + 0.5 + share*float64(out.X), Y: float64(in.Y) + 0.5 + share*float64(out.Y)})
				switch ahead := image.Pt(-out.Y, out.X); {
				case level(in.Add(ahead)) < half:
					out = ahead
				case level(in.Add(ahead).Add(out)) < half:
					in = in.Add(ahead)
				default:
					in, out = in.Add(ahead).Add(out), ahead.Mul(-1)
				}
			}
			op := ot.SegmentOpMoveTo
			for _, p := range straightened(append(contour, contour[0])) {
				segments, op = append(segments, segment{op, [3]gg.Point{{X: p.X / unit, Y: p.Y / unit}}}), ot.SegmentOpLineTo
			}
		}
	}
	return segments
}

// straightened returns a path without its last point, nor those that lie on a line between others.
func straightened(path []gg.Point) []gg.Point {
	const tolerance = 0.15 // pixels
	a, b := path[0], path[len(path)-1]
	farthest, most := 0, tolerance
	for i, p := range path {
		off := p.Distance(a)
		if a != b {
			off = math.Abs((b.X-a.X)*(p.Y-a.Y)-(b.Y-a.Y)*(p.X-a.X)) / a.Distance(b)
		}
		if off > most {
			farthest, most = i, off
		}
	}
	if farthest == 0 {
		return []gg.Point{a}
	}
	return append(straightened(path[:farthest+1]), straightened(path[farthest:])...)
}
