package font

import (
	"image"
	"math"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/cells"
)

// word draws a piece in a script that needs shaping. Its letters are body high,
// and its strokes stem wide, in capital heights.
//
// Dots and vowel signs tell such letters apart, and lie less than a cell from
// them. So each is fitted alone, and moves aside if it would touch.
func word(s shape, size int, body, stem float64) glyph {
	// The whole shape grows or shrinks a little, to put the tops of letters between two rows.
	rows := max(round(body*float64(size)), 1)
	s = shape{s.mapped(func(p gg.Point) gg.Point { return gg.Point{X: p.X / body, Y: p.Y / body} }), s.advance / body}
	scale := float64(rows)
	stem *= scale / body
	grid := letterGrid{size: rows, excess: excessOf(stem), maxWidth: math.MaxInt}
	if 1 < stem && stem < 2 {
		grid.excess = stem - 1 // two cells would fill the loops
	}
	ink := new(cells.Set)
	for _, part := range s.parts() {
		low, high := part.bounds()
		middle := gg.Point{X: (low.X + high.X) / 2 * scale, Y: (low.Y + high.Y) / 2 * scale}
		drawn, width := grid.draw(part)
		if stem < 2 && width >= 10 {
			drawn, width = grid.leanest(part, drawn, width)
		}
		if stem < 3 {
			mend(drawn)
		}
		if isDot := max(high.X-low.X, high.Y-low.Y)*scale < 2.3 && stem < 2; isDot || drawn.Len() == 0 {
			drawn, width = cells.Of(image.Pt(0, int(math.Floor(middle.Y)))), 1
		}
		drawn = drawn.Moved(image.Pt(round(middle.X-float64(width)/2), 0))
		ink.AddSet(drawn, aside(ink, drawn, middle.Y < -0.3*scale))
	}
	low, high := s.bounds()
	bounds := ink.Bounds()
	return glyph{ink: ink.Moved(image.Pt(-bounds.Min.X, 0)), width: bounds.Dx(),
		before: low.X*scale + grid.excess/2, after: (s.advance-high.X)*scale + grid.excess/2}
}

// leanest tries s a cell narrower and a cell wider than it is drawn, and returns
// the drawing with the fewest doubled strokes. A word has too many stems for
// all to fall on cells at just any width.
func (g letterGrid) leanest(s shape, drawn *cells.Set, width int) (*cells.Set, int) {
	doubled := func(ink *cells.Set) (n int) {
		for p := range ink.All() {
			if ink.Has(p.Add(image.Pt(1, 0))) && ink.Has(p.Add(image.Pt(0, 1))) && ink.Has(p.Add(image.Pt(1, 1))) {
				n++
			}
		}
		return n
	}
	const tolerable = 2 // where strokes meet
	for _, w := range []int{width + 1, width - 1} {
		if least := doubled(drawn); least > tolerable {
			if other, _ := g.drawAt(s, w); doubled(other) < least {
				drawn, width = other, w
			}
		}
	}
	return drawn, width
}

// aside returns the least move that frees a mark from ink, by preference away
// from the letter, or no move if there is none.
func aside(ink, mark *cells.Set, isAbove bool) image.Point {
	for _, d := range [...]image.Point{{0, 0}, {0, 1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {0, 2}, {0, -1}, {1, 2}, {-1, 2}, {0, 3}} {
		if isAbove {
			d.Y = -d.Y
		}
		if !touch(ink, mark, d) {
			return d
		}
	}
	return image.Point{}
}
