package frames

import (
	"context"
	"fmt"
	"time"

	"github.com/liferender/liferender/internal/fate"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/usage"
	"github.com/liferender/liferender/internal/whole"
)

// A story is what there is to show, before it is fitted into frames.
type story struct {
	// loop is set for a seamless loop. Otherwise span is the generations that
	// are worth showing, unless the options give a length.
	loop *survey.Loop
	span int64
	// period is that of the ending, which the step must not freeze.
	period int
	// The pauses that suit it.
	hold, holdEnd, ramp time.Duration
	// card is set for a greeting card.
	card    *cardStory
	fate    fate.Fate
	summary string
}

// The budgets of the search for an ending. The first keeps a render with no
// options quick. The second, for a loop that was asked for, takes some seconds.
var (
	casualBudget  = fate.Budget{Generations: 40_000, Work: 4_000_000, Hasty: true}
	earnestBudget = fate.Budget{Generations: 200_000, Work: 40_000_000, Hasty: true}
)

func (d *director) findStory(ctx context.Context) (story, error) {
	if d.o.Loop {
		return d.demandLoop(ctx)
	}
	if d.o.hasLength() {
		return story{}, nil
	}
	f, err := d.survey.Fate(ctx, casualBudget)
	if err != nil {
		return story{}, err
	}
	loop, err := d.offerLoop(ctx, f)
	if loop != nil || err != nil {
		return story{loop: loop, fate: f}, err
	}
	return d.runStory(f), nil
}

// offerLoop returns a loop if that is the best way to show the seed.
func (d *director) offerLoop(ctx context.Context, f fate.Fate) (*survey.Loop, error) {
	o := &d.o
	wantsEnds := o.Bounce || or(o.Hold, 0)+or(o.HoldEnd, 0)+or(o.Ramp, 0) > 0
	// A loop would never show a text or a picture, unless that itself repeats.
	losesDrawing := d.seed.Drawn && o.Start == 0 && (f.At > 0 || f.Kind == fate.Undecided)
	if wantsEnds || losesDrawing || !survey.ShortLeadIn(f) {
		return nil, nil
	}
	loop, err := d.survey.FindLoop(ctx, f, casualBudget)
	if loop == nil || err != nil || !loop.Prompt || loop.Travels() && o.hasView() || o.Camera == CameraAll && spreads(loop) {
		return nil, err
	}
	most := d.mostTakes(economy{}, 0)
	step := d.loopStep(loop.Period, most)
	// A large step makes gliders leap, unless the machine is large too.
	size := d.survey.Extent.Size()
	leaps := o.Step == 0 && step > max(max(size.X, size.Y)/16, 4)
	if leaps || loop.Period/whole.GCD(loop.Period, step) > most {
		return nil, nil
	}
	return loop, nil
}

// spreads reports whether no fixed view holds all that lives during a loop.
func spreads(l *survey.Loop) bool { return l.Travels() || !l.Whole }

// demandLoop returns a loop, however long the wait for it, or says why not.
func (d *director) demandLoop(ctx context.Context) (story, error) {
	f, err := d.survey.Fate(ctx, earnestBudget)
	if err != nil {
		return story{}, err
	}
	if f.Kind == fate.Dies {
		return story{}, noLoop("the seed %s", d.ending(f))
	}
	loop, err := d.survey.FindLoop(ctx, f, earnestBudget)
	if err != nil {
		return story{}, err
	}
	// A given view shares the world's loop if it rides along, or if all repeats.
	shared := loop != nil && (loop.Travels() && d.o.View.Overlaps(loop.Subject) || !spreads(loop))
	if d.o.hasView() && !shared {
		if loop, err = d.survey.FindLoopIn(ctx, d.o.View, f, earnestBudget); err != nil {
			return story{}, err
		}
	}
	switch {
	case loop == nil && d.o.hasView():
		return story{}, noLoop("nothing in the view both lives and repeats")
	case loop == nil && f.Kind == fate.Settles:
		return story{}, noLoop("the seed ends as spaceships that fly apart")
	case loop == nil:
		return story{}, noLoop("nothing repeats within %d generations", f.Looked)
	case d.o.Camera == CameraAll && spreads(loop):
		return story{}, usage.Errorf("camera", "all cannot hold a seed that spreads for ever, as --loop would need; keep one")
	}
	return story{loop: loop}, nil
}

func noLoop(reason string, args ...any) error {
	return fmt.Errorf("%w: %s; try --bounce, which plays forwards and then backwards", ErrNoLoop, fmt.Sprintf(reason, args...))
}

// runStory shows the seed, runs until it has settled, and rests.
func (d *director) runStory(f fate.Fate) story {
	s := story{summary: "it " + d.ending(f), period: f.Period, hold: 700 * time.Millisecond, holdEnd: 1300 * time.Millisecond}
	if d.seed.Reading > 0 && d.o.Start == 0 {
		s.hold, s.ramp = min(d.seed.Reading, 5*time.Second), 1500*time.Millisecond
	}
	coloring := d.coloring(economy{})
	// The ending stays until its colours have cooled and its rhythm is clear.
	rest := max(int64(min(coloring.History(), 48)), int64(min(2*f.Period, 280)), f.At/16)
	size := d.survey.Extent.Size()
	across := min(4*int64(max(size.X, size.Y)), casualBudget.Generations)

	switch {
	case f.Kind == fate.Dies:
		s.span, s.holdEnd = f.At+int64(min(coloring.Dying+coloring.Trail, 48)), 500*time.Millisecond
	case f.Kind == fate.Undecided && f.Growth != nil:
		s.span = min(max(f.Growth.From+3*int64(f.Growth.Period), across, 240), max(f.Looked, 240))
	case f.Kind == fate.Undecided:
		// Long enough for a signal to cross a machine.
		s.span = max(min(f.Looked, max(across, 600)), 24)
	case f.Kind == fate.Spaceship || f.Escapes > 0:
		s.span = f.At + max(rest, 80)
	default:
		s.span = f.At + rest
	}
	// Sleeping tiles are free to step, but their ages are not. With no ending
	// to wait for, a vast machine gets a few seconds' worth.
	const affordable = 6_000_000 // tiles times generations
	if tiles := int64(d.survey.Tiles); f.Kind == fate.Undecided && tiles*usualFrames*defaultMaxAge > affordable {
		s.span = min(s.span, max(affordable/tiles, 24))
	}
	return s
}

// ending says in a few words what a fate is.
func (d *director) ending(f fate.Fate) string {
	// What is so at Options.Start may have been so for long.
	already := f.At == 0 && d.o.Start > 0
	switch {
	case f.Kind == fate.Undecided && f.Growth != nil:
		return "keeps growing"
	case f.Kind == fate.Undecided:
		return "is still busy at the end"
	case f.Kind == fate.Dies && already:
		return "has already died out"
	case f.Kind == fate.Dies:
		return fmt.Sprintf("dies out at generation %d", d.o.Start+f.At)
	case f.At > 0:
		return fmt.Sprintf("settles at generation %d", d.o.Start+f.At)
	case f.Kind == fate.Oscillator || f.Kind == fate.Spaceship:
		return fmt.Sprintf("has period %d", f.Period)
	}
	return "has already settled"
}

// warmUp moves the start of a loop to where its ages repeat too.
func (d *director) warmUp(ctx context.Context, c *Clip) error {
	budget := casualBudget
	if d.o.Loop {
		budget = earnestBudget
	}
	lead, ok, err := d.survey.Start(ctx, d.story.loop, c.lapWindow(), c.scene.Shades().History(), budget)
	if err != nil {
		return err
	}
	if !ok {
		return noLoop("the view does not repeat within %d generations", budget.Generations)
	}
	c.start += lead
	c.drift = d.story.loop.Shift.Mul(int(lead) / d.story.loop.Period)
	return nil
}
