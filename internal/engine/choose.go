package engine

import (
	"context"
	"errors"
	"math"

	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/engine/tiles"
)

// Nothing but a trial tells whether HashLife will pay: it starts slowly, and on
// a regular pattern ends up faster than any stepping. So a world on tiles stakes
// a share of its work on such trials, each at least twice the last, and a world on
// HashLife stays there while it does less work than tiles would.
const (
	// changeWork is the work of changing over, for each tile.
	changeWork = 12
	// leastStake is a millisecond or two.
	leastStake = 1 << 14
	// stakeShare is the part of a run's work on tiles that a trial may waste.
	stakeShare = 1.0 / 32
	// tableStakeShare is that under a table, where stepping is slow and most patterns are machines.
	tableStakeShare = 1.0 / 4
	// tableGrace is how much more than tiles a term of HashLife may spend there, as it learns the
	// small squares first, and would have to learn them again in each trial.
	tableGrace = 1 << 17
	// mostStake is in times the work done on tiles since the last trial.
	mostStake = 4
	// leastLeap is the fewest generations at a time for which trials are made.
	leastLeap = 16
)

// A term is the time between two reviews of the engine.
type term struct {
	generation, work int64 // at its start
	end              int64 // the work at which it is over
	stake            int64 // of the latest trial
}

// beginTerm starts the time of an engine, or another term of HashLife.
func (w *world) beginTerm(stake int64) {
	w.term = term{generation: w.Generation(), work: w.Work(), stake: stake}
	switch {
	case w.choice != Auto:
		w.term.end = math.MaxInt64
	case w.hash != nil:
		w.term.end = w.Work() + max(stake, leastStake)
	default:
		w.term.end = w.Work() + leastStake/mostStake
	}
}

func (w *world) Advance(ctx context.Context, n int64) error {
	goal := w.Generation() + n
	trials := n >= leastLeap
	if goal%64 < n { // about every 64 generations, however short the steps
		w.report(ctx)
	}
	if w.tiles != nil && !trials && w.Work() < w.journey.lookAt && w.step(ctx, goal, math.MaxInt64) == nil {
		return nil // an error will come again below, where it may be mended
	}
	for w.journey.include(w, goal); w.Generation() < goal; {
		until := w.journey.lookAt
		if trials || w.hash != nil {
			until = min(until, w.term.end)
		}
		err := w.run(ctx, goal, until, max(w.Work()/2, leastStake))
		if err != nil {
			err = w.rescue(err)
		}
		if err == nil && w.Work() >= w.term.end && (trials || w.hash != nil) {
			err = w.review(ctx, goal)
		}
		if err == nil && w.Work() >= w.journey.lookAt {
			err = w.journey.look(ctx, w)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Within is Advance for a world from Leaping, but gives up at about so much work, and reports whether w arrived.
func Within(ctx context.Context, w World, n, work int64) (bool, error) {
	goal, until := w.Generation()+n, w.Work()+work
	for w.Generation() < goal && w.Work() < until {
		if err := w.(*world).run(ctx, goal, until, 0); err != nil {
			return false, err
		}
	}
	return w.Generation() == goal, nil
}

// run moves on towards a generation, and stops at about a figure of work.
// A leap that would overshoot is abandoned, but not before it has had patience.
func (w *world) run(ctx context.Context, goal, until, patience int64) error {
	defer w.report(ctx)
	if w.hash != nil {
		return w.hash.Leap(ctx, goal-w.Generation(), max(until-w.Work(), patience))
	}
	return w.step(ctx, goal, max(until, w.Work()+1))
}

// step is run for tiles.
func (w *world) step(ctx context.Context, goal, until int64) error {
	const pollEvery = 1 << 14 // about a millisecond
	for w.Generation() < goal && w.Work() < until {
		if err := ctx.Err(); err != nil {
			return err
		}
		for poll := min(w.Work()+pollEvery, until); w.Generation() < goal && w.Work() < poll; {
			if err := w.tiles.Step(goal); err != nil {
				return err
			}
		}
		if w.Generation() < goal {
			w.report(ctx)
		}
	}
	return nil
}

// rescue returns err, unless it is for memory and the other engine can take over.
func (w *world) rescue(err error) error {
	if _, full := errors.AsType[*memory.Error](err); !full || w.choice != Auto || w.Generation() <= w.rescued {
		return err
	}
	change := w.toHash
	if w.hash != nil {
		change = w.toTiles
	}
	if change() != nil {
		return err
	}
	w.rescued = w.Generation()
	w.beginTerm(max(w.term.stake, w.Work()))
	return nil
}

// review changes over if that seems better for the way to a generation.
func (w *world) review(ctx context.Context, goal int64) error {
	if w.hash != nil {
		return w.reviewHash(ctx)
	}
	spent := float64(w.Work() - w.term.work)
	ahead := float64(w.tiles.Rate()) * float64(max(goal, w.journey.goal)-w.Generation())
	share := stakeShare
	if w.rule.Stateful() {
		share = tableStakeShare
	}
	stake := int64(min(share*(spent+ahead), mostStake*spent, ahead/4))
	worthwhile := stake >= max(leastStake, 2*w.term.stake, 4*changeWork*int64(w.tiles.Len()))
	if worthwhile && w.toHash() == nil {
		w.beginTerm(stake)
		return nil
	}
	if worthwhile { // but there is no room
		w.term.stake = stake
	}
	w.term.end = w.Work() + int64(spent/4) + 1
	return nil
}

func (w *world) reviewHash(ctx context.Context) error {
	spent := w.Work() - w.term.work
	// Going back has its price too, which for a vast world is out of the question.
	count := w.hash.Tree().Tiles()
	if price := 4 * changeWork * float64(count); price > float64(spent) {
		w.term.end = w.term.work + int64(min(price, 16*float64(spent)))
		return nil
	}
	stirring, err := w.hash.Stirring(ctx)
	if err != nil {
		return w.rescue(err)
	}
	onTiles := float64(stirring) * w.tileWork() * float64(tiles.Drag(count)) * float64(w.Generation()-w.term.generation)
	if w.rule.Stateful() {
		onTiles += tableGrace
	}
	if changed := float64(spent) > onTiles && w.toTiles() == nil; changed {
		// The worse it lost, the larger the next trial has to be.
		w.beginTerm(int64(float64(w.term.stake) * min(max(float64(spent)/onTiles/2, 1), 2)))
	} else {
		w.beginTerm(max(w.term.stake, spent+spent/4))
	}
	return nil
}
