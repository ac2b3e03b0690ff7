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
	c, f := Standing(dots), newFuel(dots)
	a := &igniter{
		fuel: f, blocks: c.Seed.Clone(), box: c.Seed.Bounds(), view: view.Intersect(c.Seed.Bounds().Inset(-90)),
		gliders: orientations(glider), ships: orientations(spaceship), random: rand.New(rand.NewPCG(1+seed, 2)),
	}
	matches, length, err := a.search(ctx)
	if err != nil {
		return nil, err
	}
	for _, m := range matches {
		c.add(m.cells(m.at), image.Point{}, m.target.Color)
	}
	return c, f.time(ctx, c, length)
}

// The timing of the waves that follow the first, in generations.
const (
	waveInterval = 100 // a multiple of gliderPeriod
	waveLength   = 340 // by when a wave has done its work
	maxWaves     = 4
)

// An igniter looks for crafts that burn all of the fuel. A wave of them cannot
// undo what burnt before it came, so each is searched for alone, from the world
// as it then is.
type igniter struct {
	fuel
	blocks    *cells.Set
	box, view image.Rectangle
	gliders   []craft // in every orientation
	ships     []craft
	random    *rand.Rand
}

// search returns crafts at generation 0, and the generation by which all has burnt.
func (a *igniter) search(ctx context.Context) (matches []match, length int, err error) {
	const burnTime, mostOutside = 220, 800 // generations, and dots
	flight := gliderPeriod * (a.box.Min.Y - a.view.Min.Y)
	first := wave{igniter: a, world: a.blocks, left: a.fresh(), length: flight + burnTime + min(a.box.Dx(), a.box.Dy(), 300), spacing: 56, aim: a.fromEdge}
	// A large message has slow rounds, and will need its gaps anyway.
	first.rounds = min(max(120_000/len(a.dots), 10), 400)
	if len(a.dots) > mostOutside {
		first.rounds = 10
	}
	f, err := first.search(ctx, nil)
	if err != nil || len(f.standing) == 0 {
		return f.matches, first.length, err
	}
	if 3*len(f.standing) < len(a.dots) && len(a.dots) <= mostOutside {
		if matches, length, err = a.addWaves(ctx, f.matches, flight/waveInterval*waveInterval); matches != nil || err != nil {
			return matches, length, err
		}
	}
	blocks := newObstacles(a.blocks, a.box)
	first.aim, first.rounds = func(target image.Point) craft { return a.fromWithin(blocks, target) }, 4000
	if f, err = first.search(ctx, f.matches); err == nil && len(f.standing) > 0 {
		err = errors.New("no gliders were found that burn all of the message; try another style")
	}
	return f.matches, first.length, err
}

// addWaves adds spaceships, which find more lanes through ash than gliders do,
// from a generation on until all has burnt. If it soon has not, it returns nil.
func (a *igniter) addWaves(ctx context.Context, matches []match, start int) ([]match, int, error) {
	const spread = 40 // cells by which ash lies around the message
	for range maxWaves + 1 {
		start += waveInterval
		// Waves may meet on their way in, so only a run from the seed is to be trusted.
		world, err := newWorld(withCrafts(a.blocks, matches))
		if err != nil {
			return nil, 0, err
		}
		left, err := a.burn(ctx, world, a.fresh(), start, stride)
		if err != nil {
			return nil, 0, err
		}
		now := world.Field().Live.Cropped(a.box.Inset(-waveLength / 2))
		if end, err := a.burn(ctx, world, left, waveLength-waveInterval, stride); err != nil || len(a.standing(end)) == 0 {
			return matches, start + waveLength - waveInterval, err
		}
		ash := newObstacles(&world.Field().Live, a.box.Inset(-spread))
		w := wave{igniter: a, world: now, left: left, length: waveLength, rounds: 60, spacing: 48}
		w.aim = func(target image.Point) craft { return a.throughAsh(ash, target) }
		f, err := w.search(ctx, nil)
		if err != nil {
			return nil, 0, err
		}
		for _, m := range f.matches {
			m.craft = m.back(start / gliderPeriod)
			matches = append(slices.Clip(matches), m)
		}
	}
	return nil, 0, nil
}

// time runs c to put out the lamp of each block as it is hit, and sets its times.
func (f fuel) time(ctx context.Context, c *Construction, longest int) error {
	const afterglow = 40 // generations
	world, err := newWorld(c.Seed)
	if err != nil {
		return err
	}
	left, standing := f.fresh(), f.standing(f.fresh())
	for g := 1; len(standing) > 0; g++ {
		if g > longest {
			return errors.New("the fire misses part of the message; try another style")
		}
		if left, err = f.burn(ctx, world, left, 1, 1); err != nil {
			return err
		}
		standing = slices.DeleteFunc(standing, func(i int) bool {
			if !f.stands(left, i) {
				c.Lamps[0][i].Lit[0].Off, c.Length = int64(g), g+afterglow
			}
			return c.Lamps[0][i].Lit[0].Off != Never
		})
		if c.Contact == 0 && c.Length > 0 {
			c.Contact = g
		}
	}
	return nil
}
