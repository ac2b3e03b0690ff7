// Package card builds Life patterns that write, burn or carry a message.
//
// A message is a set of dots, one cell for each pixel of a text or a picture.
// Every construction is deterministic, and is run before it is returned.
package card

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
)

// The limits of a message that is built from its dots. Dissolve has none.
const (
	MaxDots = 4000
	MaxSide = 2000    // the width or height, in dots
	MaxArea = 250_000 // the width times the height
)

// A Card is a pattern that shows a message under B3/S23 on the plane.
type Card struct {
	// Seed is generation 0.
	Seed *cells.Set
	// Message is where the whole message stands. For a banner it covers all
	// the phases of the first period.
	Message image.Rectangle
	// Pitch is the number of cells from one dot to the next.
	Pitch int
	// Length is, for Write, the first generation that holds only the message;
	// for Ignite, the one by which it has burnt; for Banner, the period.
	Length int
	// Contact is the first generation in which, for Write, two gliders meet;
	// for Ignite, a block is touched.
	Contact int
	// Shift is how far a banner moves in a period.
	Shift image.Point
}

// check returns an error if dots cannot be a message.
func check(dots *cells.Set) error {
	const tooLarge = fault.Usage | fault.TooLarge
	n, size := dots.Len(), dots.Bounds().Size()
	switch {
	case n == 0:
		return blank()
	case n > MaxDots:
		return tooLarge.Errorf("", "the message has %d dots and a card holds %d; use less text, or a smaller --font-size or --image-width", n, MaxDots)
	case max(size.X, size.Y) > MaxSide:
		return tooLarge.Errorf("", "the message is %dx%d dots and a card holds %d a side; use shorter lines, or a smaller --font-size or --image-width", size.X, size.Y, MaxSide)
	case size.X*size.Y > MaxArea:
		return tooLarge.Errorf("", "the message covers %dx%d dots and a card covers %d; use a smaller --font-size or --image-width", size.X, size.Y, MaxArea)
	}
	return nil
}

func blank() error {
	return (fault.Usage | fault.Input).Errorf("", "the message is blank; give some text or a picture with something in it")
}

// listed checks dots and returns them in reading order, with the top left at 0,0.
func listed(dots *cells.Set) ([]image.Point, error) {
	if err := check(dots); err != nil {
		return nil, err
	}
	var list []image.Point
	origin := dots.Bounds().Min
	for p := range dots.All() {
		list = append(list, p.Sub(origin))
	}
	return list, nil
}

// stamp returns a copy of a drawing for each dot.
func stamp(dots []image.Point, drawing string, pitch int) *cells.Set {
	var s cells.Set
	object := points(drawing)
	for _, dot := range dots {
		for _, p := range object {
			s.Add(dot.Mul(pitch).Add(p))
		}
	}
	return &s
}

func newWorld(seed *cells.Set) (engine.World, error) {
	return engine.New(&pattern.Pattern{Cells: cells.FieldOf(seed)}, engine.Limits{})
}

// evolve returns a seed's cells after some generations.
func evolve(ctx context.Context, seed *cells.Set, generations int) (*cells.Set, error) {
	world, err := newWorld(seed)
	if err != nil {
		return nil, err
	}
	if err := world.Advance(ctx, int64(generations)); err != nil {
		return nil, err
	}
	return &world.Field().Live, nil
}
