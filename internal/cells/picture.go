package cells

import (
	"fmt"
	"image"
	"strings"
)

// Picture returns the cells of a little drawing with its top left at 0,0:
// 'O' is a cell, '/' or a line break starts a row, and all else is a gap.
func Picture(drawing string) *Set {
	s := new(Set)
	for y, row := range strings.Split(strings.ReplaceAll(drawing, "\n", "/"), "/") {
		for x, c := range []byte(row) {
			if c == 'O' {
				s.Add(image.Pt(x, y))
			}
		}
	}
	return s
}

// String draws the set within its bounds as [Picture] reads it. A set too
// large to take in at a glance is only described.
func (s *Set) String() string {
	const largest = 256
	r := s.Bounds()
	if r.Dx() > largest || r.Dy() > largest {
		return fmt.Sprintf("%d cells in %v", s.Len(), r)
	}
	rows := make([]string, r.Dy())
	for y := range rows {
		row := []byte(strings.Repeat(".", r.Dx()))
		for x := range row {
			if s.Has(r.Min.Add(image.Pt(x, y))) {
				row[x] = 'O'
			}
		}
		rows[y] = string(row)
	}
	return strings.Join(rows, "/")
}
