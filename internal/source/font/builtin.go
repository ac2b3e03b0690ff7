package font

import (
	_ "embed"
	"fmt"
	"slices"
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
	"github.com/liferender/liferender/internal/source/font/fontfile"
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

	font func() *Font // reads it once
}

var builtins = []Info{
	drawn("tiny", "5 cells high: capitals, digits and punctuation", bitmap{height: 5, space: 2}, tinySheet),
	drawn("pixel", "7 cells high: both cases, European accents and ornaments", bitmap{height: 7, space: 3, kerned: true}, pixelSheet),
	drawn("heavy", "9 cells high: bold, for short greetings", bitmap{height: 9, space: 3}, pixelSheet, heavySheet),
	drawn("hand", "11 cells high: joined handwriting", bitmap{height: 11, space: 4, joined: "abcdefghijklmnopqrstuvwxyzıȷłøæœđðþß"}, pixelSheet, handSheet),
	embedded("sans", "Go Regular at any size: Latin, Greek and Cyrillic", goregular.TTF),
	embedded("bold", "Go Bold at any size: Latin, Greek and Cyrillic", gobold.TTF),
	embedded("mono", "Go Mono at any size, every letter equally wide", gomono.TTF),
	embedded("serif", "Latin Modern Roman: a book face, for Latin letters", lmroman10regular.TTF),
	embedded("serif-italic", "its italic", lmroman10italic.TTF),
	embedded("serif-bold", "its bold, for display", lmroman10bold.TTF),
	embedded("serif-bold-italic", "its bold italic", lmroman10bolditalic.TTF),
	embedded("roboto-light", "Roboto Light: Latin, Greek and Cyrillic", robotolight.TTF),
	embedded("roboto", "Roboto Regular", robotoregular.TTF),
	embedded("roboto-medium", "Roboto Medium, that of captions and labels", robotomedium.TTF),
	embedded("roboto-black", "Roboto Black, the heaviest", robotoblack.TTF),
}

// Builtin lists the built-in fonts.
func Builtin() []Info { return slices.Clone(builtins) }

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

// drawn returns a bitmap font. The glyphs of a later sheet replace those of an earlier one.
func drawn(name, description string, b bitmap, sheets ...string) Info {
	return Info{name, description, sync.OnceValue(func() *Font {
		b.glyphs = parseSheet(strings.Join(sheets, "\n"))
		for _, r := range b.joined {
			g := b.glyphs[character(r)]
			g.width--
			b.glyphs[character(r)] = g
		}
		return &Font{name, &b}
	})}
}

// embedded returns an outline font that is compiled in, and so known to be sound.
func embedded(name, description string, ttf []byte) Info {
	return Info{name, description, sync.OnceValue(func() *Font {
		face, err := fontfile.Parse(ttf, "")
		if err != nil {
			panic("font: " + err.Error())
		}
		return &Font{name, newOutline(face, goFontSize)}
	})}
}

// builtin returns nil if no font has the name.
func builtin(name string) *Font {
	for _, info := range builtins {
		if info.Name == name {
			return info.font()
		}
	}
	return nil
}

func (f *Font) isBuiltin() bool { return f != nil && builtin(f.name) == f }

// MustNamed returns a built-in font whose name is known to be right.
func MustNamed(name string) *Font { return builtin(name) }

// Named returns the built-in font with the given name, in any case.
func Named(name string) (*Font, error) {
	if f := builtin(strings.ToLower(strings.TrimSpace(name))); f != nil {
		return f, nil
	}
	return nil, unknown(name, nil, " or a TTF, OTF or TTC file")
}

// unknown suggests a built-in font or one of others for a name, or else lists the choices.
func unknown(name string, others []string, lastChoices string) error {
	var names []string
	for _, info := range builtins {
		names = append(names, info.Name)
	}
	fallback := "use " + strings.Join(names, ", ") + lastChoices
	return fmt.Errorf("unknown font %.40q; %s", name, suggest.Hint(name, append(names, others...), fallback))
}
