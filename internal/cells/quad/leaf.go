package quad

import (
	"image"
	"math/bits"

	"github.com/liferender/liferender/internal/cells"
)

// The levels that have a name, and the side of a leaf.
const (
	LeafLevel = 4
	TileLevel = 6
	LeafSide  = 1 << LeafLevel
)

// A Plane is one bit of each cell of a leaf. A word has four rows, the top one
// lowest, and the lowest bit of a row is its leftmost cell.
type Plane [4]uint64

// A Leaf is the planes of a [cells.Field]: the live cells, and then as many of
// the dying ones as the store's states need.
type Leaf []Plane

// MaxPlanes is the length of a leaf with 256 states.
const MaxPlanes = 1 + len(cells.Field{}.Dying)

// Row returns row y.
func (p *Plane) Row(y int) uint16 { return uint16(p[y>>2&3] >> (y & 3 * LeafSide)) }

// AddRow sets the given bits of row y.
func (p *Plane) AddRow(y int, row uint16) { p[y>>2&3] |= uint64(row) << (y & 3 * LeafSide) }

func (p *Plane) count() (n int) {
	for _, word := range p {
		n += bits.OnesCount64(word)
	}
	return n
}

func (p *Plane) bounds() (r image.Rectangle) {
	for y := range LeafSide {
		if row := p.Row(y); row != 0 {
			r = r.Union(image.Rect(bits.TrailingZeros16(row), y, bits.Len16(row), y+1))
		}
	}
	return r
}

// State returns the state of the cell x, y.
func (l Leaf) State(x, y int) uint8 {
	var since uint8
	for k := range l[1:] {
		since |= uint8(l[1+k].Row(y)>>x&1) << k
	}
	if since == 0 {
		return uint8(l[0].Row(y) >> x & 1)
	}
	return since + 1
}

// Set gives a state to the cell x, y, which is dead so far.
func (l Leaf) Set(x, y int, state uint8) {
	if state <= 1 {
		l[0].AddRow(y, uint16(state)<<x)
		return
	}
	for k := range l[1:] {
		l[1+k].AddRow(y, uint16((state-1)>>k&1)<<x)
	}
}

// hash is 0 only for a leaf with no cells.
func (l Leaf) hash() uint64 {
	var hash, used uint64
	for k := range l {
		p := &l[k]
		hash = mix(mix(p[0]+hash, p[1])+p[2], p[3])
		used |= p[0] | p[1] | p[2] | p[3]
	}
	if used == 0 {
		return 0
	}
	return hash | 1
}

// Centre returns the square at the middle of four others, which is as large as each.
func (s *Store) Centre(nw, ne, sw, se ID) ID {
	if (nw|ne|sw|se)&leafBit == 0 {
		return s.Join(s.Node(nw).Parts[3], s.Node(ne).Parts[2], s.Node(sw).Parts[1], s.Node(se).Parts[0])
	}
	const westHalves = 0x00ff_00ff_00ff_00ff
	across := func(west, east uint64) uint64 { return west>>8&westHalves | east&westHalves<<8 }
	var room [MaxPlanes]Plane
	a, b, c, d, leaf := s.Leaf(nw), s.Leaf(ne), s.Leaf(sw), s.Leaf(se), room[:s.planes]
	for k := range leaf {
		leaf[k] = Plane{across(a[k][2], b[k][2]), across(a[k][3], b[k][3]), across(c[k][0], d[k][0]), across(c[k][1], d[k][1])}
	}
	return s.AddLeaf(leaf)
}

// Grid returns the parts of the four squares of q, by row and column.
func (s *Store) Grid(q Quad) (g [4][4]ID) {
	for i, id := range q {
		p, y, x := &s.Node(id).Parts, i&2, i&1*2
		g[y][x], g[y][x+1], g[y+1][x], g[y+1][x+1] = p[0], p[1], p[2], p[3]
	}
	return g
}

// quadAt returns the four squares of a grid whose top left one is in row y and column x.
func quadAt(g *[4][4]ID, x, y int) Quad { return Quad{g[y][x], g[y][x+1], g[y+1][x], g[y+1][x+1]} }

// ReadTile fills t with a plane of id, whose level is TileLevel.
func (s *Store) ReadTile(t *cells.Tile, id ID, plane int) {
	for y, row := range s.Grid(s.Node(id).Parts) {
		if row == [4]ID{} {
			clear(t[LeafSide*y:][:LeafSide])
			continue
		}
		a, b, c, d := &s.Leaf(row[0])[plane], &s.Leaf(row[1])[plane], &s.Leaf(row[2])[plane], &s.Leaf(row[3])[plane]
		for j := range a {
			rows := (*[4]uint64)(t[LeafSide*y+4*j:])
			rows[0], rows[1], rows[2], rows[3] = transposed(a[j], b[j], c[j], d[j])
		}
	}
}

// addTile returns the square with the given planes, of which a nil one is empty.
func (s *Store) addTile(planes []*cells.Tile) ID {
	var g [4][4]ID
	for y := range g {
		var row [4][MaxPlanes]Plane
		for k, t := range planes {
			for j := 0; t != nil && j < 4; j++ {
				rows := t[LeafSide*y+4*j:]
				row[0][k][j], row[1][k][j], row[2][k][j], row[3][k][j] = transposed(rows[0], rows[1], rows[2], rows[3])
			}
		}
		for x := range row {
			g[y][x] = s.AddLeaf(row[x][:s.planes])
		}
	}
	part := func(x, y int) ID { return s.JoinQuad(quadAt(&g, x, y)) }
	return s.Join(part(0, 0), part(2, 0), part(0, 2), part(2, 2))
}

// transposed takes four words as the rows of a matrix of 16-bit numbers, and
// returns its columns.
func transposed(a, b, c, d uint64) (w, x, y, z uint64) {
	const halves, quarters = 0xffff_ffff, 0x0000_ffff_0000_ffff
	a, b, c, d = a&halves|c<<32, b&halves|d<<32, a>>32|c&^halves, b>>32|d&^halves
	return a&quarters | b&quarters<<16, a>>16&quarters | b&^quarters, c&quarters | d&quarters<<16, c>>16&quarters | d&^quarters
}

// Count makes the live cells those that living counts.
func (l Leaf) Count(living cells.Living) {
	for i := 0; i < len(l[0]) && len(l) > 1; i++ {
		var higher uint64
		for k := range l[1:] {
			higher |= l[1+k][i]
		}
		l[0][i] = living.Among(l[0][i]|higher, higher, l[1][i])
	}
}
