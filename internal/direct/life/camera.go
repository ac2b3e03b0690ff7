package life

import (
	"context"
	"image"
	"math"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// frame gives a run its stage, the camera that the options choose, and its look.
// If there are moments, they take the place of its timeline.
func (r *run) frame(ctx context.Context, s *Draft, e direct.Economy, moments []script.Moment) error {
	o, last := &r.o, s.Latest()
	for _, m := range moments {
		last = max(last, m.Generation)
	}
	framing, err := r.frameAction(ctx, s, e, last-o.Start)
	if err != nil {
		return err
	}
	follows := o.Camera == option.CameraFollow && last > o.Start && o.Makes(format.Pictorial)
	if follows {
		framing.Stage = r.freeStage(framing, 1.6)
	}
	if err := r.stage(s, framing); err != nil {
		return err
	}
	view, style, c := s.Camera(0), cellStyle{plain: e.Plain}, camera.Camera(nil)
	switch {
	case follows:
		if style.zooms = o.Cell == 0; moments == nil {
			moments = s.Moments()
		}
		if c, err = r.follow(ctx, s, moments); err != nil {
			return err
		}
	case o.Camera == option.CameraAuto && !o.HasLength() && o.Cell == 0 && !framing.Exact && !annotated(o):
		if c, style.rests = r.rests(s, framing, s.Moments()); c != nil {
			style.zooms, moments = true, s.Moments()
		}
	}
	if moments != nil {
		if s.Fixed = c == nil; s.Fixed {
			c = s.Camera
		}
		s.record(moments, c)
	}
	s.Summary = r.summary(s)
	return r.chooseLook(s, view, r.coloring(e), style)
}

func (r *run) summary(s *Draft) string {
	if r.ending != "" {
		return s.Describe("") + "; it " + r.ending
	}
	return s.Describe("")
}

// frameAction returns the framing of the view that is given, or else of what happens in so many generations.
func (r *run) frameAction(ctx context.Context, s *Draft, e direct.Economy, last int64) (f camera.Framing, err error) {
	if f = r.framing(s, e); r.frameGiven(&f, r.o.FitsAction()) {
		return f, nil
	}
	if r.subject.Empty() {
		err = r.findSubject(ctx, last)
	}
	// In an endless loop a text is to be read, and what flies from it may leave the view.
	if page := r.survey.Page; r.o.Endless && r.reading() && r.o.FitsAction() {
		r.subject = r.subject.Intersect(page.Inset(-max(page.Dx(), page.Dy())/6 - 6))
	}
	r.frameFound(&f, r.subject)
	return f, err
}

// findSubject sets what the camera picks out of so many generations.
func (r *run) findSubject(ctx context.Context, last int64) (err error) {
	switch {
	case !r.o.Makes(format.Pictorial | format.Moving):
		r.subject = r.survey.Page
	case r.o.Camera == option.CameraAll:
		r.subject, err = r.survey.Everything(ctx, last)
	default:
		if r.sightings, err = r.survey.Sightings(ctx, last); err != nil {
			return err
		}
		if r.subject = r.sightings[len(r.sightings)-1].Subject; r.reading() {
			r.subject = centredOn(r.survey.Page, r.subject)
		}
	}
	return err
}

// centredOn widens subject, by at most half, to bring a text nearer its middle:
// the first frame is also the thumbnail.
func centredOn(text, subject image.Rectangle) image.Rectangle {
	twice := text.Min.Add(text.Max)
	mirrored := image.Rectangle{twice.Sub(subject.Max), twice.Sub(subject.Min)}
	most := image.Rectangle{subject.Min.Sub(subject.Size().Div(2)), subject.Max.Add(subject.Size().Div(2))}
	return subject.Union(mirrored).Intersect(most)
}

// follow returns a camera that pans and zooms with the action. It eases over ticks,
// not generations, so it moves on evenly while the world is held or slowed.
func (r *run) follow(ctx context.Context, s *Draft, moments []script.Moment) (camera.Camera, error) {
	const mostSamples = 400
	p := camera.Pursuit{Ease: easeTime.Seconds() * s.Rate.PerSecond(), Loops: r.o.Bounce, Stage: s.Look.Stage, Cell: r.o.Cell}
	generations := make([]int64, max(min(len(moments), mostSamples), 2))
	if p.Every = max(float64(len(moments)-1), 1) / float64(len(generations)-1); p.Loops {
		p.Every = float64(len(moments)) / float64(len(generations))
	}
	for i := range generations {
		generations[i] = moments[min(int(math.Round(float64(i)*p.Every)), len(moments)-1)].Generation - r.o.Start
	}
	var err error
	if p.Targets, err = r.survey.Action(ctx, generations); err != nil {
		return nil, err
	}
	for i, target := range p.Targets {
		p.Targets[i] = r.withMargin(target)
	}
	return camera.Follow(p), nil
}
