package reel

import (
	"cmp"
	"context"
	"image"

	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/render/age"
)

// A shooter is what a reel needs to go forwards. It has two ways to find ages,
// which give the same snapshots: a tracker follows the world up to the take, or,
// if the world is a tree, it stops short and the rest is recalled.
type shooter struct {
	world engine.World // nil before the first take
	// ahead runs on to the take when world does not, to count its population.
	ahead engine.World

	recall  *age.Recall
	tracker *age.Tracker
	// The tracker is following world if watched is not empty. That then holds
	// the windows of the takes up to lastWatched.
	watched     []image.Rectangle
	lastWatched int

	budget  *memory.Budget
	account *memory.Account
}

func newShooter(run Run) shooter {
	budget := engine.Budget(run.World)
	return shooter{tracker: age.NewTracker(run.Shades, image.Rectangle{}), budget: budget, account: budget.Open()}
}

// drop forgets where the world had got to.
func (s *shooter) drop() { s.world, s.ahead, s.watched = nil, nil, nil }

func (r *Reel) request(take int) age.Request {
	return age.Request{
		Window: r.run.Window(take), Ages: r.run.Ages, Measures: r.run.Measures,
		Run: r.run.Generation(take) - r.run.World.Generation(),
	}
}

// expose fills s with a take, which is none before the last one exposed.
func (r *Reel) expose(ctx context.Context, s *age.Snapshot, take int) error {
	request, generation := r.request(take), r.run.Generation(take)
	from := r.warmUp(generation)
	recallable := generation-from <= age.Reach || age.Coarse(request.Window)
	if recallable && engine.IsTree(r.world) {
		from = max(from, generation-age.Reach)
	}
	following := len(r.watched) > 0 && take <= r.lastWatched && r.world.Generation() >= from
	var err error
	if !following {
		r.watched = nil
		if r.world, err = r.reach(ctx, r.world, from); err != nil {
			return err
		}
	}
	switch {
	case recallable && !following && (engine.IsTree(r.world) || from > r.warmUp(generation)):
		err = r.recallTake(ctx, s, request, generation)
	case !following && engine.IsTree(r.world) && r.standsAlone(take):
		err = r.followPart(ctx, s, request, generation)
	default:
		err = r.followWorld(ctx, s, request, take)
	}
	if err == nil && r.run.Population {
		s.Population, err = r.population(ctx, generation)
	}
	return err
}

// reach brings w to a generation, or starts again if w is nil or already past it.
func (r *Reel) reach(ctx context.Context, w engine.World, generation int64) (engine.World, error) {
	if w == nil || w.Generation() > generation {
		w = r.earlier[len(r.earlier)-1].Clone()
		engine.Expect(w, r.run.Generation(r.run.Takes-1))
	}
	return w, w.Advance(ctx, generation-w.Generation())
}

func (r *Reel) population(ctx context.Context, generation int64) (_ int, err error) {
	if r.world.Generation() == generation {
		r.ahead = nil
		return r.world.Population(), nil
	}
	if r.ahead == nil {
		r.ahead = r.world.Clone()
	}
	r.ahead, err = r.reach(ctx, r.ahead, generation)
	return r.ahead.Population(), err
}

func (r *Reel) recallTake(ctx context.Context, s *age.Snapshot, request age.Request, generation int64) error {
	if r.recall == nil {
		const mostSketches = 96 << 20
		r.recall = age.NewRecall(r.run.Shades, r.run.Rule, min(r.budget.Limit()/8, mostSketches))
	}
	if err := r.world.Advance(ctx, max(generation-age.Reach-r.world.Generation(), 0)); err != nil {
		return err
	}
	past := age.Past{Tree: engine.AsTree(r.world, r.run.Rule), Generation: r.world.Generation(), Back: int(generation - r.world.Generation())}
	if err := r.recall.Snapshot(ctx, s, request, past); err != nil {
		return err
	}
	return r.hold(generation)
}

// standsAlone reports whether the next take needs none of this one's generations.
func (r *Reel) standsAlone(take int) bool {
	return take+1 >= r.run.Takes || r.warmUp(r.run.Generation(take+1)) > r.run.Generation(take)
}

// followPart follows only the window, and what can reach it in time.
func (r *Reel) followPart(ctx context.Context, s *age.Snapshot, request age.Request, generation int64) error {
	seen := age.Seen(request.Window)
	part, err := engine.Part(r.world, seen.Inset(int(r.world.Generation()-generation)))
	if err != nil {
		return err
	}
	r.tracker.Watch([]image.Rectangle{seen})
	if err := r.begin(part, seen); err != nil {
		return err
	}
	return r.follow(ctx, s, request, part, generation)
}

func (r *Reel) followWorld(ctx context.Context, s *age.Snapshot, request age.Request, take int) error {
	fresh := len(r.watched) == 0
	if r.watch(take); fresh {
		if err := r.begin(r.world, r.watched...); err != nil {
			return err
		}
	}
	return r.follow(ctx, s, request, r.world, r.run.Generation(take))
}

// watch has the tracker take in every window whose ages begin by this take's
// generation. It looks twice as far as that, so that it seldom has to look.
func (r *Reel) watch(take int) {
	now, next := r.run.Generation(take), r.lastWatched+1
	if len(r.watched) > 0 && (next >= r.run.Takes || r.warmUp(r.run.Generation(next)) > now) {
		return
	}
	r.watched = r.watched[:0]
	for k := take; k == take || k < r.run.Takes && r.warmUp(r.warmUp(r.run.Generation(k))) <= now; k++ {
		window := r.run.Window(k)
		if k > take && age.Coarse(window) && engine.IsTree(r.world) {
			break // it may hold any number of cells, and will be recalled
		}
		seen, last := age.Seen(window), len(r.watched)-1
		if r.lastWatched = k; last >= 0 && r.watched[last].Overlaps(seen) {
			r.watched[last] = r.watched[last].Union(seen)
		} else {
			r.watched = append(r.watched, seen)
		}
	}
	r.tracker.Watch(r.watched)
}

// begin shows the tracker its first generation.
func (r *Reel) begin(w engine.World, regions ...image.Rectangle) error {
	r.tracker.Forget()
	r.tracker.Update(w)
	if r.run.Rule.Dying() == 0 || w.Generation() > r.run.World.Generation() {
		return nil
	}
	for _, region := range regions {
		part, err := engine.Part(w, region)
		if err != nil {
			return err
		}
		r.tracker.AddDying(part.Field().Cropped(region))
	}
	return nil
}

// follow steps w and the tracker up to a generation, and takes the snapshot.
func (r *Reel) follow(ctx context.Context, s *age.Snapshot, request age.Request, w engine.World, generation int64) error {
	for w.Generation() < generation {
		if err := cmp.Or(r.hold(generation), w.Advance(ctx, 1)); err != nil {
			return err
		}
		r.tracker.Update(w)
	}
	r.tracker.Snapshot(s, request)
	return nil
}

// hold counts the memory for ages against that of the world.
func (s *shooter) hold(generation int64) error {
	bytes := s.tracker.Bytes()
	if s.recall != nil {
		bytes += s.recall.Bytes()
	}
	if !s.account.Hold(bytes) {
		return s.budget.Exceeded(generation)
	}
	return nil
}
