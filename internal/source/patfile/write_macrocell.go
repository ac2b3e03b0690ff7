package patfile

import (
	"bufio"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/pattern"
)

// macrocellTree returns the cells of p about the centre that the format implies.
func macrocellTree(p *pattern.Pattern, maxMemory int64) (quad.Tree, error) {
	var t pattern.Tree
	if p.Tree != nil {
		t = *p.Tree
	} else {
		t.Cells = quad.FromField(quad.NewStore(p.Rule.States()), p.Cells)
	}
	t.Offset = t.Offset.Sub(gollyOrigin(p.Board)).Sub(macrocellCentre)
	return t.Aligned(maxMemory)
}

func writeMacrocell(w *bufio.Writer, p *pattern.Pattern, t quad.Tree) {
	fmt.Fprintln(w, "[M2] (liferender)")
	text, _ := ruleText(p)
	fmt.Fprintln(w, "#R", text)
	if p.Generation != 0 {
		fmt.Fprintln(w, "#G", p.Generation)
	}
	writeNotes(w, p, "#N ", "#O ", "#C ")
	// As comments, since older versions of Golly take any other line for a node.
	if table := p.Rule.Table(); table != nil {
		for line := range strings.Lines(strings.TrimSpace(table.Text)) {
			fmt.Fprintln(w, strings.TrimSpace("#C "+line))
		}
	}
	m := nodeWriter{w: w, store: t.Store, states: p.Rule.States(), squares: map[quad.ID]int{0: 0}, small: map[string]int{}}
	m.square(t.Root, t.Level)
}

// A nodeWriter writes each different node once, after its parts, and returns its number.
type nodeWriter struct {
	w       *bufio.Writer
	store   *quad.Store
	states  int
	lines   int
	squares map[quad.ID]int
	small   map[string]int // the nodes within leaves, by their lines
	line    []byte
}

func (m *nodeWriter) square(id quad.ID, level int) int {
	number, written := m.squares[id]
	if written {
		return number
	}
	if level == quad.LeafLevel {
		number = m.within(m.store.Leaf(id), 0, 0, level)
	} else {
		var parts [4]int
		for i, part := range m.store.Node(id).Parts {
			parts[i] = m.square(part, level-1)
		}
		m.spell(level, parts)
		number = m.write()
	}
	m.squares[id] = number
	return number
}

// within writes the square of a leaf whose top left is x, y. At level 0 it returns a state.
func (m *nodeWriter) within(leaf quad.Leaf, x, y, level int) int {
	switch {
	case level == 0:
		return int(leaf.State(x, y))
	case level == bitsLevel && m.states == 2:
		m.spellBits(&leaf[0], x, y)
	default:
		var parts [4]int
		for i := range parts {
			parts[i] = m.within(leaf, x+i&1<<(level-1), y+i>>1<<(level-1), level-1)
		}
		m.spell(level, parts)
	}
	number, written := m.small[string(m.line)]
	if !written && len(m.line) > 0 {
		number = m.write()
		m.small[string(m.line)] = number
	}
	return number
}

// spell makes the line of a node, which is empty if it has no cells.
func (m *nodeWriter) spell(level int, parts [4]int) {
	if m.line = m.line[:0]; parts != [4]int{} {
		m.line = strconv.AppendInt(m.line, int64(level), 10)
		for _, part := range parts {
			m.line = strconv.AppendInt(append(m.line, ' '), int64(part), 10)
		}
	}
}

// spellBits is spell for a leaf of bits.
func (m *nodeWriter) spellBits(live *quad.Plane, left, top int) {
	m.line = m.line[:0]
	end := 0
	for y := range 1 << bitsLevel {
		row := uint8(live.Row(top+y) >> left)
		for x := range bits.Len8(row) {
			m.line = append(m.line, ".*"[row>>x&1])
		}
		if m.line = append(m.line, '$'); row != 0 {
			end = len(m.line)
		}
	}
	m.line = m.line[:end]
}

func (m *nodeWriter) write() int {
	_, _ = m.w.Write(m.line)
	_ = m.w.WriteByte('\n')
	m.lines++
	return m.lines
}
