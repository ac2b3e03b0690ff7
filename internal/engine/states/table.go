package states

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

// A tabler is the method for a table. Each grid is stepped by itself, and then tells
// its neighbours of the changes along its sides. On a board with joined edges it also
// tells their ghosts, which are the cells just off the board that stand for them.
type tabler struct {
	*World
	program *program
	// awake has the tiles with cells due, and work is that of stepping them, once known.
	awake, stepped []*tile
	work           int64
	// dozing have fallen asleep since the last sweep.
	dozing    []*tile
	scratches []*scratch
	corners   []rule.Corner
}

// sweepEvery is in generations. Waiting spares the tiles that an oscillator only
// touches now and then from being made again in each period.
const sweepEvery = 256

func newTabler(w *World) *tabler {
	return &tabler{World: w, program: compiled(w.config.Rule), corners: w.config.Board.Corners()}
}

func (m *tabler) cloneFor(w *World) method {
	c := &tabler{World: w, program: m.program, work: m.work, corners: m.corners}
	for i, t := range m.all {
		twin := w.all[i]
		twin.grid = new(*t.grid)
		if twin.grid.near = [9]*tile{}; t.grid.dozing {
			c.dozing = append(c.dozing, twin)
		}
	}
	for _, t := range m.awake {
		c.awake = append(c.awake, w.all[t.index])
	}
	return c
}

// withGrid returns the tile at key with its grid, or nil if it is off the board.
func (m *tabler) withGrid(key image.Point) *tile {
	inside := m.board.Intersect(cells.Rect(key))
	if inside.Empty() {
		return nil
	}
	t := m.tile(key)
	if t.grid == nil {
		t.grid = &grid{inside: inside.Sub(cells.Origin(key))}
	}
	return t
}

func (m *tabler) seed(t *tile) {
	g := m.withGrid(t.key).grid
	before := g.cells
	g.unpack(t.stack, side, side)
	// Ghosts may have come first.
	for y := 0; y < side && g.inside.Size() != image.Pt(side, side); y++ {
		for x := range side {
			if !image.Pt(x, y).In(g.inside) {
				g.cells[place(x, y)] = before[place(x, y)]
			}
		}
	}
	m.pass(t)
	m.work = 0
}

func (m *tabler) bytes() int64 { return 0 }

func (m *tabler) rate() int64 {
	if m.work == 0 {
		count := 0
		for _, t := range m.awake {
			count += t.grid.trim()
		}
		m.work = int64(count/cellsPerWork + len(m.awake))
	}
	return m.work
}

func (m *tabler) step() {
	hands := m.hands(len(m.awake), m.rate())
	for len(m.scratches) < hands {
		m.scratches = append(m.scratches, new(scratch))
	}
	m.stepped, m.awake, m.work = m.awake, m.stepped[:0], 0
	if hands > 1 {
		share(hands, len(m.stepped), func(hand, i int) { m.program.step(m.stepped[i].grid, m.scratches[hand]) })
	}
	for _, t := range m.stepped {
		if t.grid.awake = false; hands == 1 {
			m.program.step(t.grid, m.scratches[0])
		}
	}
	for _, t := range m.stepped {
		if g := t.grid; g.changed.rows != 0 {
			t.stale |= g.changed.rows
			m.outdate(t)
			m.pass(t)
		} else if !g.dozing {
			g.dozing, m.dozing = true, append(m.dozing, t)
		}
	}
	if m.generation%sweepEvery == 0 {
		m.sweep()
	}
}

func (m *tabler) wake(t *tile) {
	if !t.grid.awake {
		t.grid.awake, m.awake = true, append(m.awake, t)
	}
}

// pass makes due all that reads the changed cells of t.
func (m *tabler) pass(t *tile) {
	g := t.grid
	m.wake(t)
	// Only the rim of what is inside can be seen from elsewhere.
	rimRows, rimColumns := uint64(1)<<g.inside.Min.Y|1<<(g.inside.Max.Y-1), uint64(1)<<g.inside.Min.X|1<<(g.inside.Max.X-1)
	rows := g.changed.rows
	if g.spread(m.program.corners)&rimColumns == 0 {
		rows &= rimRows
	}
	for ; rows != 0; rows &= rows - 1 {
		y := first(rows)
		for rim := g.changed.cells[y] & (rimColumns | -(rimRows >> y & 1)); rim != 0; rim &= rim - 1 {
			at := image.Pt(first(rim), y)
			state := g.cells[place(at.X, at.Y)]
			if m.tellNeighbours(t, at, state); m.config.Board.Edge != rule.Dead {
				m.tellGhosts(cells.Origin(t.key).Add(at), state)
			}
		}
	}
}

// reach returns the steps to the tiles whose grids hold a cell, along one axis.
func reach(v int) (from, to int) { return (v - 1) >> 6, (v + 1) >> 6 }

func (m *tabler) tellNeighbours(t *tile, at image.Point, state uint8) {
	left, right := reach(at.X)
	for dy, bottom := reach(at.Y); dy <= bottom; dy++ {
		for dx := left; dx <= right; dx++ {
			d, n := image.Pt(dx, dy), &t.grid.near[3*dy+dx+4]
			if dx == 0 && dy == 0 {
				continue
			}
			if *n == nil {
				*n = m.withGrid(t.key.Add(d))
			}
			if *n != nil {
				(*n).grid.put(at.Sub(d.Mul(side)), state)
				m.wake(*n)
			}
		}
	}
}

func (m *tabler) tellGhosts(cell image.Point, state uint8) {
	for s := range rule.Sides {
		if !cell.Add(s.Outward()).In(m.board) {
			m.tellGhost(m.config.Board.Ghost(cell, s), state)
		}
	}
	for _, corner := range m.corners {
		if corner.Source == cell {
			m.tellGhost(corner.Ghost, state)
		}
	}
}

func (m *tabler) tellGhost(ghost image.Point, state uint8) {
	for key := range cells.Points(cells.Keys(image.Rect(-1, -1, 2, 2).Add(ghost).Intersect(m.board))) {
		t := m.withGrid(key)
		t.grid.put(ghost.Sub(cells.Origin(key)), state)
		m.wake(t)
	}
}

// sweep drops the tiles that are asleep, and empty to their borders.
func (m *tabler) sweep() {
	for _, t := range m.dozing {
		if t.grid.dozing = false; t.grid.awake || t.grid.cells != [stride * stride]uint8{} {
			continue
		}
		for i := range t.grid.near {
			if n := m.tiles[t.key.Add(image.Pt(i%3-1, i/3-1))]; n != nil {
				n.grid.near[8-i] = nil
			}
		}
		m.remove(t)
	}
	clear(m.dozing)
	m.dozing = m.dozing[:0]
}
