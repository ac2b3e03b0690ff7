package frames

import (
	"cmp"
	"math"
	"sort"
	"time"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/timeline"
	"github.com/liferender/liferender/internal/usage"
	"github.com/liferender/liferender/internal/whole"
)

// pacing is how a story is laid out in time.
type pacing struct {
	// Takes are step generations apart, after gentle ones that are 1 apart. The
	// first comes skip generations after Options.Start.
	step, gentle int
	skip         int64
	rate         codec.Rate
	line         timeline.Timeline
	// reading is the share of a banner's takes for which it stays in view.
	reading float64
}

const (
	defaultFPS = 25
	// briskPace is the most takes a second that we choose. The eye loses
	// gliders beyond it, and it is a whole number of a GIF's hundredths.
	briskPace = 20
)

func (d *director) pace(e economy) (pacing, error) {
	var p pacing
	switch {
	case d.story.card != nil:
		p = d.paceCard(e)
	case d.story.loop != nil:
		p = d.paceLoop(e)
	case d.o.hasLength():
		p = d.lay(cmp.Or(d.o.Step, 1), d.o.Frames, 0)
		d.fill(&p)
	default:
		p = d.paceRun(e)
	}
	if shots := p.line.Takes * (1 + p.line.Tween) * (1 + p.line.Repeats); shots > maxFrames {
		return p, tooLong(shots)
	}
	if int64(p.line.Takes-1)*int64(p.step) > maxRun {
		return p, usage.Errorf("step", "times the number of frames must be at most %d generations", maxRun)
	}
	return p, nil
}

func tooLong(frames int) error {
	return usage.Errorf("", "the clip would have %d frames; the most is %d, so make it shorter or lower --fps", frames, maxFrames)
}

// lay returns the pacing for so many takes. pace is the takes a second that
// suit them, or 0 if the options gave the length.
func (d *director) lay(step, takes int, pace float64) pacing {
	o := &d.o
	p := pacing{step: step, line: timeline.Timeline{Takes: takes, Tween: or(o.Tween, 0)}}
	natural := cmp.Or(min(pace*float64(1+p.line.Tween), 60), defaultFPS)
	if o.Duration > 0 && d.limits.frames > 0 {
		natural = min(natural, max(float64(d.limits.frames)/o.Duration.Seconds(), 0.1))
	}
	fps := cmp.Or(o.FPS, float64(d.limits.fps), natural)
	if o.FPS == 0 && d.limits.fps > 0 && o.Tween == nil && pace > 0 {
		// The destination fixes the rate, so blends keep the natural pace.
		p.line.Tween = max(int(math.Round(fps/pace))-1, 0)
	}
	p.rate = rateOf(min(fps, d.fastest()))
	p.line.Hold = ticks(or(o.Hold, d.story.hold), p.rate)
	p.line.HoldEnd = ticks(or(o.HoldEnd, d.story.holdEnd), p.rate)
	p.line.Ramp = ticks(or(o.Ramp, d.story.ramp), p.rate)
	switch {
	case o.Bounce:
		p.line.Order = timeline.Bounce
	case o.Reverse:
		p.line.Order = timeline.Reverse
		if d.story.loop == nil && !o.hasLength() {
			// The seed now comes last, and still needs its time.
			p.line.Hold = ticks(or(o.Hold, d.story.holdEnd), p.rate)
			p.line.HoldEnd = ticks(or(o.HoldEnd, d.story.hold), p.rate)
			p.line.Ramp, p.line.RampEnd = ticks(or(o.Ramp, 0), p.rate), ticks(d.story.ramp, p.rate)
		}
	}
	return p
}

// fastest returns the highest rate that some format can play.
func (d *director) fastest() float64 {
	most := 0.0
	for _, f := range d.o.Formats {
		if f.is(moving) {
			most = max(most, cmp.Or(float64(formats[f].fastest), math.Inf(1)))
		}
	}
	return cmp.Or(most, math.Inf(1))
}

// fill gives p as many takes as fit in Options.Duration, if that is set.
func (d *director) fill(p *pacing) {
	if d.o.Duration == 0 {
		return
	}
	total := max(ticks(d.o.Duration, p.rate), 1)
	line := p.line
	if total > maxFrames {
		p.line.Takes = total // refused by the caller
		return
	}
	p.line.Takes = max(sort.Search(total, func(i int) bool {
		line.Takes = i + 1
		return line.Ticks(total+1) > total
	}), 1)
	p.line.Exactly = total
}

// mostTakes returns how many takes a default clip has room for, beside the
// given number of ticks.
func (d *director) mostTakes(e economy, beside int) int {
	most := cmp.Or(d.limits.frames, usualFrames-beside)
	if pixels := d.o.Size.X * d.o.Size.Y; pixels > 0 && d.limits.pixels > 0 {
		most = min(most, d.limits.pixels/pixels)
	}
	if d.o.makes(timed) {
		most /= 1 + or(d.o.Tween, 0)
		if d.o.Bounce {
			most /= 2
		}
	}
	return max(e.cap(most), 2)
}

func (d *director) paceRun(e economy) pacing {
	pauses := or(d.o.Hold, d.story.hold) + or(d.o.HoldEnd, d.story.holdEnd) + or(d.o.Ramp, d.story.ramp)/2
	most := d.mostTakes(e, min(ticks(pauses, rateOf(briskPace)), usualFrames/2))
	span, gentle := int(d.story.span), 0
	if d.story.ramp > 0 && d.o.Step == 0 && d.o.Camera != CameraFollow && span >= most {
		// A word is unrecognisable after one long step, so let it dissolve first.
		gentle = most / 12
	}
	step := cmp.Or(d.o.Step, livelyStep(whole.CeilDiv(span-gentle, most-gentle-1), d.story.period))
	takes := min(gentle+whole.CeilDiv(span-gentle, step)+1, most)
	// A short run is shown slowly, so that it lasts some seconds.
	p := d.lay(step, takes, max(evenPace(float64(takes)/5), 8))
	p.gentle = gentle
	return p
}

// livelyStep returns the first step from least on that does not freeze blinkers
// or an ending of the given period.
func livelyStep(least, period int) int {
	step := max(least, 1)
	for whole.GCD(step, 2*max(period, 1)) > 1 {
		step++
	}
	return step
}

func (d *director) paceLoop(e economy) pacing {
	loop := d.story.loop
	most := d.mostTakes(e, 0)
	if d.o.Loop && d.limits.frames == 0 {
		most = e.cap(loop.Period)
	}
	step := d.loopStep(loop.Period, most)
	takes := loop.Period / whole.GCD(loop.Period, step)
	// A blinker at full pace is a strobe. A ship may be quicker, as it glides.
	pace := 2 * math.Pow(float64(takes), 0.7)
	if loop.Travels() {
		pace *= 2
	}
	p := d.lay(step, takes, evenPace(pace))
	p.line.Loop = true
	if d.o.Duration > 0 {
		d.repeat(&p)
	}
	return p
}

// repeat plays a loop as often as comes nearest to Options.Duration. If the rate
// is open, a little more or less of that makes it exact.
func (d *director) repeat(p *pacing) {
	shots, seconds := float64(p.line.Takes*(1+p.line.Tween)), d.o.Duration.Seconds()
	plays := max(math.Round(seconds*fps(p.rate)/shots), 1)
	if most := float64(d.limits.frames); most > 0 {
		plays = max(min(plays, math.Floor(most/shots)), 1)
	}
	p.line.Repeats = int(plays) - 1
	if exact := plays * shots / seconds; d.o.FPS == 0 && d.limits.fps == 0 && exact >= 0.1 && exact <= min(d.fastest(), 60) {
		p.rate = rateOf(exact)
	}
}

// loopStep returns the smallest step that shows a period in at most so many
// takes, and prefers an odd one, which keeps blinkers blinking. If that would
// leave only a few jumps, it returns the largest step that gives more takes.
func (d *director) loopStep(period, most int) int {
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

// evenPace rounds takes a second down to a rate that a GIF plays evenly.
func evenPace(pace float64) float64 {
	for _, even := range []float64{briskPace, 12.5, 10, 100.0 / 12, 5, 4} {
		if pace >= even {
			return even
		}
	}
	return 2.5
}

// rateOf returns fps as a fraction, and knows the rates of NTSC by their usual
// roundings, such as 29.97.
func rateOf(fps float64) codec.Rate {
	if ntsc := math.Round(fps * 1.001); ntsc >= 24 && fps != ntsc && math.Abs(fps-ntsc/1.001) < 0.005 {
		return codec.Rate{Ticks: int(ntsc) * 1000, Seconds: 1001}
	}
	const seconds = 3000
	n := int(math.Round(fps * seconds))
	common := whole.GCD(n, seconds)
	return codec.Rate{Ticks: n / common, Seconds: seconds / common}
}

func fps(r codec.Rate) float64 { return float64(r.Ticks) / float64(r.Seconds) }

func ticks(d time.Duration, r codec.Rate) int { return int(math.Round(d.Seconds() * fps(r))) }
