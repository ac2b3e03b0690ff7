package build

import (
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/liferender/liferender/internal/cells"
)

const (
	block     = "OO/OO"
	glider    = ".O./..O/OOO"             // heading down and to the right
	spaceship = ".O..O/O..../O...O/OOOO." // lightweight, heading left

	// maxReaction is the most generations that a collision may take. Slower
	// collisions, and head-on ones, need more room and make a card no shorter.
	maxReaction = 8
)

var blockSize = image.Pt(2, 2)

// standingBlock returns the track of a block at 0,0 that is there for ever.
var standingBlock = sync.OnceValue(func() track {
	return newTrack([]shape{newShape(points(block))}, image.Point{}).moved(image.Point{}, -forever)
})

// A collision is two gliders and the site where they leave a block, or one glider
// and the site where it and a block vanish. As found, the block's top left is 0,0,
// and generation 0 is when it first stands, or when the site begins.
type collision struct {
	gliders []track
	site    track
}

func (c *collision) move(d image.Point, delay int) {
	for i := range c.gliders {
		c.gliders[i] = c.gliders[i].moved(d, delay)
	}
	c.site = c.site.moved(d, delay)
}

func (c *collision) moved(d image.Point, delay int) collision {
	moved := collision{slices.Clone(c.gliders), c.site}
	moved.move(d, delay)
	return moved
}

// clash returns the generations in which any part of c is too close to other.
func (c *collision) clash(other *track, still image.Rectangle) interval {
	all := c.site.clash(other, still)
	for i := range c.gliders {
		during := c.gliders[i].clash(other, still)
		all = interval{min(all.first, during.first), max(all.last, during.last)}
	}
	return all
}

func (c *collision) hits(other *track, still image.Rectangle) bool {
	for i := range c.gliders {
		if c.gliders[i].hits(other, still) {
			return true
		}
	}
	return c.site.hits(other, still)
}

// hit returns the first generation in which an erased block lacks a cell.
func (c *collision) hit() int {
	return c.site.epoch + slices.IndexFunc(c.site.frames, func(s shape) bool {
		return !isWhole(cells.Of(s.cells(image.Point{})...), points(block), image.Point{})
	})
}

// writers returns every right-angled collision that quickly leaves a block and
// nothing else, in all orientations.
var writers = sync.OnceValue(func() []collision {
	var all []collision
	seen := map[string]bool{}
	for _, pair := range approaches() {
		if _, ok := collide(pair[0], pair[1]); !ok {
			continue
		}
		for _, symmetry := range cells.Orientations() {
			c, _ := collide(transformed(pair[0], symmetry), transformed(pair[1], symmetry))
			if key := fmt.Sprint(c.site.cells(c.site.epoch)); !seen[key] {
				seen[key] = true
				all = append(all, c)
			}
		}
	}
	return all
})

// erasers returns every way in which a glider and a block soon leave nothing.
var erasers = sync.OnceValue(func() (all []collision) {
	const distance, spread, longest = 12, 8, 24
	target := standingBlock()
	for i := range 4 {
		flip := cells.Orientation{FlipX: i&1 != 0, FlipY: i&2 != 0}
		first := newGlider(transformed(points(glider), flip))
		for lane := -spread; lane <= spread; lane++ {
			g := first.moved(first.heading.Mul(-distance).Add(image.Pt(lane, 0)), 0)
			contact, ok := firstContact(&g, &target, touching)
			if !ok {
				continue
			}
			frames := []shape{newShape(slices.Concat(g.cells(contact), points(block)))}
			for len(frames) <= longest && len(frames[len(frames)-1].rows) > 0 {
				frames = append(frames, frames[len(frames)-1].next())
			}
			if len(frames) <= longest {
				all = append(all, collision{[]track{newGlider(g.cells(contact))}, newTrack(frames, image.Point{})})
			}
		}
	}
	return all
})

// approaches returns pairs of gliders on their way to each right-angled collision.
func approaches() [][2][]image.Point {
	const distance, spread = 12, 7
	var pairs [][2][]image.Point
	first := points(glider)
	mirrored := newGlider(transformed(first, cells.Orientation{FlipX: true}))
	for phase := range gliderPeriod {
		for y := -spread; y <= spread; y++ {
			for x := distance; x <= distance+1; x++ {
				second := mirrored.moved(image.Pt(x, y), 0)
				pairs = append(pairs, [2][]image.Point{first, second.cells(phase)})
			}
		}
	}
	return pairs
}

// collide runs two gliders, and returns their collision if they leave a block.
func collide(first, second []image.Point) (collision, bool) {
	a, b := newGlider(first), newGlider(second)
	contact, ok := firstContact(&a, &b, grazing)
	if !ok {
		return collision{}, false
	}
	first, second = a.cells(contact), b.cells(contact)
	frames := []shape{newShape(slices.Concat(first, second))}
	for age := range maxReaction {
		now := &frames[age]
		corner := now.box.Min.Add(image.Pt(1, 1))
		if slices.Equal(now.cells(corner.Mul(-1)), points(block)) {
			r := collision{[]track{newGlider(first), newGlider(second)}, newTrack(frames, image.Point{})}
			return r.moved(corner.Mul(-1), -age), true
		}
		frames = append(frames, now.next())
	}
	return collision{}, false
}

// firstContact returns the first generation in which two objects are so close.
func firstContact(a, b *track, near proximity) (generation int, found bool) {
	const patience = 64
	for g := range patience {
		p, dp := a.frame(g)
		q, dq := b.frame(g)
		if p.proximity(q, dq.Sub(dp)) >= near {
			return g, true
		}
	}
	return 0, false
}

func transformed(points []image.Point, o cells.Orientation) []image.Point {
	out := make([]image.Point, len(points))
	for i, p := range points {
		out[i] = o.Point(p)
	}
	return out
}

func points(drawing string) []image.Point { return slices.Collect(cells.Picture(drawing).All()) }
