package life

import (
	"cmp"
	"context"
	"image"
	"math"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/survey/fate"
)

const (
	endlessTime = 8 * time.Second
	// mostSpliced is in tiles, which a splice visits in every generation.
	mostSpliced = 1 << 16
)

// endless directs a loop of a given length: the seed's own if it has one, and else a spliced one.
func (d *setup) endless(ctx context.Context) (*Director, error) {
	if d.survey.Tiles > mostSpliced {
		return nil, (fault.Usage | fault.TooLarge).Errorf("endless", "takes a seed with as much in it as a soup of 16384x16384, and this has more; try --loop or --bounce")
	}
	if d.isBroadSoup() {
		return d.directorOf(ctx, &renewal{run: &run{setup: d}})
	}
	return d.loopOr(ctx, func(f fate.Fate) story { return &replay{run: &run{setup: d}, fate: f} })
}

// beats returns the plan of an endless loop with a take on each beat, at about so many a second.
func (d *setup) beats(speed float64, e direct.Economy) pace.Plan {
	pacer := d.pacer()
	pacer.Time = new(d.o.Time)
	if d.o.Frames == 0 {
		pacer.Duration = cmp.Or(d.o.Duration, min(endlessTime, cmp.Or(d.o.Target.Longest, endlessTime)))
		speed = min(speed, float64(e.Cap(math.MaxInt))/pacer.Duration.Seconds())
	}
	p := pacer.Lay(cmp.Or(d.o.Step, 1), d.o.Frames, speed, pace.Pauses{})
	if p.Line.Loop = true; d.o.Frames == 0 {
		p.Line.Exactly = max(pace.Ticks(pacer.Duration, p.Rate), 1)
		p.Line.Tween = min(p.Line.Tween, p.Line.Exactly-1)
		p.Line.Spread(max(p.Line.Exactly/max(1+p.Line.Tween, p.Line.Stay), 1))
	}
	return p
}

// freePace reports whether the takes of an endless loop need not be evenly spaced.
func (d *setup) freePace() bool { return d.o.Step == 0 && d.o.Frames == 0 }

// laps returns the plan of an endless loop that is a whole number of periods.
func (l *loop) laps(e direct.Economy) pace.Plan {
	step := l.loopStep(l.Period, l.beats(pace.Brisk, e).Line.Takes)
	lap := l.Period / whole.GCD(l.Period, step)
	p := l.beats(l.speed(lap), e)
	takes := max((p.Line.Takes+lap/2)/lap, 1) * lap
	// A slightly different pace keeps the takes even, where the rate is open.
	if p = l.beats(l.speed(lap)*float64(takes)/float64(p.Line.Takes), e); takes > p.Line.Takes {
		takes = max(takes-lap, lap)
	}
	if p.Step = step; takes > p.Line.Takes || p.Line.Exactly == 0 {
		p.Line.Takes, p.Line.Exactly, p.Line.Stays = takes, 0, nil
	} else {
		p.Line.Spread(takes)
	}
	return p
}

// spliced starts the draft of an endless loop, in a fixed view of what happens in so many generations.
func (r *run) spliced(ctx context.Context, p pace.Plan, generations int, e direct.Economy) (*Draft, error) {
	s, err := r.begin(p, e)
	if err != nil {
		return nil, err
	}
	framing, err := r.frameAction(ctx, s, e, int64(generations))
	if err != nil {
		return nil, err
	}
	if err := r.stage(s, framing); err != nil {
		return nil, err
	}
	return s, r.chooseLook(s, s.Camera(0), r.coloring(e), cellStyle{plain: e.Plain})
}

// play makes a splice the world of s, which then starts when ages repeat too.
func (r *run) play(ctx context.Context, s *Draft, splice *engine.Splice) (err error) {
	period, history := splice.Runs*splice.Between, s.Look.History()
	lead := int64(whole.CeilDiv(history, period) * period)
	s.delay(lead, image.Point{})
	s.Counter = script.Counter{Period: int64(period), InView: true}
	s.World, err = splice.World(ctx, splice.First+lead-int64(history))
	return err
}

// origin returns a new world at Options.Start.
func (d *setup) origin(ctx context.Context) (engine.World, error) {
	return engine.Later(ctx, d.early, d.seed.Generation+d.o.Start-d.early.Generation())
}
