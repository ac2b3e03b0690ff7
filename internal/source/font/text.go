package font

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/liferender/liferender/internal/base/fault"
)

// MaxLength is the most characters that a text may have.
const MaxLength = 2000

// A character is what a reader takes for one: a base rune with the marks that
// follow it, in composed form, or all the runes of an emoji.
type character string

const (
	space        character = " "
	noBreakSpace character = "\u00a0"
)

func (c character) base() rune {
	r, _ := utf8.DecodeRuneInString(string(c))
	return r
}

func (c character) isSpace() bool { return c == space || c == noBreakSpace }

// isWide reports whether c is Chinese, Japanese or Korean.
func (c character) isWide() bool {
	r := c.base()
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo) ||
		0x3000 <= r && r <= 0x30ff || 0xff01 <= r && r <= 0xff60 // their punctuation
}

// String names c for an error message: "é" (U+00E9).
func (c character) String() string {
	var points []string
	for _, r := range c {
		points = append(points, fmt.Sprintf("%U", r))
	}
	return fmt.Sprintf("%q (%s)", string(c), strings.Join(points, " "))
}

// standIns holds groups of characters that people mean alike. The first of a
// group is drawn for any other that a font lacks.
var standIns = [...]string{
	"♥❤❣♡💓💕💖💗💘💙💚💛💜💝💞🖤🤍🤎🧡🩷", "★☆⭐🌟✩✭", "❄❅❆", "☺☻🙂😀😁😃😄😊", "♪🎵", "♫♬🎶",
	"☀🌞", "✓✔✅", "✿❀🌸🌼", "☃⛄", "🎉🎊", "🎄🌲", "!❗❕", "?❓❔",
	"'‘’ʼʻ′", `"“”„″`, ",‚", "-‐‑‒–—−", "ÐĐ",
}

// standIn returns a plainer character with the same meaning, or else c.
func (c character) standIn() character {
	for _, group := range standIns {
		if strings.Contains(group, string(c)) {
			return character(character(group).base())
		}
	}
	return c
}

// bare returns c without what only modifies its look, as phones do to an emoji.
func (c character) bare() character { return character(bare(string(c))) }

func bare(text string) string {
	const keycap, firstSkinTone, lastSkinTone = 0x20e3, 0x1f3fb, 0x1f3ff
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Variation_Selector, unicode.Cf) || r == keycap || firstSkinTone <= r && r <= lastSkinTone {
			return -1
		}
		return r
	}, text))
}

// mirrored returns the bracket that stands for c in text from right to left, or else c.
func (c character) mirrored() character {
	pairs := []rune("()[]{}<>«»‹›")
	if i := slices.Index(pairs, c.base()); i >= 0 {
		return character(pairs[i^1])
	}
	return c
}

// clean checks text, and returns it composed and with plain spaces and line breaks.
func clean(text string) (string, error) {
	// Marks and joiners make a character longer than its runes, but not without end.
	const mostBytes = 16 * MaxLength
	tooLong := fault.TooLarge.Errorf("", "the text is too long; the limit is %d characters", MaxLength)
	if len(text) > mostBytes {
		return "", tooLong
	}
	if !utf8.ValidString(text) {
		return "", errors.New("the text is not valid UTF-8; save or type it in that encoding")
	}
	text = strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r):
			return '\n'
		case strings.ContainsRune("\u00a0\u2007\u202f", r):
			return noBreakSpace.base()
		case unicode.IsSpace(r):
			return ' '
		case 0x202a <= r && r <= 0x202e, 0x2066 <= r && r <= 0x2069:
			return -1 // a name pasted from a chat must not turn the line round
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
	if utf8.RuneCountInString(bare(text)) > MaxLength {
		return "", tooLong
	}
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' {
			return "", fmt.Errorf("the text holds the control character %v; remove it", character(r))
		}
	}
	return norm.NFC.String(text), nil
}

// needsShaping reports whether r would come out wrong if glyphs were simply set
// side by side from the left. It holds every script guilty that is not known to be simple.
func needsShaping(r rune) bool {
	if isRightToLeft(r) || 0x1100 <= r && r <= 0x11ff { // or parts of a Korean syllable that did not compose
		return true
	}
	return (unicode.IsLetter(r) || unicode.IsMark(r)) && !unicode.In(r,
		unicode.Latin, unicode.Common, unicode.Inherited, unicode.Greek, unicode.Cyrillic,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo, unicode.Yi,
		unicode.Armenian, unicode.Georgian, unicode.Ethiopic, unicode.Tifinagh, unicode.Vai, unicode.Coptic,
		unicode.Cherokee, unicode.Canadian_Aboriginal, unicode.Lisu, unicode.Ol_Chiki,
		unicode.Runic, unicode.Ogham, unicode.Gothic, unicode.Glagolitic, unicode.Deseret, unicode.Shavian)
}
