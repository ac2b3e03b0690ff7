package life

import (
	"cmp"
	"math"
	"sort"

	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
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
