// Package reel gives the snapshots of a run in any order. Life is
// deterministic, so it replays instead of remembering.
package reel

import (
	"context"

	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// A Run describes the takes.
type Run struct {
	// World is the seed, or a generation at least Shades.History before take 0.
	// It is only ever cloned. Rule is its rule.
	World engine.World
	Rule  rule.Rule
	// Takes is how many there are. Generation never falls from one to the next,
	// and counts as the world does.
	Takes      int
	Generation func(take int) int64
	Shades     age.Shades
	// Window says what a take sees, which may be nothing like what the others do.
	Window func(take int) camera.Window
	// Population, Ages and Measures ask for more in each snapshot.
	Population, Ages, Measures bool
}

// RunOf describes the takes of s, as seen through the given windows.
func RunOf(s *script.Run, shades age.Shades, window func(take int) camera.Window) Run {
	takes := s.Timeline.Takes
	if s.Timeline.Loop {
		takes++ // the last blend leads to it
	}
	return Run{
		World: s.World, Rule: s.Seed.Rule, Takes: takes,
		Generation: func(take int) int64 { return s.Seed.Generation + s.Generation(take) },
		Shades:     shades, Window: window,
	}
}

// Going backwards, takes are made a batch at a time, as each replay must first
// spend Shades.History generations on ages.
const (
	batchBytes = 32 << 20
	batchTakes = 256
)

// A Reel plays a Run. Going forwards it holds one world and two snapshots.
// Going backwards it also holds a batch of snapshots and a stack of earlier
// worlds, each half as far back as the one below, so that n takes need log n
// worlds and log n replays on bits alone.
type Reel struct {
	run     Run
	earlier []engine.World
	shooter

	ring  []*age.Snapshot // take k is at k modulo the length
	first int             // the ring holds takes first to next-1
	next  int
}

// New returns a reel for run.
func New(run Run) *Reel {
	return &Reel{run: run, earlier: []engine.World{run.World}, shooter: newShooter(run), ring: make([]*age.Snapshot, 2)}
}

// Take returns the snapshot of take k, which is valid until the next call.
func (r *Reel) Take(ctx context.Context, k int) (*age.Snapshot, error) {
	switch {
	case k < r.first:
		if err := r.rewind(ctx, k); err != nil {
			return nil, err
		}
	case k > r.next:
		r.first, r.next = k, k
	}
	for r.next <= k {
		if err := r.shoot(ctx); err != nil {
			return nil, err
		}
	}
	return r.ring[k%len(r.ring)], nil
}

// shoot adds the next take to the ring.
func (r *Reel) shoot(ctx context.Context) error {
	slot := &r.ring[r.next%len(r.ring)]
	if *slot == nil {
		*slot = new(age.Snapshot)
	}
	if err := r.expose(ctx, *slot, r.next); err != nil {
		return err
	}
	r.next++
	r.first = max(r.first, r.next-len(r.ring))
	return nil
}

// rewind prepares to make the batch of takes that ends with k.
func (r *Reel) rewind(ctx context.Context, k int) error {
	each := max(r.request(k).Bytes(), 1)
	if size := min(int(min(batchBytes, r.budget.Limit()/8))/each, batchTakes, k+1); size > len(r.ring) {
		r.ring = append(r.ring, make([]*age.Snapshot, size-len(r.ring))...)
	}
	r.first = max(k+1-len(r.ring), 0)
	r.next = r.first
	r.drop()

	goal := r.warmUp(r.run.Generation(r.first))
	for len(r.earlier) > 1 && r.earlier[len(r.earlier)-1].Generation() > goal {
		r.earlier[len(r.earlier)-1] = nil
		r.earlier = r.earlier[:len(r.earlier)-1]
	}
	for {
		top := r.earlier[len(r.earlier)-1]
		distance := goal - top.Generation()
		if distance < 2*(r.run.Generation(k)-r.run.Generation(r.first)+1) {
			return nil
		}
		halfway, err := engine.Later(ctx, top, distance/2)
		if err != nil {
			return err
		}
		r.earlier = append(r.earlier, engine.Rested(halfway))
	}
}

// warmUp returns the generation from which ages must be followed.
func (r *Reel) warmUp(generation int64) int64 {
	return max(generation-int64(r.run.Shades.History()), r.run.World.Generation())
}
