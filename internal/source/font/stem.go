package font

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/fogleman/gg"
)

// stemOf returns the usual width of the upright strokes of s, as a share of
// the height of a capital.
func stemOf(s shape) float64 {
	const pixels = 128
	dc := gg.NewContext(2*pixels, pixels)
	s.fill(dc, func(p gg.Point) gg.Point { return gg.Point{X: p.X * pixels, Y: (p.Y + 1) * pixels} })
	m := coverage(dc)
	var widths []int
	for y := range pixels {
		for from, to := range strokes(m.Pix[y*m.Stride:][:m.Stride], 1) {
			widths = append(widths, to-from)
		}
	}
	if len(widths) == 0 {
		return 0
	}
	slices.Sort(widths)
	return float64(widths[len(widths)/2]) / pixels
}

// excessOf returns how much to take off a stem of the given width in cells. A
// stem near 1½ cells would come out as 1 in some letters and as 2 in others.
func excessOf(stem float64) float64 {
	if whole, excess := math.Modf(stem); whole >= 1 && excess < 0.65 {
		return excess
	}
	return 0
}

// slim takes up to excess pixels off every stroke of m, across and down, but
// leaves at least the least.
func slim(m *image.Alpha, excess, least int) {
	trim := func(line []uint8, step int) {
		for from, to := range strokes(line, step) {
			for i := range min(excess, to-from-least) {
				if i%2 == 0 {
					line[(from+i/2)*step] = 0
				} else {
					line[(to-1-i/2)*step] = 0
				}
			}
		}
	}
	for y := range m.Rect.Dy() {
		trim(m.Pix[y*m.Stride:][:m.Stride], 1)
	}
	for x := range m.Rect.Dx() {
		trim(m.Pix[x:], m.Stride)
	}
}

// strokes looks at every step'th pixel of line, and yields the start and end,
// in steps, of each run that is at least half covered.
func strokes(line []uint8, step int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for to := 0; to*step < len(line); to++ {
			from := to
			for to*step < len(line) && line[to*step] >= 0x80 {
				to++
			}
			if to > from && !yield(from, to) {
				return
			}
		}
	}
}
