package age

import (
	"math/bits"

	"github.com/liferender/liferender/internal/base/spare"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/script/camera"
)

// A Snapshot is one generation seen through a window. Each slice has one entry a
// bin, row by row, or else is empty. See [Coarse] for bins of very many cells.
type Snapshot struct {
	camera.Window
	// Shades has the lowest shade of the bin's cells.
	Shades []uint8
	// Crowds counts its live cells, up to 255. It is empty for Bin 1.
	Crowds []uint8
	// Density is the share of its cells that are live, and Activity the share of
	// those that were just born, out of 255: 0 for still lifes, 102 for gliders.
	// They are empty for Bin 1, and unless Request.Measures is set. Activity is 0
	// if Shades.History is.
	Density  []float32
	Activity []uint8
	// Ages has the age of its youngest live cell, or 0 for none, and stops at the
	// length of Shades.Live. It is empty unless Request.Ages is set.
	Ages []uint16
	// Visible is the number of live cells in the window.
	Visible int
	// Population is the number in the whole world, where the caller sets it.
	Population int
}

// A Request says what a snapshot is to hold.
type Request struct {
	camera.Window
	Ages, Measures bool
	// Run is how many generations have passed since the seed, or any number
	// from Shades.History up if more have.
	Run int64
}

// CopyFrom makes s equal to other, in s's own memory.
func (s *Snapshot) CopyFrom(other *Snapshot) {
	own := *s
	*s = *other
	s.Shades, s.Crowds, s.Ages = append(own.Shades[:0], s.Shades...), append(own.Crowds[:0], s.Crowds...), append(own.Ages[:0], s.Ages...)
	s.Density, s.Activity = append(own.Density[:0], s.Density...), append(own.Activity[:0], s.Activity...)
}

// Bytes returns the most that the snapshot takes.
func (r Request) Bytes() int {
	each := 2
	if r.Ages {
		each += 2
	}
	if r.Measures {
		each += 5
	}
	return each * r.Cols * r.Rows
}

// reset makes s what r asks for, with no cells.
func (s *Snapshot) reset(r Request) {
	bins := func(wanted bool) int {
		if wanted {
			return r.Cols * r.Rows
		}
		return 0
	}
	measures := bins(r.Measures && r.Bin > 1)
	*s = Snapshot{
		Window: r.Window, Shades: spare.Zeroed(s.Shades, bins(true)), Crowds: spare.Zeroed(s.Crowds, bins(r.Bin > 1)),
		Density: spare.Zeroed(s.Density, measures), Activity: spare.Zeroed(s.Activity, measures), Ages: spare.Zeroed(s.Ages, bins(r.Ages)),
	}
}

// Snapshot fills s with the current generation. [Seen] must lie in the region.
func (t *Tracker) Snapshot(s *Snapshot, r Request) {
	if t.shades.States != nil {
		t.gatherStates(s, r)
		return
	}
	if r.Bin > 1 || r.Ages {
		t.gather(s, r)
		return
	}
	s.reset(r)
	for _, h := range t.list {
		part := r.Rect().Intersect(cells.Rect(h.key)).Sub(cells.Origin(h.key))
		mask, at := cells.Columns(part.Min.X, part.Max.X), cells.Origin(h.key).Sub(r.Origin)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			if (h.live[y]|h.recent[y])&mask != 0 {
				s.Visible += bits.OnesCount64(h.live[y] & mask)
				dst := s.Shades[(at.Y+y)*r.Cols:][:r.Cols]
				h.recent[y] &^= t.table.shade(dst, at.X, row{h.live[y], h.recent[y], h.changed[y]}, mask, t.now)
			}
		}
	}
}

// gather is Snapshot for any bins.
func (t *Tracker) gather(s *Snapshot, r Request) {
	g := &t.bins
	g.begin(s, r, t.shades)
	last := len(g.looks) - 1
	for _, h := range t.list {
		origin := cells.Origin(h.key)
		part := g.seen.Intersect(cells.Rect(h.key)).Sub(origin)
		mask, at := cells.Columns(part.Min.X, part.Max.X), origin.Sub(g.seen.Min)
		for rows := h.shownRows(mask) & cells.Columns(part.Min.Y, part.Max.Y); rows != 0; rows &= rows - 1 {
			y := column(rows)
			live, row := h.live[y]&mask, g.rows[(at.Y+y)>>g.block]
			s.Visible += bits.OnesCount64(live)
			for old := live &^ h.recent[y]; old != 0; old &= old - 1 {
				g.add(row+g.cols[(at.X+column(old))>>g.block], &g.looks[last][1])
			}
			for recent := h.recent[y] & mask; recent != 0; recent &= recent - 1 {
				x := column(recent)
				m := &g.looks[min(int(t.now-h.changed[y][x]), last)][live>>x&1]
				g.add(row+g.cols[(at.X+x)>>g.block], m)
				h.recent[y] &^= uint64(m.settled) << x
			}
		}
	}
	g.end()
}

// shownRows returns a bit for each row in which a cell of the mask may show.
func (h *past) shownRows(mask uint64) (rows uint64) {
	for y, live := range &h.live {
		shown := (live | h.recent[y]) & mask
		rows = rows>>1 | (shown|-shown)&(1<<63)
	}
	return rows
}
