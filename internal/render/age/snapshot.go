package age

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/script/camera"
)

// A Snapshot is one generation seen through a window.
type Snapshot struct {
	camera.Window
	// Shades has one entry a bin, row by row: the lowest shade of its cells.
	Shades []uint8
	// Crowds counts each bin's live cells, up to 255. It is empty for Bin 1.
	Crowds []uint8
	// Ages is empty unless AddAges filled it.
	Ages []uint16
	// Visible is the number of live cells in the window.
	Visible int
	// Population is the number in the whole world, where the caller sets it.
	Population int
}

// CopyFrom makes s equal to other, in s's own memory.
func (s *Snapshot) CopyFrom(other *Snapshot) {
	shades, crowds, ages := append(s.Shades[:0], other.Shades...), append(s.Crowds[:0], other.Crowds...), append(s.Ages[:0], other.Ages...)
	*s = *other
	s.Shades, s.Crowds, s.Ages = shades, crowds, ages
}

// Snapshot fills s with the current generation. w must lie in the region.
func (t *Tracker) Snapshot(s *Snapshot, w camera.Window) {
	*s = Snapshot{Window: w, Shades: zeroed(s.Shades, w.Cols*w.Rows), Crowds: s.Crowds[:0], Ages: s.Ages[:0]}
	if w.Bin > 1 {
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
			if w.Bin == 1 {
				t.shadeRow(s.Shades[(at.Y+y)*w.Cols:][:w.Cols], at.X, h, y, mask)
			} else {
				t.gatherRow(s, at.Add(image.Pt(0, y)), h, y, mask)
			}
		}
	}
}

// AddAges gives each bin of s, a snapshot of the current generation, the age of
// its youngest live cell, or 0 for none. Ages stop at the length of Shades.Live.
func (t *Tracker) AddAges(s *Snapshot) {
	s.Ages = zeroed(s.Ages, s.Cols*s.Rows)
	for _, h := range t.list {
		origin := cells.Origin(h.key)
		for y, word := range h.live.Cropped(s.Rect().Sub(origin)) {
			for ; word != 0; word &= word - 1 {
				x, age := bits.TrailingZeros64(word), len(t.shades.Live)
				if h.recent[y]>>x&1 != 0 {
					age = min(age, 1+int(t.now-h.changed[y][x]))
				}
				// Subtracting 1 wraps "none" round to the highest value.
				bin := &s.Ages[s.Index(origin.Add(image.Pt(x, y)))]
				*bin = min(*bin-1, uint16(age)-1) + 1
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

// gatherRow merges row y, whose first cell is at in the window, into the bins.
func (t *Tracker) gatherRow(s *Snapshot, at image.Point, h *past, y int, mask uint64) {
	var shades [cells.Side]uint8
	shown := (h.live[y] | h.recent[y]) & mask
	t.shadeRow(shades[:], 0, h, y, mask)
	row := at.Y / s.Bin * s.Cols
	for ; shown != 0; shown &= shown - 1 {
		x := bits.TrailingZeros64(shown)
		i := row + (at.X+x)/s.Bin
		// Subtracting 1 wraps "nothing" round to the highest value.
		s.Shades[i] = min(s.Shades[i]-1, shades[x]-1) + 1
		if s.Crowds[i] < math.MaxUint8 {
			s.Crowds[i] += uint8(h.live[y] >> x & 1)
		}
	}
}

func zeroed[T uint8 | uint16](b []T, n int) []T {
	b = slices.Grow(b[:0], n)[:n]
	clear(b)
	return b
}
