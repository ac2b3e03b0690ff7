package picture

import (
	"image"
	"image/draw"
	"iter"

	"github.com/liferender/liferender/internal/source/picture/svg"
)

var sides = [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// A grid has a value for each cell of a rectangle at 0,0, row by row.
type grid[T any] struct {
	size   image.Point
	values []T
}

func newGrid[T any](size image.Point) grid[T] { return grid[T]{size, make([]T, size.X*size.Y)} }

func (g grid[T]) at(p image.Point) T { return g.values[p.Y*g.size.X+p.X] }

// point returns the cell of the value at index i.
func (g grid[T]) point(i int) image.Point { return image.Pt(i%g.size.X, i/g.size.X) }

func mapped[T, U any](g grid[T], f func(T) U) grid[U] {
	out := newGrid[U](g.size)
	for i, v := range g.values {
		out.values[i] = f(v)
	}
	return out
}

// A sample is red, green, blue and alpha from 0 to 1, premultiplied.
type sample [4]float32

// scale returns the mean colour of m under each cell of a grid.
func scale(m image.Image, size image.Point) grid[sample] {
	switch m := m.(type) {
	case turned:
		g, stored := newGrid[sample](size), scale(m.stored, m.swapped(size))
		for i := range g.values {
			g.values[i] = stored.at(m.source(g.point(i), stored.size))
		}
		return g
	case recolored:
		return mapped(scale(m.stored, size), m.sample)
	case *svg.Drawing:
		return scale(m.RGBA, size)
	}
	g := newGrid[sample](size)
	// One row at a time: draw has fast paths from the common kinds of image,
	// and no second copy of a photograph is needed.
	r := m.Bounds()
	row := image.NewRGBA(image.Rect(0, 0, r.Dx(), 1))
	sums := make([]int, len(row.Pix))
	whole := float64(0xff * r.Dx() * r.Dy())
	for cy := range size.Y {
		clear(sums)
		for y, weight := range overlaps(cy, size.Y, r.Dy()) {
			draw.Draw(row, row.Rect, m, r.Min.Add(image.Pt(0, y)), draw.Src)
			addWeighted(sums, row.Pix, weight)
		}
		for cx := range size.X {
			var total [4]int
			for x, weight := range overlaps(cx, size.X, r.Dx()) {
				for c := range total {
					total[c] += weight * sums[4*x+c]
				}
			}
			for c, v := range total {
				g.values[cy*size.X+cx][c] = float32(float64(v) / whole)
			}
		}
	}
	return g
}

func addWeighted(sums []int, row []uint8, weight int) {
	for i, v := range row[:len(sums)] {
		sums[i] += weight * int(v)
	}
}

// overlaps yields the pixels that lie under one cell when a length is cut both
// into cells and into pixels, each with its share. The shares sum to pixels.
func overlaps(cell, cells, pixels int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		from, to := cell*pixels, (cell+1)*pixels
		for p := from / cells; p*cells < to; p++ {
			if !yield(p, min((p+1)*cells, to)-max(p*cells, from)) {
				return
			}
		}
	}
}
