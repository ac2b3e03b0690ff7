package font

import (
	"image"
	"math"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/cells"
)

// toCells turns a shape into cells, width of them across.
//
// A plain threshold makes small text ragged: a stem is one or two cells wide
// by luck, and a hairline vanishes. So the shape is drawn several times too
// large, the lines between cells are nudged on to the edges of its strokes,
// and only then is each cell judged by how much of it is covered.
func toCells(s shape, width, size int, xHeight, excess float64) *cells.Set {
	zoom := min(max(256/size, 1), 9) // pixels to a cell; large letters need no help
	low, high := s.bounds()
	row := rowMapping(size, xHeight)
	top, bottom := int(math.Floor(row(low.Y)))-1, int(math.Ceil(row(high.Y)))+1

	// There is an empty cell on every side.
	dc := gg.NewContext((width+2)*zoom, (bottom-top)*zoom)
	stretch := (float64(width) + excess) / max(high.X-low.X, 1e-6)
	s.fill(dc, func(p gg.Point) gg.Point {
		return gg.Point{X: ((p.X-low.X)*stretch + 1 - excess/2) * float64(zoom), Y: (row(p.Y) - float64(top)) * float64(zoom)}
	})
	mask := coverage(dc)
	slim(mask, round(excess*float64(zoom)), zoom)
	sums := newAreaSums(mask)
	columns := fitLines(width+2, zoom, func(x0, x1 int) float64 { return sums.blur(image.Rect(x0, 0, x1, 1), image.Pt(0, 1)) })
	rows := fitLines(bottom-top, zoom, func(y0, y1 int) float64 { return sums.blur(image.Rect(0, y0, 1, y1), image.Pt(1, 0)) })
	covered := func(p image.Point) float64 {
		return sums.mean(image.Rect(columns[p.X], rows[p.Y], columns[p.X+1], rows[p.Y+1]))
	}
	return threshold(image.Rect(1, 1, width+1, bottom-top-1), covered).Moved(image.Pt(-1, top))
}

// rowMapping returns a function from a shape's y to rows that puts the
// baseline and the tops of small letters and capitals all between two rows.
func rowMapping(size int, xHeight float64) func(y float64) float64 {
	capRows := float64(size)
	xRows := min(math.Round(xHeight*capRows), capRows-1)
	return func(y float64) float64 {
		switch {
		case y > 0 || y < -1:
			return y * capRows
		case y > -xHeight:
			return y / xHeight * xRows
		}
		return -xRows + (y+xHeight)/(1-xHeight)*(capRows-xRows)
	}
}

// fitLines returns where to draw the n+1 lines that cut n*zoom pixels into n
// strips. Each line may move by less than half a strip, and together they
// minimise the strips' blur and their unevenness.
func fitLines(n, zoom int, blur func(from, to int) float64) []int {
	const unevenness, drift = 0.5, 0.1 // what a whole cell of each costs, in cells of blur
	reach, area := (zoom-1)/2, float64(zoom*zoom)
	type choice struct {
		cost     float64
		previous int
	}
	// best[p] is the cheapest way to cut up to a line at pixel p.
	best := make([]choice, n*zoom+1)
	for line := 1; line <= n; line++ {
		for p := line*zoom - reach; p <= min(line*zoom+reach, n*zoom); p++ {
			best[p].cost = math.Inf(1)
			for q := max((line-1)*zoom-reach, 0); q <= (line-1)*zoom+reach; q++ {
				stretch, shift := float64(p-q-zoom), float64(p-line*zoom)
				cost := best[q].cost + (blur(q, p)+unevenness*stretch*stretch+drift*shift*shift)/area
				if cost < best[p].cost {
					best[p] = choice{cost, q}
				}
			}
		}
	}
	lines := make([]int, n+1)
	lines[n] = n * zoom
	for i := n; i > 0; i-- {
		lines[i-1] = best[lines[i]].previous
	}
	return lines
}

// The coverage at which a cell is live, and the least that counts as a stroke.
const half, faintest = 0.48, 0.15

// threshold returns the cells of r that are half covered or lie on a hairline.
// It reads covered one cell beyond r.
func threshold(r image.Rectangle, covered func(image.Point) float64) *cells.Set {
	live := new(cells.Set)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			p := image.Pt(x, y)
			if c := covered(p); c >= half || c >= faintest && (onHairline(p, image.Pt(1, 0), covered) || onHairline(p, image.Pt(0, 1), covered)) {
				live.Add(p)
			}
		}
	}
	return live
}

// onHairline reports whether p is on the crest of a stroke that runs in the
// direction along, and is not just the bulge of a curve beside it.
func onHairline(p, along image.Point, covered func(image.Point) float64) bool {
	across := image.Pt(along.Y, along.X)
	c, before, after := covered(p), covered(p.Sub(along)), covered(p.Add(along))
	isBulge := max(before, after) >= half && min(before, after) < faintest
	return c > covered(p.Sub(across)) && c >= covered(p.Add(across)) && !isBulge
}

// areaSums gives the mean of any rectangle of a mask in constant time.
type areaSums struct {
	size  image.Point
	total []int // total[y*(size.X+1)+x] sums the pixels above and left of x, y
}

func newAreaSums(m *image.Alpha) areaSums {
	size := m.Rect.Size()
	stride := size.X + 1
	total := make([]int, stride*(size.Y+1))
	for y := range size.Y {
		sum := 0
		for x, v := range m.Pix[y*m.Stride:][:size.X] {
			sum += int(v)
			total[(y+1)*stride+x+1] = total[y*stride+x+1] + sum
		}
	}
	return areaSums{size, total}
}

// mean returns the coverage of r, from 0 to 1.
func (a areaSums) mean(r image.Rectangle) float64 {
	above, below := a.total[r.Min.Y*(a.size.X+1):], a.total[r.Max.Y*(a.size.X+1):]
	return float64(below[r.Max.X]-below[r.Min.X]-above[r.Max.X]+above[r.Min.X]) / float64(0xff*r.Dx()*r.Dy())
}

// blur slides r across the mask by step, and sums how far each position is
// from being all full or all empty, in pixels.
func (a areaSums) blur(r image.Rectangle, step image.Point) float64 {
	sum, area := 0.0, float64(r.Dx()*r.Dy())
	for ; r.Max.X <= a.size.X && r.Max.Y <= a.size.Y; r = r.Add(step) {
		c := a.mean(r)
		doubt := min(c, 1-c)
		sum += 2 * doubt * doubt * area
	}
	return sum
}
