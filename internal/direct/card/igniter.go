package card

import (
	"context"
	"errors"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// The timing of the waves that follow the first, in generations.
const (
	waveInterval = 120 // a multiple of gliderPeriod
	waveFlight   = 400 // the longest from the edge of the fire to a target
	waveLength   = 440 // by when a wave has done its work
	maxWaves     = 30
)

// An igniter looks for gliders that burn all of a message, from outside it.
// What the first wave spares is left to later ones, of spaceships, which start
// far out of sight and find more lanes through lines of text than gliders do.
// A wave cannot undo what burnt before it came, so each is searched for alone,
// from the world as it then is.
type igniter struct {
	*fuel
	message image.Rectangle
	gliders []craft // in every orientation
	ships   []craft
	random  *rand.Rand
}

func newIgniter(f *fuel) *igniter {
	return &igniter{
		fuel: f, message: f.blocks.Bounds(), random: rand.New(rand.NewPCG(1, 2)),
		gliders: orientations(glider), ships: orientations(spaceship),
	}
}

// search returns a seed, and the generation by which it has burnt without faults.
func (a *igniter) search(ctx context.Context) (seed *cells.Set, length int, err error) {
	const burnTime, longest = 220, 600 // generations
	first := wave{igniter: a, world: a.blocks, spacing: 16, length: min(burnTime+min(a.message.Dx(), a.message.Dy()), longest)}
	if a.withinReach() {
		// A large message has slow rounds and needs more waves anyway, so it gets fewer.
		first.aim, first.rounds = a.fromEdge, min(max(8_000_000/len(a.dots)/len(a.dots), 20), 400)
		f, err := first.search(ctx)
		if err != nil || len(f.faults) == 0 {
			return f.seed(a.blocks, 0), first.length, err
		}
		if seed, length, err = a.addWaves(ctx, f.seed(a.blocks, 0)); seed != nil || err != nil {
			return seed, length, err
		}
	}
	blocks := newObstacles(a.blocks, a.message)
	first.aim, first.rounds = func(target image.Point) craft { return a.fromWithin(blocks, target) }, 3000
	f, err := first.search(ctx)
	if err == nil && len(f.faults) > 0 {
		err = errors.New("no gliders were found that burn all of the message; try another style")
	}
	return f.seed(a.blocks, 0), first.length, err
}

// ash returns the live cells in and around the message.
func (a *igniter) ash(live *cells.Set) *obstacles {
	const spread = 40 // cells
	return newObstacles(live, a.message.Inset(-spread))
}

// withinReach reports whether a spaceship could get to every dot in one flight.
func (a *igniter) withinReach() bool {
	deep := a.message.Inset(waveFlight / 2)
	return !slices.ContainsFunc(a.dots, func(dot image.Point) bool { return dot.Mul(ignitePitch).In(deep) })
}

// addWaves adds waves to a seed until all of it burns. If it never does, the
// seed returned is nil.
func (a *igniter) addWaves(ctx context.Context, seed *cells.Set) (*cells.Set, int, error) {
	for start := waveInterval; start <= maxWaves*waveInterval; start += waveInterval {
		// Waves may meet on their way in, so only a run from the seed is to be trusted.
		world, err := evolve(ctx, seed, start)
		if err != nil {
			return nil, 0, err
		}
		later, err := evolve(ctx, world, waveInterval)
		if err != nil {
			return nil, 0, err
		}
		ash := a.ash(later)
		w := wave{igniter: a, world: world, length: waveLength, rounds: 100, spacing: 10, digs: true}
		w.aim = func(target image.Point) craft { return a.throughAsh(ash, target) }
		f, err := w.search(ctx)
		if err != nil {
			return nil, 0, err
		}
		if waves := start / waveInterval; len(f.faults)*waves > len(a.dots)*3/2 {
			break // the last dots are the slowest, so at this rate there is no hope
		}
		seed = f.seed(seed, start)
		remains, err := evolve(ctx, seed, start+waveLength)
		if err != nil || len(a.faults(a.spared(remains))) == 0 {
			return seed, start + waveLength, err
		}
	}
	return nil, 0, nil
}
