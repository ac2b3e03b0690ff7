package patfile

import (
	"image"
	"strings"
)

// isDBLife reports whether s, which opens with a ! comment, is in David Bell's format.
// That is plaintext with counts in its rows, and perhaps lines that move a cursor.
func isDBLife(s source) (counted bool) {
	for _, line := range s.lines() {
		if isComment(line.text) {
			continue
		}
		if !isCursorLine(line.text) && !madeOf(line.text, pictureCharacters+digits) {
			return false
		}
		counted = counted || isCursorLine(line.text) || strings.ContainsAny(line.text, digits) && strings.ContainsAny(line.text, ".Oo*")
	}
	return counted
}

// isCursorLine reports whether a line is such as "5k10h@!", which only says where the pattern goes.
func isCursorLine(line string) bool {
	return strings.ContainsAny(line, "hjkl@") && madeOf(line, "hjkl@!"+digits+blanks)
}

func (r *reader) readDBLife(s source) error {
	if err := r.setRule(r.readPlaintextNotes(s)); err != nil {
		return err
	}
	err := r.draw(func(c *canvas) error {
		for y, row := range pictureRows(s) {
			if isCursorLine(row.text) {
				continue
			}
			d := decoder{canvas: c, body: row, tag: dblifeTag, state: r.state, at: image.Pt(0, y)}
			if err := d.decode(true); err != nil {
				return err
			}
		}
		return nil
	})
	if p := r.pattern; err == nil {
		bounds := p.Cells.Bounds()
		p.Cells = p.Cells.Moved(corner(p.Board, bounds.Size()).Sub(image.Pt(0, bounds.Min.Y)))
	}
	return err
}

func dblifeTag(text string) (state, size int) {
	switch text[0] {
	case '.':
		return 0, 1
	case 'O', 'o', '*':
		return 1, 1
	}
	return 0, 0
}
