package font

import (
	_ "embed"
	"fmt"
	"maps"
	"strings"
	"sync"

	"codeberg.org/go-fonts/latin-modern/lmroman10bold"
	"codeberg.org/go-fonts/latin-modern/lmroman10bolditalic"
	"codeberg.org/go-fonts/latin-modern/lmroman10italic"
	"codeberg.org/go-fonts/latin-modern/lmroman10regular"
	"eliasnaur.com/font/roboto/robotoblack"
	"eliasnaur.com/font/roboto/robotolight"
	"eliasnaur.com/font/roboto/robotomedium"
	"eliasnaur.com/font/roboto/robotoregular"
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
		{"serif", "Latin Modern Roman: a book face, for Latin letters"},
		{"serif-italic", "its italic"},
		{"serif-bold", "its bold, for display"},
		{"serif-bold-italic", "its bold italic"},
		{"roboto-light", "Roboto Light: Latin, Greek and Cyrillic"},
		{"roboto", "Roboto Regular"},
		{"roboto-medium", "Roboto Medium, that of captions and labels"},
		{"roboto-black", "Roboto Black, the heaviest"},
	}
}

// A cut is what the fonts that stand in for one should be like, in smooth type.
type cut struct {
	serif, bold bool
	sans        string // the built-in font of like weight that has Greek and Cyrillic
}

var cuts = map[string]cut{
	"serif": {true, false, "roboto-light"}, "serif-italic": {true, false, "roboto-light"},
	"serif-bold": {true, true, "roboto-medium"}, "serif-bold-italic": {true, true, "roboto-medium"},
	"roboto-black": {bold: true}, "bold": {false, true, "roboto-black"},
}

var builtins = sync.OnceValue(func() map[string]func() *Font {
	lazy := func(name string, load func() typeface) func() *Font {
		return sync.OnceValue(func() *Font { return &Font{name, load()} })
	}
	all := map[string]func() *Font{
		"tiny":  lazy("tiny", func() typeface { return &bitmap{glyphs: parseSheet(tinySheet), height: 5, space: 2} }),
		"pixel": lazy("pixel", func() typeface { return &bitmap{glyphs: parseSheet(pixelSheet), height: 7, space: 3, kerned: true} }),
		"heavy": lazy("heavy", func() typeface { return &bitmap{glyphs: overPixel(heavySheet), height: 9, space: 3} }),
		"hand":  lazy("hand", func() typeface { return &bitmap{glyphs: joinedUp(overPixel(handSheet)), height: 11, space: 4} }),
	}
	for name, file := range map[string][]byte{
		"sans": goregular.TTF, "bold": gobold.TTF, "mono": gomono.TTF,
		"serif": lmroman10regular.TTF, "serif-italic": lmroman10italic.TTF,
		"serif-bold": lmroman10bold.TTF, "serif-bold-italic": lmroman10bolditalic.TTF,
		"roboto-light": robotolight.TTF, "roboto": robotoregular.TTF, "roboto-medium": robotomedium.TTF, "roboto-black": robotoblack.TTF,
	} {
		all[name] = lazy(name, func() typeface { return embedded(file) })
	}
	return all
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

func (f *Font) isBuiltin() bool {
	return f != nil && builtins()[f.name] != nil && builtin(f.name) == f
}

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
