package pace

import (
	"cmp"
	"math"
	"time"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/option"
)

// This file keeps a clip whose length is open within the time that its
// destination allows. A clip that is too long first shortens its pauses, then
// speeds up to Brisk, and only then takes larger steps.

// pauseShare is the part of the longest time that default pauses may take.
const pauseShare = 1.0 / 3

// Allowed returns the seconds that one play may last, or 0 for any.
func (o Pacer) Allowed() float64 {
	if o.Makes(format.ByFFmpeg) { // which writes out every play
		return o.Target.Longest.Seconds() / float64(max(o.Plays, 1))
	}
	return o.Target.Longest.Seconds()
}

// TakesInTime returns how many takes fit in the time allowed, beside so many
// ticks of pause at Brisk.
func (o Pacer) TakesInTime(beside int) int {
	seconds := o.Allowed()
	if seconds == 0 {
		return math.MaxInt
	}
	set := option.Or(o.Hold, 0) + option.Or(o.HoldEnd, 0) + option.Or(o.Ramp, 0)
	seconds -= max(min(float64(beside)/Brisk, pauseShare*seconds+set.Seconds()), set.Seconds())
	pace, shots := float64(Brisk), float64(1+option.Or(o.Tween, 0))
	switch fps := float64(o.Target.FPS); {
	case o.FPS > 0:
		pace = min(o.FPS, o.Fastest()) / shots
	case fps > 0 && o.Tween == nil:
		pace = fps / math.Round(fps/Brisk)
	default:
		pace = min(pace, cmp.Or(fps, o.BriskestFPS())/shots)
	}
	if o.Bounce {
		pace /= 2
	}
	return int(seconds * pace)
}

// BriskestFPS returns the highest rate that we choose.
func (o Pacer) BriskestFPS() float64 {
	return min(float64(min(60, cmp.Or(o.Target.MostFPS, 60))), o.Fastest())
}

// inTime returns the pace and pauses at which so many takes suit the destination.
func (o Pacer) inTime(takes int, pace float64, usual Pauses) (float64, Pauses) {
	seconds := o.Allowed()
	if seconds == 0 || o.HasLength() {
		return pace, usual
	}
	if o.Bounce {
		takes *= 2
	}
	if part := pauseShare * seconds / (usual.Hold + usual.HoldEnd + usual.Ramp).Seconds(); part < 1 {
		cut := func(pause time.Duration) time.Duration { return time.Duration(part * float64(pause)) }
		usual = Pauses{cut(usual.Hold), cut(usual.HoldEnd), cut(usual.Ramp)}
	}
	held := (option.Or(o.Hold, usual.Hold) + option.Or(o.HoldEnd, usual.HoldEnd)).Seconds()
	if left := seconds - held - option.Or(o.Ramp, usual.Ramp).Seconds(); left > 0 && float64(takes) > left*pace {
		pace = min(math.Ceil(float64(takes)/left), o.BriskestFPS())
		if o.Target.FPS > 0 {
			pace = Brisk // blends would round any other down
		}
	}
	// The first and last takes lie within their holds, which are rounded. A loop
	// has no end to rest on, and is repeated instead.
	moving := float64(takes-3) / cmp.Or(o.FPS, max(pace, float64(o.Target.FPS)/float64(1+option.Or(o.Tween, 60))))
	if lack := o.Target.Shortest.Seconds() - held - moving; lack > 0 && usual.HoldEnd > 0 {
		usual.HoldEnd += time.Duration(lack * float64(time.Second))
	}
	return pace, usual
}
