package build

import (
	"context"
	"errors"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// IgnitePitch is the tightest at which any arrangement of blocks is still.
const IgnitePitch = 4

// Ignite returns a block for each dot, and gliders that set fire to them, so that
// every block is hit. The gliders start outside the view, and spaceships may follow
// for what they spare. If that does not soon do it, as in a long or widely spaced
// message, more gliders start in its gaps instead.
func Ignite(ctx context.Context, dots []Dot, view image.Rectangle, seed uint64) (*Construction, error) {
	const afterglow = 40 // generations
	c := Standing(dots)
	a := &igniter{
		dots: dots, blocks: c.Seed.Clone(), box: c.Seed.Bounds(), view: view.Intersect(c.Seed.Bounds().Inset(-90)),
		gliders: orientations(glider), ships: orientations(spaceship), random: rand.New(rand.NewPCG(1+seed, 2)),
	}
	matches, err := a.search(ctx)
	if err != nil {
		return nil, err
	}
	for _, m := range matches {
		c.add(m.cells(m.at), image.Point{}, m.target.Color)
	}
	world, err := newWorld(c.Seed)
	if err != nil {
		return nil, err
	}
	last, err := c.PutOut(ctx, world)
	if last == Never {
		return nil, errors.New("no gliders were found that burn all of the message; try another style")
	}
	c.Length = int(last) + afterglow
	return c, err
}

// The timing of the waves that follow the first, in generations.
const (
	waveInterval = 100 // a multiple of gliderPeriod
	waveLength   = 340 // by when a wave has done its work
	maxWaves     = 4
)

// An igniter looks for crafts that burn all of the blocks. A wave of them cannot
// undo what burnt before it came, so each is searched for alone, from the world
// as it then is.
type igniter struct {
	dots      []Dot
	blocks    *cells.Set
	box, view image.Rectangle
	gliders   []craft // in every orientation
	ships     []craft
	random    *rand.Rand
}

// standing returns the dots whose blocks are whole in what is left of them.
func (a *igniter) standing(left *cells.Set) []Dot {
	object := points(block)
	return slices.DeleteFunc(slices.Clone(a.dots), func(d Dot) bool { return !isWhole(left, object, d.At) })
}

// search returns the best crafts that it finds, at generation 0.
func (a *igniter) search(ctx context.Context) ([]match, error) {
	const burnTime, mostOutside = 220, 800 // generations, and dots
	flight := gliderPeriod * (a.box.Min.Y - a.view.Min.Y)
	first := wave{igniter: a, world: a.blocks, left: a.blocks, length: flight + burnTime + min(a.box.Dx(), a.box.Dy(), 300), spacing: 56, aim: a.fromEdge}
	// A large message has slow rounds, and will need its gaps anyway.
	first.rounds = min(max(120_000/len(a.dots), 10), 400)
	if len(a.dots) > mostOutside {
		first.rounds = 10
	}
	f, err := first.search(ctx, nil)
	if err != nil || len(f.standing) == 0 {
		return f.matches, err
	}
	if 3*len(f.standing) < len(a.dots) && len(a.dots) <= mostOutside {
		if matches, err := a.addWaves(ctx, f.matches, flight/waveInterval*waveInterval); matches != nil || err != nil {
			return matches, err
		}
	}
	first.aim, first.rounds = a.fromWithin, 4000
	f, err = first.search(ctx, f.matches)
	return f.matches, err
}

// addWaves adds spaceships, which find more lanes through ash than gliders do,
// from a generation on until all has burnt. If it soon has not, it returns nil.
func (a *igniter) addWaves(ctx context.Context, matches []match, start int) ([]match, error) {
	const spread = 40 // cells by which ash lies around the message
	for range maxWaves + 1 {
		start += waveInterval
		// Waves may meet on their way in, so only a run from the seed is to be trusted.
		world, err := withCrafts(a.blocks, matches)
		if err != nil {
			return nil, err
		}
		left, err := burn(ctx, world, a.blocks, start)
		if err != nil {
			return nil, err
		}
		now := world.Field().Live.Cropped(a.box.Inset(-waveLength / 2))
		if end, err := burn(ctx, world, left, waveLength-waveInterval); err != nil || len(a.standing(end)) == 0 {
			return matches, err
		}
		ash := world.Field().Live.Cropped(a.box.Inset(-spread))
		w := wave{igniter: a, world: now, left: left, length: waveLength, rounds: 60, spacing: 48}
		w.aim = func(target image.Point) craft { return a.throughAsh(ash, target) }
		f, err := w.search(ctx, nil)
		if err != nil {
			return nil, err
		}
		for _, m := range f.matches {
			m.craft = m.back(start / gliderPeriod)
			matches = append(slices.Clip(matches), m)
		}
	}
	return nil, nil
}
