// Package card lays a greeting out, and builds the Life pattern that writes,
// burns or carries it.
//
// A message is made of dots, one for each pixel of a text or a picture. Lay puts
// them on a Page; Write, Ignite, Banner and Dissolve each make a Card of that.
// Every construction is deterministic, and is run before it is returned.
package card

import (
	"context"
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script"
)

// The limits of a message that is built from its dots. Dissolve has none.
const (
	MaxDots = 4000
	MaxSide = 2000    // the width or height, in dots
	MaxArea = 250_000 // the width times the height
)

// A Card is a pattern that shows a Page.
type Card struct {
	// Seed is generation 0, and Colors has each of its cells.
	Seed   *cells.Set
	Colors map[image.Point]color.NRGBA
	// Lamps has one for each dot, lit while that stands, and those of the twinklers.
	Lamps []script.Lamp
	// Contact is the first generation in which, for Write, two gliders meet; for
	// Ignite, a block is hit.
	Contact int
	// Stands has, for Write, the first generation that shows each message alone.
	// After the last of several comes the first again.
	Stands []int
	// Length is, for Ignite and Dissolve, the generation by which the show is over.
	Length int

	actors  []actor // if all its cells are accounted for
	watched []dot   // those of the first lamps
}

func newCard() *Card { return &Card{Seed: new(cells.Set), Colors: map[image.Point]color.NRGBA{}} }

func (c *Card) add(points []image.Point, d image.Point, color color.NRGBA) {
	for _, p := range points {
		c.Seed.Add(p.Add(d))
		c.Colors[p.Add(d)] = color
	}
}

// addStanding adds a copy of a drawing for each dot of m and of the page's
// emblems, and returns those dots. The first lamps are theirs, in the same order.
func (c *Card) addStanding(page *Page, m Message, drawing string) []dot {
	object, dots := points(drawing), slices.Concat(m.dots(), page.emblemDots())
	for _, d := range dots {
		c.add(object, d.at, d.color)
	}
	size := cells.Of(object...).Bounds().Size()
	c.Lamps = m.lamps(page.Light, size)
	for _, e := range page.Emblems {
		c.Lamps = append(c.Lamps, e.lamps(page.Light, size)...)
	}
	for _, t := range page.Twinklers {
		c.add(t.cells(0), image.Point{}, t.Color)
		c.Lamps = append(c.Lamps, t.lamps()...)
	}
	return dots
}

// Standing returns the first message as blocks, with nothing to write or burn them.
func Standing(page *Page) (*Card, error) {
	if err := check(page.Messages[0]); err != nil {
		return nil, err
	}
	c := newCard()
	c.addStanding(page, page.Messages[0], block)
	return c, nil
}

// check returns an error if there are too many dots, or too far apart, to build on.
func check(m Message) error {
	const tooLarge = fault.Usage | fault.TooLarge
	if n := m.Dots(); n > MaxDots {
		return tooLarge.Errorf("", "the message has %d dots and a card holds %d; use less text, or a smaller --font-size or --image-width", n, MaxDots)
	}
	for _, p := range m {
		switch size := p.Dots.Bounds().Size(); {
		case max(size.X, size.Y) > MaxSide:
			return tooLarge.Errorf("", "the message is %dx%d dots and a card holds %d a side; use shorter lines, or a smaller --font-size or --image-width", size.X, size.Y, MaxSide)
		case size.X*size.Y > MaxArea:
			return tooLarge.Errorf("", "the message covers %dx%d dots and a card covers %d; use a smaller --font-size or --image-width", size.X, size.Y, MaxArea)
		}
	}
	return nil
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
