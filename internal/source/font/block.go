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
	// Size is the height of a capital, in cells. Another script may be taller.
	Size int
	// Awkward is 0 for lines of equal width that end where a reader pauses, and
	// about 1 for the worst that are still right.
	Awkward float64
}

// A Letter is a character, or several that are drawn as one, as those of a word
// are in Arabic or Hindi.
type Letter struct {
	Ink *cells.Set
	// Line counts from the start of the text.
	Line int
}

// Blocks returns the ways to set a text for a card: the best balanced for each
// number of lines, from the fewest. Typed line breaks are kept in all of them,
// and no two lines touch. With Options.Width there is just one.
//
// A number of lines is left out if it would split a name or gain no width, and
// so are some beyond 16.
func Blocks(text string, o Options) ([]*Block, error) {
	s, err := o.set(text, forCard)
	if err != nil {
		return nil, err
	}
	ways := make([][]row, 1)
	if o.Width == 0 {
		ways = s.wrappings()
	} else if ways[0], err = s.wrapWithin(o.Width); err != nil {
		return nil, err
	}
	blocks := make([]*Block, len(ways))
	for i, lines := range ways {
		blocks[i] = newBlock(lines, s.size, o.Align, cardPitches(lines, s.size))
	}
	return blocks, nil
}

// cardPitches returns the distance of each baseline from the one above, for lit
// letters, whose light needs two empty rows between a tail and what stands below
// it. They are all alike, but for those that a much taller script needs.
func cardPitches(rows []row, size int) []int {
	const slack = 3
	usual := size + max(size*3/7, 3)
	pitches, common := make([]int, len(rows)), usual
	for i := 1; i < len(rows); i++ {
		_, descent := rows[i-1].extent()
		ascent, _ := rows[i].extent()
		if pitches[i] = descent + max(size/5, 2) + ascent; pitches[i] <= usual+slack*max(size/7, 1) {
			common = max(common, pitches[i])
		}
	}
	for i := range pitches {
		pitches[i] = max(pitches[i], common)
	}
	return pitches
}

// newBlock sets rows one under the other, each at its pitch from the one above.
func newBlock(rows []row, size int, align Align, pitches []int) *Block {
	b := &Block{Cells: new(cells.Set), Size: size, Awkward: awkwardness(rows)}
	width, baseline := widest(rows), 0
	for line, r := range rows {
		indent := 0
		switch align {
		case Center:
			indent = (width - r.width()) / 2
		case Right:
			indent = width - r.width()
		}
		baseline += pitches[line]
		for i, left := range r.lefts() {
			if r[i].char.isSpace() {
				continue
			}
			at := image.Pt(indent+left, baseline)
			b.Cells.AddSet(r[i].ink, at)
			b.Colors = append(b.Colors, r[i].colors.Moved(at)...)
			b.Letters = append(b.Letters, Letter{r[i].ink.Moved(at), line})
		}
	}
	back := b.Cells.Bounds().Min.Mul(-1)
	b.Cells, b.Colors = b.Cells.Moved(back), b.Colors.Moved(back)
	for i, l := range b.Letters {
		b.Letters[i].Ink = l.Ink.Moved(back)
	}
	return b
}
