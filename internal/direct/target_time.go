package direct

import (
	"cmp"
	"math"
	"time"

	"github.com/liferender/liferender/internal/codec/format"
)

// This file keeps a clip whose length is open within the time that its
// destination allows. A clip that is too long first shortens its pauses, then
// speeds up to briskPace, and only then takes larger steps.

// pauseShare is the part of the longest time that default pauses may take.
const pauseShare = 1.0 / 3

// allowed returns the seconds that one play may last, or 0 for any.
func (d *setup) allowed() float64 {
	if d.o.makes(format.ByFFmpeg) { // which writes out every play
		return d.o.Target.Longest.Seconds() / float64(max(d.o.Plays, 1))
	}
	return d.o.Target.Longest.Seconds()
}

// takesInTime returns how many takes fit in the time allowed, beside so many
// ticks of pause at briskPace.
func (d *setup) takesInTime(beside int) int {
	o, seconds := &d.o, d.allowed()
	if seconds == 0 {
		return math.MaxInt
	}
	set := or(o.Hold, 0) + or(o.HoldEnd, 0) + or(o.Ramp, 0)
	seconds -= max(min(float64(beside)/briskPace, pauseShare*seconds+set.Seconds()), set.Seconds())
	pace, shots := float64(briskPace), float64(1+or(o.Tween, 0))
	switch fps := float64(o.Target.FPS); {
	case o.FPS > 0:
		pace = min(o.FPS, d.fastest()) / shots
	case fps > 0 && o.Tween == nil:
		pace = fps / math.Round(fps/briskPace)
	default:
		pace = min(pace, cmp.Or(fps, d.briskestFPS())/shots)
	}
	if o.Bounce {
		pace /= 2
	}
	return int(seconds * pace)
}

// briskestFPS returns the highest rate that we choose.
func (d *setup) briskestFPS() float64 {
	return min(float64(stricter(60, d.o.Target.MostFPS)), d.fastest())
}

// inTime returns the pace and pauses at which so many takes suit the destination.
func (d *setup) inTime(takes int, pace float64, usual pauses) (float64, pauses) {
	o, seconds := &d.o, d.allowed()
	if seconds == 0 || o.hasLength() {
		return pace, usual
	}
	if o.Bounce {
		takes *= 2
	}
	if part := pauseShare * seconds / (usual.hold + usual.holdEnd + usual.ramp).Seconds(); part < 1 {
		cut := func(pause time.Duration) time.Duration { return time.Duration(part * float64(pause)) }
		usual = pauses{cut(usual.hold), cut(usual.holdEnd), cut(usual.ramp)}
	}
	held := (or(o.Hold, usual.hold) + or(o.HoldEnd, usual.holdEnd)).Seconds()
	if left := seconds - held - or(o.Ramp, usual.ramp).Seconds(); left > 0 && float64(takes) > left*pace {
		pace = min(math.Ceil(float64(takes)/left), d.briskestFPS())
		if o.Target.FPS > 0 {
			pace = briskPace // blends would round any other down
		}
	}
	// The first and last takes lie within their holds, which are rounded. A loop
	// has no end to rest on, and is repeated instead.
	moving := float64(takes-3) / cmp.Or(o.FPS, max(pace, float64(o.Target.FPS)/float64(1+or(o.Tween, 60))))
	if lack := o.Target.Shortest.Seconds() - held - moving; lack > 0 && usual.holdEnd > 0 {
		usual.holdEnd += time.Duration(lack * float64(time.Second))
	}
	return pace, usual
}

// brief reports whether the destination has no time for flourishes.
func (t *Target) brief() bool { return t.Longest > 0 && t.Longest.Seconds() < 2*watchableSeconds }

// videoFloors returns the least seconds and frames a second that video is brought
// to by repeating. That can nearly double either, so a tight limit rules it out.
func (t *Target) videoFloors() (seconds, fps float64) {
	if !t.brief() {
		seconds = watchableSeconds
	}
	if t.MostFPS == 0 || t.MostFPS >= 2*leastVideoFPS {
		fps = leastVideoFPS
	}
	return seconds, fps
}
