package patfile

import (
	"image"
	"strings"
)

// readLife reads Life 1.05, which is blocks of rows, and Life 1.06, which is a
// cell's position on each line. Like Golly, it takes either under either name.
func (r *reader) readLife(s source) error {
	if err := r.setRule(r.readLifeNotes(s)); err != nil {
		return err
	}
	origin := gollyOrigin(r.pattern.Board)
	return r.draw(func(c *canvas) error { return drawLife(c, s, origin) })
}

// readLifeNotes takes the comments, and returns the rule if a line states it.
func (r *reader) readLifeNotes(s source) (stated source) {
	for _, line := range s.lines() {
		switch tag := tagOf(line.text); {
		case !strings.HasPrefix(line.text, "#"), hasPrefixFold(line.text, "#Life 1.0"), tag == "#P":
		case line.text == "#N": // the normal rule
		case tag == "#R" || tag == "#r":
			stated = valueOf(line)
		case tag == "#D" || tag == "#C":
			r.addLabelled(commentText(line.text))
		default:
			r.addTagged(line.text)
		}
	}
	return stated
}

func drawLife(c *canvas, s source, origin image.Point) error {
	row := origin
	for _, line := range s.lines() {
		switch {
		case tagOf(line.text) == "#P":
			row = origin
			if text := valueOf(line).text; text != "" {
				p, err := parsePoint(text)
				if err != nil {
					return line.blame(err)
				}
				row = origin.Add(p)
			}
		case strings.HasPrefix(line.text, "#"):
		case strings.ContainsAny(line.text[:1], "+-"+digits):
			p, err := parsePoint(line.text)
			if err == nil {
				err = c.word(origin.Add(p), 1)
			}
			if err != nil {
				return line.blame(err)
			}
		default:
			if err := drawRow(c, row, line); err != nil {
				return err
			}
			row.Y++
		}
	}
	return nil
}
