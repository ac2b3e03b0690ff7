package font

import (
	"errors"
	"fmt"
	"slices"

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
	// Font is the font. With nil it is the smallest built-in font that has
	// every character as typed, or else an installed one, or else a mixture.
	Font *Font
	// Prefer, if there is no Font, draws every character that it has, and others
	// stand in for the rest.
	Prefer *Font
	// Size is the height of a capital in cells, from MinSize to MaxSize, or 0
	// for the font's default. Bitmap fonts take the nearest whole multiple of
	// their own height.
	Size  int
	Align Align
	// Width is the most cells that a line may take. With 0, a long message is
	// wrapped to a landscape shape and a short one is left alone.
	Width int
	// Compact wraps sooner and narrower when Width is 0.
	Compact bool
	// NoSystemFonts keeps installed fonts out of the choice, so that the result
	// does not depend on them.
	NoSystemFonts bool
}

func (o Options) check() error {
	switch {
	case o.Size != 0 && (o.Size < MinSize || o.Size > MaxSize):
		return fmt.Errorf("font size %d is out of range; use %d to %d cells", o.Size, MinSize, MaxSize)
	case o.Width < 0:
		return fmt.Errorf("text width %d is negative; use a number of cells", o.Width)
	case o.Align < Center || o.Align > Right:
		return fmt.Errorf("unknown alignment %d; use centre, left or right", o.Align)
	}
	return nil
}

// fonts returns the fonts that draw lines, which it may respell for them.
func (o Options) fonts(lines [][]character) (stack, error) {
	switch {
	case o.Font == nil && o.Prefer != nil:
		return withFallbacks(o.Prefer, distinct(lines), systemLibrary())
	case o.Font == nil && o.NoSystemFonts:
		return choose(distinct(lines), nil)
	case o.Font == nil:
		return choose(distinct(lines), systemLibrary())
	case o.Font == builtin("tiny"):
		capitalise(lines)
	}
	return stack{o.Font}, require(o.Font, distinct(lines))
}

// Render returns the cells of text, with their bounds starting at 0,0. A line
// break starts a new line. It is an error if the text is blank or over a limit,
// or if a character cannot be drawn correctly.
func Render(text string, o Options) (*cells.Set, error) {
	rows, size, err := o.rows(text)
	if err != nil {
		return nil, err
	}
	if rows, err = wrap(rows, o, size); err != nil {
		return nil, err
	}
	return newBlock(rows, size, o.Align, linePitch(rows, size)).Cells, nil
}

// rows sets each typed line of text, and returns the size at which it did.
func (o Options) rows(text string) ([]row, int, error) {
	if err := o.check(); err != nil {
		return nil, 0, err
	}
	lines, err := split(text)
	if err != nil {
		return nil, 0, err
	}
	all := slices.Concat(lines...)
	if !slices.ContainsFunc(all, func(c character) bool { return !c.isSpace() }) {
		return nil, 0, errors.New("the text is blank; give at least one visible character")
	}
	if len(all)*o.Size > maxExtent {
		return nil, 0, fault.TooLarge.Errorf("font-size", "%d characters are too many for font size %d; use a size of at most %d", len(all), o.Size, maxExtent/len(all))
	}
	fonts, err := o.fonts(lines)
	if err != nil {
		return nil, 0, err
	}
	t := typesetter{fonts: fonts, size: fonts.fit(o.Size), drawn: map[character]placed{}}
	rows := make([]row, len(lines))
	for i, line := range lines {
		if rows[i], err = t.set(line); err != nil {
			return nil, 0, err
		}
	}
	return rows, t.size, nil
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
