package direct

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/survey/fate"
)

// A run shows the generations in order from Options.Start: for as long as the
// options say, or else until there is no more to see.
type run struct {
	*setup
	// length is the generations that are worth showing, and ending what the
	// last of them do, unless the options give a length.
	length int64
	ending string
	// period is that of the ending, which the step must not freeze.
	period int
	pauses
	// open is the fate if that has no ending, until afford has settled length and span.
	open *fate.Fate
	span survey.Span
	// subject is kept, as it changes little when a clip is cut down to size.
	subject image.Rectangle
}

// runToEnding shows the seed, runs until it has settled, and stays there.
func (d *setup) runToEnding(f fate.Fate) *run {
	r := &run{setup: d, ending: d.describe(f), period: f.Period}
	r.hold, r.holdEnd = 700*time.Millisecond, 1300*time.Millisecond
	if d.seed.Reading > 0 && d.o.Start == 0 {
		r.hold, r.ramp = min(d.seed.Reading, 5*time.Second), 1500*time.Millisecond
	}
	coloring := d.coloring(Economy{})
	// The ending stays until its colours have cooled and its rhythm is clear.
	rest := max(int64(min(coloring.History(), 48)), int64(min(2*f.Period, 280)), f.At/16)
	size := d.survey.Extent.Size()
	across := min(4*int64(max(size.X, size.Y)), casualBudget.Generations)

	switch {
	case f.Kind == fate.Dies:
		r.length, r.holdEnd = f.At+int64(min(coloring.Dying+coloring.Trail, 48)), 500*time.Millisecond
	case f.Kind == fate.Undecided && f.Growth != nil:
		r.length = min(max(f.Growth.From+3*int64(f.Growth.Period), across, 240), max(f.Looked, 240))
	case f.Kind == fate.Undecided:
		// Long enough for a signal to cross a machine.
		r.length = max(min(f.Looked, max(across, 600)), 24)
	case f.Kind == fate.Spaceship || f.Escapes > 0:
		r.length = f.At + max(rest, 80)
	default:
		r.length = f.At + rest
	}
	if f.Kind == fate.Undecided {
		r.open = &f
	}
	return r
}

// afford fits a run with no ending to wait for into a few seconds of work.
func (r *run) afford(ctx context.Context) (err error) {
	if r.open == nil {
		return nil
	}
	wanted := survey.Span{Generations: r.length, Takes: r.room(Economy{})}
	if r.span, err = r.survey.Span(ctx, *r.open, wanted, r.coloring(Economy{}).History(), r.o.View); err != nil {
		return err
	}
	if r.span.Leap > 0 {
		if early, ok := engine.Leaping(r.early); ok {
			r.early = early
		}
	}
	r.length, r.open = r.span.Generations, nil
	return nil
}

// describe says in a few words what a fate is.
func (d *setup) describe(f fate.Fate) string {
	// What is so at Options.Start may have been so for long.
	already := f.At == 0 && d.o.Start > 0
	switch {
	case f.Kind == fate.Undecided && f.Growth != nil:
		return "keeps growing"
	case f.Kind == fate.Undecided:
		return "is still busy at the end"
	case f.Kind == fate.Dies && already:
		return "has already died out"
	case f.Kind == fate.Dies:
		return fmt.Sprintf("dies out at generation %d", d.o.Start+f.At)
	case f.At > 0:
		return fmt.Sprintf("settles at generation %d", d.o.Start+f.At)
	case f.Kind == fate.Oscillator || f.Kind == fate.Spaceship:
		return fmt.Sprintf("has period %d", f.Period)
	}
	return "has already settled"
}

func (r *run) terms() terms { return terms{bytes: usualBytes} }

func (r *run) write(ctx context.Context, e Economy) (*script.Script, error) {
	if err := r.afford(ctx); err != nil {
		return nil, err
	}
	s, err := r.begin(r.pace(e), e)
	if err != nil {
		return nil, err
	}
	if s.Summary = summary(s, ""); r.ending != "" {
		s.Summary += "; it " + r.ending
	}
	framing := r.framing(s, e)
	if !r.frameGiven(&framing, r.o.Camera == CameraFit) {
		if r.subject.Empty() {
			if r.subject, err = r.findSubject(ctx, generations(s)); err != nil {
				return nil, err
			}
		}
		r.frameFound(&framing, r.subject)
	}
	follows := r.o.Camera == CameraFollow && s.Timeline.Takes > 1
	if follows {
		// A following camera has no one subject to size its stage by.
		usual := image.Pt(int(800*(1-e.shrink))&^1, int(500*(1-e.shrink))&^1)
		framing.Stage = image.Pt(cmp.Or(framing.Stage.X, min(usual.X, framing.Most.X)), cmp.Or(framing.Stage.Y, min(usual.Y, framing.Most.Y)))
	}
	if err := r.stage(s, framing); err != nil {
		return nil, err
	}
	view := s.Camera(0)
	if follows {
		if err := r.follow(ctx, s); err != nil {
			return nil, err
		}
	}
	return s, r.dress(s, view, r.coloring(e), cellStyle{plain: e.plain, zooms: follows && r.o.Cell == 0})
}

// generations returns how many there are from the first take of s to its last.
func generations(s *script.Script) int64 { return s.Generation(s.Timeline.Takes-1) - s.Generation(0) }

// room returns how many takes a clip of the usual length has beside its pauses.
func (r *run) room(e Economy) int {
	paused := or(r.o.Hold, r.hold) + or(r.o.HoldEnd, r.holdEnd) + or(r.o.Ramp, r.ramp)/2
	return r.mostTakes(e, min(ticks(paused, rateOf(briskPace)), usualFrames/2))
}

func (r *run) pace(e Economy) pacing {
	o := &r.o
	if o.hasLength() {
		p := r.lay(cmp.Or(o.Step, 1), o.Frames, 0, pauses{})
		r.fill(&p)
		return p
	}
	most := min(r.room(e), cmp.Or(r.span.Takes, math.MaxInt))
	length, singles := int(r.length), 0
	if r.ramp > 0 && o.Step == 0 && o.Camera != CameraFollow && length >= most {
		// A word is unrecognisable after one long step, so let it dissolve first.
		singles = most / 12
	}
	least := whole.CeilDiv(length-singles, most-singles-1)
	step := cmp.Or(o.Step, whole.CeilDiv(least, max(r.span.Leap, 1))*r.span.Leap, livelyStep(least, r.period))
	takes := min(singles+whole.CeilDiv(length-singles, step)+1, most)
	usual := r.pauses
	if o.Reverse {
		// The seed now comes last, and still needs its time.
		usual = pauses{hold: r.holdEnd, holdEnd: r.hold}
	}
	// A short run is shown slowly, so that it lasts some seconds.
	p := r.lay(step, takes, max(evenPace(float64(takes)/5), 8), usual)
	if p.singles = singles; o.Reverse && !r.o.Target.brief() {
		p.line.RampEnd = ticks(r.ramp, p.rate)
	}
	return p
}

// findSubject returns what the camera picks out of so many generations.
func (r *run) findSubject(ctx context.Context, last int64) (image.Rectangle, error) {
	switch {
	case !r.o.makes(format.Pictorial | format.Moving):
		return r.survey.Extent, nil
	case r.o.Camera == CameraAll:
		return r.survey.Everything(ctx, last)
	}
	subject, err := r.survey.Subject(ctx, last)
	if r.seed.Reading > 0 && r.o.Start == 0 {
		subject = centredOn(r.survey.Extent, subject)
	}
	return subject, err
}

// centredOn widens subject, by at most half, to bring a text nearer its middle:
// the first frame is also the thumbnail.
func centredOn(text, subject image.Rectangle) image.Rectangle {
	twice := text.Min.Add(text.Max)
	mirrored := image.Rectangle{twice.Sub(subject.Max), twice.Sub(subject.Min)}
	most := image.Rectangle{subject.Min.Sub(subject.Size().Div(2)), subject.Max.Add(subject.Size().Div(2))}
	return subject.Union(mirrored).Intersect(most)
}

// follow gives s a camera that pans and zooms with the action.
func (r *run) follow(ctx context.Context, s *script.Script) error {
	const samples = 400
	last := s.Timeline.Takes - 1
	targets, err := r.survey.Action(ctx, generations(s), int64(min(last, samples)))
	if err != nil {
		return err
	}
	for i, target := range targets {
		targets[i] = r.withMargin(target)
	}
	s.Fixed, s.Camera = false, camera.Follow(camera.Pursuit{
		Targets: targets, Every: float64(last) / float64(len(targets)-1),
		Ease:  1.2 * s.Rate.PerSecond() / float64(1+s.Timeline.Tween), // seconds
		Stage: s.Look.Stage, Cell: r.o.Cell,
	})
	return nil
}
