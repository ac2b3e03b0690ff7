package marks

import (
	"fmt"
	"math"
	"strconv"
)

// logRatio is how many times its start an axis must reach for a log scale to suit it.
const logRatio = 100

// An axis places the numbers from one to a greater. On a log scale, 0 stands where 1 does.
type axis struct {
	from, to float64
	log      bool
}

// share returns how far along a number is, from 0 to 1.
func (a axis) share(v float64) float64 {
	if a.log {
		return math.Log(max(v, 1)/max(a.from, 1)) / math.Log(a.to/max(a.from, 1))
	}
	return (v - a.from) / (a.to - a.from)
}

// value undoes share.
func (a axis) value(share float64) float64 {
	if a.log && share > 0 {
		return max(a.from, 1) * math.Pow(a.to/max(a.from, 1), share)
	}
	return a.from + share*(a.to-a.from)
}

// A tick is a round number on an axis.
type tick struct {
	share float64
	text  string
}

// ticks returns those of an axis with room for about so many spaces between them.
func (a axis) ticks(spaces float64) (all []tick) {
	if a.log {
		from, to := math.Log10(max(a.from, 1)), math.Log10(a.to)
		for power := math.Ceil(from - 1e-9); power <= to+1e-9; power += math.Ceil((to-from)/spaces - 1e-9) {
			all = append(all, tick{a.share(math.Pow(10, power)), short(math.Pow(10, power))})
		}
		return all
	}
	step := float64(roundStep((a.to - a.from) / spaces))
	if a.from > 1e3*step { // whole numbers would differ only in their last digits
		for v := 0.0; v <= a.to-a.from; v += step {
			all = append(all, tick{a.share(a.from + v), "+" + short(v)})
		}
		all[0].text = grouped(int64(a.from))
		return all
	}
	for v := math.Ceil(a.from/step) * step; v <= a.to; v += step {
		t := tick{a.share(v), short(v)}
		if a.to < 1e6 && step < 1e4 {
			t.text = grouped(int64(v))
		}
		all = append(all, t)
	}
	return all
}

// short writes a round number in a few letters.
func short(v float64) string {
	if v < 1e4 {
		return grouped(int64(v))
	}
	power := int(math.Log10(v) + 1e-9)
	if power >= 15 {
		return strconv.FormatFloat(v/math.Pow10(power), 'g', 6, 64) + "e" + strconv.Itoa(power)
	}
	return strconv.FormatFloat(v/math.Pow10(power/3*3), 'g', 6, 64) + "kMBT"[power/3-1:power/3]
}

// grouped writes a number with commas between its thousands.
func grouped(n int64) string {
	if n > -1000 && n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), max(n, -n)%1000)
}
