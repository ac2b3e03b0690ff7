package quad

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
)

// Copy returns t in a store of its own, which holds nothing else.
func (t Tree) Copy() Tree { return t.CopyTo(newStore(t.Store.planes)) }

// CopyTo returns t in s, which has room for the states of its cells.
func (t Tree) CopyTo(s *Store) Tree { return t.mapped(s, [4]int{0, 1, 2, 3}, widened) }

// Oriented returns t flipped and transposed about the corner where the cells
// 0,0 and -1,-1 meet, in a store of its own.
func (t Tree) Oriented(o cells.Orientation) Tree {
	// A flip within a square is one about its first cell, moved back.
	within := func(p image.Point, side int) image.Point {
		return o.Point(p).Sub(o.Rect(image.Rect(0, 0, side, side)).Min)
	}
	var places [4]int
	for i := range places {
		to := within(image.Pt(i&1, i>>1), 2)
		places[i] = 2*to.Y + to.X
	}
	return t.mapped(newStore(t.Store.planes), places, func(l Leaf) (turned [MaxPlanes]Plane) {
		for i := range LeafSide * LeafSide {
			for k := range l {
				if l[k].Row(i/LeafSide)>>(i%LeafSide)&1 != 0 {
					to := within(image.Pt(i%LeafSide, i/LeafSide), LeafSide)
					turned[k].AddRow(to.Y, 1<<to.X)
				}
			}
		}
		return turned
	})
}

// mapped rebuilds t in s, with part i of each node at places[i], and each leaf changed.
func (t Tree) mapped(s *Store, places [4]int, change func(Leaf) [MaxPlanes]Plane) Tree {
	done := map[ID]ID{}
	var build func(id ID) ID
	build = func(id ID) ID {
		made, ok := done[id]
		switch {
		case ok || id == 0:
			return made
		case id&leafBit != 0:
			leaf := change(t.Store.Leaf(id))
			made = s.AddLeaf(leaf[:s.planes])
		default:
			var parts Quad
			for i, part := range t.Store.Node(id).Parts {
				parts[places[i]] = build(part)
			}
			made = s.JoinQuad(parts)
		}
		done[id] = made
		return made
	}
	return Tree{s, build(t.Root), t.Level}
}

// Moved returns t with every cell moved by d, in a store of its own. The cells
// must stay within 2^61 of 0,0. Squares that were equal may get different
// neighbours, so a tree can grow: it reports false at so many bytes.
func (t Tree) Moved(d image.Point, mostBytes int64) (Tree, bool) {
	from := t.Copy()
	for from.Level < topLevel {
		from = from.Padded()
	}
	m := mover{from: from.Store, to: newStore(t.Store.planes), offset: d.Mul(-1), done: map[Quad]ID{}, room: min(mostBytes, MaxBytes)}
	// The new root is cut from the old one and the empty squares on the side that it leaves.
	var around Quad
	around[2*min(max(d.Y, 0), 1)+min(max(d.X, 0), 1)] = from.Root
	moved, _ := NewTree(m.to, m.cut(around, topLevel), topLevel)
	return moved, !m.full()
}

// A mover cuts squares out of quads, all at the same offset modulo their side.
type mover struct {
	from, to *Store
	offset   image.Point
	done     map[Quad]ID
	room     int64
}

func (m *mover) full() bool {
	const entryBytes = 48
	return m.to.Bytes()+entryBytes*int64(len(m.done)) > m.room
}

func (m *mover) cut(q Quad, level int) ID {
	// Neighbours that the square does not reach would only tell equal ones apart.
	if m.offset.X&(1<<level-1) == 0 {
		q[1], q[3] = 0, 0
	}
	if m.offset.Y&(1<<level-1) == 0 {
		q[2], q[3] = 0, 0
	}
	made, ok := m.done[q]
	switch {
	case ok || q == Quad{} || m.full():
		return made
	case level == LeafLevel:
		made = m.cutLeaf(q)
	default:
		var parts Quad
		g, x, y := m.from.Grid(q), m.offset.X>>(level-1)&1, m.offset.Y>>(level-1)&1
		for i := range parts {
			parts[i] = m.cut(quadAt(&g, x+i&1, y+i>>1), level-1)
		}
		made = m.to.JoinQuad(parts)
	}
	m.done[q] = made
	return made
}

func (m *mover) cutLeaf(q Quad) ID {
	var leaf [MaxPlanes]Plane
	x, top := m.offset.X&(LeafSide-1), m.offset.Y&(LeafSide-1)
	for y := range LeafSide {
		band := q[(top+y)/LeafSide*2:]
		west, east := m.from.Leaf(band[0]), m.from.Leaf(band[1])
		for k := range west {
			leaf[k].AddRow(y, west[k].Row(top+y)>>x|east[k].Row(top+y)<<(LeafSide-x))
		}
	}
	return m.to.AddLeaf(leaf[:m.to.planes])
}

// Counting returns t in a store of its own for so many states, with the live cells that
// l counts. Higher states than that lose their high bits, so that with two states only
// the live cells of t are left.
func (t Tree) Counting(states int, l cells.Living) Tree {
	s := NewStore(states)
	return t.mapped(s, [4]int{0, 1, 2, 3}, func(leaf Leaf) [MaxPlanes]Plane {
		all := widened(leaf)
		Leaf(all[:s.planes]).Count(l)
		return all
	})
}
