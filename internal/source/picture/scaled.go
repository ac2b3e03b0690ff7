package picture

import (
	"image"
	"image/draw"
	"math"
	"runtime"
	"sync"

	"github.com/liferender/liferender/internal/source/picture/svg"
)

// Scaled returns the part from of m, in m's own coordinates, at size pixels: in
// sRGB, premultiplied, and with its top left at 0,0. What lies beyond m is clear.
// An SVG from Decode is drawn afresh.
func Scaled(m image.Image, from image.Rectangle, size image.Point) *image.RGBA {
	size = image.Pt(max(size.X, 0), max(size.Y, 0))
	inside := from.Intersect(m.Bounds())
	if inside.Empty() || size.X == 0 || size.Y == 0 {
		return image.NewRGBA(image.Rectangle{Max: size})
	}
	if inside != from {
		place := func(p image.Point) image.Point {
			p = p.Sub(from.Min)
			return image.Pt((p.X*size.X+from.Dx()/2)/from.Dx(), (p.Y*size.Y+from.Dy()/2)/from.Dy())
		}
		out, to := image.NewRGBA(image.Rectangle{Max: size}), image.Rectangle{place(inside.Min), place(inside.Max)}
		draw.Draw(out, to, Scaled(m, inside, to.Size()), image.Point{}, draw.Src)
		return out
	}
	switch m := m.(type) {
	case turned:
		return copied(turned{Scaled(m.stored, m.sourceRect(from), m.swapped(size)), m.orientation}, image.Rectangle{Max: size})
	case recolored:
		out := resampled(m.stored, from, size)
		m.recolor(out)
		return out
	case *svg.Drawing:
		if size != from.Size() {
			// One that is too intricate at this size still has its first pixels.
			if out, err := m.Draw(from, size); err == nil {
				return out
			}
		}
		return Scaled(m.RGBA, from, size)
	}
	out := resampled(m, from, size)
	for p := out.Pix; len(p) > 0; p = p[4:] {
		p[0], p[1], p[2] = min(p[0], p[3]), min(p[1], p[3]), min(p[2], p[3])
	}
	return out
}

func copied(m image.Image, from image.Rectangle) *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: from.Size()})
	draw.Draw(out, out.Rect, m, from.Min, draw.Src)
	return out
}

// resampled filters m a row at a time. x/image/draw has the same filter, but
// keeps 32 bytes for each pixel of a half-scaled copy, and is several times slower.
// A colour of the result may exceed its alpha.
func resampled(m image.Image, from image.Rectangle, size image.Point) *image.RGBA {
	if size == from.Size() {
		return copied(m, from)
	}
	const worthSharing = 4 << 20 // pixels
	out, across, down := image.NewRGBA(image.Rectangle{Max: size}), filters(from.Dx(), size.X), filters(from.Dy(), size.Y)
	// Neighbouring bands both filter the rows between them, so each has several of its own.
	bands := max(min(runtime.GOMAXPROCS(0), from.Dx()*from.Dy()/worthSharing, size.Y/8), 1)
	var group sync.WaitGroup
	for band := range bands {
		top, bottom := size.Y*band/bands, size.Y*(band+1)/bands
		group.Go(func() { resampleRows(out.Pix[top*out.Stride:], m, from, across, down[top:bottom]) })
	}
	group.Wait()
	return out
}

// resampleRows writes a row of pixels for each filter of down.
func resampleRows(out []uint8, m image.Image, from image.Rectangle, across, down []filter) {
	width := len(across)
	var recent [][][4]int32 // rows that are scaled across, each at its y modulo their number
	for _, f := range down {
		for len(recent) < len(f.weights) {
			recent = append(recent, make([][4]int32, width))
		}
	}
	row := image.NewRGBA(image.Rect(0, 0, from.Dx(), 1))
	pairs, sums, next := make([][2]int64, from.Dx()), make([][4]int64, width), down[0].first
	for y, f := range down {
		for ; next < f.first+len(f.weights); next++ {
			draw.Draw(row, row.Rect, m, from.Min.Add(image.Pt(0, next)), draw.Src)
			filterRow(recent[next%len(recent)], row.Pix, across, pairs)
		}
		clear(sums)
		for i, weight := range f.weights {
			row := recent[(f.first+i)%len(recent)][:len(sums)]
			for x := range sums {
				sum, c := &sums[x], &row[x]
				sum[0] += weight * int64(c[0])
				sum[1] += weight * int64(c[1])
				sum[2] += weight * int64(c[2])
				sum[3] += weight * int64(c[3])
			}
		}
		for x := range sums {
			const unit = fullWeight * fullWeight
			sum, pixel := &sums[x], out[4*(y*width+x):][:4]
			if sum[3] <= 0xff*unit {
				for c, v := range sum {
					pixel[c] = uint8(min(max(v+unit/2, 0)/unit, 0xff))
				}
				continue
			}
			// Where alpha overshoots so do the colours, which would light the edge.
			level := float64(sum[3] / 0xff)
			for c, v := range sum {
				pixel[c] = uint8(min(max(float64(v)/level+0.5, 0), 0xff))
			}
		}
	}
}

// filterRow scales one row across. It multiplies two channels at once, in pairs.
func filterRow(dst [][4]int32, row []uint8, across []filter, pairs [][2]int64) {
	for x := range pairs {
		p := row[4*x : 4*x+4]
		pairs[x] = [2]int64{int64(p[0]) | int64(p[1])<<32, int64(p[2]) | int64(p[3])<<32}
	}
	for x, f := range across {
		var a, b int64
		under := pairs[f.first:][:len(f.weights)]
		for i, weight := range f.weights {
			a, b = a+weight*under[i][0], b+weight*under[i][1]
		}
		// A low half that is negative has borrowed from the high one.
		dst[x] = [4]int32{int32(a), int32((a + 1<<31) >> 32), int32(b), int32((b + 1<<31) >> 32)}
	}
}

// fullWeight times a level, with its overshoot, fits in 31 bits.
const fullWeight = 1 << 22

// A filter makes one pixel of a run of others. Its weights sum to fullWeight.
type filter struct {
	first   int
	weights []int64
}

// filters returns those that scale a length by Catmull and Rom's cubic.
func filters(from, to int) []filter {
	step := float64(from) / float64(to)
	width, all := max(step, 1), make([]filter, to)
	for i := range all {
		centre := float64((float64(i) + 0.5) * step)
		first, end := max(int(centre-2*width+0.5), 0), min(int(centre+2*width+0.5), from)
		sums := make([]float64, end-first+1) // rounding these keeps the total exact
		for k := range end - first {
			sums[k+1] = sums[k] + catmullRom(math.Abs(float64(first+k)+0.5-centre)/width)
		}
		all[i] = filter{first, make([]int64, end-first)}
		for k := range all[i].weights {
			all[i].weights[k] = int64(math.Round(sums[k+1]/sums[end-first]*fullWeight) - math.Round(sums[k]/sums[end-first]*fullWeight))
		}
	}
	return all
}

// catmullRom converts each product, so that no processor fuses it with a sum
// and rounds otherwise.
func catmullRom(t float64) float64 {
	if t < 1 {
		return float64((float64(1.5*t)-2.5)*t*t) + 1
	}
	t = min(t, 2)
	return float64(-0.5 * (t - 1) * (t - 2) * (t - 2))
}
