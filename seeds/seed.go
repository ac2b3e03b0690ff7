// Package seeds makes the starting positions that package frames animates:
// from text, pictures, pattern files, random soups and a built-in library.
//
// Cells have int coordinates, with x growing rightwards and y downwards.
// Errors name an option as the liferender command spells it, such as --density,
// and match the errors of package frames, such as ErrInput.
package seeds

import (
	"image"
	"iter"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
)

// A Seed is generation 0: cells, with the rule and the board that they live
// under. It never changes, so it is safe for concurrent use. The zero value, and
// nil, have no cells, under Conway's rule on the unbounded plane.
type Seed pattern.Handle

func wrap(p *pattern.Pattern) *Seed {
	s := Seed(p.Handle())
	return &s
}

func (s *Seed) pattern() *pattern.Pattern {
	if s == nil {
		s = new(Seed)
	}
	return pattern.Handle(*s).Pattern()
}

// drawn returns a seed whose generation 0 is itself worth seeing.
func drawn(live *cells.Set, box image.Rectangle, source string) *pattern.Pattern {
	return &pattern.Pattern{Cells: cells.FieldOf(live), Box: box, Source: source, Drawn: true}
}

// Cells yields the live cells in reading order. Under a rule table those are all that are
// not in state 0, and under History or Super those in odd states.
func (s *Seed) Cells() iter.Seq[image.Point] { return s.pattern().Live() }

// Info describes a seed.
type Info struct {
	// Name, Author and Comments come from a file or the library, if at all.
	Name, Author string
	Comments     []string
	// Source is "text", "image", "soup", "built-in", "cells" or "card", or the
	// name of a file format, such as "RLE".
	Source string
	// Rule is as Golly writes it, with any board: "B3/S23:T20,12".
	Rule string
	// Bounds is the smallest rectangle that holds the Population live cells.
	// A population stops at math.MaxInt.
	Bounds     image.Rectangle
	Population int
	// Warnings name what the source held that would change cells, but was ignored.
	Warnings []string
	// Notes name what else it held that was.
	Notes []string
	// States has the names that the rule gives its states, if any, from state 0 on.
	States []string
}

// Info returns a description of s.
func (s *Seed) Info() Info {
	p := s.pattern()
	return Info{
		Name: p.Name, Author: p.Author, Comments: slices.Clone(p.Comments), Source: p.Source,
		Rule:   p.Rule.String() + p.Board.String(),
		Bounds: p.LiveBounds(), Population: p.Population(),
		Warnings: slices.Clone(p.Warnings), Notes: slices.Clone(p.Notes), States: slices.Clone(p.Rule.Style().Names),
	}
}
