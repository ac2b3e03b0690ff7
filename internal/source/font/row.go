package font

import "fmt"

// A placed is a glyph in a row.
type placed struct {
	glyph
	char            character
	face            typeface
	x               int
	ascent, descent int // how far the ink reaches from the baseline
}

// A row is glyphs side by side. Any part of it is a row too.
type row []placed

func (r row) width() int {
	if len(r) == 0 {
		return 0
	}
	last := r[len(r)-1]
	return last.x + last.width - r[0].x
}

func (r row) extent() (ascent, descent int) {
	for _, p := range r {
		ascent, descent = max(ascent, p.ascent), max(descent, p.descent)
	}
	return ascent, descent
}

func widest(rows []row) int {
	width := 0
	for _, r := range rows {
		width = max(width, r.width())
	}
	return width
}

// A typesetter sets the lines of one text, and draws each character once.
type typesetter struct {
	fonts stack
	size  int
	drawn map[character]placed
}

func (t typesetter) set(line []character) (row, error) {
	r := make(row, len(line))
	for i, c := range line {
		p, err := t.draw(c)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			p.x = r[i-1].x + r[i-1].width + t.gap(r[i-1], p)
		}
		r[i] = p
	}
	return r, nil
}

func (t typesetter) draw(c character) (placed, error) {
	if p, ok := t.drawn[c]; ok {
		return p, nil
	}
	face, spelt := t.fonts.lookup(c)
	g, err := face.glyph(spelt, t.size)
	if err != nil {
		return placed{}, err
	}
	if g.ink.Len() == 0 && !c.isSpace() {
		return placed{}, fmt.Errorf("%v is too faint to show at font size %d; use a larger size or a bolder font", c, t.size)
	}
	bounds := g.ink.Bounds()
	t.drawn[c] = placed{glyph: g, char: spelt, face: face, ascent: -bounds.Min.Y, descent: bounds.Max.Y}
	return t.drawn[c], nil
}

// gap returns the columns between two neighbours. Rounding never joins glyphs
// that the font keeps apart.
func (t typesetter) gap(a, b placed) int {
	gap := a.after + b.before
	if a.face == b.face {
		gap += a.face.kern(a.char, b.char, t.size)
	}
	if gap > 0 {
		return max(round(gap), 1)
	}
	return round(gap)
}
