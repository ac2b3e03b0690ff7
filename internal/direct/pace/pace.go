// Package pace lays takes out in time, within what the options and the destination allow.
package pace

import (
	"cmp"
	"image"
	"math"
	"sort"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
	"github.com/liferender/liferender/internal/survey"
)

// A Pacer has the options that bear on time.
type Pacer struct {
	*option.Time
	*option.Output
	// Calm, if not 0, is the most takes a second, unless the options give the rate.
	Calm float64
}

// A Plan is how a clip is laid out in time.
type Plan struct {
	// Takes are Step generations apart.
	Step int
	// Listed, if not nil, has each take's generation after Time.Start instead; in a loop, also that of the next lap.
	Listed []int64
	Rate   codec.Rate
	Line   timeline.Timeline
}

// Pauses are how long a clip would stay on its ends, and take to gain speed.
type Pauses struct{ Hold, HoldEnd, Ramp time.Duration }

const (
	defaultFPS = 25
	// Brisk is the most takes a second that we choose. The eye loses
	// gliders beyond it, and it is a whole number of a GIF's hundredths.
	Brisk = 20
	// MaxRun is the most generations that a clip steps through.
	MaxRun = survey.MaxSkip
)

// A Timing is what a plan comes to.
type Timing struct {
	Entries, Ticks, Step int
	Rate                 codec.Rate
	Playback             script.Playback
}

// Timing returns that of a plan, or an error if it is too long.
func (o Pacer) Timing(p Plan, e direct.Economy) (Timing, error) {
	t := Timing{Step: p.Step, Rate: p.Rate, Playback: script.Playback{Plays: o.Plays, Quality: cmp.Or(e.Quality, o.Quality)}}
	if err := script.CheckLength(p.Line.Takes * (1 + p.Line.Tween) * (1 + p.Line.Repeats)); err != nil {
		return t, err
	}
	if p.Line.Takes-1 > MaxRun/p.Step {
		return t, fault.Errorf("step", "times the number of frames must be at most %d generations", MaxRun)
	}
	t.Entries, t.Ticks = p.Line.Length()
	seconds, fps := o.Target.VideoFloors()
	if !o.HasLength() && (p.Line.Loop || o.Bounce) {
		t.Playback.VideoSeconds = seconds
	}
	if o.FPS == 0 {
		t.Playback.VideoFPS = fps
	}
	return t, script.CheckLength(t.Ticks)
}

// Script returns one of that timing.
func (t Timing) Script(size image.Point, scenes ...script.Scene) *script.Script {
	return &script.Script{Size: size, Rate: t.Rate, Scenes: scenes, Playback: t.Playback, Step: t.Step}
}

// Lay returns the Plan for so many takes. pace is the takes a second that
// suit them, or 0 if the options gave the length.
func (o Pacer) Lay(step, takes int, pace float64, usual Pauses) Plan {
	p := Plan{Step: step, Line: timeline.Timeline{Takes: takes, Tween: option.Or(o.Tween, 0)}}
	pace, usual = o.inTime(takes, pace, usual)
	fixed := float64(o.Target.FPS)
	// Bare frames get their rate from the program that is fed them, which counts on the usual one.
	if o.Calm > 0 && o.FPS == 0 && (o.Frames == 0 || o.Makes(format.Timed|format.Chroma|format.ByFFmpeg)) {
		if pace == 0 && o.Duration > 0 && o.Tween == nil && o.Target.Frames == 0 {
			fixed = cmp.Or(fixed, defaultFPS)
		}
		pace = min(cmp.Or(pace, defaultFPS/float64(1+p.Line.Tween)), o.Calm)
	}
	natural := cmp.Or(min(pace*float64(1+p.Line.Tween), o.BriskestFPS()), defaultFPS)
	if o.Duration > 0 && o.Target.Frames > 0 {
		natural = min(natural, max(float64(o.Target.Frames)/o.Duration.Seconds(), 0.1))
	}
	fps := cmp.Or(o.FPS, fixed, natural)
	if o.FPS == 0 && fixed > 0 && o.Tween == nil && pace > 0 {
		// The rate is fixed, so blends keep the natural pace.
		p.Line.Tween = max(int(math.Round(fps/pace))-1, 0)
		if (o.Target.FPS == 0 || o.InFilm) && o.Makes(format.Timed) { // where a picture that stays costs nothing
			p.Line.Stay, p.Line.Tween = p.Line.Tween+1, 0
		}
	}
	p.Rate = RateOf(min(fps, o.Fastest()))
	p.Line.Hold = Ticks(option.Or(o.Hold, usual.Hold), p.Rate)
	p.Line.HoldEnd = Ticks(option.Or(o.HoldEnd, usual.HoldEnd), p.Rate)
	p.Line.Ramp = Ticks(option.Or(o.Ramp, usual.Ramp), p.Rate)
	switch {
	case o.Bounce:
		p.Line.Order = timeline.Bounce
	case o.Reverse:
		p.Line.Order = timeline.Reverse
	}
	return p
}

// Briskest returns the most takes a second that we choose.
func (o Pacer) Briskest() float64 { return min(cmp.Or(o.Calm, Brisk), Brisk) }

// FilmRate returns the rate for a camera that moves in every frame.
func (o Pacer) FilmRate() codec.Rate {
	usual := o.BriskestFPS()
	if o.Makes(format.Timed) {
		usual = defaultFPS
	}
	if length := o.Length(); length > 0 && o.Target.Frames > 0 {
		usual = min(usual, max(float64(o.Target.Frames-1)/length.Seconds(), 0.1))
	}
	return RateOf(min(cmp.Or(o.FPS, float64(o.Target.FPS), usual), o.Fastest()))
}

// Fastest returns the highest rate that some format can play.
func (o Pacer) Fastest() float64 {
	most := 0.0
	for _, f := range o.Formats {
		if f.Is(format.Moving) {
			most = max(most, cmp.Or(float64(f.Fastest()), math.Inf(1)))
		}
	}
	return cmp.Or(most, math.Inf(1))
}

// Fill gives p as many takes as fit in Options.Duration, if that is set.
func (o Pacer) Fill(p *Plan) {
	if o.Duration == 0 {
		return
	}
	total := max(Ticks(o.Duration, p.Rate), 1)
	if total > script.MaxFrames {
		p.Line.Takes = total // refused by the caller
		return
	}
	p.Line.Takes, p.Line.Exactly = TakesIn(p.Line, total), total
}

// TakesIn returns the most takes with which a line lasts no more than so many ticks.
func TakesIn(line timeline.Timeline, total int) int {
	return max(sort.Search(total, func(i int) bool {
		line.Takes = i + 1
		return line.Ticks(total+1) > total
	}), 1)
}

// MostTakes returns how many takes a default clip has room for, beside the
// given number of ticks.
func (o Pacer) MostTakes(e direct.Economy, beside int) int {
	most := cmp.Or(o.Target.Frames, target.UsualFrames-beside)
	if pixels := o.Size.X * o.Size.Y; pixels > 0 && o.Target.Pixels > 0 {
		most = min(most, o.Target.Pixels/pixels)
	}
	if o.Makes(format.Timed) {
		most /= 1 + option.Or(o.Tween, 0)
		if o.Bounce {
			most /= 2
		}
	}
	return max(e.Cap(min(most, o.TakesInTime(beside))), 2)
}

// LivelyStep returns the first step from least on that does not freeze blinkers
// or an ending of the given period.
func LivelyStep(least, period int) int {
	step := max(least, 1)
	for whole.GCD(step, 2*max(period, 1)) > 1 {
		step++
	}
	return step
}

// Even rounds takes a second down to a rate that a GIF plays evenly.
func Even(pace float64) float64 {
	for _, even := range []float64{Brisk, 12.5, 10, 100.0 / 12, 5, 4} {
		if pace >= even {
			return even
		}
	}
	return 2.5
}

// RateOf returns fps as a fraction, and knows the rates of NTSC by their usual
// roundings, such as 29.97.
func RateOf(fps float64) codec.Rate {
	if ntsc := math.Round(fps * 1.001); ntsc >= 24 && fps != ntsc && math.Abs(fps-ntsc/1.001) < 0.005 {
		return codec.Rate{Ticks: int(ntsc) * 1000, Seconds: 1001}
	}
	const seconds = 3000
	n := int(math.Round(fps * seconds))
	common := whole.GCD(n, seconds)
	return codec.Rate{Ticks: n / common, Seconds: seconds / common}
}

// Ticks returns how many a time has, at a rate.
func Ticks(d time.Duration, r codec.Rate) int { return int(math.Round(d.Seconds() * r.PerSecond())) }
