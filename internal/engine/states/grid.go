package states

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/liferender/liferender/internal/cells"
)

const (
	side = cells.Side
	// stride is the bytes of a row of a grid, with a cell of each neighbour.
	stride = side + 2
)

// A grid is a tile as a table needs it: a byte to a cell, within a border that has
// the cells around it. So a step needs nothing of any other grid.
type grid struct {
	cells [stride * stride]uint8
	// due has the cells that may change in the next step, and changed those that did in the last.
	due, changed mask
	// inside is the part that is on the board.
	inside image.Rectangle

	near          [9]*tile // by row and column; nil where not yet known
	awake, dozing bool
}

// A mask is some cells of a tile. A row counts only if it has its bit in rows.
type mask struct {
	rows  uint64
	cells cells.Tile
}

func (m *mask) add(y int, row uint64) {
	y &= side - 1
	m.cells[y] = m.cells[y]&-(m.rows>>y&1) | row
	m.rows |= 1 << y
}

// place returns the index of a cell, whose x and y may be from -1 to 64.
func place(x, y int) int { return (y+1)*stride + x + 1 }

// first returns the lowest bit of a word that has any.
func first(word uint64) int { return bits.TrailingZeros64(word) & (side - 1) }

// put sets a cell that no step of g changes, and makes those around it due.
func (g *grid) put(at image.Point, state uint8) {
	g.cells[place(at.X, at.Y)] = state
	row := cells.Columns(at.X-1, at.X+2)
	for y := max(at.Y-1, 0); y <= min(at.Y+1, side-1); y++ {
		g.due.add(y, row)
	}
}

// spread makes due the cells that read those which have changed, and returns the
// columns of these. Without corners, cells read only along rows and columns.
func (g *grid) spread(corners bool) (columns uint64) {
	for rows := g.changed.rows; rows != 0; rows &= rows - 1 {
		y := first(rows)
		row := g.changed.cells[y]
		wider := row | row<<1 | row>>1
		columns |= row
		if g.due.add(y, wider); corners {
			row = wider
		}
		if y > 0 {
			g.due.add(y-1, row)
		}
		if y < side-1 {
			g.due.add(y+1, row)
		}
	}
	return columns
}

// trim keeps due only the cells inside, and returns how many they are.
func (g *grid) trim() (count int) {
	columns := cells.Columns(g.inside.Min.X, g.inside.Max.X)
	g.due.rows &= cells.Columns(g.inside.Min.Y, g.inside.Max.Y)
	for rows := g.due.rows; rows != 0; rows &= rows - 1 {
		g.due.cells[first(rows)] &= columns
		count += bits.OnesCount64(g.due.cells[first(rows)])
	}
	return count
}

const lowBits = 0x0101010101010101

// asBytes has a byte for each bit of its index.
var asBytes = func() (table [256]uint64) {
	for i := range table {
		for bit := range 8 {
			table[i] |= uint64(i>>bit&1) << (8 * bit)
		}
	}
	return table
}()

// asBits undoes asBytes, for the lowest bit of each byte.
func asBits(bytes uint64) uint64 { return bytes & lowBits * 0x0102040810204080 >> 56 }

// unpack sets the first width cells of so many rows from a stack, and counts those
// that are not in state 0 as changed.
func (g *grid) unpack(s cells.Stack, width, height int) {
	g.changed.rows = 0
	for y := range height {
		row, occupied := g.cells[place(0, y):][:width], s.Occupied(y)
		if occupied == 0 {
			clear(row)
			continue
		}
		g.changed.add(y, occupied)
		for x := 0; x < width; x += 8 {
			states := asBytes[uint8(occupied>>x)]
			for k := 1; k < len(s); k++ {
				states += asBytes[uint8(s[k][y]>>x)] << (k - 1)
			}
			binary.LittleEndian.PutUint64(row[x:], states)
		}
	}
}

// pack undoes unpack for some rows. It leaves out what is not inside.
func (g *grid) pack(s cells.Stack, rows uint64, living cells.Living) {
	columns := cells.Columns(g.inside.Min.X, g.inside.Max.X)
	for ; rows != 0; rows &= rows - 1 {
		y := first(rows)
		var planes [8]uint64
		var occupied, higher uint64
		for x := g.inside.Min.X &^ 7; x < g.inside.Max.X; x += 8 {
			states := binary.LittleEndian.Uint64(g.cells[place(x, y):])
			if states == 0 {
				continue
			}
			const low7 = 0x7f * lowBits
			some := (states&low7 + low7 | states) >> 7 & lowBits
			occupied, states = occupied|asBits(some)<<x, states-some
			for k := range s[1:] {
				planes[k&7] |= asBits(states>>k) << x
			}
		}
		for k := range s[1:] {
			s[1+k][y] = planes[k&7] & columns
			higher |= planes[k&7]
		}
		s[0][y] = living.Among(occupied, higher, planes[0]) & columns
	}
}
