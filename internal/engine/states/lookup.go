package states

import (
	"encoding/binary"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/rule/lookup"
)

// cellsPerWork is about how many look-ups of a cell take one unit of work.
const cellsPerWork = 8

// A program is a table made ready for grids.
type program struct {
	rule  rule.Rule
	table *lookup.Table
	// offsets lead from the cell to the NW of one to each input.
	offsets [lookup.MostInputs]uint8
	corners bool
	// memos are for a table that has no tree.
	memos sync.Pool
}

// lastProgram saves a search, which makes thousands of worlds with one rule, from
// compiling it each time.
var lastProgram atomic.Pointer[program]

func compiled(r rule.Rule) *program {
	if p := lastProgram.Load(); p != nil && p.rule == r {
		return p
	}
	p := &program{rule: r, table: r.Lookup(), memos: sync.Pool{New: func() any { return new(memo) }}}
	for i, d := range p.table.Cells {
		p.offsets[i] = uint8(place(d.X, d.Y))
	}
	p.corners = slices.ContainsFunc(p.table.Cells, func(d image.Point) bool { return d.X*d.Y != 0 })
	lastProgram.Store(p)
	return p
}

// A memo has the results of a table's Func for some inputs. Its zero value is right,
// as empty space stays empty.
type memo [1 << 14]struct {
	first8     uint64
	last, next uint8
}

// A square has a cell and its neighbours at the offsets of a program.
type square = [256]uint8

// A scratch is what one goroutine needs to step grids.
type scratch struct {
	// before has the rows of a grid as they were, and room for a square at the last cell.
	before [stride*stride + len(square{})]uint8
}

// step moves the due cells of g on by a generation.
func (p *program) step(g *grid, s *scratch) {
	for rows := g.due.rows; rows != 0; {
		top := first(rows)
		y := top + 1
		for rows>>y&7 != 0 {
			y++
		}
		copy(s.before[top*stride:], g.cells[top*stride:(y+2)*stride])
		rows &= ^uint64(0) << y
	}
	var known *memo
	if p.table.Tree == nil {
		known = p.memos.Get().(*memo)
		defer p.memos.Put(known)
	}
	g.changed.rows = 0
	for rows := g.due.rows; rows != 0; rows &= rows - 1 {
		y := first(rows)
		var changed uint64
		switch from, to, due := (*rowsAround)(s.before[y*stride:]), (*[side]uint8)(g.cells[place(0, y):]), g.due.cells[y]; {
		case known != nil:
			changed = p.call(known, from, to, due)
		case len(p.table.Cells) == 5:
			changed = p.descend5(from, to, due)
		case len(p.table.Cells) == 9:
			changed = p.descend9(from, to, due)
		default:
			changed = p.descend(from, to, due)
		}
		if g.changed.cells[y] = changed; changed != 0 {
			g.changed.rows |= 1 << y
		}
	}
	g.due.rows = 0
}

// rowsAround has the square of each cell of a row.
type rowsAround = [side + len(square{})]uint8

// settle gives a cell its next state, and returns its bit if that is a change.
func settle(row *[side]uint8, x int, next uint32) uint64 {
	differs := uint64(row[x&(side-1)] ^ uint8(next))
	row[x&(side-1)] = uint8(next)
	return -differs >> 63 << (x & (side - 1))
}

// descend finds the due cells of a row in the tree, and returns those that change.
func (p *program) descend(from *rowsAround, to *[side]uint8, due uint64) (changed uint64) {
	tree, offsets := p.table.Tree, p.offsets[:len(p.table.Cells)]
	for ; due != 0; due &= due - 1 {
		x, at := first(due), p.table.Root
		for _, offset := range offsets {
			at = tree[at+uint32(from[x+int(offset)])]
		}
		changed |= settle(to, x, at)
	}
	return changed
}

// descend5 and descend9 are descend with its inner loop written out.
func (p *program) descend5(from *rowsAround, to *[side]uint8, due uint64) (changed uint64) {
	tree, o := p.table.Tree, &p.offsets
	for ; due != 0; due &= due - 1 {
		x := first(due)
		s := (*square)(from[x:])
		at := tree[p.table.Root+uint32(s[o[0]])]
		at = tree[at+uint32(s[o[1]])]
		at = tree[at+uint32(s[o[2]])]
		at = tree[at+uint32(s[o[3]])]
		changed |= settle(to, x, tree[at+uint32(s[o[4]])])
	}
	return changed
}

func (p *program) descend9(from *rowsAround, to *[side]uint8, due uint64) (changed uint64) {
	tree, o := p.table.Tree, &p.offsets
	for ; due != 0; due &= due - 1 {
		x := first(due)
		s := (*square)(from[x:])
		at := tree[p.table.Root+uint32(s[o[0]])]
		at = tree[at+uint32(s[o[1]])]
		at = tree[at+uint32(s[o[2]])]
		at = tree[at+uint32(s[o[3]])]
		at = tree[at+uint32(s[o[4]])]
		at = tree[at+uint32(s[o[5]])]
		at = tree[at+uint32(s[o[6]])]
		at = tree[at+uint32(s[o[7]])]
		changed |= settle(to, x, tree[at+uint32(s[o[8]])])
	}
	return changed
}

// call is descend for a table that has no tree.
func (p *program) call(known *memo, from *rowsAround, to *[side]uint8, due uint64) (changed uint64) {
	for ; due != 0; due &= due - 1 {
		x := first(due)
		var in lookup.Inputs
		for i, offset := range p.offsets[:len(p.table.Cells)] {
			in[i] = from[x+int(offset)]
		}
		first8 := binary.LittleEndian.Uint64(in[:])
		entry := &known[(first8+uint64(in[8])*0x3779b1)*0x9e3779b97f4a7c15>>50]
		if entry.first8 != first8 || entry.last != in[8] {
			entry.first8, entry.last, entry.next = first8, in[8], p.table.Func(new(in))
		}
		changed |= settle(to, x, uint32(entry.next))
	}
	return changed
}
