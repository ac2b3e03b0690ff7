package card

import (
	"context"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// ignitePitch is the tightest at which any arrangement of blocks is still.
const ignitePitch = 4

// Ignite returns a block for each dot, and gliders that set fire to them from
// outside the message. For a deep message, later waves of spaceships
// follow. Only if none can reach the middle do gliders start in its gaps.
//
// A block is spared if at generation Length it is in place with no live cell
// beside it. At most one block in eight is spared, and never more than three
// that join up. Any letter of three or more joined dots loses most of them.
func Ignite(ctx context.Context, dots *cells.Set) (*Card, error) {
	list, err := listed(dots)
	if err != nil {
		return nil, err
	}
	f := newFuel(list)
	a := newIgniter(f)
	seed, length, err := a.search(ctx)
	if err != nil {
		return nil, err
	}
	c := &Card{Seed: seed, Message: a.message, Pitch: ignitePitch, Length: length}
	if err := f.setTimes(ctx, c); err != nil {
		return nil, err
	}
	return c, nil
}

// fuel is a message that is to burn. Its slices have an element for each dot.
type fuel struct {
	dots       []image.Point
	blocks     *cells.Set
	neighbours [][]int
	letters    [][]int // the groups of joined dots
}

func newFuel(dots []image.Point) *fuel {
	f := &fuel{dots: dots, blocks: stamp(dots, block, ignitePitch), neighbours: make([][]int, len(dots))}
	around := points("OOO/O.O/OOO")
	for i, dot := range dots {
		for _, d := range around {
			if j, ok := slices.BinarySearchFunc(dots, dot.Add(d).Sub(image.Pt(1, 1)), cells.Compare); ok {
				f.neighbours[i] = append(f.neighbours[i], j)
			}
		}
	}
	f.letters = f.groups(slices.Repeat([]bool{true}, len(dots)))
	return f
}

// groups returns the members, sorted into groups that join up.
func (f *fuel) groups(members []bool) [][]int {
	var groups [][]int
	left := slices.Clone(members)
	for first := range left {
		if !left[first] {
			continue
		}
		left[first] = false
		group := []int{first}
		for i := 0; i < len(group); i++ {
			for _, next := range f.neighbours[group[i]] {
				if left[next] {
					left[next] = false
					group = append(group, next)
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// spared tells for each dot whether its block stands untouched among some cells.
func (f *fuel) spared(live *cells.Set) []bool {
	spared := make([]bool, len(f.dots))
	for i, dot := range f.dots {
		spared[i] = standsAlone(dot.Mul(ignitePitch), live)
	}
	return spared
}

func standsAlone(corner image.Point, live *cells.Set) bool {
	for _, y := range [...]int{0, 1, -1, 2} { // the block's own cells fail soonest
		for _, x := range [...]int{0, 1, -1, 2} {
			p := image.Pt(x, y)
			if live.Has(corner.Add(p)) != p.In(image.Rect(0, 0, 2, 2)) {
				return false
			}
		}
	}
	return true
}

// faults returns the spared dots that keep the message from counting as burnt:
// those that can still be read, or if there are none, all if they are too many.
func (f *fuel) faults(spared []bool) []int {
	const share = 8
	if legible := f.legible(spared); len(legible) > 0 {
		return legible
	}
	if all := slices.Concat(f.groups(spared)...); len(all) > len(f.dots)/share {
		return all
	}
	return nil
}

// legible returns the spared dots that make a stroke, or half of a letter.
func (f *fuel) legible(spared []bool) []int {
	const stroke, letter = 4, 3 // the fewest dots of each
	var legible []int
	for _, group := range f.groups(spared) {
		if len(group) >= stroke {
			legible = append(legible, group...)
		}
	}
	for _, group := range f.letters {
		left := slices.DeleteFunc(slices.Clone(group), func(i int) bool { return !spared[i] })
		if len(group) >= letter && 2*len(left) >= len(group) {
			legible = append(legible, left...)
		}
	}
	return legible
}

// setTimes runs c to find its Contact, and shortens it if the fire goes out early.
func (f *fuel) setTimes(ctx context.Context, c *Card) error {
	const afterglow = 8 // generations
	world, err := newWorld(c.Seed)
	if err != nil {
		return err
	}
	populations := make([]int, c.Length)
	out := 0 // from here on there are only still lifes, blinkers and gliders
	for g := range populations {
		if c.Contact == 0 && slices.Contains(f.spared(&world.Field().Live), false) {
			c.Contact = g
		}
		populations[g] = world.Population()
		if g >= 2 && populations[g] != populations[g-2] {
			out = g
		}
		if err := world.Advance(ctx, 1); err != nil {
			return err
		}
	}
	shorter := min(max(out, c.Contact)+afterglow, c.Length)
	remains, err := evolve(ctx, c.Seed, shorter)
	if err == nil && len(f.faults(f.spared(remains))) == 0 {
		c.Length = shorter
	}
	return err
}
