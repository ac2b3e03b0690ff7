package font

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"

	"github.com/liferender/liferender/internal/source/font/linebreak"
)

// A token is a character in its place in a text.
type token struct {
	char   character
	script language.Script // its own, or for punctuation and digits that of the words beside it
	level  level
	ending linebreak.Cost // of a line that ends after it

	font  *Font
	spelt character // what font draws for char
	size  int
}

func (t token) rightToLeft() bool { return t.level%2 == 1 }

// use gives t a font if that can draw it.
func (t *token) use(f *Font) bool {
	if f == nil {
		return false
	}
	spelt, ok := f.spelling(t.char)
	if ok {
		t.font, t.spelt = f, spelt
	}
	return ok
}

// A paragraph is a typed line, without its trailing spaces.
type paragraph []token

// paragraphs cuts clean text into tokens that have no fonts yet.
func paragraphs(text string) (all []paragraph) {
	for line := range strings.SplitSeq(text, "\n") {
		all = append(all, newParagraph([]rune(line)))
	}
	return all
}

func newParagraph(line []rune) (p paragraph) {
	const mayBreak, mustJoin, joiner = "\u200b", "\u2060", "\u200d"
	var s segmenter.Segmenter
	s.Init(line)
	levels := levelsOf(line)
	var chars []string
	for clusters := s.GraphemeIterator(); clusters.Next(); {
		cluster := clusters.Grapheme()
		c := character(cluster.Text)
		if c.bare().isSpace() {
			c = c.bare()
		}
		// The segmenter parts a joined emoji that comes straight after another.
		if last := len(p) - 1; last >= 0 && c.isSymbol() && p[last].char.isSymbol() && strings.HasSuffix(chars[last], joiner) {
			p[last].char, chars[last] = p[last].char+c, chars[last]+string(c)
		} else if !c.isInvisible() || c == mayBreak || c == mustJoin {
			p, chars = append(p, token{char: c, level: levels[cluster.Offset]}), append(chars, string(c))
		}
	}
	visible := p[:0]
	for i, cost := range linebreak.Costs(chars) {
		if p[i].ending = cost; !p[i].char.isInvisible() {
			visible = append(visible, p[i])
		} else if last := len(visible) - 1; last >= 0 && visible[last].char != space {
			visible[last].ending = min(visible[last].ending, cost)
		}
	}
	p = visible
	for len(p) > 0 && p[len(p)-1].char.isSpace() {
		p = p[:len(p)-1]
	}
	if len(p) > 0 {
		p[len(p)-1].ending = linebreak.Pause
	}
	p.findScripts()
	return p
}

func (c character) isInvisible() bool {
	return c.bare() == "" && !unicode.Is(unicode.Prepended_Concatenation_Mark, c.base())
}

// script returns the script of c, or Common if it belongs to none. Chinese,
// Japanese and Korean count as one, since they share their fonts.
func (c character) script() language.Script {
	if c.isWide() {
		return language.Han
	}
	if s := language.LookupScript(c.base()); s.Strong() && s != language.Unknown {
		return s
	}
	return language.Common
}

func (p paragraph) findScripts() {
	script := language.Common
	if i := slices.IndexFunc(p, func(t token) bool { return t.char.script() != language.Common }); i >= 0 {
		script = p[i].char.script()
	}
	for i, t := range p {
		if own := t.char.script(); own != language.Common {
			script = own
		}
		p[i].script = script
	}
}

// pieces shapes a paragraph whose tokens have their fonts.
func (p paragraph) pieces() (all []piece, err error) {
	for len(p) > 0 {
		first, n := p[0], 1
		for n < len(p) && p[n].font == first.font && p[n].size == first.size && p[n].script == first.script && p[n].level == first.level {
			n++
		}
		pieces, err := first.font.face.cut(p[:n])
		if err != nil {
			return nil, err
		}
		all, p = append(all, pieces...), p[n:]
	}
	return all, nil
}

// tokensOf returns the tokens of a text, to be changed in place.
func tokensOf(text []paragraph) (all []*token) {
	for _, p := range text {
		for i := range p {
			all = append(all, &p[i])
		}
	}
	return all
}

// hasAll reports whether f can draw all of tokens.
func (f *Font) hasAll(tokens []*token) bool {
	return !slices.ContainsFunc(tokens, func(t *token) bool { return !f.has(t.char) })
}

// capitalise changes small letters to capitals.
func capitalise(tokens []*token) {
	for _, t := range tokens {
		if len(t.char) == 1 {
			t.char = character(strings.ToUpper(string(t.char)))
		}
	}
}
