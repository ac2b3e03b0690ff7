package font

import (
	"fmt"
	"slices"
	"strings"
)

// A stack is the fonts of one text. The first that has a character draws it.
type stack []*Font

// lookup returns the typeface and the spelling that draw c, which s must have.
func (s stack) lookup(c character) (typeface, character) {
	for _, f := range s {
		if spelt, ok := f.spelling(c); ok {
			return f.face, spelt
		}
	}
	return s[0].face, c
}

// fit returns the size to draw at: the largest that any font makes of size.
func (s stack) fit(size int) int {
	largest := 0
	for _, f := range s {
		largest = max(largest, f.face.fit(size))
	}
	return largest
}

// lacking returns those of chars that f cannot draw.
func lacking(f *Font, chars []character) []character {
	return slices.DeleteFunc(slices.Clone(chars), f.has)
}

// choose returns the smallest built-in font that has all of chars, or else an
// installed one, or else a mixture.
func choose(chars []character, installed *library) (stack, error) {
	tiny := builtin("tiny")
	// A stand-in from tiny will not do where pixel has the real thing.
	beyondTiny := func(c character) bool { return !tiny.face.has(c) && (!tiny.has(c) || builtin("pixel").face.has(c)) }
	if !slices.ContainsFunc(chars, beyondTiny) {
		return stack{tiny}, nil
	}
	if f := generalFont(chars); f != nil {
		return stack{f}, nil
	}
	if f := installed.find(chars); f != nil {
		return stack{f}, nil
	}
	return withFallbacks(builtin("sans"), chars, installed)
}

// generalFont returns the first of pixel and sans that has all of chars, or nil.
func generalFont(chars []character) *Font {
	for _, name := range []string{"pixel", "sans"} {
		if f := builtin(name); len(lacking(f, chars)) == 0 {
			return f
		}
	}
	return nil
}

// withFallbacks stacks under first the fonts that draw the rest of chars.
func withFallbacks(first *Font, chars []character, installed *library) (stack, error) {
	fonts := stack{first}
	for chars = lacking(first, chars); len(chars) > 0; {
		f := installed.find(chars)
		if f == nil {
			f = installed.find(chars[:1])
		}
		if f == nil && builtin("pixel").has(chars[0]) {
			f = builtin("pixel")
		}
		if f == nil || !f.has(chars[0]) {
			where := "built-in or installed"
			if installed == nil {
				where = "built-in"
			}
			return nil, fmt.Errorf("no %s font has %v; leave it out, or use a font that has it", where, chars[0])
		}
		fonts, chars = append(fonts, f), lacking(f, chars)
	}
	return fonts, nil
}

// require returns an error unless f, which the user chose, has all of chars.
func require(f *Font, chars []character) error {
	missing := lacking(f, chars)
	if len(missing) == 0 {
		return nil
	}
	wayOut := "leave it out, or use a font that has it"
	if other := generalFont(chars); other != nil {
		wayOut = "use the font " + other.name + ", which has it"
	}
	return fmt.Errorf("the font %.40q has no %v; %s", f.name, missing[0], wayOut)
}

// capitalise changes the small letters of lines to capitals.
func capitalise(lines [][]character) {
	for _, line := range lines {
		for i, c := range line {
			if len(c) == 1 {
				line[i] = character(strings.ToUpper(string(c)))
			}
		}
	}
}
