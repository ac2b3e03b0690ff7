package font

import (
	"slices"
	"strings"
	"unicode"

	"github.com/liferender/liferender/internal/source/font/linebreak"
)

// asReleased sets clean text as the first release did, if that could set it in
// the named font or, without one, in built-in fonts. Such a seed must keep its
// cells for good, since one cell changes all that follows. Nothing in this file
// or in unshaped.go may improve.
func asReleased(text string, named *Font, size int) ([]paragraph, bool) {
	if strings.ContainsFunc(bare(text), needsShaping) {
		return nil, false
	}
	var all []paragraph
	for line := range strings.SplitSeq(bare(text), "\n") {
		all = append(all, releasedParagraph(strings.TrimRight(line, " ")))
	}
	tokens := tokensOf(all)
	if named == builtin("tiny") {
		capitalise(tokens)
	}
	fonts, largest := releasedFonts(tokens, named), 0
	for _, f := range fonts {
		largest = max(largest, f.face.fit(size))
	}
	for _, t := range tokens {
		if t.size = largest; !slices.ContainsFunc(fonts, t.use) {
			return nil, false
		}
	}
	return all, true
}

func releasedParagraph(line string) (p paragraph) {
	for _, r := range line {
		if last := len(p) - 1; last >= 0 && unicode.IsMark(r) {
			p[last].char += character(r)
		} else {
			p = append(p, token{char: character(r)})
		}
	}
	for i, t := range p {
		switch {
		case i+1 < len(p) && !releasedBreak(t.char, p[i+1].char):
			p[i].ending = linebreak.Never
		case !unicode.IsPunct(t.char.base()):
			p[i].ending = linebreak.MidPhrase
		}
	}
	return p
}

// releasedBreak reports whether a line may end between last and next.
func releasedBreak(last, next character) bool {
	const (
		opening = "([{“‘（「『【〈《〔"
		closing = ".,:;!?)]}”’…、。，．：；！？）」』】〉》〕ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
	)
	switch {
	case last.isSpace() || next == noBreakSpace:
		return false
	case next == space:
		return true
	}
	unspaced := func(c character) bool { return c.isWide() && !unicode.Is(unicode.Hangul, c.base()) }
	return (unspaced(last) || unspaced(next)) && !strings.Contains(opening, string(last)) && !strings.Contains(closing, string(next))
}

// releasedFonts returns the fonts to try for each token, in order.
func releasedFonts(tokens []*token, named *Font) []*Font {
	pixel := builtin("pixel")
	switch {
	case named != nil:
		return withoutShaping(named)
	case fitsTiny(tokens):
		return []*Font{builtin("tiny")}
	case pixel.hasAll(tokens):
		return []*Font{pixel}
	}
	sans := withoutShaping(builtin("sans"))
	// pixel lends its ornaments. For a letter, an installed font was taken.
	if sans[0].hasAll(tokens) || slices.ContainsFunc(tokens, func(t *token) bool { return unicode.IsLetter(t.char.base()) && !sans[0].has(t.char) }) {
		return sans
	}
	return append(sans, pixel)
}

// fitsTiny reports whether tiny has all of tokens as typed. A stand-in will not
// do where pixel has the real thing.
func fitsTiny(tokens []*token) bool {
	tiny := builtin("tiny")
	return !slices.ContainsFunc(tokens, func(t *token) bool {
		return !tiny.face.has(t.char) && (!tiny.has(t.char) || builtin("pixel").face.has(t.char))
	})
}

// withoutShaping returns f as the first release read it, or nothing if it could not.
func withoutShaping(f *Font) []*Font {
	o, ok := f.face.(*outline)
	switch {
	case !ok:
		return []*Font{f}
	case o.unshaped == nil || o.unshaped() == nil:
		return nil
	}
	return []*Font{{f.name, o.unshaped()}}
}

// fillLines puts as many words on each line as fit in width, and at least one.
func fillLines(rows []row, width int) (lines []row) {
	for _, r := range rows {
		start, end := 0, 0 // the line so far
		for next := 1; next <= len(r); next++ {
			if r[next-1].ending == linebreak.Never {
				continue
			}
			if end > start && r[start:next].width() > width {
				lines, start = append(lines, r[start:end]), r.afterSpaces(end)
			}
			end = next
		}
		lines = append(lines, r[start:])
	}
	return lines
}
