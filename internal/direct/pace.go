package direct

import (
	"cmp"
	"math"
	"sort"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
	"github.com/liferender/liferender/internal/survey"
)

// pacing is how a story is laid out in time.
type pacing struct {
	// Takes are step generations apart, after singles that are 1 apart. The
	// first comes skip generations after Options.Start.
	step, singles int
	skip          int64
	// listed, if not nil, has each take's generation after Options.Start instead.
	listed []int64
	rate   codec.Rate
	line   timeline.Timeline
}

// pauses are how long a story would stay on its ends, and take to gain speed.
type pauses struct{ hold, holdEnd, ramp time.Duration }

const (
	defaultFPS = 25
	// briskPace is the most takes a second that we choose. The eye loses
	// gliders beyond it, and it is a whole number of a GIF's hundredths.
	briskPace = 20
	// maxRun is the most generations that a clip steps through.
	maxRun = survey.MaxSkip
	// A loop in a video plays for at least this long, as players do not loop.
	watchableSeconds = 6
	// Some sites refuse video with fewer frames a second than this.
	leastVideoFPS = 24
)

// begin starts a Script with its timing.
func (d *setup) begin(p pacing, e Economy) (*script.Script, error) {
	if d.tile != nil && d.tile.pacing != nil {
		p = *d.tile.pacing
	}
	o, start := &d.o, d.o.Start+p.skip
	if err := script.CheckLength(p.line.Takes * (1 + p.line.Tween) * (1 + p.line.Repeats)); err != nil {
		return nil, err
	}
	if p.line.Takes-1 > maxRun/p.step {
		return nil, fault.Errorf("step", "times the number of frames must be at most %d generations", maxRun)
	}
	s := &script.Script{
		Timeline: p.line, Rate: p.rate, Step: p.step,
		Playback: script.Playback{Plays: o.Plays, Quality: cmp.Or(e.quality, o.Quality)},
		Panel: script.Panel{Seed: d.seed, World: d.early, Generation: func(take int) int64 {
			if p.listed != nil {
				return start + p.listed[take]
			}
			return min(start+int64(min(take, p.singles))+int64(max(take-p.singles, 0))*int64(p.step), cmp.Or(o.Until, math.MaxInt64))
		}},
	}
	s.Shots, s.Ticks = p.line.Length()
	seconds, fps := o.Target.videoFloors()
	if !o.hasLength() && (p.line.Loop || o.Bounce) {
		s.Playback.VideoSeconds = seconds
	}
	if o.FPS == 0 {
		s.Playback.VideoFPS = fps
	}
	for _, f := range o.Formats {
		if err := script.CheckLength(s.TicksIn(f)); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// lay returns the pacing for so many takes. pace is the takes a second that
// suit them, or 0 if the options gave the length.
func (d *setup) lay(step, takes int, pace float64, usual pauses) pacing {
	o := &d.o
	p := pacing{step: step, line: timeline.Timeline{Takes: takes, Tween: or(o.Tween, 0)}}
	pace, usual = d.inTime(takes, pace, usual)
	natural := cmp.Or(min(pace*float64(1+p.line.Tween), d.briskestFPS()), defaultFPS)
	if o.Duration > 0 && d.o.Target.Frames > 0 {
		natural = min(natural, max(float64(d.o.Target.Frames)/o.Duration.Seconds(), 0.1))
	}
	fps := cmp.Or(o.FPS, float64(d.o.Target.FPS), natural)
	if o.FPS == 0 && d.o.Target.FPS > 0 && o.Tween == nil && pace > 0 {
		// The destination fixes the rate, so blends keep the natural pace.
		p.line.Tween = max(int(math.Round(fps/pace))-1, 0)
	}
	p.rate = rateOf(min(fps, d.fastest()))
	p.line.Hold = ticks(or(o.Hold, usual.hold), p.rate)
	p.line.HoldEnd = ticks(or(o.HoldEnd, usual.holdEnd), p.rate)
	p.line.Ramp = ticks(or(o.Ramp, usual.ramp), p.rate)
	switch {
	case o.Bounce:
		p.line.Order = timeline.Bounce
	case o.Reverse:
		p.line.Order = timeline.Reverse
	}
	return p
}

// filmRate returns the rate for a camera that moves in every frame.
func (d *setup) filmRate() codec.Rate {
	usual := 60.0
	if d.o.makes(format.Timed) {
		usual = defaultFPS
	}
	if length := d.o.length(); length > 0 && d.o.Target.Frames > 0 {
		usual = min(usual, max(float64(d.o.Target.Frames-1)/length.Seconds(), 0.1))
	}
	return rateOf(min(cmp.Or(d.o.FPS, float64(d.o.Target.FPS), usual), d.fastest()))
}

// fastest returns the highest rate that some format can play.
func (d *setup) fastest() float64 {
	most := 0.0
	for _, f := range d.o.Formats {
		if f.Is(format.Moving) {
			most = max(most, cmp.Or(float64(f.Fastest()), math.Inf(1)))
		}
	}
	return cmp.Or(most, math.Inf(1))
}

// fill gives p as many takes as fit in Options.Duration, if that is set.
func (d *setup) fill(p *pacing) {
	if d.o.Duration == 0 {
		return
	}
	total := max(ticks(d.o.Duration, p.rate), 1)
	if total > script.MaxFrames {
		p.line.Takes = total // refused by the caller
		return
	}
	p.line.Takes, p.line.Exactly = takesIn(p.line, total), total
}

// takesIn returns the most takes with which a line lasts no more than so many ticks.
func takesIn(line timeline.Timeline, total int) int {
	return max(sort.Search(total, func(i int) bool {
		line.Takes = i + 1
		return line.Ticks(total+1) > total
	}), 1)
}

// mostTakes returns how many takes a default clip has room for, beside the
// given number of ticks.
func (d *setup) mostTakes(e Economy, beside int) int {
	most := cmp.Or(d.o.Target.Frames, usualFrames-beside)
	if pixels := d.o.Size.X * d.o.Size.Y; pixels > 0 && d.o.Target.Pixels > 0 {
		most = min(most, d.o.Target.Pixels/pixels)
	}
	if d.o.makes(format.Timed) {
		most /= 1 + or(d.o.Tween, 0)
		if d.o.Bounce {
			most /= 2
		}
	}
	return max(e.cap(min(most, d.takesInTime(beside))), 2)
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

func ticks(d time.Duration, r codec.Rate) int { return int(math.Round(d.Seconds() * r.PerSecond())) }
