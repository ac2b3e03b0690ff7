package font

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
)

// A Block is a text set in lines, with the top left of its cells at 0,0.
type Block struct {
	Cells *cells.Set
	// Colors has those of its emoji.
	Colors cells.Colors
	// Letters are in the order of reading, and together have all the cells.
	Letters []Letter
	// Size is the height of a capital, in cells.
	Size int
	// Awkward is 0 for lines of equal width that end where a reader pauses, and
	// about 1 for the worst that are still right.
	Awkward float64
}

// A Letter is a character, or several that are drawn as one.
type Letter struct {
	Ink *cells.Set
	// Line and Word count from the start of the text.
	Line, Word int
}

// Blocks returns the ways to set a text for a card: the best balanced for each
// number of lines, from the fewest. Typed line breaks are kept in all of them,
// and no two lines touch. With Options.Width there is just one.
func Blocks(text string, o Options) ([]*Block, error) {
	rows, size, err := o.rows(text)
	if err != nil {
		return nil, err
	}
	if o.Width > 0 {
		rows, err = wrap(rows, o, size)
		if err != nil {
			return nil, err
		}
		return []*Block{newBlock(rows, size, o.Align, cardPitch(rows, size))}, nil
	}
	var best [][]row
	for width := widest(rows); width >= size; width -= max(width/50, 1) {
		switch lines, last := wrapAt(rows, width), len(best)-1; {
		case last < 0 || len(lines) > len(best[last]):
			best = append(best, lines)
		case awkwardness(lines) < awkwardness(best[last]):
			best[last] = lines
		}
	}
	if best == nil {
		best = [][]row{rows}
	}
	blocks := make([]*Block, len(best))
	for i, lines := range best {
		blocks[i] = newBlock(lines, size, o.Align, cardPitch(lines, size))
	}
	return blocks, nil
}

// cardPitch returns the distance between baselines for lit letters, whose light
// needs two empty rows between a tail and what stands below it.
func cardPitch(rows []row, size int) int {
	pitch := size + max(size*3/7, 3)
	for i := 1; i < len(rows); i++ {
		_, descent := rows[i-1].extent()
		ascent, _ := rows[i].extent()
		pitch = max(pitch, descent+max(size/5, 2)+ascent)
	}
	return pitch
}

// newBlock sets rows one under the other, pitch apart.
func newBlock(rows []row, size int, align Align, pitch int) *Block {
	b := &Block{Cells: new(cells.Set), Size: size, Awkward: awkwardness(rows)}
	width, word := widest(rows), -1
	for line, r := range rows {
		indent := 0
		switch align {
		case Center:
			indent = (width - r.width()) / 2
		case Right:
			indent = width - r.width()
		}
		for i, p := range r {
			if p.char.isSpace() {
				continue
			}
			if i == 0 || r[i-1].char.isSpace() {
				word++
			}
			ink := p.ink.Moved(image.Pt(indent+p.x-r[0].x, line*pitch))
			b.Cells.AddSet(ink, image.Point{})
			b.Letters = append(b.Letters, Letter{ink, line, word})
		}
	}
	back := b.Cells.Bounds().Min.Mul(-1)
	b.Cells = b.Cells.Moved(back)
	for i, l := range b.Letters {
		b.Letters[i].Ink = l.Ink.Moved(back)
	}
	return b
}
