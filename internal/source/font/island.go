package font

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/fogleman/gg"
	ot "github.com/go-text/typesetting/font/opentype"

	"github.com/liferender/liferender/internal/cells"
)

// touch reports whether a meets b moved by d, if only at a corner.
func touch(a, b *cells.Set, d image.Point) bool {
	for p := range b.All() {
		for i := range 9 {
			if a.Has(p.Add(d).Add(image.Pt(i%3-1, i/3-1))) {
				return true
			}
		}
	}
	return false
}

// mend closes the gaps of a cell that rounding has left in the strokes of what
// was one island.
func mend(s *cells.Set) {
	reached := new(cells.Set)
	var queue []image.Point
	reach := func(p image.Point) {
		if s.Has(p) && !reached.Has(p) {
			reached.Add(p)
			queue = append(queue, p)
		}
	}
	for _, start := range slices.Collect(s.All()) {
		reach(start)
		for near, far := 0, 0; far < len(queue); {
			if near < len(queue) {
				for i := range 9 {
					reach(queue[near].Add(image.Pt(i%3-1, i/3-1)))
				}
				near++
				continue
			}
			// All that hangs together is reached, so what lies two cells off is cut off.
			from := queue[far]
			far++
			for i := range 25 {
				if d := image.Pt(i%5-2, i/5-2); s.Has(from.Add(d)) && !reached.Has(from.Add(d)) {
					s.Add(from.Add(d.Div(2)))
					reach(from.Add(d.Div(2)))
					far--
					break
				}
			}
		}
		queue = queue[:0]
	}
}

// parts cuts s into its islands of ink, the largest first.
func (s shape) parts() []shape {
	const pixels, margin = 48, 2
	low, high := s.bounds()
	place := func(p gg.Point) gg.Point {
		return gg.Point{X: (p.X-low.X)*pixels + margin, Y: (p.Y-low.Y)*pixels + margin}
	}
	dc := gg.NewContext(int(place(high).X)+margin+1, int(place(high).Y)+margin+1)
	s.fill(dc, place)
	mask := coverage(dc)
	islandAt, areas := islands(mask)
	parts, island := map[int]shape{}, 0
	for _, seg := range s.segments {
		if seg.op == ot.SegmentOpMoveTo { // a contour starts on the shore of its island
			p, most := place(seg.points[0]), uint8(0)
			for i := range 9 {
				if at := mask.PixOffset(int(p.X)+i%3-1, int(p.Y)+i/3-1); mask.Pix[at] > most {
					island, most = islandAt[at], mask.Pix[at]
				}
			}
		}
		parts[island] = shape{segments: append(parts[island].segments, seg)}
	}
	var sorted []shape
	for _, i := range slices.SortedFunc(maps.Keys(parts), func(a, b int) int { return cmp.Or(areas[b]-areas[a], a-b) }) {
		sorted = append(sorted, parts[i])
	}
	return sorted
}

// islands numbers the connected groups of inked pixels from 1, and returns the
// number at each pixel and the area of each. m has an empty margin.
func islands(m *image.Alpha) (islandAt, areas []int) {
	islandAt, areas = make([]int, len(m.Pix)), []int{0}
	for start := range m.Pix {
		if m.Pix[start] == 0 || islandAt[start] != 0 {
			continue
		}
		islandAt[start] = len(areas)
		queue := []int{start}
		for i := 0; i < len(queue); i++ {
			for _, step := range [...]int{1, -1, m.Stride, -m.Stride} {
				if at := queue[i] + step; m.Pix[at] != 0 && islandAt[at] == 0 {
					islandAt[at], queue = len(areas), append(queue, at)
				}
			}
		}
		areas = append(areas, len(queue))
	}
	return islandAt, areas
}
