package clock

import (
	"math"
	"math/bits"

	"github.com/liferender/liferender/internal/base/whole"
)

// Generations returns a whole generation near each of the times, and exactly those
// of the marks. Its steps neither freeze common periods nor make them strobe.
//
// blurred, if not nil, reports whether such periods are too small to see at a tick.
// There it keeps to multiples of a power of two, which HashLife reaches sooner.
func Generations(times []float64, marks []Mark, blurred func(tick int) bool) []int64 {
	all := make([]int64, len(times))
	all[0] = marks[0].Generation
	for i, to := range marks[1:] {
		sign := int64(1)
		if to.Generation < marks[i].Generation {
			sign = -1
		}
		for tick := marks[i].Tick + 1; tick < to.Tick; tick++ {
			last, speed := all[tick-1], math.Abs(times[tick]-times[tick-1])
			wanted := float64(sign) * (times[tick] - float64(last))
			step := lively(wanted, speed)
			if speed >= 16 && blurred != nil && blurred(tick) {
				grain := int64(1) << (bits.Len64(uint64(speed)) - 3)
				step = sign * (int64(math.Round(times[tick]/float64(grain)))*grain - last)
			}
			all[tick] = last + sign*min(max(step, 0), sign*(to.Generation-last))
		}
		all[to.Tick] = to.Generation
	}
	return all
}

// lively returns a step near the wanted one. The faster time goes, the further from
// that it may be without looking uneven.
func lively(wanted, speed float64) int64 {
	var periods int
	switch {
	case speed < 1.5:
		return int64(wanted + 1e-9)
	case speed < 2.6:
		periods = 2
	case speed < 7:
		periods = 6
	case speed < 120:
		periods = 30
	default:
		// Whatever has a period that divides this goes one phase on, as if time were slow.
		lap := float64(int64(30) << min(bits.Len64(uint64(speed/120))-1, 2))
		return int64(math.Round((wanted-1)/lap)*lap) + 1
	}
	below, above := int(wanted), max(int(wanted)+1, 1)
	for below > 0 && whole.GCD(below, periods) > 1 {
		below--
	}
	for whole.GCD(above, periods) > 1 {
		above++
	}
	if below > 0 && wanted-float64(below) <= float64(above)-wanted {
		return int64(below)
	}
	return int64(above)
}
