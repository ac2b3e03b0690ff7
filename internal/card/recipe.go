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

// A recipe is two gliders and the site where they collide to leave a block.
// As found, the block's top left is 0,0 and it stands from generation 0.
type recipe [3]track

func (r *recipe) gliders() []track { return r[:2] }
func (r *recipe) site() *track     { return &r[2] }

func (r *recipe) moved(d image.Point, delay int) recipe {
	return recipe{r[0].moved(d, delay), r[1].moved(d, delay), r[2].moved(d, delay)}
}

// clash returns the last generation in which any part of r is too close to other.
func (r *recipe) clash(other *track, page image.Rectangle) (last int, found bool) {
	last = -forever
	for i := range r {
		if g, ok := r[i].clash(other, page); ok {
			last, found = max(last, g), true
		}
	}
	return last, found
}

func (r *recipe) hits(other *track, page image.Rectangle) bool {
	_, found := r.clash(other, page)
	return found
}

// recipes returns every right-angled collision that quickly leaves a block and
// nothing else, in all orientations.
var recipes = sync.OnceValue(func() []recipe {
	var all []recipe
	seen := map[string]bool{}
	for _, pair := range approaches() {
		if _, ok := collide(pair[0], pair[1]); !ok {
			continue
		}
		for symmetry := range 8 {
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
	mirrored := newGlider(newShape(transformed(first, flipX)))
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

// collide runs two gliders, and returns their recipe if they leave a block.
func collide(first, second []image.Point) (recipe, bool) {
	a, b := newGlider(newShape(first)), newGlider(newShape(second))
	contact, ok := firstContact(&a, &b)
	if !ok {
		return recipe{}, false
	}
	first, second = a.cells(contact), b.cells(contact)
	frames := []shape{newShape(slices.Concat(first, second))}
	for age := range maxReaction {
		now := &frames[age]
		corner := now.box.Min.Add(image.Pt(1, 1))
		if slices.Equal(now.cells(corner.Mul(-1)), points(block)) {
			r := recipe{newGlider(newShape(first)), newGlider(newShape(second)), newTrack(frames, image.Point{})}
			return r.moved(corner.Mul(-1), -age), true
		}
		frames = append(frames, now.next())
	}
	return recipe{}, false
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

// The eight symmetries of the square are the combinations of these.
const (
	flipX = 1 << iota
	flipY
	transpose
)

func transformed(points []image.Point, symmetry int) []image.Point {
	out := make([]image.Point, len(points))
	for i, p := range points {
		if symmetry&flipX != 0 {
			p.X = -p.X
		}
		if symmetry&flipY != 0 {
			p.Y = -p.Y
		}
		if symmetry&transpose != 0 {
			p.X, p.Y = p.Y, p.X
		}
		out[i] = p
	}
	return out
}

func points(drawing string) []image.Point { return slices.Collect(cells.Picture(drawing).All()) }
