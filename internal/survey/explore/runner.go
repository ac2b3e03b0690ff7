package explore

import (
	"context"

	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/rule"
)

// A runner runs one candidate after another in the same scratch memory.
type runner struct {
	record
	now, before *bitmap
	seen        map[uint64]int // the generation of each digest
	// The last generations that lacked each mirror.
	notUpright, notLevel int
}

// run returns the record of c, which is valid until the next call.
func (r *runner) run(ctx context.Context, s *Search, c Candidate) (*record, error) {
	world, err := s.world(c)
	if err != nil {
		return nil, err
	}
	r.reset(c, world)
	for g := 0; ; g++ {
		digest := r.observe(world) + unseenState(world, s.Pattern.Rule)
		if first, ok := r.seen[digest]; ok {
			repeats, err := repeatsAfter(ctx, world, g-first)
			if err != nil {
				return nil, err
			}
			if repeats {
				r.SettlesAt, r.Period = first, g-first
			}
		}
		if r.Period > 0 || g == s.Generations {
			r.conclude(g)
			return &r.record, nil
		}
		r.seen[digest] = g
		if err := world.Advance(ctx, 1); err != nil {
			return nil, err
		}
	}
}

func (s *Search) world(c Candidate) (engine.World, error) {
	return engine.New(s.Seed(c), engine.Limits{Workers: 1})
}

func (r *runner) reset(c Candidate, world engine.World) {
	r.record = record{Find: Find{Candidate: c, SettlesAt: -1}, samples: r.samples[:0]}
	r.notUpright, r.notLevel = -1, -1
	if r.seen == nil {
		r.now, r.before, r.seen = new(bitmap), new(bitmap), map[uint64]int{}
	}
	r.now.read(world, c.Board.Rect())
	clear(r.seen)
}

// observe records the next generation, and returns a digest of its live cells.
func (r *runner) observe(world engine.World) uint64 {
	g := len(r.samples)
	r.now, r.before = r.before, r.now
	r.now.read(world, r.Board.Rect())
	population, changes, digest := r.now.measure(r.before)
	if g > 0 {
		changes += r.samples[g-1].changes
	}
	r.samples = append(r.samples, sample{population, changes})
	upright, level := r.now.mirrors()
	if !upright {
		r.notUpright = g
	}
	if !level {
		r.notLevel = g
	}
	return digest
}

// unseenState returns a digest of what decides the future besides the live cells.
func unseenState(world engine.World, r rule.Rule) (digest uint64) {
	if r.Beat() == 2 {
		digest = uint64(world.Generation() & 1)
	}
	if r.States() == 2 {
		return digest
	}
	field := world.Field()
	for k := range field.Dying {
		for key, tile := range field.Dying[k].Tiles() {
			part := mix(mix(uint64(k), uint64(key.X)), uint64(key.Y))
			for y, word := range tile {
				if word != 0 {
					digest += placed(part+uint64(y), word)
				}
			}
		}
	}
	return digest
}

// repeatsAfter confirms by the cells what equal digests only suggest.
func repeatsAfter(ctx context.Context, world engine.World, period int) (bool, error) {
	later, err := engine.Later(ctx, world, int64(period))
	if err != nil {
		return false, err
	}
	return engine.Equal(later, world), nil
}

// conclude completes the record of a run that ended at generation last.
func (r *runner) conclude(last int) {
	if r.Period > 0 && r.samples[last].population+r.changes(r.SettlesAt, last) == 0 {
		// Death comes with the last live cell, whatever else the rule remembers.
		for r.SettlesAt > 0 && r.samples[r.SettlesAt-1].population == 0 {
			r.SettlesAt--
		}
		r.Period, last = 1, r.SettlesAt+1
	}
	r.Generations = last
	r.Population = r.samples[last].population
	r.Activity = float64(r.changes(0, last)) / float64(last)
	r.upright = r.notUpright <= r.notLevel
	r.SymmetricFrom = min(r.notUpright, r.notLevel) + 1
	// A mirror must hold for the whole cycle, or failing that for a good while.
	const goodWhile = 8
	latest := r.SettlesAt
	if r.Period == 0 {
		latest = max(last-goodWhile, 0)
	}
	// An empty board has every symmetry, and none to show.
	if r.SymmetricFrom > latest || r.samples[r.SymmetricFrom].population+r.changes(r.SymmetricFrom, last) == 0 {
		r.SymmetricFrom = -1
	}
}
