// Package clock finds the generation at each tick of a film, from a few that are
// given. Its speed never jumps, and keeps the motion on screen steady.
package clock

import "math"

// A Mark is a tick whose generation is given.
type Mark struct {
	Tick       int
	Generation int64
}

// A Clock passes through its Marks. The first is at tick 0, and the ticks rise.
type Clock struct {
	Marks []Mark
	// Width, if not nil, gives the cells across the view at a time in ticks. Between
	// two marks, the speed is in proportion to it.
	Width func(tick float64) float64
	// Ease is the ticks in which it comes to a stop, or leaves one.
	Ease int
	// Opening, if not 0, is the most generations a tick at which it sets out.
	Opening float64
	// Rests is true if it sets out from a stop.
	Rests bool
}

// An end is how a leg between two marks meets the next one: at a stop, at a given
// rate, or if neither, as it likes. A rate is generations a tick for each cell of width.
type end struct {
	stop bool
	rate float64
}

// Times returns the generation at each tick up to the last mark's, with its fraction.
func (c Clock) Times() []float64 {
	last := c.Marks[len(c.Marks)-1]
	widths := make([]float64, last.Tick)
	for i := range widths {
		if widths[i] = 1; c.Width != nil {
			widths[i] = c.Width(float64(i) + 0.5)
		}
	}
	ends := c.ends(widths)
	times := make([]float64, last.Tick+1)
	for i, to := range c.Marks[1:] {
		from := c.Marks[i]
		rise := float64(to.Generation - from.Generation)
		speeds, total := c.leg(widths[from.Tick:to.Tick], math.Abs(rise), ends[i], ends[i+1])
		var gone float64
		for j, speed := range speeds {
			times[from.Tick+j] = float64(from.Generation) + rise*(gone/total)
			gone += speed
		}
	}
	times[last.Tick] = float64(last.Generation)
	return times
}

// ends returns one for each mark.
func (c Clock) ends(widths []float64) []end {
	ends, before := make([]end, len(c.Marks)), 0.0
	opened := false
	for i, to := range c.Marks[1:] {
		from, sum := c.Marks[i], 0.0
		for _, w := range widths[from.Tick:to.Tick] {
			sum += w
		}
		rate := float64(to.Generation-from.Generation) / sum
		if ends[i].stop = i == 0 && c.Rests || i > 0 && rate*before <= 0; rate*before > 0 {
			// Much above the slower leg's, and that would have to stand still to keep time.
			ends[i].rate = min(math.Sqrt(rate*before), 2*min(math.Abs(rate), math.Abs(before)))
		}
		if !opened && rate != 0 {
			if most := c.Opening / widths[from.Tick]; most > 0 && math.Abs(rate) > most {
				ends[i].rate = most
			}
			opened = true
		}
		before = rate
	}
	return ends
}

// leg returns speeds that go so many generations, near enough, and their sum.
//
// The logarithm of the rate goes straight from one end's to the other's. To that is
// added as much of a plateau as makes up the distance, which leaves given rates alone.
func (c Clock) leg(widths []float64, distance float64, from, to end) (speeds []float64, total float64) {
	n := float64(len(widths))
	speeds, plateau := make([]float64, len(widths)), make([]float64, len(widths))
	for i, w := range widths {
		u := (float64(i) + 0.5) / n
		speeds[i], plateau[i] = w, 1
		if from.rate > 0 && to.rate > 0 {
			speeds[i] *= math.Pow(from.rate, 1-u) * math.Pow(to.rate, u)
		} else if rate := from.rate + to.rate; rate > 0 {
			speeds[i] *= rate
		}
		for _, side := range [...]struct {
			end
			away float64
		}{{from, u}, {to, 1 - u}} {
			if side.rate > 0 {
				plateau[i] *= 1 - (1-side.away)*(1-side.away)*(1-side.away)
			}
			if side.stop {
				t := min(side.away*n/max(min(float64(c.Ease), n), 1), 1)
				speeds[i] *= t * (2 - t)
			}
		}
	}
	// Newton's method, on the logarithm of the distance.
	for round := 0; ; round++ {
		var slope float64
		total = 0
		for i, speed := range speeds {
			total, slope = total+speed, slope+speed*plateau[i]
		}
		miss := math.Log(distance / total)
		if distance == 0 || math.Abs(miss) < 1e-6 || round == 20 {
			return speeds, total
		}
		for i := range speeds {
			speeds[i] *= math.Exp(min(max(miss*total/slope, -8), 8) * plateau[i])
		}
	}
}
