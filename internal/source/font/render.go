package font

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
)

// The limits of [Options.Size], and of a text's length times its size.
const (
	MinSize   = 5
	MaxSize   = 500
	maxExtent = 100_000
)

// An Align says how lines of different widths line up.
type Align int

// The alignments.
const (
	Center Align = iota
	Left
	Right
)

// Options says how to set text. The zero value chooses everything.
type Options struct {
	// Font, if it is built in, must have every character but the emoji. With nil, it is
	// the smallest built-in font that suits. Others draw what any but a built-in one lacks.
	Font *Font
	// Prefer, if there is no Font, draws every character that it has, and others
	// stand in for the rest.
	Prefer *Font
	// Size is the height of a capital in cells, from MinSize to MaxSize, or 0
	// for the font's default. Bitmap fonts take the nearest whole multiple of
	// their own height. A script that stands beside the letters of another font
	// is never smaller than can be read.
	Size  int
	Align Align
	// Width is the most cells that a line may take. With 0, a long message is
	// wrapped to a landscape shape and a short one is left alone.
	Width int
	// Compact wraps sooner and narrower when Width is 0.
	Compact bool
}

// Check reports the first option that is out of range.
func (o Options) Check() error {
	const widest = 100_000
	return cmp.Or(
		fault.Range("font-size", cmp.Or(o.Size, MinSize), MinSize, MaxSize),
		fault.Range("align", o.Align, Center, Right),
		fault.Range("text-width", o.Width, 0, widest),
	)
}

// Render returns the cells of [Seed].
func Render(text string, o Options) (*cells.Set, error) {
	b, err := Seed(text, o)
	if err != nil {
		return nil, err
	}
	return b.Cells, nil
}

// Seed sets text as a plain seed. A line break starts a new line. It is an error
// if the text is blank or over a limit, or if a character cannot be drawn correctly.
func Seed(text string, o Options) (*Block, error) {
	s, err := o.set(text, forSeed)
	if err != nil {
		return nil, err
	}
	var lines []row
	if o.Width == 0 {
		lines = s.wrapToShape(o.Compact)
	} else if lines, err = s.wrapWithin(o.Width); err != nil {
		return nil, err
	}
	return newBlock(lines, s.size, o.Align, slices.Repeat([]int{linePitch(lines, s.size)}, len(lines))), nil
}

// set sets each typed line of text.
func (o Options) set(text string, p purpose) (s setting, err error) {
	if err := o.Check(); err != nil {
		return s, err
	}
	if text, err = clean(text); err != nil {
		return s, err
	}
	if strings.TrimSpace(bare(text)) == "" {
		return s, errors.New("the text is blank; give at least one visible character")
	}
	all := paragraphs(text)
	tokens := tokensOf(all)
	if len(tokens)*o.Size > maxExtent {
		return s, fault.TooLarge.Errorf("font-size", "%d characters are too many for font size %d; use a size of at most %d", len(tokens), o.Size, maxExtent/len(tokens))
	}
	c := chooser{purpose: p, main: cmp.Or(o.Font, o.Prefer), only: o.Font.isBuiltin(), size: o.Size}
	if s.size, err = c.choose(all); err != nil {
		return s, err
	}
	t := typesetter{}
	s.rows = make([]row, len(all))
	for i, line := range all {
		if s.rows[i], err = t.set(line); err != nil {
			return s, err
		}
	}
	return s, nil
}

// linePitch returns the distance between baselines: a good half more than a
// capital, or more if some accent would touch the line above.
func linePitch(rows []row, size int) int {
	pitch, gap := size*11/7, max(size/7, 1)
	for i := 1; i < len(rows); i++ {
		_, descent := rows[i-1].extent()
		ascent, _ := rows[i].extent()
		pitch = max(pitch, descent+gap+ascent)
	}
	return pitch
}
