package states

import (
	"encoding/binary"
	"image"
	"maps"
	"slices"

	"github.com/liferender/liferender/internal/base/spare"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

// A summer is the method for Larger than Life. The plane is cut into blocks of whole
// tiles, large enough to be worth reading their surroundings for, and in each block
// a rectangle is due.
type summer struct {
	*World
	sums  *sums
	block int // its side in cells
	// due has the next step, and index the place in it of each block.
	due, done []job
	index     map[image.Point]int
	work      int64
	area      int64 // of the tiles that the due rectangles touch, in cells
	windows   []*window
}

// A job is a block's part in a step.
type job struct {
	rect image.Rectangle
	// live has, row by row, a word for each column of tiles: the cells that would be
	// live if none were dying.
	live []uint64
}

func newSummer(w *World) *summer {
	m := &summer{World: w, sums: summed(w.config.Rule), index: map[image.Point]int{}}
	m.block = side * max(whole.CeilDiv(m.sums.Range, side/8), 2)
	if w.config.Rule.Next(0) && w.config.Board.Finite() {
		m.mark(w.board)
	}
	return m
}

func (m *summer) cloneFor(w *World) method {
	c := &summer{World: w, sums: m.sums, block: m.block, index: maps.Clone(m.index), work: m.work, area: m.area}
	for _, j := range m.due {
		c.due = append(c.due, job{rect: j.rect})
	}
	return c
}

func (m *summer) seed(t *tile) {
	var occupied cells.Tile
	for y := range occupied {
		occupied[y] = t.stack.Occupied(y)
	}
	m.changed(t, &occupied)
}

func (m *summer) rate() int64 { return m.work }

func (m *summer) bytes() int64 { return m.area / (side * side) * TileBytes(m.config.Rule) }

// changed makes due all that is in range of some cells of t.
func (m *summer) changed(t *tile, which *cells.Tile) {
	if r := which.Bounds(); !r.Empty() {
		m.outdate(t)
		m.pieces(r.Add(cells.Origin(t.key)).Inset(-m.sums.Range), func(piece image.Rectangle, _ image.Point) { m.mark(piece) })
	}
}

// pieces visits the parts of the board that are seen in r, with how far each moves to get there.
func (m *summer) pieces(r image.Rectangle, visit func(piece image.Rectangle, shift image.Point)) {
	b := &m.config.Board
	laps := func(from, to, size int) (int, int) {
		if size == 0 || b.Edge != rule.Torus {
			return 0, 0
		}
		return whole.FloorDiv(from, size), whole.FloorDiv(to-1, size)
	}
	left, right := laps(r.Min.X, r.Max.X, b.Width)
	for y, bottom := laps(r.Min.Y, r.Max.Y, b.Height); y <= bottom; y++ {
		for x := left; x <= right; x++ {
			shift := image.Pt(x*b.Width, y*b.Height)
			if piece := r.Sub(shift).Intersect(m.board); !piece.Empty() {
				visit(piece, shift)
			}
		}
	}
}

// mark makes due a rectangle of the board.
func (m *summer) mark(r image.Rectangle) {
	for y := whole.FloorDiv(r.Min.Y, m.block); y*m.block < r.Max.Y; y++ {
		for x := whole.FloorDiv(r.Min.X, m.block); x*m.block < r.Max.X; x++ {
			block := image.Pt(x, y)
			i, known := m.index[block]
			if !known {
				i, m.index[block] = len(m.due), len(m.due)
				m.due = slices.Grow(m.due, 1)[:i+1] // which may still have its words
				m.due[i].rect = image.Rectangle{}
			}
			j := &m.due[i]
			m.count(j.rect, -1)
			j.rect = j.rect.Union(r.Intersect(image.Rect(0, 0, m.block, m.block).Add(block.Mul(m.block))))
			m.count(j.rect, 1)
		}
	}
}

// count adds a due rectangle to the totals so many times.
func (m *summer) count(r image.Rectangle, times int64) {
	if keys := cells.Keys(r); !r.Empty() {
		m.work += times * m.sums.work(r.Size())
		m.area += times * int64(keys.Dx()*keys.Dy()*side*side)
	}
}

func (m *summer) step() {
	hands := m.hands(len(m.due), m.work)
	for len(m.windows) < hands {
		m.windows = append(m.windows, new(window))
	}
	m.done, m.due, m.work, m.area = m.due, m.done[:0], 0, 0
	clear(m.index)
	share(hands, len(m.done), func(hand, i int) {
		j, w := &m.done[i], m.windows[hand]
		m.fill(w, j.rect.Inset(-m.sums.margin))
		j.live = spare.Zeroed(j.live, cells.Keys(j.rect).Dx()*j.rect.Dy())
		m.sums.decide(w, j)
	})
	for i := range m.done {
		j := &m.done[i]
		keys := cells.Keys(j.rect)
		for key := range cells.Points(keys) {
			m.apply(key, j.rect, j.live[key.X-keys.Min.X:], keys.Dx())
		}
	}
}

// fill gives w the live cells that are seen in r.
func (m *summer) fill(w *window, r image.Rectangle) {
	w.size, w.stride = r.Size(), (r.Dx()+31)&^31
	w.cells = spare.Zeroed(w.cells, w.stride*r.Dy()+side) // a whole span can be read from any cell
	m.pieces(r, func(piece image.Rectangle, shift image.Point) {
		for key := range cells.Points(cells.Keys(piece)) {
			t := m.tiles[key]
			if t == nil {
				continue
			}
			part := piece.Intersect(cells.Rect(t.key))
			at, part := part.Min.Add(shift).Sub(r.Min), part.Sub(cells.Origin(t.key))
			spread(w.cells[at.Y*w.stride+at.X:], w.stride, t.stack[0][part.Min.Y:part.Max.Y], cells.Columns(part.Min.X, part.Max.X), part.Min.X)
		}
	})
}

// spreadPortable sets a byte for each bit of the words that is in mask, from bit shift on.
// Each word has a row of dst, and room for a whole span.
func spreadPortable(dst []uint8, stride int, words []uint64, mask uint64, shift int) {
	for y, word := range words {
		for x, word := y*stride, word&mask>>shift; word != 0; x, word = x+8, word>>8 {
			binary.LittleEndian.PutUint64(dst[x:], binary.LittleEndian.Uint64(dst[x:])|asBytes[uint8(word)])
		}
	}
}

// apply moves on the cells of a tile that are in r. Their rows are every so many of live.
func (m *summer) apply(key image.Point, r image.Rectangle, live []uint64, every int) {
	t, part := m.tiles[key], r.Sub(cells.Origin(key))
	columns, last := cells.Columns(part.Min.X, part.Max.X), uint64(m.config.Rule.Dying())
	var changed cells.Tile
	for y := max(part.Min.Y, 0); y < min(part.Max.Y, side); y++ {
		next := live[(y-part.Min.Y)*every]
		if t == nil && next == 0 {
			continue
		}
		if t == nil {
			t = m.tile(key)
		}
		// The other planes count how long a cell has been dying. Any that is, is due.
		counters, now := t.stack[1:], t.stack[0][y]
		var dying, notLast uint64
		for k := range counters {
			dying |= counters[k][y] & columns
			notLast |= counters[k][y] ^ -(last >> k & 1)
		}
		next = next&^dying | now&^columns
		carry := dying | now&^next
		for k := range counters {
			counters[k][y], carry = (counters[k][y]^carry)&(notLast|^columns), carry&counters[k][y]
		}
		t.stack[0][y], changed[y] = next, now^next|dying
	}
	if t != nil {
		if m.changed(t, &changed); t.stack.Empty() {
			m.remove(t)
		}
	}
}
