// Package pattern holds a starting position with all that belongs to it.
package pattern

import (
	"image"
	"time"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

// A Pattern is cells, the world that they live in, and their description.
// Once built it is never changed, so copies may share the cells.
type Pattern struct {
	// Cells is never nil. On a board its coordinates count from the top left.
	// It is empty if the pattern has a Tree instead: see [Pattern.Flat].
	Cells *cells.Field
	// Tree, if not nil, holds the cells of a vast pattern on the plane.
	Tree *Tree
	// Colors has those that the source gave to cells, as a picture does.
	Colors cells.Colors
	// Tinted is true if they were given to tell its parts apart, and so should show.
	Tinted bool
	// Box is the rectangle that the source drew in, blank borders included.
	// It holds every cell.
	Box   image.Rectangle
	Rule  rule.Rule
	Board rule.Board
	// Generation is the number that the source gives to these cells.
	Generation int64

	Name, Author string
	Comments     []string
	// Source says where the cells came from, for people: "RLE", "soup".
	Source string
	// Drawn is true for text, pictures and soups, whose first generation is
	// what the user came to see and is never skipped as a lead-in.
	Drawn bool
	// Reading is how long a viewer needs to take in a text or a picture.
	Reading time.Duration
	// Warnings name what the source held that changes cells but was ignored.
	Warnings []string
	// Notes name what else it held that was.
	Notes []string
}

// Move moves the cells of p, which is still being built, and all that goes with them.
func (p *Pattern) Move(d image.Point) {
	p.Cells, p.Colors, p.Box = p.Cells.Moved(d), p.Colors.Moved(d), p.Box.Add(d)
	if p.Tree != nil {
		p.Tree = &Tree{p.Tree.Cells, p.Tree.Offset.Add(d)}
	}
}

// A Handle carries a pattern through the public API without showing it:
// seeds.Seed has this underlying type, so our packages can convert it.
type Handle struct {
	pattern *Pattern
}

// Handle wraps p.
func (p *Pattern) Handle() Handle { return Handle{p} }

// Pattern unwraps h. The zero Handle holds an empty pattern.
func (h Handle) Pattern() *Pattern {
	if h.pattern == nil {
		return &Pattern{Cells: new(cells.Field)}
	}
	return h.pattern
}
