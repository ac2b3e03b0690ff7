package life

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"
	"time"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/clock"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/survey/fate"
)

// A reveal starts on a few busy cells and pulls back to the whole of a run, while
// time speeds up to match.
type reveal struct {
	*run
	spot image.Point // the middle of the first view
}

const (
	revealTime = 12 * time.Second
	// The first view is at most so many cells wide, at so many generations a second.
	openingWidth, openingPace = 48, 12
)

func (d *setup) newReveal(ctx context.Context) (*reveal, error) {
	r := &reveal{run: &run{setup: d, length: d.o.Until - d.o.Start}}
	if d.o.Until == 0 {
		f, err := d.survey.Fate(ctx, casualBudget)
		if err != nil {
			return nil, err
		}
		if r.run = d.runToEnding(f); f.Kind == fate.Oscillator && f.At == 0 || f.Kind == fate.Undecided {
			// There is no end to stop at, so it goes on for as long as the pace asks.
			zoom := max(float64(max(d.survey.Extent.Dx(), d.survey.Extent.Dy()))/openingWidth, 2)
			if f.Kind == fate.Undecided && f.Growth == nil {
				zoom = max(zoom, 200) // what is still busy has yet to show what it builds
			}
			seconds := cmp.Or(d.o.Duration, revealTime).Seconds()
			r.length = max(r.length, int64(min(openingPace*seconds*zoom/math.Log(zoom), 1e5)))
		}
		if r.length <= f.Looked {
			r.open = nil // it has been run so far already, and that was quick
		}
		if err := r.afford(ctx); err != nil {
			return nil, err
		}
	}
	var err error
	if r.sightings, err = d.survey.Sightings(ctx, r.length); err != nil {
		return nil, err
	}
	r.subject = cmp.Or(r.sightings[len(r.sightings)-1].Subject, image.Rect(0, 0, 1, 1))
	r.spot, err = d.survey.BusySpot(ctx, d.lattice.Under(r.subject), min(r.length, 5*openingPace))
	r.spot, _, _ = d.lattice.Centre(r.spot)
	return r, err
}

func (r *reveal) write(_ context.Context, e direct.Economy) (*Draft, error) {
	s, err := r.beginFilm(e)
	if err != nil {
		return nil, err
	}
	o, framing := &r.o, r.framing(s, e)
	r.frameFound(&framing, r.subject)
	framing.Stage = r.freeStage(framing, 16.0/9)
	if err := r.stage(s, framing); err != nil {
		return nil, err
	}
	view, stage := s.Camera(0), s.Look.Stage
	whole := camera.Fit(framing.Subject, stage)
	opening := camera.Pose{Base: r.spot, Width: min(max(whole.Width/3, 16), openingWidth, whole.Width)}

	total, hold, holdEnd := r.ticks(s, e)
	if err := script.CheckLength(total); err != nil {
		return nil, err
	}
	last := max(total-1, 1)
	if o.Bounce {
		last = max(total/2, 1)
	}
	// It lingers on the cells, and at the end on the whole.
	path := camera.Path{Ease: float64(last) / 6, Stops: []camera.Stop{{Tick: last / 20, Pose: opening}, {Tick: last - last/8, Pose: whole}}}
	c := clock.Clock{
		Marks: []clock.Mark{{Generation: o.Start}, {Tick: min(hold, last-1), Generation: o.Start}},
		Ease:  pace.Ticks(option.Or(o.Ramp, easeTime/2), s.Rate), Rests: option.Or(o.Ramp, 0) > 0, Opening: openingPace / s.Rate.PerSecond(),
	}
	for _, tick := range []int{max(last-holdEnd, c.Marks[1].Tick+1), last} {
		c.Marks = append(c.Marks, clock.Mark{Tick: tick, Generation: o.Start + r.length})
	}
	c.Marks = slices.Compact(c.Marks)

	forward, moments := r.momentsAlong(c, path, stage), make([]script.Moment, total)
	along := path.Keeping(stage, len(forward), func(tick int) image.Rectangle { return r.withMargin(r.subjectAt(forward[tick].Generation - o.Start)) })
	at := func(tick int) int {
		if o.Reverse {
			return last - tick
		}
		return max(min(tick, 2*last-tick), 0)
	}
	for tick := range moments {
		moments[tick] = forward[at(tick)]
	}
	s.record(moments, func(tick float64) camera.View { return along(float64(at(int(tick)))) })
	s.Fixed, s.Summary = false, r.summary(s)
	return s, r.chooseLook(s, view, r.coloring(e), cellStyle{plain: e.Plain, zooms: true})
}

// subjectAt returns that up to a generation, between the sightings on either side.
func (r *reveal) subjectAt(generation int64) image.Rectangle {
	i, _ := slices.BinarySearchFunc(r.sightings, generation, func(s survey.Sighting, g int64) int { return cmp.Compare(s.Generation, g) })
	from, to := r.sightings[max(i-1, 0)], r.sightings[min(i, len(r.sightings)-1)]
	share := float64(generation-from.Generation) / float64(max(to.Generation-from.Generation, 1))
	between := func(a, b image.Point) image.Point {
		return a.Add(image.Pt(int(share*float64(b.X-a.X)), int(share*float64(b.Y-a.Y))))
	}
	return image.Rectangle{between(from.Subject.Min, to.Subject.Min), between(from.Subject.Max, to.Subject.Max)}
}

// ticks returns those of the whole clip, and those for which the world stands at
// the close end and at the wide one.
func (r *reveal) ticks(s *Draft, e direct.Economy) (total, hold, holdEnd int) {
	o := &r.o
	hold, holdEnd = pace.Ticks(option.Or(o.Hold, o.Entry), s.Rate), pace.Ticks(option.Or(o.HoldEnd, 0), s.Rate)
	moving := pace.Ticks(revealTime, s.Rate)
	if o.Makes(format.Timed) || o.Target.Frames > 0 {
		moving = min(moving, r.pacer().MostTakes(e, hold+holdEnd))
	}
	if room := int(r.pacer().Allowed() * s.Rate.PerSecond()); room > 0 {
		if o.Bounce {
			room /= 2
		}
		moving = min(moving, max(room-hold-holdEnd, 2))
	}
	if total = cmp.Or(o.Frames, e.Cap(moving)) + hold + holdEnd; o.Bounce {
		total = 2*total - 2
	}
	if o.Duration > 0 {
		total = pace.Ticks(o.Duration, s.Rate)
	}
	if o.Reverse {
		hold, holdEnd = holdEnd, hold
	}
	return max(total, 1), hold, holdEnd
}
