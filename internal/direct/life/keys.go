package life

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/clock"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A keyed film goes through the generations and the views of its keys.
type keyed struct {
	*run
	marks []clock.Mark
	views []keyView
}

type keyView struct {
	tick int
	image.Rectangle
}

// easeTime is how long a film's camera or clock takes to start or to stop.
const easeTime = 1200 * time.Millisecond

func newKeyed(ctx context.Context, seed *pattern.Pattern, o option.Clip) (*Director, error) {
	k := &keyed{run: &run{setup: &setup{o: o}}}
	keys := slices.SortedStableFunc(slices.Values(o.Keys), func(a, b option.Key) int { return cmp.Compare(a.Time, b.Time) })
	if err := k.mark(keys); err != nil {
		return nil, err
	}
	o.Start = slices.MinFunc(k.marks, func(a, b clock.Mark) int { return cmp.Compare(a.Generation, b.Generation) }).Generation
	var err error
	if k.setup, err = newSetup(ctx, seed, o, latticeFor(&o, seed)); err != nil {
		return nil, err
	}
	if err := k.findViews(ctx, keys); err != nil {
		return nil, err
	}
	return k.directorOf(ctx, k)
}

// mark gives the clock its marks, of which the first and the last may be implied.
func (k *keyed) mark(keys []option.Key) error {
	o, rate, last := &k.o, k.pacer().FilmRate(), -1
	for i, key := range keys {
		tick := pace.Ticks(key.Time, rate)
		if tick == last {
			return fault.Errorf("key", "times %v and %v fall on one frame; join the two keys, or raise --fps", keys[i-1].Time, key.Time)
		}
		if last = tick; key.Generation != nil {
			k.marks = append(k.marks, clock.Mark{Tick: tick, Generation: *key.Generation})
		}
	}
	if len(k.marks) == 0 || k.marks[0].Tick > 0 {
		k.marks = slices.Insert(k.marks, 0, clock.Mark{Generation: o.Start})
	} else if o.Start > 0 {
		return fault.Errorf("start", "and the first key both give the first generation; keep one")
	}
	if end := k.marks[len(k.marks)-1]; end.Tick < last {
		speed := cmp.Or(float64(o.Step), pace.Brisk/rate.PerSecond())
		if n := len(k.marks); n > 1 {
			speed = float64(end.Generation-k.marks[n-2].Generation) / float64(end.Tick-k.marks[n-2].Tick)
		}
		onward := min(max(float64(end.Generation)+math.Round(speed*float64(last-end.Tick)), 0), pace.MaxRun)
		k.marks = append(k.marks, clock.Mark{Tick: last, Generation: cmp.Or(o.Until, int64(onward))})
	} else if o.Until > 0 {
		return fault.Errorf("until", "and the last key both give the last generation; keep one")
	}
	return script.CheckLength(last + 1)
}

// findViews finds the cells of each key that has a view.
func (k *keyed) findViews(ctx context.Context, keys []option.Key) error {
	// What lives at a key depends on the clock, and the clock on the views. So such
	// a key is given the generation that it would have under a fixed view.
	rate := k.pacer().FilmRate()
	even := clock.Clock{Marks: k.marks, Ease: pace.Ticks(easeTime, rate)}.Times()
	var generations []int64
	for _, key := range keys {
		if tick := pace.Ticks(key.Time, rate); key.All || key.Fit {
			generations = append(generations, int64(math.Round(even[tick]))-k.o.Start)
			if i, marked := slices.BinarySearchFunc(k.marks, tick, func(m clock.Mark, tick int) int { return m.Tick - tick }); !marked {
				k.marks = slices.Insert(k.marks, i, clock.Mark{Tick: tick, Generation: int64(math.Round(even[tick]))})
			}
		}
	}
	living, err := k.survey.Living(ctx, generations)
	if err != nil {
		return err
	}
	cores := living
	if slices.ContainsFunc(keys, func(key option.Key) bool { return key.Fit }) {
		if cores, err = k.survey.Cores(ctx, generations); err != nil {
			return err
		}
	}
	last := cmp.Or(k.survey.Page, image.Rect(0, 0, 1, 1))
	for _, key := range keys {
		view := k.lattice.Upright(key.View).Inset(-option.Or(k.o.Margin, 0))
		if key.All || key.Fit {
			if last = cmp.Or(living[0], last); key.Fit {
				last = cmp.Or(cores[0], last)
			}
			view, living, cores = k.withMargin(last), living[1:], cores[1:]
		}
		if key.All || key.Fit || !key.View.Empty() {
			k.views = append(k.views, keyView{pace.Ticks(key.Time, rate), view})
		}
	}
	return nil
}

func (k *keyed) write(ctx context.Context, e direct.Economy) (*Draft, error) {
	s, err := k.beginFilm(e)
	if err != nil {
		return nil, err
	}
	c := clock.Clock{Marks: k.marks, Ease: pace.Ticks(easeTime, s.Rate)}
	if end := k.marks[len(k.marks)-1]; k.o.HoldEnd != nil && pace.Ticks(*k.o.HoldEnd, s.Rate) > 1 {
		c.Marks = append(slices.Clip(c.Marks), clock.Mark{Tick: end.Tick + pace.Ticks(*k.o.HoldEnd, s.Rate) - 1, Generation: end.Generation})
	}
	if len(k.views) == 0 {
		return s, k.frame(ctx, s, e, k.moments(c, nil))
	}
	first, framing := k.views[0].Rectangle, k.framing(s, e)
	framing.Subject, framing.Exact = first, true
	zooms := slices.ContainsFunc(k.views, func(v keyView) bool { return v.Size() != first.Size() })
	if zooms && k.o.Cell > 0 {
		return nil, fault.Errorf("cell", "is one size of cell, and the keys zoom; set --size instead")
	}
	if zooms {
		framing.Stage = k.freeStage(framing, float64(first.Dx())/float64(first.Dy()))
	}
	if err := k.stage(s, framing); err != nil {
		return nil, err
	}
	view := s.Camera(0)
	moves := slices.ContainsFunc(k.views, func(v keyView) bool { return v.Rectangle != first })
	if !moves {
		s.record(k.moments(c, nil), s.Camera)
	} else {
		path := camera.Path{Ease: float64(c.Ease)}
		for _, v := range k.views {
			path.Stops = append(path.Stops, camera.Stop{Tick: v.tick, Pose: camera.Fit(v.Rectangle, s.Look.Stage)})
		}
		s.Fixed = false
		s.record(k.momentsAlong(c, path, s.Look.Stage), path.Camera(s.Look.Stage))
	}
	s.Summary = s.Describe("")
	return s, k.chooseLook(s, view, k.coloring(e), cellStyle{plain: e.Plain, zooms: moves})
}

// beginFilm starts a draft that is to be given its moments.
func (d *setup) beginFilm(e direct.Economy) (*Draft, error) {
	return d.begin(pace.Plan{Step: 1, Rate: d.pacer().FilmRate(), Line: timeline.Timeline{Takes: 1, Tween: option.Or(d.o.Tween, 0)}}, e)
}

// freeStage returns the stage for a camera that zooms, and so has no one subject
// to size it by. shape is its width over its height, if that is open.
func (d *setup) freeStage(f camera.Framing, shape float64) image.Point {
	side := 800.0
	if !d.o.Makes(format.Timed) && d.o.Camera != option.CameraFollow {
		side = 1280
	}
	shape = min(max(shape, 0.5), 2.5)
	width := min(side*(1-f.Shrink)*min(shape, 1), float64(f.Most.X), float64(f.Most.Y)*shape)
	return image.Pt(cmp.Or(f.Stage.X, max(int(width)&^1, 2)), cmp.Or(f.Stage.Y, max(int(width/shape+0.5)&^1, 2)))
}

// momentsAlong returns those of a clock that keeps pace with the camera's zoom.
func (d *setup) momentsAlong(c clock.Clock, path camera.Path, stage image.Point) []script.Moment {
	c.Width = func(tick float64) float64 { return path.At(tick).Width }
	// A glider is then less than half a pixel.
	return d.moments(c, func(tick int) bool { return c.Width(float64(tick)) > 8*float64(stage.X) })
}

// moments returns one for each tick of a clock. Where a generation lasts several,
// its last ones blend into the next, if the options ask for blends.
func (d *setup) moments(c clock.Clock, blurred func(tick int) bool) []script.Moment {
	generations := clock.Generations(c.Times(), c.Marks, blurred)
	// For calm, a generation stays for some ticks, counted from the last mark.
	stay := 1
	if d.calm > 0 {
		stay = int(math.Ceil(d.pacer().FilmRate().PerSecond() / d.calm))
	}
	for i, to := range c.Marks[1:] {
		for tick := c.Marks[i].Tick; tick < to.Tick; tick++ {
			generations[tick] = generations[tick-(tick-c.Marks[i].Tick)%stay]
		}
	}
	all := make([]script.Moment, len(generations))
	for from, to := 0, 0; from < len(all); from = to {
		for to < len(all) && generations[to] == generations[from] {
			all[to].Generation = generations[to]
			to++
		}
		blends := min(option.Or(d.o.Tween, 0), to-from-1)
		for _, m := range c.Marks { // which stay as they are
			if m.Tick < to {
				blends = min(blends, to-m.Tick-1)
			}
		}
		for i := 1; i <= blends && to < len(all); i++ {
			all[to-i].Other, all[to-i].Mix = generations[to], 1-float64(i)/float64(blends+1)
		}
	}
	return all
}
