package font

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/language"

	"github.com/liferender/liferender/internal/source/font/fontfile"
)

// A writing is what we know of a script.
type writing struct {
	size   int       // the least at which it is easily read
	sample character // a letter as high as most
	// How the files of fonts that read well in few cells begin, on Linux, macOS
	// and Windows. Noto Sans comes next.
	files string
}

const indicFiles = "kohinoor,nirmala."

var writings = map[language.Script]writing{
	language.Common:     {7, "", ""},
	language.Latin:      {7, "", ""},
	language.Greek:      {9, "", ""},
	language.Cyrillic:   {9, "", ""},
	language.Armenian:   {goFontSize, "", ""},
	language.Georgian:   {goFontSize, "", ""},
	language.Ethiopic:   {11, "", ""},
	language.Arabic:     {13, "ا", "notosansarabic-regular,notonaskharabic-regular,geezapro,segoeui."},
	language.Hebrew:     {10, "ה", "notosanshebrew-regular,arialhb,segoeui."},
	language.Devanagari: {12, "न", indicFiles},
	language.Bengali:    {14, "ন", indicFiles},
	language.Gurmukhi:   {12, "ਨ", indicFiles},
	language.Gujarati:   {12, "ડ", indicFiles},
	language.Oriya:      {13, "ଠ", indicFiles},
	language.Tamil:      {12, "ப", "tamil sangam,nirmala."},
	language.Telugu:     {13, "ట", indicFiles},
	language.Kannada:    {13, "ಠ", indicFiles},
	language.Malayalam:  {13, "റ", indicFiles},
	language.Sinhala:    {12, "ය", indicFiles},
	language.Thai:       {12, "ก", "notosansthai-regular,thonburi,leelawui."},
	language.Lao:        {13, "ກ", "leelawui."},
	language.Khmer:      {14, "ក", "leelawui."},
	language.Myanmar:    {13, "ဝ", "mmrtext."},
	language.Han: {12, "", "notosanscjk-regular,notosanscjk,sourcehansans,wqy-microhei,wqy-zenhei,droidsansfallback," +
		"pingfang,hiragino sans,applesdgothicneo,msyh.,yugothm,meiryo.,malgun."},
}

func writingOf(script language.Script) writing {
	if w, ok := writings[script]; ok {
		return w
	}
	return writing{size: 12}
}

// scriptName returns Unicode's name for the script of c, or "" if it has none.
func scriptName(c character) string {
	if c.script() != language.Common {
		for name, runes := range unicode.Scripts {
			if unicode.Is(runes, c.base()) {
				return strings.ReplaceAll(name, "_", " ")
			}
		}
	}
	return ""
}

// findFont returns the best installed font that has all of tokens, or nil. It
// prefers those of a like cut.
func findFont(tokens []*token, like cut) *Font {
	first := tokens[0].char
	files := strings.FieldsFunc(writingOf(first.script()).files, func(r rune) bool { return r == ',' })
	if name := scriptName(first); name != "" {
		files = append(files, "notosans"+strings.ToLower(strings.ReplaceAll(name, " ", ""))+"-regular")
	}
	files = append(files, "dejavusans.", "notosans-regular", "segoeui.", "notosanssymbols", "seguisym", "arial unicode")
	for faces := range installed.Files(append(like.variants(files), files...)...) {
		// Some collections hold a face for each region's way of writing Han.
		if len(faces) > 1 {
			region := regionOf(tokens)
			if i := slices.IndexFunc(faces, func(f *fontfile.Face) bool { return strings.HasSuffix(f.Family(), region) }); i >= 0 {
				faces = faces[i:]
			}
		}
		if f := fontOf(faces[0]); !faces[0].HasColor() && f.hasAll(tokens) {
			if _, err := faces[0].Em(); err == nil {
				return f
			}
		}
	}
	return nil
}

// variants returns how the Noto fonts among some files would be named in the cut c.
func (c cut) variants(files []string) (all []string) {
	weight := "-regular"
	if c.bold {
		weight = "-bold"
	}
	var serifs []string
	for _, file := range files {
		if script, ok := strings.CutPrefix(file, "notosans"); ok && strings.HasSuffix(file, "-regular") {
			script = strings.TrimSuffix(script, "-regular") + weight
			all, serifs = append(all, "notosans"+script), append(serifs, "notoserif"+script, "notonaskh"+script)
		}
	}
	if c.serif {
		return append(serifs, all...)
	}
	return all
}

// regionOf guesses whether tokens are Japanese, Korean or Chinese, and returns
// the ending of the name of a font made for that.
func regionOf(tokens []*token) string {
	for _, t := range tokens {
		switch r := t.char.base(); {
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			return " JP"
		case unicode.Is(unicode.Hangul, r):
			return " KR"
		}
	}
	return " SC"
}

// noFontHas returns the error for a character that no font has.
func noFontHas(c character) error {
	family, debian := "Noto Sans "+scriptName(c), "fonts-noto-core"
	switch {
	case c.isWide():
		family, debian = "Noto Sans CJK", "fonts-noto-cjk"
	case c.isEmoji():
		family, debian = "a recent Noto Color Emoji", "fonts-noto-color-emoji"
	case unicode.IsSymbol(c.base()):
		family = "Noto Sans Symbols"
	case c.script() == language.Common && !unicode.IsGraphic(c.base()):
		return fmt.Errorf("no built-in or installed font has %v; leave it out, or use a font that has it", c)
	case slices.Contains([]language.Script{language.Common, language.Latin, language.Greek, language.Cyrillic}, c.script()):
		family = "Noto Sans"
	case c.script() == language.Tibetan:
		family = "Noto Serif Tibetan"
	}
	return fmt.Errorf("no built-in or installed font has %v; install %s (%s on Debian and Ubuntu), or use a font that has it", c, family, debian)
}
