package build

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
)

// A wave is the search for crafts that strike together. Fire is chaotic, so it
// can only try them: each round aims one at each of several places that were
// spared, and keeps those near which more then burns.
type wave struct {
	*igniter
	world   *cells.Set // what the wave finds
	left    *cells.Set // of that, the cells of the blocks that have been live throughout
	length  int        // how many generations its fire gets
	rounds  int        // the most to play
	spacing int        // the fewest cells between the targets of a round
	aim     func(target image.Point) craft
}

// A fire is some matches, and the dots that they leave standing.
type fire struct {
	matches  []match
	standing []Dot
}

// withCrafts returns a world of some cells and some matches.
func withCrafts(live *cells.Set, matches []match) (engine.World, error) {
	seed := live.Clone()
	for _, m := range matches {
		for _, p := range m.cells(m.at) {
			seed.Add(p)
		}
	}
	return newWorld(seed)
}

// search starts from some matches, and returns the best fire that it finds.
func (w *wave) search(ctx context.Context, matches []match) (fire, error) {
	f, err := w.light(ctx, matches)
	best := f
	for round := 0; round < w.rounds && err == nil && len(f.standing) > 0; round++ {
		if f, err = w.improve(ctx, f); len(f.standing) < len(best.standing) {
			best = f
		}
	}
	return best, err
}

// light runs the world with some matches.
func (w *wave) light(ctx context.Context, matches []match) (fire, error) {
	world, err := withCrafts(w.world, matches)
	if err != nil {
		return fire{}, err
	}
	left, err := burn(ctx, world, w.left, w.length)
	if err != nil {
		return fire{}, err
	}
	return fire{matches, w.standing(left)}, nil
}

// improve plays one round.
func (w *wave) improve(ctx context.Context, old fire) (fire, error) {
	fresh := w.propose(old.standing)
	trial, err := w.light(ctx, withMatches(old.matches, fresh))
	if err != nil || len(trial.standing) == 0 {
		return trial, err
	}
	gains := make([]int, len(fresh))
	for _, d := range old.standing {
		gains[nearest(fresh, d.At)]++
	}
	for _, d := range trial.standing {
		gains[nearest(fresh, d.At)]--
	}
	var kept []match
	for i, m := range fresh {
		if gains[i] > 0 {
			kept = append(kept, m)
		}
	}
	switch len(kept) {
	case 0:
		return old, nil
	case len(fresh):
		return trial, nil
	}
	return w.light(ctx, withMatches(old.matches, kept))
}

// propose aims matches at dots that are too far apart to share much of a fire.
func (w *wave) propose(standing []Dot) (fresh []match) {
	for _, i := range w.random.Perm(len(standing)) {
		target := standing[i]
		if len(fresh) == 0 || distance(fresh[nearest(fresh, target.At)].target.At, target.At) >= w.spacing {
			fresh = append(fresh, match{w.aim(target.At), target, w.random.IntN(2) == 0})
		}
	}
	return fresh
}

// burn runs w on, and returns those of some cells that stay live. It looks only now
// and then, so it may miss one that heals; it never takes one for burnt that is not.
func burn(ctx context.Context, w engine.World, fuel *cells.Set, generations int) (*cells.Set, error) {
	const stride = 4
	for box := fuel.Bounds(); generations > 0; generations -= stride {
		if err := w.Advance(ctx, int64(min(stride, generations))); err != nil {
			return nil, err
		}
		left := new(cells.Set)
		for key, live := range engine.Tiles(w, box) {
			if before := fuel.Tile(key); before != nil {
				both := *before
				for y := range both {
					both[y] &= live[y]
				}
				left.AddTile(key, &both)
			}
		}
		fuel = left
	}
	return fuel, nil
}
