package paint

import (
	"slices"

	"github.com/liferender/liferender/internal/raster"
)

// A spritePainter paints the stage in palette indices, for views with whole pixels.
// It makes each distinct pixel row once, and tells the picture of the repeats.
type spritePainter struct {
	line []uint8 // a pixel row of the whole window, which may overhang the stage
	// For each stripe, the y at which it was painted in this row of bins, and
	// the y at which it was painted empty; -1 if it has not been.
	painted, empty []int
}

func (st *spritePainter) paint(m *raster.Image, sp *sprites, height int, e Exposure) {
	s := e.Snapshot
	x, y := e.View.Position(s.Origin)
	left, top := int(x), int(y)
	st.line = slices.Grow(st.line[:0], s.Cols*sp.cell+raster.StretchSpare)[:s.Cols*sp.cell+raster.StretchSpare]
	st.empty = unset(st.empty, len(sp.stripes))

	outside, row, vacant := -1, -1, false
	var bins []uint8
	for y := range height {
		if y < top || y >= top+s.Rows*sp.cell {
			if !repeat(m, &outside) {
				clear(m.AddRow())
			}
			continue
		}
		if r := (y - top) / sp.cell; r != row {
			row, bins = r, s.Shades[r*s.Cols:][:s.Cols]
			vacant = nextShade(bins, 0) == len(bins)
			st.painted = unset(st.painted, len(sp.stripes))
		}
		i := sp.stripeOf[y-top-row*sp.cell]
		stripe, earlier := &sp.stripes[i], &st.painted[i]
		if vacant || stripe.blank {
			earlier = &st.empty[i]
		}
		if !repeat(m, earlier) {
			place(m.AddRow(), st.draw(stripe, bins, sp.cell), left)
		}
	}
}

// draw returns one pixel row of a row of bins.
func (st *spritePainter) draw(s *stripe, bins []uint8, cell int) []uint8 {
	if cell == 1 {
		return bins
	}
	if s.plain != nil {
		s.plain.Stretch(st.line, bins)
		return st.line[:len(bins)*cell]
	}
	for n := copy(st.line, s.pixels[:cell]); n < len(st.line); {
		n += copy(st.line[n:], st.line[:n])
	}
	s.stamp(st.line, bins, cell)
	return st.line[:len(bins)*cell]
}

// place fills row with the background, and with line from x = left on.
func place(row, line []uint8, left int) {
	line = line[min(max(-left, 0), len(line)):]
	left = min(max(left, 0), len(row))
	clear(row[:left])
	n := copy(row[left:], line)
	clear(row[left+n:])
}

// repeat adds the row at *earlier to m again. If there is none yet, it reports
// false and notes that the next row, which the caller must add, is the one.
func repeat(m *raster.Image, earlier *int) bool {
	if *earlier < 0 {
		*earlier = len(m.IDs)
		return false
	}
	m.RepeatRow(*earlier)
	return true
}

func unset(ys []int, n int) []int {
	ys = ys[:0]
	for range n {
		ys = append(ys, -1)
	}
	return ys
}
