package life

import (
	"cmp"
	"context"
	"math"
	"sort"

	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/script/clock"
	"github.com/liferender/liferender/internal/survey"
)

// usualTakes last about ten seconds, with the usual pauses.
func (r *run) usualTakes() int { return 8*int(r.pacer().Briskest()) + 2 }

// quickens reports whether a run is too long to show each generation, and is free to gain speed.
// A vast machine is not: it is seen to work only in steps of one length.
func (r *run) quickens(e direct.Economy) bool {
	o, most := &r.o, min(r.room(e), cmp.Or(r.span.Takes, math.MaxInt), r.usualTakes()*5/4)
	return !o.HasLength() && o.Step == 0 && o.Strip == option.NoStrip && r.span.Leap == 0 && r.length >= int64(most)
}

// findStirs finds those of a run that may quicken. A soup that fills the frame is over when little stirs in that.
func (r *run) findStirs(ctx context.Context, e direct.Economy) (err error) {
	const little, cooling = 0.06, 32 // of its cells; and generations
	if r.stirs != nil || !r.quickens(e) && r.o.Shot == 0 {
		return nil
	}
	seen, cut := r.seed.Board.Rect(), r.fillsFrame() && r.o.FitsAction() && !r.o.HasView() && r.o.Margin == nil
	if cut {
		seen = r.seed.Box
	}
	r.stirs, err = r.survey.Stirs(ctx, seen, r.length)
	for i := len(r.stirs) - 1; i >= 0 && cut && r.o.Until == 0 && r.stirs[i].Share < little; i-- {
		r.length, r.ending = min(r.length, r.stirs[i].Generation+cooling), "has settled in the frame"
	}
	return err
}

// quickening returns the generations of some takes from 0 to last. They begin one by one. Then
// a step is as long as the run is old, and longer where little stirs, as in ash.
func quickening(last int64, takes int, stirs []survey.Stir) []int64 {
	const (
		young   = 12   // generations that count as added to the age
		calmest = 0.04 // of the liveliest
	)
	singles, liveliest := takes/5, 0.0
	for _, s := range stirs {
		liveliest = max(liveliest, s.Share)
	}
	stirAt := func(g float64) float64 {
		i := sort.Search(len(stirs), func(i int) bool { return float64(stirs[i].Generation) > g })
		if liveliest == 0 {
			return 1
		}
		// One sample may fall on a lull.
		near, sum := stirs[max(i-3, 0):min(i+2, len(stirs))], 0.0
		for _, s := range near {
			sum += s.Share
		}
		return max(sum/float64(len(near))/liveliest, calmest)
	}
	times := make([]float64, takes)
	lay := func(haste float64) float64 {
		for i := 1; i < takes; i++ {
			step := max(haste*(times[i-1]+young-float64(singles))/stirAt(times[i-1]), 1)
			if i <= singles {
				step = 1
			}
			times[i] = times[i-1] + step
		}
		return times[takes-1]
	}
	lay(solve(lay, float64(last)))
	marks := []clock.Mark{{}, {Tick: takes - 1, Generation: last}}
	return clock.Generations(times, marks, nil)
}

// solve returns the positive number at which a rising function reaches a value, or just before.
func solve(f func(float64) float64, value float64) float64 {
	low, high := -40.0, 40.0 // logarithms
	for range 48 {
		if middle := (low + high) / 2; f(math.Exp(middle)) > value {
			high = middle
		} else {
			low = middle
		}
	}
	return math.Exp(low)
}

// shot returns the pace at which a run fills its time in a film.
func (r *run) shot() pace.Plan {
	const slowest = 4 // takes a second, below which a run would rather go on past its ending
	o, pacer := &r.o, r.pacer()
	pauses := pace.Pauses{Hold: min(r.Hold, o.Shot/4), HoldEnd: min(r.HoldEnd, o.Shot/8), Ramp: min(r.Ramp, o.Shot/4)}
	if o.Reverse {
		pauses.Hold, pauses.HoldEnd = pauses.HoldEnd, pauses.Hold
	}
	pauses.Hold += o.Entry
	moving := max((o.Shot - option.Or(o.Hold, pauses.Hold) - option.Or(o.HoldEnd, pauses.HoldEnd)).Seconds(), 0.1)
	step := cmp.Or(o.Step, r.span.Leap, 1)
	strides := (r.length + int64(step) - 1) / int64(step)
	p := pacer.Lay(step, 0, min(max(float64(strides)/moving, slowest), pacer.Briskest()), pauses)
	p.Line.Exactly = max(pace.Ticks(o.Shot, p.Rate), 1)
	p.Line.Takes = min(pace.TakesIn(p.Line, p.Line.Exactly), cmp.Or(r.span.Takes, math.MaxInt))
	switch room := p.Line.Takes; {
	case strides >= int64(room) && o.Step == 0 && r.span.Leap == 0 && room > 1:
		p.Listed = quickening(r.length, room, r.stirs)
	case strides < int64(room) && o.Until > 0:
		stretch(&p, int(strides)+1)
	}
	return p
}
