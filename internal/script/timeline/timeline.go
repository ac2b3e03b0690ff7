// Package timeline arranges takes in time. A take is one generation that the
// clip shows; an entry is one picture, which is a take or a blend of two; a tick
// is one frame at the clip's rate.
package timeline

import (
	"cmp"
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

// A Timeline describes a sequence of entries. They are worked out as
// they are needed, so a long clip takes no more memory than a short one.
type Timeline struct {
	Takes int
	Order Order
	// Loop is true when take number Takes looks just like take 0.
	Loop bool
	// Repeats is how many more times the whole is played.
	Repeats int
	// Tween is the number of blended entries between neighbouring takes.
	Tween int
	// Hold and HoldEnd are the ticks of the first and last take; under Bounce,
	// HoldEnd is for the turn.
	Hold, HoldEnd int
	// Ramp and RampEnd are the ticks over which the pace rises and falls.
	Ramp, RampEnd int
	// Stay is the least ticks of any entry.
	Stay int
	// Stays, if not nil, has the least ticks for each take, its blends included.
	Stays []int
	// Exactly, if not 0, cuts or stretches the end to give so many ticks.
	Exactly int
	// Listed, if not nil, has every entry, and only Takes and Loop count beside it.
	Listed []Entry
}

// An Entry is one picture: take From, blended with a share Mix of take To.
type Entry struct {
	From, To int
	Mix      float64
	Ticks    int
	// Tick is when it starts, in a Listed timeline.
	Tick int
}

// Stronger returns the take of which e has more.
func (e Entry) Stronger() int {
	if e.Mix > 0.5 {
		return e.To
	}
	return e.From
}

// Position returns the camera's at an entry: in ticks if t is Listed, and else in takes.
func (t Timeline) Position(s Entry) float64 {
	if t.Listed != nil {
		return float64(s.Tick)
	}
	return float64(s.From) + s.Mix*float64(s.To-s.From)
}

// Entries yields the pictures in order.
func (t Timeline) Entries() iter.Seq[Entry] {
	if t.Listed != nil {
		return slices.Values(t.Listed)
	}
	return func(yield func(Entry) bool) {
		left, each := cmp.Or(t.Exactly, math.MaxInt), t.entries()
		for i, last := 0, each*(1+t.Repeats)-1; i <= last && left > 0; i++ {
			e := t.entry(i % each)
			if e.Ticks > left || i == last && t.Exactly > 0 {
				e.Ticks = left
			}
			if !yield(e) {
				return
			}
			left -= e.Ticks
		}
	}
}

// Length returns the number of entries and of ticks.
func (t Timeline) Length() (entries, ticks int) {
	for s := range t.Entries() {
		entries++
		ticks += s.Ticks
	}
	return entries, ticks
}

// Ticks returns the number of ticks, but stops counting at most.
func (t Timeline) Ticks(most int) int {
	t.Exactly = 0
	ticks := 0
	for s := range t.Entries() {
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

// entries returns how many a play has. Blends lead on from each stop, unless nothing follows.
func (t Timeline) entries() int {
	if t.Loop || t.Order == Bounce && t.Takes > 1 {
		return t.stops() * (1 + t.Tween)
	}
	return t.stops()*(1+t.Tween) - t.Tween
}

// entry returns one of a play.
func (t Timeline) entry(index int) Entry {
	stop, blend := index/(1+t.Tween), index%(1+t.Tween)
	e := Entry{From: t.take(stop), To: t.take(stop), Ticks: t.pace(index)}
	switch {
	case blend > 0:
		e.To, e.Mix = t.take(stop+1), float64(blend)/float64(1+t.Tween)
		if e.To < 0 { // a loop in reverse: the same pictures, one lap later
			e.From, e.To = e.From+t.Takes, e.To+t.Takes
		}
	case t.Takes == 1:
		e.Ticks = max(e.Ticks, t.Hold+t.HoldEnd)
	case stop == 0:
		e.Ticks = max(e.Ticks, t.Hold)
	case stop == t.Takes-1:
		e.Ticks = max(e.Ticks, t.HoldEnd)
	}
	if blend == 0 && t.Stays != nil {
		e.Ticks = max(e.Ticks, t.Stays[e.From]-min(t.Tween, t.entries()-1-index))
	}
	return e
}

// pace returns the ticks of the entry at an index of the run.
func (t Timeline) pace(index int) int {
	return max(t.Stay, slowed(index, t.Ramp), slowed((t.stops()-1)*(1+t.Tween)-index, t.RampEnd))
}

// slowed returns the ticks of an entry in a ramp, where the speed rises evenly
// in time from a crawl to one entry a tick.
func slowed(index, ramp int) int {
	const crawl = 0.15
	if ramp == 0 {
		return 1
	}
	speed := math.Sqrt(crawl*crawl + 2*(1-crawl)*float64(index)/float64(ramp))
	return max(int(math.Round(1/speed)), 1)
}

// Spread gives a loop of Exactly some ticks so many takes, which share those as evenly as they can.
func (t *Timeline) Spread(takes int) {
	if t.Takes, t.Stays = takes, nil; takes*(1+t.Tween) == t.Exactly {
		return
	}
	t.Stays = make([]int, takes)
	for i := range t.Stays {
		t.Stays[i] = t.Exactly*(i+1)/takes - t.Exactly*i/takes
	}
}
