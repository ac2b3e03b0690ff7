package card

import (
	"context"
	"errors"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/liferender/liferender/internal/whole"

	"github.com/liferender/liferender/internal/cells"
)

// An arsonist looks for gliders that burn all of a message. Fire is chaotic, so
// it can only try them: each round aims a glider at each of several places that
// were spared, and keeps those near which more then burns.
type arsonist struct {
	*fuel
	message image.Rectangle
	gliders [8]track // in every orientation
	random  *rand.Rand
	length  int  // how long a fire gets
	inside  bool // gliders may start within the message
}

// A match is a glider and the dot that it was aimed at.
type match struct {
	track
	target  image.Point
	replace bool // it is tried instead of those that were aimed close by
}

// A fire is some matches and what they do.
type fire struct {
	matches []match
	seed    *cells.Set
	faults  []int
	blame   []int // for each dot, how far it is from burnt
}

func newArsonist(f *fuel) *arsonist {
	const burnTime, longest = 220, 600 // generations
	a := &arsonist{fuel: f, message: f.blocks.Bounds(), random: rand.New(rand.NewPCG(1, 2))}
	a.length = min(burnTime+min(a.message.Dx(), a.message.Dy()), longest)
	for symmetry := range a.gliders {
		a.gliders[symmetry] = newGlider(newShape(transformed(points(glider), symmetry)))
	}
	return a
}

// search returns a fire without faults.
func (a *arsonist) search(ctx context.Context) (*fire, error) {
	const maxRounds = 3000
	// After so many rounds without progress, the rest counts as out of reach
	// from outside. A large message has slow rounds, and gets fewer.
	patience := min(max(60_000/len(a.dots), 10), 200)
	best, err := a.light(ctx, nil)
	lowest, stale := forever, 0
	for round := 0; err == nil && len(best.faults) > 0; round++ {
		if round == maxRounds {
			return nil, errors.New("no gliders were found that burn all of the message; try another style")
		}
		if stale++; best.total() < lowest {
			lowest, stale = best.total(), 0
		}
		a.inside = a.inside || stale > patience
		best, err = a.improve(ctx, best)
	}
	return best, err
}

func (f *fire) total() (sum int) {
	for _, blame := range f.blame {
		sum += blame
	}
	return sum
}

// light runs the message with some matches.
func (a *arsonist) light(ctx context.Context, matches []match) (*fire, error) {
	const legibleBlame = 2 // on top of 1 for being spared
	f := &fire{matches: matches, seed: a.blocks.Clone(), blame: make([]int, len(a.dots))}
	for _, m := range matches {
		for _, p := range m.cells(0) {
			f.seed.Add(p)
		}
	}
	remains, err := evolve(ctx, f.seed, a.length)
	if err != nil {
		return nil, err
	}
	spared := a.spared(remains)
	for i := range spared {
		if spared[i] {
			f.blame[i] = 1
		}
	}
	f.faults = a.faults(spared)
	for _, i := range a.legible(spared) {
		f.blame[i] += legibleBlame
	}
	return f, nil
}

// improve plays one round.
func (a *arsonist) improve(ctx context.Context, old *fire) (*fire, error) {
	fresh := a.propose(old.faults)
	trial, err := a.light(ctx, withMatches(old.matches, fresh))
	if err != nil || len(trial.faults) == 0 {
		return trial, err
	}
	gains := make([]int, len(fresh))
	for i, dot := range a.dots {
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
	return a.light(ctx, withMatches(old.matches, kept))
}

// propose aims matches at faults that are too far apart to share much of a fire.
func (a *arsonist) propose(faults []int) []match {
	const spacing = 16 // dots
	var fresh []match
	for _, i := range a.random.Perm(len(faults)) {
		target := a.dots[faults[i]]
		if len(fresh) == 0 || distance(fresh[nearest(fresh, target)].target, target) >= spacing {
			fresh = append(fresh, a.aim(target))
		}
	}
	return fresh
}

// aim returns a random glider on its way to a dot.
func (a *arsonist) aim(target image.Point) match {
	const shortestFuse, longestFuse = 16, 32 // generations to the edge of the message
	const scatter = 3                        // cells
	miss := image.Pt(a.random.IntN(2*scatter+1)-scatter, a.random.IntN(2*scatter+1)-scatter)
	g := a.gliders[a.random.IntN(len(a.gliders))].moved(target.Mul(ignitePitch).Add(miss), 0)
	flight := shortestFuse + a.random.IntN(longestFuse-shortestFuse) - min(g.entry(a.message), 0)
	if a.inside {
		for shorter := a.random.IntN(longestFuse); shorter < flight; shorter++ {
			if s, d := g.frame(-shorter); a.vacant(s.box.Add(d).Inset(-1)) {
				flight = shorter
			}
		}
	}
	return match{track: g.moved(image.Point{}, flight), target: target, replace: a.random.IntN(2) == 0}
}

// vacant reports whether no block has a cell in r.
func (a *arsonist) vacant(r image.Rectangle) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if a.blocks.Has(image.Pt(x, y)) {
				return false
			}
		}
	}
	return true
}

// withMatches returns old with fresh added, less those that have to make way.
func withMatches(old, fresh []match) []match {
	const room, closeBy = 3, 3 // in cells and in dots
	all := slices.Clone(old)
	for _, m := range fresh {
		space := m.start().Inset(-room)
		all = slices.DeleteFunc(all, func(other match) bool {
			return other.start().Overlaps(space) || m.replace && distance(m.target, other.target) <= closeBy
		})
		all = append(all, m)
	}
	return all
}

func (m *match) start() image.Rectangle {
	s, d := m.frame(0)
	return s.box.Add(d)
}

// nearest returns the index of the match that was aimed closest to a dot.
func nearest(matches []match, dot image.Point) int {
	best := 0
	for i := range matches {
		if distance(matches[i].target, dot) < distance(matches[best].target, dot) {
			best = i
		}
	}
	return best
}

func distance(a, b image.Point) int { return max(whole.Abs(a.X-b.X), whole.Abs(a.Y-b.Y)) }
