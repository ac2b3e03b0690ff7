// Package font turns text into cells, and into smooth type for pictures.
//
// Text takes one path. It is cleaned and cut into tokens, a character each, with
// their direction and line breaks. Each token gets a font. Runs of like tokens
// are shaped into pieces, which become cells or lines of type. The cells are wrapped
// into lines, and each line is put in the order in which it is seen.
package font

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
)

// A Font is a bitmap or outline font. It is safe for concurrent use.
type Font struct {
	name string
	face typeface
}

// A typeface is what all kinds of font have in common. A size is the height of
// a capital letter, in cells.
type typeface interface {
	has(c character) bool
	// fit returns the size to draw at when asked for size, or for the default with 0.
	fit(size int) int
	// cut shapes tokens that the typeface has, of one script and direction. The
	// pieces are in the order of reading.
	cut(run []token) ([]piece, error)
	draw(p piece, size int) glyph
}

// A piece is a character, or several that are drawn as one.
type piece struct {
	tokens []token
	char   character // as it is drawn; the first if there are several
	shape  shape
	// An emoji has a picture, whose pixels are cells if it is pixel art.
	picture image.Image
	// joined says that it is the rest of a very long word.
	joined bool
}

// oneByOne makes a piece of each token.
func oneByOne(run []token, of func(character) (piece, error)) ([]piece, error) {
	pieces := make([]piece, len(run))
	for i, t := range run {
		p, err := of(t.spelt)
		if err != nil {
			return nil, err
		}
		p.tokens = run[i : i+1]
		pieces[i] = p
	}
	return pieces, nil
}

// A glyph is a piece as cells.
type glyph struct {
	ink           *cells.Set // x from 0 up to width; the baseline lies between y = -1 and 0
	colors        cells.Colors
	width         int
	before, after float64 // the room that it wants on its left and its right
}

// spelling returns the character with which f draws c: c itself or a stand-in.
func (f *Font) spelling(c character) (character, bool) {
	if c.isSpace() || f.face.has(c) {
		return c, true
	}
	if c = c.bare(); c != "" && f.face.has(c) {
		return c, true
	}
	other := c.standIn()
	return other, c != "" && other != c && f.face.has(other)
}

func (f *Font) has(c character) bool {
	_, ok := f.spelling(c)
	return ok
}

// IsBitmap reports whether f is made of cells. A nil font is not.
func (f *Font) IsBitmap() bool {
	if f == nil {
		return false
	}
	_, is := f.face.(*bitmap)
	return is
}

func (f *Font) hasCurves() bool { return !f.IsBitmap() && !f.isPictures() }

// A Handle carries a font through the public API, as a pattern.Handle does a seed.
type Handle struct{ font *Font }

// Handle wraps f.
func (f *Font) Handle() Handle { return Handle{f} }

// Font unwraps h. The zero Handle holds nil.
func (h Handle) Font() *Font { return h.font }
