package card

import (
	"context"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// A wave is the search for crafts that strike together. Fire is chaotic, so it
// can only try them: each round aims one at each of several places that were
// spared, and keeps those near which more then burns.
type wave struct {
	*igniter
	world   *cells.Set // what the wave finds
	length  int        // how many generations its fire gets
	rounds  int        // the most to play
	spacing int        // the fewest dots between the targets of a round
	digs    bool       // clearing the way for the next wave counts as progress
	aim     func(target image.Point) craft
}

// A fire is some matches and what they do.
type fire struct {
	matches []match
	faults  []int
	blame   []int // for each dot, how far it is from burnt
}

func (f fire) total() (sum int) {
	for _, blame := range f.blame {
		sum += blame
	}
	return sum
}

// seed returns some cells with the matches added, to arrive so many generations late.
func (f fire) seed(world *cells.Set, delay int) *cells.Set {
	seed := world.Clone()
	for _, m := range f.matches {
		for _, p := range m.cells(m.back(delay / gliderPeriod).at) {
			seed.Add(p)
		}
	}
	return seed
}

// search returns a fire without faults, or else the best that it found.
func (w *wave) search(ctx context.Context) (fire, error) {
	f, err := w.light(ctx, nil)
	best := f
	for round := 0; round < w.rounds && err == nil && len(f.faults) > 0; round++ {
		if f, err = w.improve(ctx, f); len(f.faults) == 0 || f.total() < best.total() {
			best = f
		}
	}
	if err != nil {
		return fire{}, err
	}
	return w.prune(ctx, best)
}

// prune drops matches that the fire can do without.
func (w *wave) prune(ctx context.Context, f fire) (fire, error) {
	const tries = 60
	for i := min(len(f.matches), tries) - 1; i >= 0; i-- {
		trial, err := w.light(ctx, slices.Delete(slices.Clone(f.matches), i, i+1))
		if err != nil {
			return fire{}, err
		}
		if len(trial.faults) == 0 || len(f.faults) > 0 && trial.total() <= f.total() {
			f = trial
		}
	}
	return f, nil
}

// light runs the world with some matches.
func (w *wave) light(ctx context.Context, matches []match) (fire, error) {
	const legibleBlame = 2  // on top of 1 for being spared
	const coverPerBlame = 4 // cells
	f := fire{matches: matches, blame: make([]int, len(w.dots))}
	remains, err := evolve(ctx, f.seed(w.world, 0), w.length)
	if err != nil {
		return fire{}, err
	}
	spared := w.spared(remains)
	for i := range spared {
		if spared[i] {
			f.blame[i] = 1
		}
	}
	f.faults = w.faults(spared)
	for _, i := range w.legible(spared) {
		f.blame[i] += legibleBlame
	}
	if w.digs {
		ash := w.ash(remains)
		for _, i := range f.faults {
			f.blame[i] += ash.cover(w.dots[i].Mul(ignitePitch)) / coverPerBlame
		}
	}
	return f, nil
}

// improve plays one round.
func (w *wave) improve(ctx context.Context, old fire) (fire, error) {
	fresh := w.propose(old.faults)
	trial, err := w.light(ctx, withMatches(old.matches, fresh))
	if err != nil || len(trial.faults) == 0 {
		return trial, err
	}
	gains := make([]int, len(fresh))
	for i, dot := range w.dots {
		if gain := old.blame[i] - trial.blame[i]; gain != 0 {
			gains[nearest(fresh, dot)] += gain
		}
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

// propose aims matches at faults that are too far apart to share much of a fire.
func (w *wave) propose(faults []int) []match {
	var fresh []match
	for _, i := range w.random.Perm(len(faults)) {
		target := w.dots[faults[i]]
		if len(fresh) == 0 || distance(fresh[nearest(fresh, target)].target, target) >= w.spacing {
			fresh = append(fresh, match{w.aim(target), target, w.random.IntN(2) == 0})
		}
	}
	return fresh
}
