package font

import (
	"cmp"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"
)

// A purpose is what text is set for.
type purpose int

const (
	forSeed purpose = iota
	forCard
	forType
)

// A chooser gives each token of a text its font and its size.
type chooser struct {
	purpose purpose
	main    *Font // nil to choose that too
	only    bool  // whether main must have all but the emoji
	size    int   // as asked for, or 0
}

func (c chooser) choose(text []paragraph) (size int, err error) {
	const mostRunes = 30 // three times what any script or emoji needs
	tokens := tokensOf(text)
	for _, t := range tokens {
		if utf8.RuneCountInString(string(t.char.bare())) > mostRunes {
			return 0, fmt.Errorf("%v has too many marks; remove some", character(t.char.base()))
		}
	}
	if c.main == builtin("tiny") {
		capitalise(tokens)
	}
	if c.main == nil {
		c.main = c.mainFont(tokens)
	}
	first := map[character]*token{} // painting an emoji takes a while
	for _, t := range tokens {
		if same, ok := first[t.char]; ok {
			t.font, t.spelt = same.font, same.spelt
		} else if err := c.chooseEmoji(t); err != nil {
			return 0, err
		}
		first[t.char] = t
	}
	if c.only {
		for _, t := range tokens {
			if t.font == nil && !t.use(c.main) {
				return 0, lacks(c.main, t.char, tokens)
			}
		}
		return c.chooseSizes(tokens), nil
	}
	c.chooseByScript(tokens)
	for _, p := range text {
		if err := c.chooseTheRest(p); err != nil {
			return 0, err
		}
	}
	return c.chooseSizes(tokens), nil
}

// mainFont returns the font that the Latin letters of a text would have alone.
// Without any, digits and punctuation go better with other scripts in sans.
func (c chooser) mainFont(tokens []*token) *Font {
	pixel := builtin("pixel")
	is := func(script language.Script) bool {
		return slices.ContainsFunc(tokens, func(t *token) bool { return t.char.script() == script })
	}
	foreign := slices.ContainsFunc(tokens, func(t *token) bool { return t.char.script() != language.Common && !pixel.has(t.char) })
	switch {
	case fitsTiny(tokens):
		return builtin("tiny")
	case foreign && !is(language.Latin):
		return builtin("sans")
	}
	return pixel
}

// fitsTiny reports whether tiny has all of tokens as typed. A stand-in will not
// do where pixel has the real thing.
func fitsTiny(tokens []*token) bool {
	tiny := builtin("tiny")
	return !slices.ContainsFunc(tokens, func(t *token) bool {
		return !tiny.face.has(t.char) && (!tiny.has(t.char) || builtin("pixel").face.has(t.char))
	})
}

// lacks returns the error for a character that f, which the user chose, does not have.
func lacks(f *Font, c character, tokens []*token) error {
	wayOut := "leave it out, or use a font that has it"
	for _, name := range []string{"sans", "pixel"} {
		if builtin(name).hasAll(tokens) {
			wayOut = "use the font " + name + ", which has it"
		}
	}
	return fmt.Errorf("the font %.40q has no %v; %s", f.name, c, wayOut)
}

// chooseByScript gives all the letters of each script one font if it can, and
// otherwise those of each word. Latin letters stay in the main font one by one.
func (c chooser) chooseByScript(tokens []*token) {
	type word []*token
	words := map[language.Script][]word{}
	for i, t := range tokens {
		script := t.char.script()
		if t.font != nil || script == language.Common || script == language.Latin && t.use(c.main) {
			continue
		}
		if i == 0 || tokens[i-1].font != nil || tokens[i-1].char.script() != script {
			words[script] = append(words[script], nil)
		}
		last := &words[script][len(words[script])-1]
		*last = append(*last, t)
	}
	for _, all := range words {
		if !c.useOneFont(slices.Concat(all...)) && len(all) > 1 {
			for _, w := range all {
				if !c.useOneFont(w) && c.find(w[:1]) == nil {
					break // the text will be refused
				}
			}
		}
	}
}

func (c chooser) useOneFont(tokens []*token) bool {
	f := c.find(tokens)
	for _, t := range tokens {
		t.use(f)
	}
	return f != nil
}

// find returns the best font that has all of tokens, or nil.
func (c chooser) find(tokens []*token) *Font {
	if c.main.hasAll(tokens) {
		return c.main
	}
	alike, like := companions(c.main), cut{}
	if c.purpose == forType {
		like = cuts[c.main.name]
		alike = []*Font{builtin(cmp.Or(like.sans, "roboto"))}
	}
	for _, f := range alike {
		if f.hasAll(tokens) {
			return f
		}
	}
	if f := findFont(tokens, like); f != nil {
		return f
	}
	for _, f := range []*Font{device.font(like, regionOf(tokens)), builtin("pixel")} {
		if f != nil && f.hasAll(tokens) {
			return f
		}
	}
	return nil
}

// chooseTheRest gives fonts to spaces, digits and punctuation, and to letters
// for which no font has the whole word.
func (c chooser) chooseTheRest(p paragraph) error {
	// beside returns the font of the nearest letter in the direction of step.
	beside := func(i, step int) *Font {
		for ; 0 <= i && i < len(p); i += step {
			if p[i].font != nil && p[i].char.script() != language.Common {
				return p[i].font
			}
		}
		return nil
	}
	for i := range p {
		t := &p[i]
		switch {
		case t.font != nil:
		case t.char.isSpace() && beside(i, -1) == beside(i, 1) && t.use(beside(i, 1)):
		case t.use(c.main), t.use(beside(i, -1)), t.use(beside(i, 1)), c.useOneFont([]*token{t}):
		case t.char.isSymbol() && t.use(pixelArt):
		default:
			return noFontHas(t.char)
		}
	}
	return nil
}

// chooseSizes gives the main font the size asked for, and other fonts at least
// the size at which their scripts can be read. It returns the size of the text.
func (c chooser) chooseSizes(tokens []*token) int {
	size, largest := c.main.face.fit(c.size), 0
	legible, leads := map[*Font]int{}, false
	for _, t := range tokens {
		if t.font.hasCurves() && !t.char.isSpace() {
			legible[t.font] = max(legible[t.font], writingOf(t.char.script()).size)
		}
		leads = leads || t.font == c.main && unicode.IsLetter(t.char.base())
	}
	for _, t := range tokens {
		switch {
		case t.font.isPictures():
			continue
		case c.purpose == forType:
			t.size = size
		case c.size != 0 && (t.font == c.main || !leads):
			t.size = t.font.face.fit(c.size)
		default:
			t.size = t.font.face.fit(max(size, legible[t.font]))
		}
		if unicode.IsLetter(t.char.base()) && (t.font == c.main || !leads) {
			largest = max(largest, t.size)
		}
	}
	size = cmp.Or(largest, size)
	for _, t := range tokens {
		if t.font.isPictures() {
			t.size = size
			if c.size == 0 {
				t.size = min(size, otherFontSize) // a tall script does not double them
			}
		}
	}
	return size
}
