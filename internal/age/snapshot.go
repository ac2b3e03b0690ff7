package age

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// A Window is a grid of dots laid over the plane. A dot is one cell, or a
// square of them when the view has more cells than pixels.
type Window struct {
	Origin     image.Point // the top left cell
	Cols, Rows int
	Span       int // cells along the side of a dot
}

// Rect returns the cells that w covers.
func (w Window) Rect() image.Rectangle {
	return image.Rect(0, 0, w.Cols*w.Span, w.Rows*w.Span).Add(w.Origin)
}

// A Snapshot is one generation seen through a window.
type Snapshot struct {
	Window
	// Shades has one entry a dot, row by row: the lowest shade of its cells.
	Shades []uint8
	// Crowds counts each dot's live cells, up to 255. It is empty for Span 1.
	Crowds []uint8
	// Visible is the number of live cells in the window.
	Visible int
	// Population is the number in the whole world, where the caller sets it.
	Population int
}

// CopyFrom makes s equal to other, in s's own memory.
func (s *Snapshot) CopyFrom(other *Snapshot) {
	shades, crowds := append(s.Shades[:0], other.Shades...), append(s.Crowds[:0], other.Crowds...)
	*s = *other
	s.Shades, s.Crowds = shades, crowds
}

// Snapshot fills s with the current generation. w must lie in the region.
func (t *Tracker) Snapshot(s *Snapshot, w Window) {
	*s = Snapshot{Window: w, Shades: zeroed(s.Shades, w.Cols*w.Rows), Crowds: s.Crowds[:0]}
	if w.Span > 1 {
		s.Crowds = zeroed(s.Crowds, w.Cols*w.Rows)
	}
	for _, h := range t.list {
		part := w.Rect().Intersect(cells.Rect(h.key)).Sub(cells.Origin(h.key))
		if part.Empty() {
			continue
		}
		mask, at := cells.Columns(part.Min.X, part.Max.X), cells.Origin(h.key).Sub(w.Origin)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			if (h.live[y]|h.recent[y])&mask == 0 {
				continue
			}
			s.Visible += bits.OnesCount64(h.live[y] & mask)
			if w.Span == 1 {
				t.shadeRow(s.Shades[(at.Y+y)*w.Cols:][:w.Cols], at.X, h, y, mask)
			} else {
				t.gatherRow(s, at.Add(image.Pt(0, y)), h, y, mask)
			}
		}
	}
}

// shadeRow sets dst[left+x] for each cell x of row y that is in mask and shows.
func (t *Tracker) shadeRow(dst []uint8, left int, h *past, y int, mask uint64) {
	live, recent := h.live[y]&mask, h.recent[y]&mask
	oldest := t.shades.Live[len(t.shades.Live)-1]
	for old := live &^ recent; old != 0; old &= old - 1 {
		dst[left+bits.TrailingZeros64(old)] = oldest
	}
	if recent != 0 {
		h.recent[y] &^= lookUp(dst, left, recent&live, h.changed[y], t.now, t.shades.Live) |
			lookUp(dst, left, recent&^live, h.changed[y], t.now, t.shades.Dead)
	}
}

// lookUp shades the given cells by the time since they changed, and returns
// those that have reached the end of the table.
func lookUp(dst []uint8, left int, which uint64, changed *stamps, now uint16, table []uint8) (done uint64) {
	last := len(table) - 1
	for ; which != 0; which &= which - 1 {
		x := bits.TrailingZeros64(which) & (cells.Side - 1)
		since := int(now - changed[x])
		// All ones while since < last; a branch here would be a coin toss.
		young := (since - last) >> 63
		dst[left+x] = table[last+(since-last)&young]
		done |= which & -which &^ uint64(young)
	}
	return done
}

// gatherRow merges row y, whose first cell is at in the window, into the dots.
func (t *Tracker) gatherRow(s *Snapshot, at image.Point, h *past, y int, mask uint64) {
	var shades [cells.Side]uint8
	shown := (h.live[y] | h.recent[y]) & mask
	t.shadeRow(shades[:], 0, h, y, mask)
	row := at.Y / s.Span * s.Cols
	for ; shown != 0; shown &= shown - 1 {
		x := bits.TrailingZeros64(shown)
		i := row + (at.X+x)/s.Span
		// Subtracting 1 wraps "nothing" round to the highest value.
		s.Shades[i] = min(s.Shades[i]-1, shades[x]-1) + 1
		if s.Crowds[i] < math.MaxUint8 {
			s.Crowds[i] += uint8(h.live[y] >> x & 1)
		}
	}
}

func zeroed(b []uint8, n int) []uint8 {
	b = slices.Grow(b[:0], n)[:n]
	clear(b)
	return b
}
