package font

import (
	_ "embed"
	"fmt"
	"maps"
	"strings"
	"sync"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/liferender/liferender/internal/base/suggest"
)

var (
	//go:embed glyphs/tiny.txt
	tinySheet string
	//go:embed glyphs/pixel.txt
	pixelSheet string
	//go:embed glyphs/heavy.txt
	heavySheet string
	//go:embed glyphs/hand.txt
	handSheet string
)

// Info describes a built-in font.
type Info struct {
	Name, Description string
}

// Builtin lists the built-in fonts.
func Builtin() []Info {
	return []Info{
		{"tiny", "5 cells high: capitals, digits and punctuation"},
		{"pixel", "7 cells high: both cases, European accents and ornaments"},
		{"heavy", "9 cells high: bold, for short greetings"},
		{"hand", "11 cells high: joined handwriting"},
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
		"heavy": lazy("heavy", func() typeface { return &bitmap{glyphs: overPixel(heavySheet), height: 9, space: 3} }),
		"hand":  lazy("hand", func() typeface { return &bitmap{glyphs: joinedUp(overPixel(handSheet)), height: 11, space: 4} }),
		"sans":  lazy("sans", func() typeface { return embedded(goregular.TTF) }),
		"bold":  lazy("bold", func() typeface { return embedded(gobold.TTF) }),
		"mono":  lazy("mono", func() typeface { return embedded(gomono.TTF) }),
	}
})

// overPixel returns the glyphs of a sheet, and those of pixel for the rest.
func overPixel(sheet string) map[character]glyph {
	glyphs := parseSheet(pixelSheet)
	maps.Copy(glyphs, parseSheet(sheet))
	return glyphs
}

// joinedUp lets the last column of each small letter reach over the gap to the next.
func joinedUp(glyphs map[character]glyph) map[character]glyph {
	for _, r := range "abcdefghijklmnopqrstuvwxyzıȷłøæœđðþß" {
		g := glyphs[character(r)]
		g.width--
		glyphs[character(r)] = g
	}
	return glyphs
}

func builtin(name string) *Font { return builtins()[name]() }

// MustNamed returns a built-in font whose name is known to be right.
func MustNamed(name string) *Font { return builtin(name) }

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
