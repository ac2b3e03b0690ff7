package raster

import (
	"image"
	"math"
)

// A Grid holds something that varies slowly over some pixels, as one value for each square patch.
type Grid struct {
	Rect                image.Rectangle
	Side, Columns, Rows int
	Values              []float32 // row by row
}

// NewGrid returns one of zeros that covers r with patches of the given side.
func NewGrid(r image.Rectangle, side int) *Grid {
	g := &Grid{Rect: r, Side: side, Columns: max((r.Dx()+side-1)/side, 1), Rows: max((r.Dy()+side-1)/side, 1)}
	g.Values = make([]float32, g.Columns*g.Rows)
	return g
}

// Index returns the place in Values of the patch that holds a pixel, or of the nearest.
func (g *Grid) Index(x, y int) int {
	return min(max((y-g.Rect.Min.Y)/g.Side, 0), g.Rows-1)*g.Columns + min(max((x-g.Rect.Min.X)/g.Side, 0), g.Columns-1)
}

// Patch returns the value at Index.
func (g *Grid) Patch(x, y int) *float32 { return &g.Values[g.Index(x, y)] }

// Blur takes the mean over a box of some radius, so many times. Three are close to a
// Gaussian. The edge patches stand for what lies beyond them.
func (g *Grid) Blur(radius, times int) {
	line := make([]float32, max(g.Columns, g.Rows))
	box := func(values []float32, count, stride int) {
		for i := range count {
			var sum float32
			for k := i - radius; k <= i+radius; k++ {
				sum += values[min(max(k, 0), count-1)*stride]
			}
			line[i] = sum / float32(2*radius+1)
		}
		for i := range count {
			values[i*stride] = line[i]
		}
	}
	for range times {
		for y := range g.Rows {
			box(g.Values[y*g.Columns:], g.Columns, 1)
		}
		for x := range g.Columns {
			box(g.Values[x:], g.Rows, g.Columns)
		}
	}
}

// Row sets dst to the values at the pixels of row y from x on, between those of the patches' middles.
func (g *Grid) Row(dst []float32, x, y int) {
	between := func(pixel, count int) (before, after int, share float32) {
		at := min(max((float64(pixel)+0.5)/float64(g.Side)-0.5, 0), float64(count-1))
		return int(at), min(int(at)+1, count-1), float32(at - math.Floor(at))
	}
	above, below, down := between(y-g.Rect.Min.Y, g.Rows)
	value := func(column int) float32 {
		a := g.Values[above*g.Columns+column]
		return a + down*(g.Values[below*g.Columns+column]-a)
	}
	// In halves of pixels from the middle of the first patch.
	at, width := 2*(x-g.Rect.Min.X)+1-g.Side, 2*g.Side
	for i := 0; i < len(dst); {
		column := (at+width)/width - 1
		left := value(min(max(column, 0), g.Columns-1))
		slope := (value(min(column+1, g.Columns-1)) - left) / float32(width)
		for start := column * width; at < start+width && i < len(dst); i, at = i+1, at+2 {
			dst[i] = left + slope*float32(at-start)
		}
	}
}

// Mask returns the values as the pixels of a mask, where 1 is opaque.
func (g *Grid) Mask() *image.Alpha {
	m, line := image.NewAlpha(g.Rect), make([]float32, g.Rect.Dx())
	for y := range g.Rect.Dy() {
		g.Row(line, g.Rect.Min.X, g.Rect.Min.Y+y)
		for x, v := range line {
			m.Pix[y*m.Stride+x] = uint8(min(max(v, 0), 1)*0xff + 0.5)
		}
	}
	return m
}
