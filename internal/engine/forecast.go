package engine

import (
	"context"
	"fmt"
	"math"

	"github.com/liferender/liferender/internal/base/fault"
)

const (
	// workASecond is about what one core does. It only turns forecasts into words.
	workASecond = 12e6
	// A run is first judged after so much work, and then after each doubling.
	firstForecast = 1 << 24
	// It is given so much before it can be refused, as chaos may yet settle.
	firstRefusal = 1 << 27

	// The seconds still to come from which a run is remarked on, and refused.
	slowRun, hopelessRun = 60, 7 * 24 * 3600
)

// A Forecast is the seconds that a world is likely to need for the rest of its run.
type Forecast float64

func (f Forecast) String() string {
	n, name := float64(f)/60, "minute"
	for _, unit := range []struct {
		size float64
		name string
	}{{60, "hour"}, {24, "day"}, {365, "year"}} {
		if n < 2*unit.size {
			break
		}
		n, name = n/unit.size, unit.name
	}
	// Two figures already say more than is known.
	scale := max(math.Pow(10, math.Floor(math.Log10(n))-1), 1)
	if n = math.Round(n/scale) * scale; n != 1 {
		name += "s"
	}
	return fmt.Sprintf("running this pattern that far may take %.0f %s", n, name)
}

type listenerKey struct{}

// WithForecasts returns a context under which a long run calls listen, from its
// own goroutine, once it finds that more than a minute is still to come.
func WithForecasts(ctx context.Context, listen func(Forecast)) context.Context {
	return context.WithValue(ctx, listenerKey{}, listen)
}

type watcherKey struct{}

// WithWatcher returns a context under which worlds now and then call watch, from any
// goroutine, with the generation that they have reached and the one that they are bound for.
func WithWatcher(ctx context.Context, watch func(generation, goal int64)) context.Context {
	return context.WithValue(ctx, watcherKey{}, watch)
}

func (w *world) report(ctx context.Context) {
	if watch, ok := ctx.Value(watcherKey{}).(func(int64, int64)); ok {
		watch(w.Generation(), w.journey.goal)
	}
}

// Expect tells w that it will be run to a generation, in however many calls.
// That informs its choice of engine and its forecasts. Clones do not inherit it.
func Expect(w World, generation int64) {
	if w, ours := w.(*world); ours {
		w.journey.include(w, generation)
	}
}

// A journey is the way to a goal, and how the work has grown along it.
type journey struct {
	goal   int64
	start  milestone
	last   milestone // from start, at the last look
	lookAt int64     // a figure of work
	told   bool
}

type milestone struct{ generation, work int64 }

// include starts a new journey, unless this one leads past the goal.
func (j *journey) include(w *world, goal int64) {
	if goal > j.goal {
		*j = journey{goal: goal, start: milestone{w.Generation(), w.Work()}, lookAt: w.Work() + firstForecast/2}
	}
}

// look makes a forecast, and returns an error if the run is hopeless.
//
// Work is taken to grow as a power of the generations, as it did since the last
// look: hardly at all for a regular pattern on HashLife, and in step for chaos.
func (j *journey) look(ctx context.Context, w *world) error {
	before, now := j.last, milestone{max(w.Generation()-j.start.generation, 1), w.Work() - j.start.work}
	j.last, j.lookAt = now, w.Work()+now.work
	if before.work == 0 || w.tiles != nil && w.tiles.Rate() == 0 {
		return nil
	}
	growth := func(to, from int64) float64 { return float64(to) / float64(from) }
	power := min(math.Log(growth(now.work, before.work))/math.Log(growth(now.generation, before.generation)), 1)
	f := Forecast(float64(now.work) * (math.Pow(growth(j.goal-j.start.generation, now.generation), power) - 1) / workASecond)
	if f > hopelessRun && now.work >= firstRefusal {
		return fault.TooLarge.Errorf("", "%v; ask for fewer generations", f)
	}
	if listen, ok := ctx.Value(listenerKey{}).(func(Forecast)); ok && f > slowRun && !j.told {
		j.told = true
		listen(f)
	}
	return nil
}
