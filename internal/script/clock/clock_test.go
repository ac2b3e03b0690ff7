package clock

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTimePassesItsMarksWithoutAJumpInSpeed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		zoom := random.Float64() / 100
		c := Clock{Marks: []Mark{{0, 1000}}, Ease: 30, Width: func(tick float64) float64 { return 48 * math.Exp(zoom*tick) }}
		for range 1 + random.IntN(4) {
			m := c.Marks[len(c.Marks)-1]
			rise := int64(math.Pow(10, 1+5*random.Float64())) * [...]int64{1, 1, 1, 0, -1}[random.IntN(5)]
			c.Marks = append(c.Marks, Mark{m.Tick + 200 + random.IntN(200), max(m.Generation+rise, 0)})
		}
		times := c.Times()
		whole := Generations(times, c.Marks, func(tick int) bool { return tick > 500 })
		for i, to := range c.Marks[1:] {
			from := c.Marks[i]
			rise := float64(to.Generation - from.Generation)
			if whole[to.Tick] != to.Generation || times[to.Tick] != float64(to.Generation) {
				t.Fatalf("%v: tick %d has %d", c.Marks, to.Tick, whole[to.Tick])
			}
			for tick := max(from.Tick, 1); tick < to.Tick; tick++ {
				before, after := times[tick]-times[tick-1], times[tick+1]-times[tick]
				if float64(whole[tick+1]-whole[tick])*rise < 0 || rise == 0 && after != 0 {
					t.Fatalf("%v: goes from %d to %d at tick %d", c.Marks, whole[tick], whole[tick+1], tick)
				}
				// Beside a stop the speed may double, but it is then a small part of what is near.
				near := max(math.Abs(times[min(tick+30, len(times)-1)]-times[tick]), math.Abs(times[tick]-times[max(tick-30, 0)])) / 30
				if math.Abs(after-before) > 0.25*max(math.Abs(before), math.Abs(after), near) {
					t.Fatalf("%v: the speed goes from %g to %g at tick %d", c.Marks, before, after, tick)
				}
				if math.Abs(float64(whole[tick])-times[tick]) > max(near, math.Abs(before), 3) {
					t.Fatalf("%v: tick %d has %d for %g", c.Marks, tick, whole[tick], times[tick])
				}
			}
		}
	}
}

func TestMotionOnScreenIsSteadyAfterASlowOpening(t *testing.T) {
	c := Clock{Marks: []Mark{{0, 0}, {1000, 1e6}}, Width: func(tick float64) float64 { return 50 * math.Exp(tick/200) }}
	onScreen := func(tick int) float64 {
		times := c.Times()
		return (times[tick+1] - times[tick]) / c.Width(float64(tick))
	}
	if ratio := onScreen(999) / onScreen(0); math.Abs(ratio-1) > 0.001 {
		t.Errorf("it ends %g times as fast", ratio)
	}
	c.Opening = 0.2
	if first, ratio := c.Times()[1], onScreen(999)/onScreen(750); math.Abs(first-0.2) > 0.01 || ratio > 1.2 {
		t.Errorf("it opens at %g, and gains %g times in its last quarter", first, ratio)
	}
}

func TestStepsFreezeNoCommonPeriod(t *testing.T) {
	for _, speed := range []int64{2, 3, 4, 6, 10, 15, 30, 46, 60, 120, 1000, 1e9} {
		marks := []Mark{{0, 0}, {100, 100 * speed}}
		all := Generations(Clock{Marks: marks}.Times(), marks, nil)
		for _, period := range []int64{2, 3, 4, 15, 30} {
			frozen := 0
			for i, g := range all[1:100] {
				if step := g - all[i]; step%period == 0 {
					frozen++
				} else if speed >= 240 && step%period != 1 {
					t.Fatalf("a step of %d makes period %d strobe", step, period)
				}
			}
			if frozen > 0 && (speed > 2 || frozen > 50) {
				t.Errorf("at %d a tick, period %d stands still %d times", speed, period, frozen)
			}
		}
	}
}
