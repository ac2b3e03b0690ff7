package frames

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"time"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/card"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/fate"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/usage"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

// A Style is a way for Life to deliver a message. All but StyleGather run forwards.
type Style int

// The styles. Those that build something for each cell of the message take up
// to 4,000.
const (
	StyleWrite    Style = iota // gliders collide, and leave the message standing
	StyleIgnite                // the message stands until gliders set fire to it
	StyleDissolve              // the message itself evolves
	StyleGather                // StyleDissolve played backwards
	StyleBanner                // the message flies by as spaceships
)

// PlanCard directs a greeting card whose message is the live cells of a seed,
// usually from seeds.Text. Its first frame shows the whole message, which stays
// long enough to be read, and it loops without a jolt. Clip.Seed returns the
// pattern that does it.
//
// A card sets its own start and direction. Only StyleDissolve and StyleGather
// heed a rule or a board that the message has.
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
	s := &cardStory{style: style, bytes: usualBytes}
	if brief(text) && o.Glow == 0 && o.Tween == nil {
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

// brief reports whether a message has about 20 letters at most, or as few dots.
func brief(text *pattern.Pattern) bool {
	return text.Source == "text" && utf8.RuneCountInString(text.Name) <= 24 || text.Cells.Live.Len() <= 400
}

func checkCard(text *pattern.Pattern, style Style, o *Options) error {
	free := style == StyleDissolve || style == StyleGather
	return cmp.Or(
		usage.If(o.Start != 0, "start", "cannot go with a card, which starts at its message"),
		usage.If(o.Reverse, "reverse", "cannot go with a card; --style gather plays backwards"),
		usage.If(o.Bounce, "bounce", "cannot go with a card, which loops already"),
		usage.If(o.Camera != CameraFit, "camera", "cannot go with a card, which keeps its message in view"),
		usage.If(!free && text.Rule != rule.Life, "rule", "can only go with --style dissolve or gather; the others need B3/S23"),
		usage.If(!free && text.Board != rule.Board{}, "board", "can only go with --style dissolve or gather; the others need the plane"),
		usage.If(style == StyleBanner && o.Frames*cmp.Or(o.Step, bannerStep)%card.BannerPeriod != 0, "frames", "must hold whole periods for a banner to loop; a multiple of 4 does"),
		usage.If(text.Cells.Live.Len() == 0, "", "the message has no cells"),
		usage.Range("style", style, StyleWrite, StyleBanner),
	)
}

// A cardStory is what sets a card apart from a plain run.
type cardStory struct {
	style Style
	built *card.Card // nil for StyleDissolve and StyleGather
	span  int64      // generations until the show is over
	bytes int64      // the size that a default GIF stays below
}

// construct returns generation 0 of the card.
func (s *cardStory) construct(ctx context.Context, text *pattern.Pattern) (*pattern.Pattern, error) {
	p, dots := *text, &text.Cells.Live
	var err error
	switch s.style {
	case StyleWrite:
		s.built, err = card.Write(ctx, dots)
	case StyleIgnite:
		s.built, err = card.Ignite(ctx, dots)
	case StyleBanner:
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
	case StyleWrite:
		// The message is finished when the last trail has gone, and its colours
		// have settled if they are going to.
		coloring := d.coloring(economy{})
		st.span += int64(min(max(coloring.Trail, d.o.MaxAge), 100))
		st.holdEnd, st.summary = 0, fmt.Sprintf("written by %d gliders", s.built.Seed.Len()/5)
	case StyleDissolve, StyleGather:
		st.ramp = 1500 * time.Millisecond
	case StyleBanner:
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
	return min(max((s.built.Length-s.built.Contact)*7/5, defaultMaxAge), mostAge), palette.Linear
}

// frame returns the message with room around it.
func (s *cardStory) frame(margin *int) image.Rectangle {
	if margin != nil {
		return s.built.Message.Inset(-*margin)
	}
	return card.Stage(s.built.Message)
}
