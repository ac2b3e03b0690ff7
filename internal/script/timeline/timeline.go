// Package timeline arranges takes in time. A take is one generation that the
// clip shows; a shot is one picture, which is a take or a blend of two; a tick
// is one frame at the clip's rate.
package timeline

import (
	"iter"
	"math"
	"slices"
)

// An Order is the direction in which takes are played.
type Order int

// The orders.
const (
	Forward Order = iota
	Reverse
	Bounce // forward, then back to just before the first take
)

// A Timeline describes a sequence of shots. They are worked out as
// they are needed, so a long clip takes no more memory than a short one.
type Timeline struct {
	Takes int
	Order Order
	// Loop is true when take number Takes looks just like take 0.
	Loop bool
	// Repeats is how many more times the whole is played.
	Repeats int
	// Tween is the number of blended shots between neighbouring takes.
	Tween int
	// Hold and HoldEnd are the ticks of the first and last take; under Bounce,
	// HoldEnd is for the turn.
	Hold, HoldEnd int
	// Ramp and RampEnd are the ticks over which the pace rises and falls.
	Ramp, RampEnd int
	// Fade is the number of shots that blend the last take into the first.
	Fade int
	// Stays, if not nil, has the least ticks for each take, its blends included.
	Stays []int
	// OpenAt is how many takes are moved from the front to after the fade.
	OpenAt int
	// EndOnOpening ends a play on a tick of its opening picture, for players that stop.
	EndOnOpening bool
	// Exactly, if not 0, cuts or stretches the end to give so many ticks.
	Exactly int
	// Listed, if not nil, has every shot, and only Takes and Loop count beside it.
	Listed []Shot
}

// A Shot is one picture: take From, blended with a share Mix of take To.
type Shot struct {
	From, To int
	Mix      float64
	// Cut is true for a fade, whose takes each keep their own view.
	Cut   bool
	Ticks int
	// Tick is when it starts, in a Listed timeline.
	Tick int
}

// Position returns the camera's at a shot: in ticks if t is Listed, and else in takes.
func (t Timeline) Position(s Shot) float64 {
	if t.Listed != nil {
		return float64(s.Tick)
	}
	return float64(s.From) + s.Mix*float64(s.To-s.From)
}

// Shots yields the pictures in order.
func (t Timeline) Shots() iter.Seq[Shot] {
	if t.Listed != nil {
		return slices.Values(t.Listed)
	}
	return func(yield func(Shot) bool) {
		left := math.MaxInt
		if t.Exactly > 0 {
			left = t.Exactly
		}
		// One shot is held back, as only the last may be stretched.
		var held Shot
		stopped := false
		for range 1 + t.Repeats {
			t.play(func(s Shot) bool {
				if stopped = held.Ticks > 0 && !yield(held); stopped {
					return false
				}
				held = s
				held.Ticks = min(s.Ticks, left)
				left -= held.Ticks
				return left > 0
			})
			if stopped {
				return
			}
			if left == 0 {
				break
			}
		}
		if t.Exactly > 0 {
			held.Ticks += left
		}
		yield(held)
	}
}

// Length returns the number of shots and of ticks.
func (t Timeline) Length() (shots, ticks int) {
	for s := range t.Shots() {
		shots++
		ticks += s.Ticks
	}
	return shots, ticks
}

// Blends returns the number of shots that mix two takes.
func (t Timeline) Blends() (n int) {
	for s := range t.Shots() {
		if s.Mix > 0 {
			n++
		}
	}
	return n
}

// Ticks returns the number of ticks, but stops counting at most.
func (t Timeline) Ticks(most int) int {
	t.Exactly = 0
	ticks := 0
	for s := range t.Shots() {
		if ticks += s.Ticks; ticks >= most {
			return most
		}
	}
	return ticks
}

// LastTake returns the take that the last stop of the run shows.
func (t Timeline) LastTake() int {
	if t.Listed != nil {
		return t.Listed[len(t.Listed)-1].From
	}
	return t.take(t.stops() - 1)
}

// stops returns how many times a play comes to rest on a take.
func (t Timeline) stops() int {
	if t.Order == Bounce {
		return max(2*t.Takes-2, 1)
	}
	return t.Takes
}

// take returns the take at a stop, which may be one past the last.
func (t Timeline) take(stop int) int {
	switch {
	case t.Order == Reverse:
		return t.Takes - 1 - stop
	case t.Order == Bounce && stop >= t.Takes:
		return 2*t.Takes - 2 - stop
	}
	return stop
}

// play yields the shots of one play, until yield returns false.
func (t Timeline) play(yield func(Shot) bool) {
	for i := range t.stops() {
		stop := (t.OpenAt + i) % t.stops()
		if !t.stop(stop, yield) || stop == t.stops()-1 && !t.fade(yield) {
			return
		}
	}
	if opening := t.take(t.OpenAt); t.EndOnOpening {
		yield(Shot{From: opening, To: opening, Ticks: 1})
	}
}

// stop yields a take and the blends that lead to the next.
func (t Timeline) stop(stop int, yield func(Shot) bool) bool {
	shots := 1 + t.Tween
	if stop == t.stops()-1 && !t.Loop && (t.Order != Bounce || t.Takes == 1) {
		shots = 1
	}
	for i := range shots {
		s := Shot{From: t.take(stop), To: t.take(stop), Ticks: t.pace(stop*(1+t.Tween) + i)}
		switch {
		case i > 0:
			s.To, s.Mix = t.take(stop+1), float64(i)/float64(shots)
			if s.To < 0 { // a loop in reverse: the same pictures, one lap later
				s.From, s.To = s.From+t.Takes, s.To+t.Takes
			}
		case t.Takes == 1:
			s.Ticks = max(s.Ticks, t.Hold+t.HoldEnd)
		case stop == 0:
			s.Ticks = max(s.Ticks, t.Hold)
		case stop == t.Takes-1:
			s.Ticks = max(s.Ticks, t.HoldEnd)
		}
		if i == 0 && t.Stays != nil {
			s.Ticks = max(s.Ticks, t.Stays[s.From]-(shots-1))
		}
		if !yield(s) {
			return false
		}
	}
	return true
}

func (t Timeline) fade(yield func(Shot) bool) bool {
	for i := range t.Fade {
		mix := (1 - math.Cos(math.Pi*float64(i+1)/float64(t.Fade+1))) / 2
		if !yield(Shot{From: t.LastTake(), To: t.take(0), Mix: mix, Cut: true, Ticks: 1}) {
			return false
		}
	}
	return true
}

// pace returns the ticks of the shot at an index of the run.
func (t Timeline) pace(index int) int {
	return max(slowed(index, t.Ramp), slowed((t.stops()-1)*(1+t.Tween)-index, t.RampEnd))
}

// slowed returns the ticks of a shot in a ramp, where the speed rises evenly
// in time from a crawl to one shot a tick.
func slowed(index, ramp int) int {
	const crawl = 0.15
	if ramp == 0 {
		return 1
	}
	speed := math.Sqrt(crawl*crawl + 2*(1-crawl)*float64(index)/float64(ramp))
	return max(int(math.Round(1/speed)), 1)
}
