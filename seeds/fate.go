package seeds

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/words"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/survey/fate"
)

// An Outcome is a kind of fate.
type Outcome int

// The outcomes.
const (
	OutcomeUndecided Outcome = iota // nothing was proved within the budget
	OutcomeDies
	OutcomeStill
	OutcomeOscillator
	OutcomeSpaceship
	OutcomeSettles // still or oscillating, apart from spaceships that escape
)

var outcomeNames = words.List[Outcome]{"undecided", "dies", "still", "oscillator", "spaceship", "settles"}

// String returns the outcome's name in lower case.
func (o Outcome) String() string { return outcomeNames.String(o) }

// A Fate is what a seed does in the end.
type Fate struct {
	Outcome Outcome
	// SettlesAt is the first generation of the final cycle, which repeats after
	// Period generations, moved by Shift. Under OutcomeSettles that describes what stays.
	// It is -1 if the outcome is OutcomeUndecided.
	SettlesAt int
	Period    int
	Shift     image.Point
	// Escapes counts the spaceships that leave under OutcomeSettles.
	Escapes int
	// Growth is the number of cells that an OutcomeUndecided seed was last seen to
	// gain every Period, as a gun does; 0 if there was no such rhythm.
	Growth int
	// Generations is how many were run.
	Generations int
}

// FateOptions adjust Fate. The zero value answers within a few seconds.
type FateOptions struct {
	// Generations is where to give up, at most 10^15. By default it is 100,000,
	// or sooner for a seed that is large and busy. More than 10,000,000 are not
	// all looked at: the seed leaps between short stretches.
	Generations int
	// MaxMemory is the most bytes that the world may take; 0 is 2 GiB.
	MaxMemory int64
}

// mostSteps is the most generations that are examined one by one.
const mostSteps = 10_000_000

// Fate runs s until it is proved to repeat, or the budget ends.
func (s *Seed) Fate(ctx context.Context, o FateOptions) (Fate, error) {
	if err := cmp.Or(fault.Range("generations", o.Generations, 0, survey.MaxSkip), fault.Range("max-memory", o.MaxMemory, 0, math.MaxInt64)); err != nil {
		return Fate{}, err
	}
	budget := fate.Budget{Generations: 100_000, Work: 20_000_000}
	if o.Generations > 0 && o.Generations <= mostSteps {
		budget = fate.Budget{Generations: int64(o.Generations), Work: math.MaxInt64}
	}
	p := s.pattern().Essence()
	w, err := engine.New(p, engine.Limits{MaxMemory: o.MaxMemory})
	if err != nil {
		return Fate{}, err
	}
	observer := fate.NewObserver(p.Rule, p.Board)
	f, err := observer.Examine(ctx, w, budget)
	if err == nil && f.Kind == fate.Undecided && o.Generations > mostSteps {
		f, err = observer.Pursue(ctx, w, f, int64(o.Generations))
	}
	if err != nil {
		return Fate{}, err
	}
	result := Fate{Outcome: Outcome(f.Kind), SettlesAt: int(f.At), Period: f.Period, Shift: f.Shift, Escapes: f.Escapes, Generations: int(f.Looked)}
	if f.Kind == fate.Undecided {
		result.SettlesAt = -1
	}
	if f.Growth != nil {
		result.Period, result.Growth = f.Growth.Period, f.Growth.Cells
	}
	return result, nil
}
