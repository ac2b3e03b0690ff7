// Package reel gives the snapshots of a run in any order. Life is
// deterministic, so it replays instead of remembering.
package reel

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/script/camera"
)

// A Run describes the takes.
type Run struct {
	// World is the seed, or a generation at least Shades.History before take 0.
	// It is only ever cloned.
	World engine.World
	// Generation rises with the take, and counts as the world does.
	Generation func(take int) int64
	Shades     age.Shades
	// Window says what a take sees. Region holds every window.
	Window func(take int) camera.Window
	Region image.Rectangle
	// Population and Ages ask for those fields of each snapshot.
	Population, Ages bool
	// Dying is true if cells have dying states.
	Dying bool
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
	world   engine.World // nil before the first take
	tracker *age.Tracker
	earlier []engine.World

	ring  []*age.Snapshot // take k is at k modulo the length
	first int             // the ring holds takes first to next-1
	next  int
}

// New returns a reel for run.
func New(run Run) *Reel {
	return &Reel{
		run: run, tracker: age.NewTracker(run.Shades, run.Region),
		earlier: []engine.World{run.World}, ring: make([]*age.Snapshot, 2),
	}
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
	if err := r.seek(ctx, r.run.Generation(r.next)); err != nil {
		return err
	}
	slot := &r.ring[r.next%len(r.ring)]
	if *slot == nil {
		*slot = new(age.Snapshot)
	}
	r.tracker.Snapshot(*slot, r.run.Window(r.next))
	if r.run.Ages {
		r.tracker.AddAges(*slot)
	}
	if r.run.Population {
		(*slot).Population = r.world.Population()
	}
	r.next++
	r.first = max(r.first, r.next-len(r.ring))
	return nil
}

// seek brings the world and its ages forward to a generation.
func (r *Reel) seek(ctx context.Context, generation int64) error {
	fresh := r.world == nil
	if fresh {
		r.world = r.earlier[len(r.earlier)-1].Clone()
	}
	if skip := r.warmUp(generation) - r.world.Generation(); skip > 0 || fresh {
		if err := r.world.Advance(ctx, max(skip, 0)); err != nil {
			return err
		}
		r.tracker.Forget()
		r.tracker.Update(r.world)
		if r.run.Dying && fresh {
			r.tracker.AddDying(r.world.Field())
		}
	}
	for r.world.Generation() < generation {
		if err := r.world.Advance(ctx, 1); err != nil {
			return err
		}
		r.tracker.Update(r.world)
	}
	return nil
}

// rewind prepares to make the batch of takes that ends with k.
func (r *Reel) rewind(ctx context.Context, k int) error {
	w := r.run.Window(k)
	if size := min(batchBytes/max(2*w.Cols*w.Rows, 1), batchTakes, k+1); size > len(r.ring) {
		r.ring = append(r.ring, make([]*age.Snapshot, size-len(r.ring))...)
	}
	r.first = max(k+1-len(r.ring), 0)
	r.next, r.world = r.first, nil

	goal := r.warmUp(r.run.Generation(r.first))
	for len(r.earlier) > 1 && r.earlier[len(r.earlier)-1].Generation() > goal {
		r.earlier[len(r.earlier)-1] = nil
		r.earlier = r.earlier[:len(r.earlier)-1]
	}
	for {
		top := r.earlier[len(r.earlier)-1]
		distance := goal - top.Generation()
		if distance < 2*(r.run.Generation(k+1)-r.run.Generation(r.first)) {
			return nil
		}
		halfway := top.Clone()
		if err := halfway.Advance(ctx, distance/2); err != nil {
			return err
		}
		r.earlier = append(r.earlier, halfway)
	}
}

// warmUp returns the generation from which ages must be followed.
func (r *Reel) warmUp(generation int64) int64 { return generation - int64(r.run.Shades.History()) }
