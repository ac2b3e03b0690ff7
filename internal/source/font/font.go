// Package font turns text into cells, and into smooth labels for pictures.
//
// Text takes one path: it is cleaned and cut into characters, each character
// gets a font, and the glyphs are wrapped into lines and placed.
package font

import (
	"github.com/liferender/liferender/internal/cells"
)

// A Font is a bitmap or outline font. It is safe for concurrent use.
type Font struct {
	name string
	face typeface
}

// A typeface is what bitmap and outline fonts have in common. A size is the
// height of a capital letter, in cells.
type typeface interface {
	has(c character) bool
	// fit returns the size to draw at when asked for size, or for the default with 0.
	fit(size int) int
	// glyph and shape draw a character that the typeface has.
	glyph(c character, size int) (glyph, error)
	shape(c character) (shape, error)
	// kern returns how much to add to the gap between a and b, in cells.
	kern(a, b character, size int) float64
}

// A glyph is a character as cells.
type glyph struct {
	ink           *cells.Set // x from 0 up to width; the baseline lies between y = -1 and 0
	width         int
	before, after float64 // the room that it wants on either side
}

// spelling returns the character with which f draws c: c itself or a stand-in.
func (f *Font) spelling(c character) (character, bool) {
	if c.isSpace() || f.face.has(c) {
		return c, true
	}
	other := c.standIn()
	return other, other != c && f.face.has(other)
}

func (f *Font) has(c character) bool {
	_, ok := f.spelling(c)
	return ok
}

// A Handle carries a font through the public API, as a pattern.Handle does a seed.
type Handle struct{ font *Font }

// Handle wraps f.
func (f *Font) Handle() Handle { return Handle{f} }

// Font unwraps h. The zero Handle holds nil.
func (h Handle) Font() *Font { return h.font }
