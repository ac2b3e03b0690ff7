package font

import (
	"fmt"
	"image"

	"github.com/liferender/liferender/internal/source/font/linebreak"
)

// A placed is a glyph in a row.
type placed struct {
	glyph
	char            character
	level           level
	ending          linebreak.Cost // of a line that ends after it
	x               int            // counted in the direction of reading
	ascent, descent int            // how far the ink reaches from the baseline
}

// A row is glyphs side by side, in the order of reading. Any part of it is a row too.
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

// afterSpaces returns where the next line starts if one ends at i.
func (r row) afterSpaces(i int) int {
	for i < len(r) && r[i].char == space {
		i++
	}
	return i
}

func widest(rows []row) int {
	width := 0
	for _, r := range rows {
		width = max(width, r.width())
	}
	return width
}

// turnGap is the gap between runs of different levels. It is always the same, so
// that a row is as wide in the order in which it is seen.
const turnGap = 2

// lefts returns where each glyph of a line starts, from the left.
func (r row) lefts() []int {
	type run struct{ from, to int }
	var runs []run
	for i, p := range r {
		if i == 0 || p.level != r[i-1].level {
			runs = append(runs, run{from: i})
		}
		runs[len(runs)-1].to = i + 1
	}
	lefts, left := make([]int, len(r)), 0
	for _, run := range asSeen(runs, func(run run) level { return r[run.from].level }) {
		part := r[run.from:run.to]
		for i, p := range part {
			x := p.x - part[0].x
			if p.level%2 == 1 {
				x = part.width() - x - p.width
			}
			lefts[run.from+i] = left + x
		}
		left += part.width() + turnGap
	}
	return lefts
}

// A typesetter sets the paragraphs of one text, and draws each piece once.
type typesetter map[drawing]glyph

// A drawing tells pieces apart. Their neighbours may change their shapes.
type drawing struct {
	font        *Font
	size        int
	char, typed character
	curves      string
}

func (t typesetter) set(text paragraph) (row, error) {
	pieces, err := text.pieces()
	if err != nil {
		return nil, err
	}
	r := make(row, len(pieces))
	for i, p := range pieces {
		g, err := t.draw(p)
		if err != nil {
			return nil, err
		}
		bounds := g.ink.Bounds()
		r[i] = placed{glyph: g, char: p.char, level: p.tokens[0].level, ending: p.tokens[len(p.tokens)-1].ending, ascent: -bounds.Min.Y, descent: bounds.Max.Y}
		if i > 0 {
			r[i].x = r[i-1].x + r[i-1].width + gapBetween(pieces[i-1], p, r[i-1].glyph, g)
		}
	}
	return r, nil
}

func (t typesetter) draw(p piece) (glyph, error) {
	first := p.tokens[0]
	key := drawing{first.font, first.size, p.char, first.char, ""}
	if first.font.hasCurves() {
		key.curves = p.shape.key()
	}
	if g, ok := t[key]; ok {
		return g, nil
	}
	g := tinted(first.font.face.draw(p, first.size), first.char)
	switch {
	case p.char.isSpace():
		// A space may end up on the other side of its neighbours.
		g = glyph{ink: g.ink, width: max(round(g.before+g.after), 1)}
	case g.ink.Len() == 0:
		return g, fmt.Errorf("%v is too faint to show at font size %d; use a larger size or a bolder font", p.char, first.size)
	}
	t[key] = g
	return g, nil
}

// gapBetween returns the columns between two pieces that are read one after the other.
// Rounding never joins glyphs that the font keeps apart.
func gapBetween(first, second piece, left, right glyph) int {
	a, b := first.tokens[0], second.tokens[0]
	if a.level != b.level {
		return turnGap
	}
	if a.rightToLeft() {
		left, right = right, left
	}
	room := left.after + right.before
	if face, ok := a.font.face.(*bitmap); ok && a.font == b.font { // an outline is kerned when it is cut
		room += face.kern(first.char, second.char, a.size)
	}
	gap := round(room)
	switch mixed := a.font != b.font && !first.char.isSpace() && !second.char.isSpace(); {
	case second.joined:
		return 0
	case mixed && a.size != b.size:
		return max(gap, turnGap)
	case mixed, room > 0:
		return max(gap, 1)
	case needsShaping(first.char.base()) || needsShaping(second.char.base()):
		// One may reach under or over the other.
		for gap = max(gap, 1-min(left.width, right.width)); gap < 1 && touch(left.ink, right.ink, image.Pt(left.width+gap, 0)); {
			gap++
		}
	}
	return gap
}
