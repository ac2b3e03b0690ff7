package patfile

import (
	"image"
	"strconv"
	"strings"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/rule"
)

// The levels of a macrocell tree that lie below our leaves. A node of level k is
// a square of side 2^k.
const (
	statesLevel = 1 // a leaf of four states
	bitsLevel   = 3 // a leaf of 8x8 bits
)

// macrocellCentre is the top left cell of the root's SE part, as Golly counts.
var macrocellCentre = image.Pt(0, 1)

// A node is a line of a file. Node 0 is empty, at any level.
type node struct {
	level int
	parts [4]uint32 // NW, NE, SW, SE: node numbers, or states at statesLevel
	bits  uint64    // for a leaf of bits: bit 8y+x is the cell (x, y)
	id    quad.ID   // from quad.LeafLevel up
}

// A tree is the nodes of a file, by number.
type tree []node

func (r *reader) readMacrocell(s source) error {
	if err := r.readMacrocellNotes(s); err != nil {
		return err
	}
	t, store, limit := tree{{}}, quad.NewStore(r.pattern.Rule.States()), min(r.options.maxMemory(), quad.MaxBytes)
	for _, line := range s.lines() {
		if strings.HasPrefix(line.text, "#") || strings.HasPrefix(line.text, "[M2]") {
			continue
		}
		n, err := r.parseNode(t, line)
		if err != nil {
			return err
		}
		n.id = t.add(store, n, r.pattern.Rule.Living())
		// A node takes 40 bytes, and twice that while the slice grows.
		if t = append(t, n); int64(len(t))*80+store.Bytes() > limit {
			return r.tooLarge()
		}
	}
	return r.plant(t, store)
}

func (r *reader) readMacrocellNotes(s source) error {
	var stated source
	for _, line := range s.lines() {
		switch tag := tagOf(line.text); {
		case tag == "#R":
			stated = valueOf(line)
		case tag == "#G":
			if err := r.setGeneration(valueOf(line)); err != nil {
				return err
			}
		case strings.HasPrefix(line.text, "#FRAME"):
			r.warn("the file holds a timeline; only its last frame is read")
		case strings.HasPrefix(line.text, "#"):
			r.addTagged(line.text)
		}
	}
	return r.setRule(stated)
}

func (r *reader) parseNode(t tree, line source) (node, error) {
	if line.text == "" || !isDigit(line.text[0]) {
		return parseLeaf(line)
	}
	var numbers [5]int
	rest := line.text
	for i := range numbers {
		var word string
		word, rest = cutWord(rest)
		n, err := strconv.Atoi(word)
		if err != nil || n < 0 || i == 0 && n == 0 || i == len(numbers)-1 && rest != "" {
			return node{}, line.errorf("%.30q is not a node; it takes a level and four numbers", line.text)
		}
		numbers[i] = n
	}
	n := node{level: numbers[0]}
	for i, part := range numbers[1:] {
		switch {
		case n.level == statesLevel:
			state, err := r.state(part)
			if err != nil {
				return node{}, line.blame(err)
			}
			n.parts[i] = uint32(state)
		case part >= len(t):
			return node{}, line.errorf("node %d is not defined; check that the file was copied whole", part)
		case part > 0 && t[part].level != n.level-1:
			return node{}, line.errorf("node %d has level %d, where %d is needed", part, t[part].level, n.level-1)
		default:
			n.parts[i] = uint32(part)
		}
	}
	return n, nil
}

func parseLeaf(line source) (node, error) {
	const side = 1 << bitsLevel
	n := node{level: bitsLevel}
	x, y := 0, 0
	for i, c := range line.text {
		switch {
		case c == '$':
			x, y = 0, y+1
		case c != '.' && c != '*':
			return node{}, line.from(i).unexpected("a macrocell leaf has only . * and $")
		case x >= side || y >= side:
			return node{}, line.errorf("a macrocell leaf is at most 8x8 cells")
		case c == '*':
			n.bits |= 1 << (side*y + x)
			fallthrough
		default:
			x++
		}
	}
	return n, nil
}

// add returns the square of a node in the store, or 0 if it is less than a leaf.
func (t tree) add(s *quad.Store, n node, living cells.Living) quad.ID {
	switch {
	case n.level < quad.LeafLevel:
		return 0
	case n.level == quad.LeafLevel:
		return t.addLeaf(s, n, living)
	}
	return s.Join(t[n.parts[0]].id, t[n.parts[1]].id, t[n.parts[2]].id, t[n.parts[3]].id)
}

// addLeaf returns the leaf that has the cells of n at its top left.
func (t tree) addLeaf(s *quad.Store, n node, living cells.Living) quad.ID {
	var room [quad.MaxPlanes]quad.Plane
	leaf := quad.Leaf(room[:s.Planes()])
	t.draw(leaf, n, image.Point{})
	leaf.Count(living)
	return s.AddLeaf(leaf)
}

func (t tree) draw(leaf quad.Leaf, n node, at image.Point) {
	for y, bits := 0, n.bits; bits != 0; y, bits = y+1, bits>>8 {
		leaf[0].AddRow(at.Y+y, uint16(bits&0xff)<<at.X)
	}
	for i, part := range n.parts {
		if part == 0 {
			continue
		}
		corner := at.Add(image.Pt(i%2, i/2).Mul(1 << (n.level - 1)))
		if n.level == statesLevel {
			leaf.Set(corner.X, corner.Y, uint8(part))
		} else {
			t.draw(leaf, t[part], corner)
		}
	}
}

// plant gives the pattern the cells of the last node, which is the root.
func (r *reader) plant(t tree, s *quad.Store) error {
	p, root := r.pattern, t[len(t)-1]
	offset := gollyOrigin(p.Board).Add(macrocellCentre)
	if root.level <= quad.LeafLevel {
		// Too small to have parts in the store, it becomes the SE part of a root.
		half := 1 << root.level / 2
		root, offset = node{level: quad.LeafLevel + 1, id: s.Join(0, 0, 0, t.addLeaf(s, root, p.Rule.Living()))}, offset.Sub(image.Pt(half, half))
	}
	whole, inRange := quad.NewTree(s, root.id, root.level)
	if !inRange {
		return errTooFar
	}
	if bounds := whole.Bounds().Add(offset); !cells.InRange(bounds.Min) || !cells.InRange(bounds.Max.Sub(image.Pt(1, 1))) {
		return errTooFar
	}
	p.SetTree(whole, offset)
	if p.Tree == nil || p.Board == (rule.Board{}) {
		return nil
	}
	// Only tiles run on a board.
	f, fits := whole.Field(p.Board.Rect().Sub(offset), r.maxTiles())
	if !fits {
		return r.tooLarge()
	}
	if !p.Bounds().In(p.Board.Rect()) {
		r.warnOffBoard()
	}
	p.Cells, p.Tree = f.Moved(offset), nil
	return nil
}
