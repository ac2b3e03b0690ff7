// Package font turns text into cells, and into smooth labels for pictures.
//
// Text takes one path: it is cleaned and cut into characters, each character
// gets a font, and the glyphs are wrapped into lines and placed.
package font

import (
	"fmt"
	"strings"
	"sync"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/liferender/liferender/internal/base/suggest"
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

// Info describes a built-in font.
type Info struct {
	Name, Description string
}

// Builtin lists the built-in fonts, the smallest first.
func Builtin() []Info {
	return []Info{
		{"tiny", "5 cells high: capitals, digits and punctuation"},
		{"pixel", "7 cells high: both cases, European accents and ornaments"},
		{"sans", "Go Regular at any size: Latin, Greek and Cyrillic"},
		{"bold", "Go Bold at any size: Latin, Greek and Cyrillic"},
		{"mono", "Go Mono at any size, every letter equally wide"},
	}
}

var builtins = sync.OnceValue(func() map[string]func() *Font {
	lazy := func(name string, load func() typeface) func() *Font {
		return sync.OnceValue(func() *Font { return &Font{name, load()} })
	}
	return map[string]func() *Font{
		"tiny":  lazy("tiny", func() typeface { return &bitmap{glyphs: parseSheet(tinySheet), height: 5, space: 2} }),
		"pixel": lazy("pixel", func() typeface { return &bitmap{glyphs: parseSheet(pixelSheet), height: 7, space: 3, kerned: true} }),
		"sans":  lazy("sans", func() typeface { return embedded(goregular.TTF) }),
		"bold":  lazy("bold", func() typeface { return embedded(gobold.TTF) }),
		"mono":  lazy("mono", func() typeface { return embedded(gomono.TTF) }),
	}
})

func builtin(name string) *Font { return builtins()[name]() }

// Named returns the built-in font with the given name, in any case.
func Named(name string) (*Font, error) {
	if load, ok := builtins()[strings.ToLower(strings.TrimSpace(name))]; ok {
		return load(), nil
	}
	var names []string
	for _, info := range Builtin() {
		names = append(names, info.Name)
	}
	fallback := "use " + strings.Join(names, ", ") + " or a TTF, OTF or TTC file"
	return nil, fmt.Errorf("unknown font %.40q; %s", name, suggest.Hint(name, names, fallback))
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
