package font

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	class "golang.org/x/text/unicode/bidi"
)

// A level is 0 for plain text from left to right, and one more for each turn of
// direction within that.
type level int8

func classOf(r rune) class.Class {
	p, _ := class.LookupRune(r)
	return p.Class()
}

func isRightToLeft(r rune) bool { return classOf(r) == class.R || classOf(r) == class.AL }

// levelsOf returns the level of each rune of a paragraph that has no explicit
// embeddings. Its first letter gives its direction.
func levelsOf(text []rune) []level {
	levels := make([]level, len(text))
	if !slices.ContainsFunc(text, isRightToLeft) {
		return levels
	}
	// Package bidi tells directions and not levels, so 0 and 2 look alike. Level 2
	// is a number after text from right to left, which runs forwards in any paragraph.
	backwards := func(paragraph bidi.Direction) []bool {
		is := make([]bool, len(text))
		runs := new(bidi.Paragraph).Segment(text, paragraph)
		for i := range runs.NumRuns() {
			for run, j := runs.Run(i), 0; run.Start+j < run.End; j++ {
				is[run.Start+j] = !run.IsLeftToRight()
			}
		}
		return is
	}
	first := slices.IndexFunc(text, func(r rune) bool { return isRightToLeft(r) || classOf(r) == class.L })
	turned, inPlain, inTurned := isRightToLeft(text[first]), backwards(bidi.LeftToRight), backwards(bidi.RightToLeft)
	afterTurn := false
	for i, r := range text {
		afterTurn = isRightToLeft(r) || classOf(r) == class.AN || afterTurn && classOf(r) != class.L
		switch {
		case turned && inTurned[i], !turned && inPlain[i]:
			levels[i] = 1
		case turned, afterTurn && !inTurned[i]:
			levels[i] = 2
		}
	}
	return levels
}

// asSeen returns the things of one line in their order from left to right.
func asSeen[T any](line []T, levelOf func(T) level) []T {
	line = slices.Clone(line)
	for least := level(2); least > 0; least-- {
		for from := 0; from < len(line); from++ {
			to := from
			for to < len(line) && levelOf(line[to]) >= least {
				to++
			}
			slices.Reverse(line[from:to])
			from = to
		}
	}
	return line
}
