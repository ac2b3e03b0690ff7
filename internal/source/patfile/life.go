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
			// Xlife's #R says that positions are relative, and may give their origin.
			if _, err := parsePoint(valueOf(line).text); err != nil && valueOf(line).text != "" {
				stated = valueOf(line)
			}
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

// isCoordinates reports whether s is a position on each line, under some # header.
func isCoordinates(s source) (found bool) {
	for _, line := range s.lines() {
		if strings.HasPrefix(line.text, "#") {
			continue
		}
		if _, err := parsePoint(line.text); err != nil {
			return false
		}
		found = true
	}
	return found && strings.HasPrefix(strings.TrimSpace(s.text), "#")
}
