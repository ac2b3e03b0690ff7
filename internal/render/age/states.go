package age

import (
	"image"
	"math/bits"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine"
)

// With Shades.States, a cell's age is the time since it last changed its state, and any
// cell shows that is not in state 0.

// stateMark returns that of the cell x, y of a stack, so many generations after it changed.
func (g *gatherer) stateMark(s cells.Stack, x, y, since int) mark {
	state, looks := s.State(x, y), &g.looks[min(since, len(g.looks)-1)]
	if state == 0 {
		return looks[0]
	}
	m := looks[1]
	if m.shade = g.states[state][m.age-1]; s[0][y]>>x&1 == 0 {
		return mark{shade: m.shade, settled: m.settled}
	}
	return m
}

// updateStates records the next generation for a tracker of states.
func (t *Tracker) updateStates(w engine.World) {
	for _, r := range t.regions {
		engine.EachStack(w, r, func(key image.Point, s cells.Stack) bool {
			h := t.past(key)
			h.seen = t.now
			t.recordStates(h, s)
			return true
		})
	}
	var empty [quad.MaxPlanes]cells.Tile
	for _, h := range t.list {
		if h.seen != t.now {
			t.recordStates(h, empty[:len(h.stack)])
		}
	}
}

func (t *Tracker) recordStates(h *past, s cells.Stack) {
	if h.stack == nil {
		h.stack = make(cells.Stack, len(s))
		t.planes = len(s)
	}
	var changed cells.Tile
	same := true
	for k := range s {
		if s[k] != h.stack[k] {
			for y := range changed {
				changed[y] |= s[k][y] ^ h.stack[k][y]
			}
			h.stack[k], same = s[k], false
		}
	}
	for y := 0; y < cells.Side && !same; y++ {
		if change := changed[y]; change != 0 {
			h.live[y], h.recent[y] = s.Occupied(y), h.recent[y]|change
			for row := t.row(h, y); change != 0; change &= change - 1 {
				row[column(change)] = t.now
			}
		}
	}
}

// gatherStates is Snapshot for a tracker of states.
func (t *Tracker) gatherStates(s *Snapshot, r Request) {
	g := &t.bins
	g.begin(s, r, t.shades)
	for _, h := range t.list {
		origin := cells.Origin(h.key)
		part := g.seen.Intersect(cells.Rect(h.key)).Sub(origin)
		mask, at := cells.Columns(part.Min.X, part.Max.X), origin.Sub(g.seen.Min)
		for rows := h.shownRows(mask) & cells.Columns(part.Min.Y, part.Max.Y); rows != 0; rows &= rows - 1 {
			y := column(rows)
			row := g.rows[(at.Y+y)>>g.block]
			s.Visible += bits.OnesCount64(h.stack[0][y] & mask)
			for shown := (h.live[y] | h.recent[y]) & mask; shown != 0; shown &= shown - 1 {
				x, since := column(shown), len(g.looks)
				if h.recent[y]>>x&1 != 0 {
					since = int(t.now - h.changed[y][x])
				}
				m := g.stateMark(h.stack, x, y, since)
				g.add(row+g.cols[(at.X+x)>>g.block], &m)
				h.recent[y] &^= uint64(m.settled) << x
			}
		}
	}
	g.end()
}

// runStates is the rest of run for a recall of states, once the patch is filled.
func (c *Recall) runStates() {
	var planes [quad.MaxPlanes]cells.Tile
	// changes[i] has the cells that changed i generations before the snapshot. Those
	// that show at the start count as changed then.
	now, changes := cells.Stack(planes[:c.store.Planes()]), c.film[:c.how.back+1]
	for i := int(c.how.back); i >= 0; i-- {
		clear(changes[i][:])
		for k := range now {
			before := now[k]
			c.middle(&now[k], k)
			for y := range before {
				changes[i][y] |= before[y] ^ now[k][y]
			}
		}
		if i > 0 {
			c.patch.Step()
		}
	}
	for y := range cells.Side {
		var done uint64
		for since := range changes {
			for which := changes[since][y] &^ done; which != 0; which &= which - 1 {
				m := c.bins.stateMark(now, column(which), y, since)
				c.paint(which&-which, y, &m)
			}
			done |= changes[since][y]
		}
	}
}
