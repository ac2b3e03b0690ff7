package card

import (
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/liferender/liferender/internal/cells"
)

const (
	block  = "OO/OO"
	glider = ".O./..O/OOO" // heading down and to the right

	// maxReaction is the most generations that a collision may take. Slower
	// collisions, and head-on ones, need more room and make a card no shorter.
	maxReaction = 8
)

// A collision is two gliders and the site where they collide to leave a block.
// As found, the block's top left is 0,0 and it stands from generation 0.
type collision [3]track

func (r *collision) gliders() []track { return r[:2] }
func (r *collision) site() *track     { return &r[2] }

func (r *collision) moved(d image.Point, delay int) collision {
	return collision{r[0].moved(d, delay), r[1].moved(d, delay), r[2].moved(d, delay)}
}

// clash returns the last generation in which any part of r is too close to other.
func (r *collision) clash(other *track, page image.Rectangle) (last int, found bool) {
	last = -forever
	for i := range r {
		if g, ok := r[i].clash(other, page); ok {
			last, found = max(last, g), true
		}
	}
	return last, found
}

func (r *collision) hits(other *track, page image.Rectangle) bool {
	_, found := r.clash(other, page)
	return found
}

// collisions returns every right-angled collision that quickly leaves a block and
// nothing else, in all orientations.
var collisions = sync.OnceValue(func() []collision {
	var all []collision
	seen := map[string]bool{}
	for _, pair := range approaches() {
		if _, ok := collide(pair[0], pair[1]); !ok {
			continue
		}
		for _, symmetry := range cells.Orientations() {
			r, _ := collide(transformed(pair[0], symmetry), transformed(pair[1], symmetry))
			if key := fmt.Sprint(r.site().cells(r.site().epoch)); !seen[key] {
				seen[key] = true
				all = append(all, r)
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
	mirrored := newGlider(newShape(transformed(first, cells.Orientation{FlipX: true})))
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
	a, b := newGlider(newShape(first)), newGlider(newShape(second))
	contact, ok := firstContact(&a, &b)
	if !ok {
		return collision{}, false
	}
	first, second = a.cells(contact), b.cells(contact)
	frames := []shape{newShape(slices.Concat(first, second))}
	for age := range maxReaction {
		now := &frames[age]
		corner := now.box.Min.Add(image.Pt(1, 1))
		if slices.Equal(now.cells(corner.Mul(-1)), points(block)) {
			r := collision{newGlider(newShape(first)), newGlider(newShape(second)), newTrack(frames, image.Point{})}
			return r.moved(corner.Mul(-1), -age), true
		}
		frames = append(frames, now.next())
	}
	return collision{}, false
}

// firstContact returns the first generation in which two gliders are not apart.
func firstContact(a, b *track) (generation int, found bool) {
	const patience = 64
	for g := range patience {
		p, dp := a.frame(g)
		q, dq := b.frame(g)
		if p.proximity(q, dq.Sub(dp)) != apart {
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
