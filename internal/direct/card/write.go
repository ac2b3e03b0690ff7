package card

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// writePitch is the tightest at which two gliders can add a block to the corner
// of a solid area. Ponds would need 7.
const writePitch = 5

// Write returns a swarm of gliders, two for each dot, that collide to leave a
// block for each dot and nothing else. Nearly all of them start outside a 2:1
// view of the message with a margin of a tenth of its width.
func Write(ctx context.Context, dots *cells.Set) (*Card, error) {
	list, err := listed(dots)
	if err != nil {
		return nil, err
	}
	blocks := stamp(list, block, writePitch)
	c := &Card{Seed: new(cells.Set), Message: blocks.Bounds(), Pitch: writePitch}
	tracks, err := schedule(ctx, list, c.Message)
	if err != nil {
		return nil, err
	}
	gliders := slices.DeleteFunc(tracks, func(t track) bool { return !t.flies() })
	start := opening(gliders, Stage(c.Message))
	for _, g := range gliders {
		for _, p := range g.cells(start) {
			c.Seed.Add(p)
		}
	}
	c.Length = -start
	c.Contact = firstCollision(gliders) - start
	end, err := evolve(ctx, c.Seed, c.Length)
	if err != nil {
		return nil, err
	}
	if !end.Equal(blocks) {
		return nil, errors.New("the gliders miss the message; try another style")
	}
	return c, nil
}

// Stage returns the view in which a message is expected to be shown.
func Stage(message image.Rectangle) image.Rectangle {
	view := message.Inset(-max(message.Dx()/10, message.Dy()/6, 2*writePitch))
	taller := image.Pt(0, max(view.Dx()/2-view.Dy(), 0)/2)
	return image.Rectangle{view.Min.Sub(taller), view.Max.Add(taller)}
}

// opening returns the generation at which to start: the last one before more
// than a few gliders have entered the view.
func opening(gliders []track, view image.Rectangle) int {
	const (
		share   = 12 // at most one glider in so many is in view,
		few     = 24 // and at most so many in all
		minimum = 16 // generations before the first collision
	)
	entries := make([]int, len(gliders))
	for i, g := range gliders {
		entries[i] = g.entry(view)
	}
	slices.Sort(entries)
	return min(entries[min(len(entries)/share, few)]-1, firstCollision(gliders)-minimum)
}

// entry returns the generation in which a glider that ends in view comes near it.
func (t *track) entry(view image.Rectangle) int {
	s := interval{-forever, forever}
	view = image.Rectangle{view.Min.Mul(gliderPeriod), view.Max.Mul(gliderPeriod)}
	s.overlap(t.reach, view, t.heading)
	return s.first
}

func firstCollision(gliders []track) int {
	first := 0
	for _, g := range gliders {
		first = min(first, g.epoch)
	}
	return first
}
