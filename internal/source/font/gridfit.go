package font

import (
	"image"
	"math"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/cells"
)

// A letterGrid turns shapes into cells.
//
// A plain threshold makes small text ragged: a stem is one or two cells wide
// by luck, and a hairline vanishes. So a shape is drawn several times too
// large, the lines between cells are nudged on to the edges of its strokes,
// and only then is each cell judged by how much of it is covered.
type letterGrid struct {
	size     int     // the height of a capital, in cells
	xHeight  float64 // the height of a small letter, as a share of that, or 0 in a script without any
	excess   float64 // how much to take off every stroke, in cells
	maxWidth int
}

// draw returns the cells of s and their width. Of the two nearest widths it
// takes the one that fits better: the stem of a T needs an odd one.
func (g letterGrid) draw(s shape) (ink *cells.Set, width int) {
	const distortion = 0.3 // what a cell of wrong width costs, in cells of blur
	low, high := s.bounds()
	exact := min(max((high.X-low.X)*float64(g.size)-g.excess, 1), float64(g.maxWidth))
	if exact > 40 {
		exact = math.Round(exact) // one cell no longer shows
	}
	least := math.Inf(1)
	for w := int(exact); w <= int(math.Ceil(exact)); w++ {
		candidate, cost := g.drawAt(s, w)
		if cost += distortion * math.Pow(float64(w)-exact, 2); cost < least {
			ink, width, least = candidate, w, cost
		}
	}
	return ink, width
}

// drawAt returns the cells of s at a given width, and the cost of its columns.
func (g letterGrid) drawAt(s shape, width int) (*cells.Set, float64) {
	zoom := min(max(256/g.size, 1), 9) // pixels to a cell; large letters need no help
	low, high := s.bounds()
	overshoot := min(0.25, (g.row(high.Y)-g.row(low.Y))/8) // round letters reach a little beyond their rows
	top := int(math.Floor(g.row(low.Y)+overshoot)) - 1
	bottom := max(int(math.Ceil(g.row(high.Y)-overshoot))+1, top+3)

	// There is an empty cell on every side.
	dc := gg.NewContext((width+2)*zoom, (bottom-top)*zoom)
	stretch := (float64(width) + g.excess) / max(high.X-low.X, 1e-6)
	s.fill(dc, func(p gg.Point) gg.Point {
		x, y := (p.X-low.X)*stretch+1-g.excess/2, g.row(p.Y)-float64(top)
		return gg.Point{X: x * float64(zoom), Y: y * float64(zoom)}
	})
	mask := coverage(dc)
	slim(mask, round(g.excess*float64(zoom)), zoom)
	sums := newAreaSums(mask)
	columns, cost := fitLines(width+2, zoom, sums.columnBlur)
	rows, _ := fitLines(bottom-top, zoom, sums.rowBlur)
	return fitted{sums, columns, rows}.threshold().Moved(image.Pt(-1, top)), cost
}

// row maps a shape's y to rows so that the baseline and the tops of small
// letters and of capitals all lie between two rows.
func (g letterGrid) row(y float64) float64 {
	capRows := float64(g.size)
	xRows := min(math.Round(g.xHeight*capRows), capRows-1)
	switch {
	case y > 0 || y < -1 || g.xHeight == 0:
		return y * capRows
	case y > -g.xHeight:
		return y / g.xHeight * xRows
	}
	return -xRows + (y+g.xHeight)/(1-g.xHeight)*(capRows-xRows)
}

// fitLines returns where to draw the n+1 lines that cut n*zoom pixels into n
// strips. Each line may move by less than half a strip, and together they
// minimise a cost, also returned, of the strips' blur and unevenness.
func fitLines(n, zoom int, blur func(from, to int) float64) ([]int, float64) {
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
			if line == 1 && p > zoom+reach/2 || line == n-1 && p < line*zoom-reach/2 {
				continue // the outermost strips must not swallow a stroke
			}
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
	return lines, best[n*zoom].cost
}
