package life

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/survey/fate"
)

// ErrNoLoop matches the error for a loop that cannot be had.
var ErrNoLoop = errors.New("no loop")

// The budgets of the search for an ending. The first keeps a render with no
// options quick. The second, for a loop that was asked for, takes some seconds.
var (
	casualBudget  = fate.Budget{Generations: 40_000, Work: 4_000_000, StopAtGrowth: true}
	earnestBudget = fate.Budget{Generations: 200_000, Work: 40_000_000, StopAtGrowth: true}
)

// A loop shows one period, so that the frame after the last would equal the first.
type loop struct {
	*setup
	*survey.Loop
}

// offerLoop returns a loop if that is the best way to show the seed.
func (d *setup) offerLoop(ctx context.Context, f fate.Fate) (*loop, error) {
	o := &d.o
	wantsEnds := o.Bounce || option.Or(o.Hold, 0)+option.Or(o.HoldEnd, 0)+option.Or(o.Ramp, 0) > 0
	// A loop would never show a text or a picture, unless that itself repeats.
	losesDrawing := d.seed.Drawn && o.Start == 0 && (f.At > 0 || f.Kind == fate.Undecided)
	// Heat, and colours that are spread over a seed, are at their best before they repeat.
	losesColor := o.ColorBy == option.ByHeat || o.ColorBy == option.ByLineage && !d.seed.Tinted
	if wantsEnds || losesDrawing || losesColor {
		return nil, nil
	}
	fills, err := d.survey.Fills(ctx, f)
	if err != nil || !fills && !survey.ShortLeadIn(f) {
		return nil, err
	}
	found, err := d.survey.FindLoop(ctx, f, casualBudget)
	if found == nil || err != nil || !found.FromSeed && !fills || found.Travels() && o.HasView() || o.Camera == option.CameraAll && spreads(found) {
		return nil, err
	}
	most := d.pacer().MostTakes(direct.Economy{}, 0)
	step := d.loopStep(found.Period, most)
	// A large step makes gliders leap, unless the machine is large too.
	size := d.survey.Extent.Size()
	leaps := o.Step == 0 && step > max(max(size.X, size.Y)/16, 4)
	if leaps || found.Period/whole.GCD(found.Period, step) > most {
		return nil, nil
	}
	return &loop{d, found}, nil
}

// spreads reports whether no fixed view holds all that lives during a loop.
func spreads(l *survey.Loop) bool { return l.Travels() || !l.Whole }

// demandLoop returns a loop, however long the wait for it, or says why not.
func (d *setup) demandLoop(ctx context.Context) (*loop, error) {
	f, err := d.survey.Fate(ctx, earnestBudget)
	if err != nil {
		return nil, err
	}
	if f.Kind == fate.Dies {
		return nil, noLoop("the seed %s", d.describe(f))
	}
	found, err := d.survey.FindLoop(ctx, f, earnestBudget)
	if err != nil {
		return nil, err
	}
	// A given view shares the world's loop if it rides along, or if all repeats.
	shared := found != nil && (found.Travels() && d.o.View.Overlaps(found.Subject) || !spreads(found))
	if d.o.HasView() && !shared {
		if found, err = d.survey.FindLoopIn(ctx, d.o.View, f, earnestBudget); err != nil {
			return nil, err
		}
	}
	switch {
	case found == nil && d.o.HasView():
		return nil, noLoop("nothing in the view both lives and repeats")
	case found == nil && f.Kind == fate.Settles:
		return nil, noLoop("the seed ends as spaceships that fly apart")
	case found == nil:
		return nil, noLoop("nothing repeats within %d generations", f.Looked)
	case d.o.Camera == option.CameraAll && spreads(found):
		return nil, fault.Errorf("camera", "all cannot hold a seed that spreads for ever, as --loop would need; keep one")
	}
	return &loop{d, found}, nil
}

func noLoop(reason string, args ...any) error {
	return fmt.Errorf("%w: %s; %s", ErrNoLoop, fault.WithFields(fmt.Sprintf(reason, args...)), fault.WithFields("try --endless, which makes a loop of anything"))
}

func (l *loop) write(ctx context.Context, e direct.Economy) (*Draft, error) {
	s, err := l.begin(l.pace(e), e)
	if err != nil {
		return nil, err
	}
	framing := l.framing(s, e)
	if !l.frameGiven(&framing, true) {
		l.frameFound(&framing, l.Page)
	}
	if err := l.stage(s, framing); err != nil {
		return nil, err
	}
	// A moving grid touches every pixel, so it is only for a ship that has
	// nothing else to show its speed by.
	style := cellStyle{plain: e.Plain, grid: l.Travels() && l.Whole}
	if err := l.chooseLook(s, s.Camera(0), l.coloring(e), style); err != nil {
		return nil, err
	}
	return s, l.close(ctx, s)
}

// close makes a loop of s. Its camera travels with the cells, and it starts when ages repeat too.
func (l *loop) close(ctx context.Context, s *Draft) error {
	first, subject := s.Camera(0), s.Subject(0)
	travel := func(position float64) (x, y float64) {
		laps := position * float64(s.Step) / float64(l.Period)
		return laps * float64(l.Shift.X), laps * float64(l.Shift.Y)
	}
	text := camera.Sliding(camera.View{Anchor: subject.Min, Pixels: 1, Bin: 1}, travel)
	s.Camera, s.Fixed = camera.Sliding(first, travel), !l.Travels()
	s.Subject = func(take int) image.Rectangle { return text(float64(take)).Cells(subject.Size()) }

	budget, shown := casualBudget, s.Window(0).Rect()
	if l.o.Loop {
		budget = earnestBudget
	}
	lead, ok, err := l.survey.Start(ctx, l.Loop, shown.Union(shown.Add(l.Shift)).Inset(-first.Bin), s.Look.History(), budget)
	if err != nil {
		return err
	}
	if !ok {
		return noLoop("the view does not repeat within %d generations", budget.Generations)
	}
	s.delay(lead, l.Shift.Mul(int(lead)/l.Period))
	l.lap = l.Cycle
	s.Counter = script.Counter{Period: int64(l.Period), InView: !l.Whole}
	if s.Summary = s.Describe(fmt.Sprintf("a perfect loop of period %d", l.Period)); l.Period == 1 && !l.Travels() {
		s.Summary = s.Describe("a still life")
	}
	if l.o.ColorBy == option.ByLineage {
		return l.awaitColors(ctx, s)
	}
	return nil
}

func (l *loop) pace(e direct.Economy) pace.Plan {
	if l.o.Endless {
		return l.laps(e)
	}
	most := l.pacer().MostTakes(e, 0)
	if l.o.Loop && l.o.Target.Frames == 0 {
		most = e.Cap(max(min(l.Period, l.pacer().TakesInTime(0)), 1))
	}
	step := l.loopStep(l.Period, most)
	takes := l.Period / whole.GCD(l.Period, step)
	p := l.pacer().Lay(step, takes, l.speed(takes), pace.Pauses{})
	p.Line.Loop = true
	if l.o.Duration > 0 {
		l.repeat(&p)
	}
	if _, ticks := p.Line.Length(); l.o.Shot > 0 { // it goes on through the next transition
		p.Line.Repeats = pace.Ticks(l.o.Shot+2*time.Second, p.Rate) / ticks
	}
	return p
}

// speed returns the takes a second that suit so many in a period.
func (l *loop) speed(takes int) float64 {
	// A blinker at full pace is a strobe. A ship may be quicker, as it glides.
	speed := 2 * math.Pow(float64(takes), 0.7)
	if l.Travels() {
		speed *= 2
	}
	return pace.Even(speed)
}

// repeat plays a loop as often as comes nearest to Options.Duration. If the rate
// is open, a little more or less of that makes it exact.
func (d *setup) repeat(p *pace.Plan) {
	shots, seconds := float64(p.Line.Takes*(1+p.Line.Tween)), d.o.Duration.Seconds()
	plays := max(math.Round(seconds*p.Rate.PerSecond()/shots), 1)
	if most := float64(d.o.Target.Frames); most > 0 {
		plays = max(min(plays, math.Floor(most/shots)), 1)
	}
	p.Line.Repeats = int(plays) - 1
	if exact := plays * shots / seconds; d.o.FPS == 0 && d.o.Target.FPS == 0 && exact >= 0.1 && exact <= d.pacer().BriskestFPS() {
		p.Rate = pace.RateOf(exact)
	}
}

// loopStep returns the smallest step that shows a period in at most so many
// takes, and prefers an odd one, which keeps blinkers blinking. If that would
// leave only a few jumps, it returns the largest step that gives more takes.
func (d *setup) loopStep(period, most int) int {
	if d.o.Step > 0 {
		return d.o.Step
	}
	least := whole.CeilDiv(period, most)
	step := least
	for period%step != 0 {
		step++
	}
	if step > 1 && period/step < max(most/8, 3) {
		for step = max(least-1, 1); period%step != 0; {
			step--
		}
		return step
	}
	for odd := step | 1; odd < 2*step && period/odd >= 3; odd += 2 {
		if period%odd == 0 {
			return odd
		}
	}
	return step
}
