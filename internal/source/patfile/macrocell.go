package patfile

import (
	"image"
	"strconv"
	"strings"

	"github.com/liferender/liferender/internal/cells"
)

// The levels of a macrocell tree that matter here. A node of level k is a
// square of side 2^k.
const (
	statesLevel = 1  // a leaf of four states
	bitsLevel   = 3  // a leaf of 8x8 bits
	tileLevel   = 6  // as large as a tile
	topLevel    = 61 // the largest whose cells all have coordinates
)

// A node is a square of cells. Node 0 is empty, at any level.
type node struct {
	level int
	parts [4]int // NW, NE, SW, SE: node numbers, or states at statesLevel
	bits  uint64 // for a leaf of bits: bit 8y+x is the cell (x, y)
	tiles int    // how many squares of a tile's size have cells, at most MaxCoordinate
}

// A tree is the nodes of a file, by number.
type tree []node

func (r *reader) readMacrocell(s source) error {
	if err := r.readMacrocellNotes(s); err != nil {
		return err
	}
	t, limit := tree{{}}, r.options.maxMemory()
	for _, line := range s.lines() {
		if strings.HasPrefix(line.text, "#") || strings.HasPrefix(line.text, "[M2]") {
			continue
		}
		n, err := r.parseNode(t, line)
		if err != nil {
			return err
		}
		// A node takes 56 bytes, and twice that while the slice grows.
		if t = append(t, n); int64(len(t))*128 > limit {
			return r.tooLarge()
		}
	}
	if t[len(t)-1].tiles > r.maxTiles() {
		return r.tooLarge()
	}
	return r.expand(t)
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
	n := node{level: numbers[0], parts: [4]int(numbers[1:])}
	for i, part := range n.parts {
		switch {
		case n.level == statesLevel:
			state, err := r.state(part)
			if err != nil {
				return node{}, line.blame(err)
			}
			n.parts[i], n.tiles = int(state), n.tiles+int(state)
		case part >= len(t):
			return node{}, line.errorf("node %d is not defined; check that the file was copied whole", part)
		case part > 0 && t[part].level != n.level-1:
			return node{}, line.errorf("node %d has level %d, where %d is needed", part, t[part].level, n.level-1)
		default:
			n.tiles = min(n.tiles+t[part].tiles, cells.MaxCoordinate)
		}
	}
	if n.level <= tileLevel {
		n.tiles = min(n.tiles, 1)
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
			n.bits, n.tiles = n.bits|1<<(side*y+x), 1
			fallthrough
		default:
			x++
		}
	}
	return n, nil
}

// expand draws the last node, which is the root, with its centre at Golly's 0,1.
func (r *reader) expand(t tree) error {
	root, ok := t.trimmed()
	if !ok {
		return errTooFar
	}
	e := expansion{tree: t, drawn: map[int]*cells.Field{}}
	r.pattern.Cells = new(cells.Field)
	if root.tiles > 0 {
		half := 1 << (root.level - 1)
		e.draw(r.pattern.Cells, root, gollyOrigin(r.pattern.Board).Add(image.Pt(-half, 1-half)))
	}
	if bounds := r.pattern.Cells.Bounds(); !cells.InRange(bounds.Min) || !cells.InRange(bounds.Max.Sub(image.Pt(1, 1))) {
		return errTooFar
	}
	return nil
}

// trimmed returns the root without the empty margin that makes it larger than
// topLevel, or false if there are cells in that margin.
func (t tree) trimmed() (node, bool) {
	root := t[len(t)-1]
	for ; root.level > topLevel && root.tiles > 0; root.level-- {
		for i, part := range root.parts {
			root.parts[i] = t[part].parts[3-i]
			if t[root.parts[i]].tiles != t[part].tiles {
				return node{}, false
			}
		}
	}
	return root, true
}

// An expansion turns a tree into cells.
type expansion struct {
	tree
	// drawn keeps nodes of a tile's size, which a file may use a million times.
	drawn map[int]*cells.Field
}

func (e expansion) draw(f *cells.Field, n node, at image.Point) {
	for y, bits := 0, n.bits; bits != 0; y, bits = y+1, bits>>8 {
		f.Live.AddWord(image.Pt(at.X, at.Y+y), bits&0xff)
	}
	for i, part := range n.parts {
		corner := at.Add(image.Pt(i%2, i/2).Mul(1 << (n.level - 1)))
		switch {
		case n.level == statesLevel:
			f.AddRun(corner, 1, uint8(part))
		case e.tree[part].tiles == 0:
		case n.level == tileLevel+1:
			tile := e.tile(part)
			f.Live.AddSet(&tile.Live, corner)
			for k := range f.Dying {
				f.Dying[k].AddSet(&tile.Dying[k], corner)
			}
		default:
			e.draw(f, e.tree[part], corner)
		}
	}
}

func (e expansion) tile(number int) *cells.Field {
	f := e.drawn[number]
	if f == nil {
		const kept = 4096
		if len(e.drawn) == kept {
			clear(e.drawn)
		}
		f = new(cells.Field)
		e.draw(f, e.tree[number], image.Point{})
		e.drawn[number] = f
	}
	return f
}
