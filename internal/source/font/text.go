package font

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"github.com/liferender/liferender/internal/base/fault"
)

// MaxLength is the most characters that a text may have.
const MaxLength = 2000

// A character is a base rune with the marks that follow it, in composed form.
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

// split cleans text and cuts it into lines of characters, without their
// trailing spaces.
func split(text string) ([][]character, error) {
	// Marks and joiners make a character longer than its runes, but not without end.
	const mostBytes = 16 * MaxLength
	tooLong := fault.TooLarge.Errorf("", "the text is too long; the limit is %d characters", MaxLength)
	if len(text) > mostBytes {
		return nil, tooLong
	}
	if !utf8.ValidString(text) {
		return nil, errors.New("the text is not valid UTF-8; save or type it in that encoding")
	}
	text = norm.NFC.String(strings.Map(clean, strings.ReplaceAll(text, "\r\n", "\n")))
	if utf8.RuneCountInString(text) > MaxLength {
		return nil, tooLong
	}
	var lines [][]character
	for line := range strings.SplitSeq(text, "\n") {
		var chars []character
		for _, r := range strings.TrimRight(line, " ") {
			if err := drawable(r); err != nil {
				return nil, err
			}
			if last := len(chars) - 1; last >= 0 && unicode.IsMark(r) {
				chars[last] += character(r)
			} else {
				chars = append(chars, character(r))
			}
		}
		lines = append(lines, chars)
	}
	return lines, nil
}

// clean maps r to a plain line break or space, or to -1 if it only modifies
// the look of its neighbours, as what phones add to an emoji does.
func clean(r rune) rune {
	const keycap, firstSkinTone, lastSkinTone = 0x20e3, 0x1f3fb, 0x1f3ff
	switch {
	case strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r):
		return '\n'
	case strings.ContainsRune("\u00a0\u2007\u202f", r):
		return noBreakSpace.base()
	case unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Variation_Selector, unicode.Cf), r == keycap, firstSkinTone <= r && r <= lastSkinTone:
		return -1
	}
	return r
}

// drawable refuses a rune that would come out wrong if glyphs were simply set
// side by side from the left.
func drawable(r rune) error {
	const wayOut = "set the text in another program and use a picture of it"
	if unicode.IsControl(r) {
		return fmt.Errorf("the text holds the control character %v; remove it", character(r))
	}
	if p, _ := bidi.LookupRune(r); p.Class() == bidi.R || p.Class() == bidi.AL {
		return fmt.Errorf("cannot draw %v: right-to-left scripts are not supported; %s", character(r), wayOut)
	}
	if needsShaping(r) {
		return fmt.Errorf("cannot draw %v: scripts whose letters join or combine are not supported; %s", character(r), wayOut)
	}
	return nil
}

// needsShaping holds every script guilty that is not known to be simple.
func needsShaping(r rune) bool {
	if 0x1100 <= r && r <= 0x11ff { // parts of a Korean syllable that did not compose
		return true
	}
	return (unicode.IsLetter(r) || unicode.IsMark(r)) && !unicode.In(r,
		unicode.Latin, unicode.Common, unicode.Inherited, unicode.Greek, unicode.Cyrillic,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo, unicode.Yi,
		unicode.Armenian, unicode.Georgian, unicode.Ethiopic, unicode.Tifinagh, unicode.Vai, unicode.Coptic,
		unicode.Cherokee, unicode.Canadian_Aboriginal, unicode.Lisu, unicode.Ol_Chiki,
		unicode.Runic, unicode.Ogham, unicode.Gothic, unicode.Glagolitic, unicode.Deseret, unicode.Shavian)
}

// distinct returns each character of lines but the spaces, once, in order of appearance.
func distinct(lines [][]character) []character {
	var chars []character
	seen := map[character]bool{}
	for _, line := range lines {
		for _, c := range line {
			if !c.isSpace() && !seen[c] {
				seen[c], chars = true, append(chars, c)
			}
		}
	}
	return chars
}
