package frames

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/liferender/liferender/internal/card"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/fate"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/timeline"
	"github.com/liferender/liferender/internal/usage"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

// A Style is a way for Life to deliver a message. All but Gather run forwards.
type Style int

// The styles. Write, Ignite and Banner take up to 4,000 cells of message.
const (
	Write    Style = iota // gliders collide, and leave the message standing
	Ignite                // the message stands until gliders set fire to it
	Dissolve              // the message itself evolves
	Gather                // Dissolve played backwards
	Banner                // the message flies by as spaceships
)

// PlanCard directs a greeting card whose message is the live cells of a seed,
// usually from seeds.Text. Its first frame shows the whole message, which stays
// long enough to be read, and it loops without a jolt. Clip.Seed returns the
// pattern that does it.
//
// A card sets its own start and direction. Only Dissolve and Gather heed a rule
// or a board that the message has.
func PlanCard(ctx context.Context, message *seeds.Seed, style Style, o Options) (*Clip, error) {
	text := pattern.Handle(*message).Pattern()
	if err := checkCard(text, style, &o); err != nil {
		return nil, err
	}
	o.Loop = false // every card loops
	d, err := newDirector(text, o)
	if err != nil {
		return nil, err
	}
	d.o.Frames = o.Frames // a still of a card is its first frame, not generation 0
	s := &cardStory{style: style, bytes: usualBytes}
	if dots := text.Cells.Live.Len(); dots <= 20*dotsPerLetter && o.Glow == 0 && o.Tween == nil {
		s.bytes = 2_000_000
	}
	if d.seed, err = s.construct(ctx, text); err != nil {
		return nil, err
	}
	d.story = s.story(d, max(text.Reading, time.Second)+800*time.Millisecond)
	if err := d.scout(ctx); err != nil {
		return nil, err
	}
	return d.fit(ctx)
}

// dotsPerLetter is about the most that a bitmap font uses.
const dotsPerLetter = 22

func checkCard(text *pattern.Pattern, style Style, o *Options) error {
	free := style == Dissolve || style == Gather
	for _, c := range []struct {
		clash        bool
		flag, reason string
	}{
		{o.Start != 0, "start", "cannot go with a card, which starts at its message"},
		{o.Reverse, "reverse", "cannot go with a card; --style gather plays backwards"},
		{o.Bounce, "bounce", "cannot go with a card, which loops already"},
		{o.Camera != Fit, "camera", "cannot go with a card, which keeps its message in view"},
		{!free && text.Rule != rule.Life, "rule", "can only go with --style dissolve or gather; the others need B3/S23"},
		{!free && text.Board != rule.Board{}, "board", "can only go with --style dissolve or gather; the others need the plane"},
		{text.Cells.Live.Len() == 0, "", "the message has no cells"},
	} {
		if c.clash {
			return usage.Errorf(c.flag, "%s", c.reason)
		}
	}
	return usage.Range("style", style, Write, Banner)
}

// A cardStory is what sets a card apart from a plain run.
type cardStory struct {
	style Style
	built *card.Card // nil for Dissolve and Gather
	span  int64      // generations until the show is over
	bytes int64      // the size that a default GIF stays below
	// reading is the share of a banner's takes for which it stays in view.
	reading float64
}

// construct returns generation 0 of the card.
func (s *cardStory) construct(ctx context.Context, text *pattern.Pattern) (*pattern.Pattern, error) {
	p, dots := *text, &text.Cells.Live
	var err error
	switch s.style {
	case Write:
		s.built, err = card.Write(ctx, dots)
	case Ignite:
		s.built, err = card.Ignite(ctx, dots)
	case Banner:
		s.built, err = card.Banner(dots)
	default:
		return s.place(ctx, text)
	}
	if err != nil {
		return nil, err
	}
	s.span = int64(s.built.Length)
	p.Cells, p.Box, p.Source = cells.FieldOf(s.built.Seed), s.built.Seed.Bounds(), "card"
	return &p, nil
}

// place puts the message itself on the board where it evolves best.
func (s *cardStory) place(ctx context.Context, text *pattern.Pattern) (*pattern.Pattern, error) {
	s.span = int64(showTakes[s.style])
	if text.Board.Finite() {
		return text, nil
	}
	find, err := card.Dissolve(ctx, &text.Cells.Live)
	if err != nil {
		return nil, err
	}
	if find.SettlesAt >= 0 && text.Rule == rule.Life {
		s.span = min(int64(find.SettlesAt)+defaultMaxAge/2, s.span)
	}
	p, box := *text, text.Cells.Bounds()
	p.Cells, p.Box, p.Board = text.Cells.Moved(find.At.Sub(box.Min)), box.Add(find.At.Sub(box.Min)), find.Board
	return &p, nil
}

// story returns the card's story, with a message that takes so long to read.
func (s *cardStory) story(d *director, reading time.Duration) story {
	st := story{card: s, span: s.span, hold: min(reading, 12*time.Second), holdEnd: 400 * time.Millisecond}
	switch s.style {
	case Write:
		// The message is finished when the last trail has gone, and its colours
		// have settled if they are going to.
		coloring := d.coloring(economy{})
		st.span += int64(min(max(coloring.Trail, d.o.MaxAge), 100))
		st.holdEnd, st.summary = 0, fmt.Sprintf("written by %d gliders", s.built.Seed.Len()/5)
	case Dissolve, Gather:
		st.ramp = 1500 * time.Millisecond
	case Banner:
		st.holdEnd = 0
		st.loop = &survey.Loop{Cycle: fate.Cycle{Period: s.built.Length, Shift: s.built.Shift}, Whole: true}
	}
	if d.o.Frames > 0 {
		st.hold, st.holdEnd, st.ramp = 0, 0, 0
	}
	if d.o.Duration > 0 {
		st.hold, st.holdEnd, st.ramp = min(st.hold, d.o.Duration/3), 0, min(st.ramp, d.o.Duration/4)
	}
	return st
}

// ages returns the colouring that shows a written message as a string of lights,
// each tinted by when it was lit. The usual one would leave all of it in the
// palette's last colour, which is also its dimmest.
func (s *cardStory) ages() (maxAge int, scale palette.Scale) {
	return min(max((s.built.Length-s.built.Contact)*7/5, defaultMaxAge), 10_000), palette.Linear
}

// frame returns the message with room around it.
func (s *cardStory) frame(margin *int) image.Rectangle {
	if margin != nil {
		return s.built.Message.Inset(-*margin)
	}
	return card.Stage(s.built.Message)
}

const (
	fadeTime = 400 * time.Millisecond
	// passTime is how long a banner takes to leave and come back.
	passTime = 2600 * time.Millisecond
)

// showTakes is the most takes that we give a card's run. Gliders look well at
// any speed, and fire only at its own.
var showTakes = [...]float64{Write: 180, Ignite: 300, Dissolve: 180, Gather: 120}

func (d *director) paceCard(e economy) pacing {
	s := d.story.card
	p := d.lay(1, d.o.Frames, briskPace)
	if s.style == Banner {
		return d.paceBanner(p, e)
	}
	if d.o.Frames == 0 {
		p.line.Fade = min(ticks(fadeTime, p.rate), cmp.Or(d.limits.frames, usualFrames)/8)
	}
	if s.style == Write || s.style == Gather {
		// The message comes last in the run, and first on the card.
		p.line.OpenAtEnd = true
		p.line.Hold, p.line.HoldEnd = p.line.HoldEnd, p.line.Hold
	}
	if s.style == Gather {
		p.line.Order, p.line.Ramp, p.line.RampEnd = timeline.Reverse, 0, p.line.Ramp
	}
	d.fill(&p)
	most := cmp.Or(p.line.Takes, min(d.mostTakes(e, 0)-p.line.Fade, int(showTakes[s.style]*(1-e.thin))))
	span := int(d.story.span)
	switch least := ceilDiv(span, max(most-1, 1)); {
	case d.o.Step > 0:
		p.step = d.o.Step
	case s.style == Write:
		p.step = least // there are no blinkers to freeze
	case s.style == Ignite:
		p.step = livelyStep(least, 1)
	default:
		span = min(span, max(most-1, 1)) // these need not finish, so they keep their pace
	}
	if !d.o.hasLength() {
		p.line.Takes = ceilDiv(span, p.step) + 1
	}
	return p
}

// paceBanner has the flotilla stay for the hold, fly off, and come back.
func (d *director) paceBanner(p pacing, e economy) pacing {
	s := d.story.card
	hold, pass := p.line.Hold, ticks(passTime, p.rate)
	s.reading = float64(hold) / float64(hold+pass)
	p.step = cmp.Or(d.o.Step, 1)
	takes := min((hold+pass)/(1+p.line.Tween), d.mostTakes(economy{}, 0))
	takes = cmp.Or(d.o.Frames, ticks(d.o.Duration, p.rate)/(1+p.line.Tween), int(float64(takes)*(1-e.thin)))
	lap := s.built.Length / fate.GCD(s.built.Length, p.step)
	p.line = timeline.Timeline{Takes: max(takes/lap, 1) * lap, Tween: p.line.Tween, Loop: true}
	return p
}

// lag returns how many cells the camera has fallen behind a banner. It jumps
// ahead while no ship is in view, which the empty sky does not betray.
func (s *cardStory) lag(c *Clip, position float64) float64 {
	t := position / float64(c.line.Takes)
	if t <= s.reading || t >= 1 {
		return 0
	}
	t = (t - s.reading) / (1 - s.reading) * 2
	away := float64(c.view.Cells(c.size).Dx()+s.built.Message.Dx())/2 + float64(s.built.Pitch)
	if t < 1 {
		return away * math.Pow(t, 1.6)
	}
	return -away * math.Pow(2-t, 1.6)
}
