package direct

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/direct/card"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/survey/fate"
	"github.com/liferender/liferender/palette"
)

// A Style is a way to deliver a message. The numbers are those of frames.Style.
type Style int

// The styles.
const (
	StyleWrite Style = iota
	StyleIgnite
	StyleDissolve
	StyleGather
	StyleBanner
)

const (
	fadeTime = 400 * time.Millisecond
	// passTime is how long a banner takes to leave and come back.
	passTime = 2600 * time.Millisecond
	// A banner's ships are fuller in odd generations. Showing only those keeps
	// it bright, and free of flicker.
	bannerStep = 2
)

// showTakes is the most takes that we give a card's run. Gliders look well at
// any speed, and fire only at its own.
var showTakes = [...]int{StyleWrite: 180, StyleIgnite: 300, StyleDissolve: 180, StyleGather: 120}

// A greeting is the story of a card.
type greeting struct {
	*setup
	style  Style
	built  *card.Card // nil for StyleDissolve and StyleGather
	length int        // generations until the show is over
	bytes  int64
	pauses
}

// NewCard directs a card whose message is the live cells of text.
func NewCard(ctx context.Context, text *pattern.Pattern, style Style, o Options) (*Director, error) {
	if err := checkCard(text, style, &o); err != nil {
		return nil, err
	}
	o.Loop = false // every card loops
	g := &greeting{style: style, bytes: usualBytes}
	brief := text.Source == "text" && utf8.RuneCountInString(text.Name) <= 24 || text.Cells.Live.Len() <= 400
	if brief && o.Glow == 0 && o.Tween == nil {
		g.bytes = 2_000_000
	}
	seed, err := g.construct(ctx, text)
	if err != nil {
		return nil, err
	}
	if g.setup, err = newSetup(ctx, seed, o); err != nil {
		return nil, err
	}
	g.time(max(text.Reading, time.Second) + 800*time.Millisecond)
	return g.direct(ctx, g)
}

func checkCard(text *pattern.Pattern, style Style, o *Options) error {
	free := style == StyleDissolve || style == StyleGather
	return cmp.Or(
		fault.If(o.Start != 0, "start", "cannot go with a card, which starts at its message"),
		fault.If(o.Reverse, "reverse", "cannot go with a card; --style gather plays backwards"),
		fault.If(o.Bounce, "bounce", "cannot go with a card, which loops already"),
		fault.If(o.Camera != CameraFit, "camera", "cannot go with a card, which keeps its message in view"),
		fault.If(!free && text.Rule != rule.Life, "rule", "can only go with --style dissolve or gather; the others need B3/S23"),
		fault.If(!free && text.Board != rule.Board{}, "board", "can only go with --style dissolve or gather; the others need the plane"),
		fault.If(style == StyleBanner && o.Frames*cmp.Or(o.Step, bannerStep)%card.BannerPeriod != 0, "frames", "must hold whole periods for a banner to loop; a multiple of 4 does"),
		fault.If(text.Cells.Live.Len() == 0, "", "the message has no cells"),
	)
}

func (g *greeting) construct(ctx context.Context, text *pattern.Pattern) (*pattern.Pattern, error) {
	p, dots := *text, &text.Cells.Live
	var err error
	switch g.style {
	case StyleWrite:
		g.built, err = card.Write(ctx, dots)
	case StyleIgnite:
		g.built, err = card.Ignite(ctx, dots)
	case StyleBanner:
		g.built, err = card.Banner(ctx, dots)
	default:
		return g.place(ctx, text)
	}
	if err != nil {
		return nil, err
	}
	g.length = g.built.Length
	p.Cells, p.Box, p.Source = cells.FieldOf(g.built.Seed), g.built.Seed.Bounds(), "card"
	return &p, nil
}

func (g *greeting) place(ctx context.Context, text *pattern.Pattern) (*pattern.Pattern, error) {
	g.length = showTakes[g.style]
	if text.Board.Finite() {
		return text, nil
	}
	find, err := card.Dissolve(ctx, &text.Cells.Live)
	if err != nil {
		return nil, err
	}
	if find.SettlesAt >= 0 && text.Rule == rule.Life {
		g.length = min(find.SettlesAt+defaultMaxAge/2, g.length)
	}
	p, box := *text, text.Cells.Bounds()
	p.Cells, p.Box, p.Board = text.Cells.Moved(find.At.Sub(box.Min)), box.Add(find.At.Sub(box.Min)), find.Board
	return &p, nil
}

func (g *greeting) time(reading time.Duration) {
	g.pauses = pauses{hold: min(reading, 12*time.Second), holdEnd: 400 * time.Millisecond}
	switch g.style {
	case StyleWrite:
		g.length += min(max(g.coloring(Economy{}).Trail, g.o.MaxAge), 100)
		g.holdEnd = 0
	case StyleDissolve, StyleGather:
		g.ramp = 1500 * time.Millisecond
	case StyleBanner:
		g.holdEnd = 0
	}
	if g.o.Frames > 0 {
		g.pauses = pauses{}
	}
	if g.o.Duration > 0 {
		g.pauses = pauses{hold: min(g.hold, g.o.Duration/3), ramp: min(g.ramp, g.o.Duration/4)}
	}
}

func (g *greeting) terms() terms { return terms{bytes: g.bytes, mustFinish: true} }

func (g *greeting) write(ctx context.Context, e Economy) (*script.Script, error) {
	p := g.lay(1, g.o.Frames, briskPace, g.pauses)
	reading := float64(p.line.Hold) / float64(p.line.Hold+max(ticks(passTime, p.rate), 1))
	if g.style == StyleBanner {
		p = g.paceBanner(p, e)
	} else {
		p = g.pace(p, e)
	}
	s, err := g.begin(p, e)
	if err != nil {
		return nil, err
	}
	s.Summary = summary(s, "")
	f := g.framing(s, e)
	if !g.frameGiven(&f, true) {
		if f.Subject = card.Stage(g.built.Message); g.o.Margin != nil {
			f.Subject = g.built.Message.Inset(-*g.o.Margin)
		} else if g.o.canvas().X > 0 {
			f.Tight = g.built.Message.Inset(-g.built.Pitch)
		}
	}
	if err := g.stage(s, f); err != nil {
		return nil, err
	}
	view, coloring := s.Camera(0), g.coloring(e)
	if g.style == StyleWrite {
		s.Summary += fmt.Sprintf("; written by %d gliders", g.built.Seed.Len()/5)
		if g.o.MaxAge == 0 && g.o.AgeScale == nil {
			coloring.MaxAge, coloring.Scale = min(max((g.built.Length-g.built.Contact)*7/5, defaultMaxAge), 10_000), palette.Linear
			coloring.Bands = cmp.Or(coloring.Bands, defaultMaxAge)
		}
	}
	if g.style == StyleBanner && g.o.Trail == nil {
		coloring.Trail = min(coloring.Trail, 2) // more would fill the gaps between the ships
	}
	if err := g.dress(s, view, coloring, cellStyle{plain: e.plain || g.built != nil && view.Pixels < 8}); err != nil || g.style != StyleBanner {
		return s, err
	}
	l := loop{g.setup, &survey.Loop{Cycle: fate.Cycle{Period: g.built.Length, Shift: g.built.Shift}, Whole: true}}
	away := float64(view.Cells(s.Look.Stage).Dx()+g.built.Message.Dx())/2 + float64(g.built.Pitch)
	return s, l.close(ctx, s, func(position float64) float64 {
		t := position / float64(p.line.Takes)
		if t <= reading || t >= 1 {
			return 0
		}
		if t = (t - reading) / (1 - reading) * 2; t < 1 {
			return away * math.Pow(t, 1.6)
		}
		return -away * math.Pow(2-t, 1.6)
	})
}

func (g *greeting) pace(p pacing, e Economy) pacing {
	if g.o.Frames == 0 {
		p.line.Fade = min(ticks(fadeTime, p.rate), cmp.Or(g.o.Target.Frames, usualFrames)/8)
		p.line.EndOnOpening = true
	}
	if g.style == StyleWrite || g.style == StyleGather {
		// The message comes last in the run, and first on the card.
		p.line.OpenAtEnd = true
		p.line.Hold, p.line.HoldEnd = p.line.HoldEnd, p.line.Hold
	}
	if g.style == StyleGather {
		p.line.Order, p.line.Ramp, p.line.RampEnd = timeline.Reverse, 0, p.line.Ramp
	}
	g.fill(&p)
	most := cmp.Or(p.line.Takes, max(e.cap(min(g.mostTakes(Economy{}, 0)-p.line.Fade-1, showTakes[g.style])), 2))
	length := g.length
	switch least := whole.CeilDiv(length, max(most-1, 1)); {
	case g.o.Step > 0:
		p.step = g.o.Step
	case g.style == StyleWrite:
		p.step = least // there are no blinkers to freeze
	case g.style == StyleIgnite:
		p.step = livelyStep(least, 1)
	default:
		length = min(length, max(most-1, 1)) // these need not finish, so they keep their pace
	}
	if !g.o.hasLength() {
		p.line.Takes = whole.CeilDiv(length, p.step) + 1
	}
	if g.style == StyleWrite {
		// If the length is too short for all of it, the end is what matters.
		p.skip = int64(max(length-(p.line.Takes-1)*p.step, 0))
	}
	return p
}

// paceBanner has the flotilla stay for the hold, fly off, and come back.
func (g *greeting) paceBanner(p pacing, e Economy) pacing {
	hold, pass := p.line.Hold, max(ticks(passTime, p.rate), 1)
	p.step, p.skip = cmp.Or(g.o.Step, bannerStep), 1
	takes := min((hold+pass)/(1+p.line.Tween), g.mostTakes(Economy{}, 0))
	takes = cmp.Or(g.o.Frames, ticks(g.o.Duration, p.rate)/(1+p.line.Tween), e.cap(takes))
	lap := g.built.Length / whole.GCD(g.built.Length, p.step)
	p.line = timeline.Timeline{Takes: max(takes/lap, 1) * lap, Tween: p.line.Tween, Loop: true}
	return p
}
