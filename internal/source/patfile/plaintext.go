package patfile

import (
	"image"
	"iter"
	"strings"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

const pictureCharacters = ".Oo*" + blanks

// ruleLabel opens the comment in which our plaintext files state their rule.
const ruleLabel = "!Rule:"

func (r *reader) readPlaintext(s source) error {
	if err := r.setRule(r.readPlaintextNotes(s)); err != nil {
		return err
	}
	l := layoutOf(s)
	origin := corner(r.pattern.Board, l.size)
	r.pattern.Box = image.Rectangle{Max: l.size}.Add(origin)
	return r.draw(func(c *canvas) error {
		for y, row := range pictureRows(s) {
			if err := drawRow(c, origin.Add(image.Pt(0, y)), l.cellsOf(row)); err != nil {
				return err
			}
		}
		return nil
	})
}

// isHashRow reports whether a line is a row of a picture whose live cells are #.
func isHashRow(line string) bool { return madeOf(line, ".#"+blanks) }

// isHashPicture reports whether s is such rows, and comments that cannot be taken for any.
func isHashPicture(s source) bool {
	var dots, cells bool
	for _, line := range s.lines() {
		if isHashRow(line.text) {
			dots, cells = dots || strings.Contains(line.text, "."), cells || strings.Contains(line.text, "#")
		} else if !isComment(line.text) {
			return false
		}
	}
	return dots && cells
}

func (r *reader) readHashPicture(s source) error {
	var plain strings.Builder
	for line := range strings.Lines(s.text) {
		if isHashRow(strings.TrimSpace(line)) {
			line = strings.ReplaceAll(line, "#", "O")
		}
		plain.WriteString(line)
	}
	return r.readPlaintext(source{plain.String(), s.line})
}

// readPlaintextNotes takes the comments, and returns the rule if one states it.
func (r *reader) readPlaintextNotes(s source) (stated source) {
	first := true
	for _, line := range s.lines() {
		if text, ok := cutPrefixFold(line.text, ruleLabel); ok && first {
			first = false
			// A single word is meant as a rule; more may be a remark about one.
			text = strings.TrimSpace(text)
			if _, _, err := rule.Parse(text); err == nil || !strings.Contains(text, " ") {
				stated = source{text, line.line}
				continue
			}
			r.warn("the comment at line %d does not give a rule that can be read, and is ignored", line.line)
		}
		if strings.HasPrefix(line.text, "#") {
			r.addTagged(line.text)
		} else if text, ok := strings.CutPrefix(line.text, "!"); ok {
			r.addLabelled(strings.TrimPrefix(text, " "))
		}
	}
	return stated
}

// pictureRows yields the y and the text, indent included, of each row that is
// not blank. Blank lines between rows are rows; comments are not.
func pictureRows(s source) iter.Seq2[int, source] {
	return func(yield func(int, source) bool) {
		top := 0 // the line that row 0 would have if there were no comments below it
		for offset, line := range s.lines() {
			if isComment(line.text) {
				if top > 0 {
					top++
				}
				continue
			}
			if top == 0 {
				top = line.line
			}
			start := strings.LastIndexByte(s.text[:offset], '\n') + 1
			if !yield(line.line-top, source{s.text[start : offset+len(line.text)], line.line}) {
				return
			}
		}
	}
}

// A layout says what the blanks of a picture mean.
type layout struct {
	size image.Point
	// padded is true for a full rectangle of dots and cells, whose blanks can
	// only be padding. Otherwise blanks beyond the shared indent are dead cells.
	padded bool
	indent int
}

func layoutOf(s source) layout {
	var height, longest, marks int
	indent, even, dotted := len(s.text), true, false
	for y, row := range pictureRows(s) {
		n := len(row.text) - strings.Count(row.text, " ") - strings.Count(row.text, "\t")
		even = even && (y == 0 || n == marks)
		dotted = dotted || strings.Contains(row.text, ".")
		indent = min(indent, len(row.text)-len(strings.TrimLeft(row.text, blanks)))
		height, longest, marks = y+1, max(longest, len(row.text)), n
	}
	if even && dotted {
		return layout{size: image.Pt(marks, height), padded: true}
	}
	return layout{size: image.Pt(longest-indent, height), indent: indent}
}

// cellsOf returns a row with one character for each cell.
func (l layout) cellsOf(row source) source {
	if l.padded {
		row.text = strings.ReplaceAll(strings.ReplaceAll(row.text, " ", ""), "\t", "")
	}
	return source{row.text[l.indent:], row.line}
}

// drawRow draws one row of a picture, starting at the given cell.
func drawRow(c *canvas, at image.Point, row source) error {
	for start := 0; start < len(row.text); start += cells.Side {
		var word uint64
		for i := range min(cells.Side, len(row.text)-start) {
			switch row.text[start+i] {
			case 'O', 'o', '*':
				word |= 1 << i
			case '.', ' ', '\t':
			default:
				return row.from(start + i).unexpected("a row has . for a dead cell and O or * for a live one")
			}
		}
		if err := c.word(image.Pt(at.X+start, at.Y), word); err != nil {
			return row.blame(err)
		}
	}
	return nil
}
