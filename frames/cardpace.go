package frames

import (
	"cmp"
	"math"
	"time"

	"github.com/liferender/liferender/internal/timeline"
	"github.com/liferender/liferender/internal/whole"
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

func (d *director) paceCard(e economy) pacing {
	s := d.story.card
	p := d.lay(1, d.o.Frames, briskPace)
	if s.style == StyleBanner {
		return d.paceBanner(p, e)
	}
	if d.o.Frames == 0 {
		p.line.Fade = min(ticks(fadeTime, p.rate), cmp.Or(d.limits.frames, usualFrames)/8)
		p.line.Encore = true
	}
	if s.style == StyleWrite || s.style == StyleGather {
		// The message comes last in the run, and first on the card.
		p.line.OpenAtEnd = true
		p.line.Hold, p.line.HoldEnd = p.line.HoldEnd, p.line.Hold
	}
	if s.style == StyleGather {
		p.line.Order, p.line.Ramp, p.line.RampEnd = timeline.Reverse, 0, p.line.Ramp
	}
	d.fill(&p)
	most := cmp.Or(p.line.Takes, max(e.cap(min(d.mostTakes(economy{}, 0)-p.line.Fade-1, showTakes[s.style])), 2))
	span := int(d.story.span)
	switch least := whole.CeilDiv(span, max(most-1, 1)); {
	case d.o.Step > 0:
		p.step = d.o.Step
	case s.style == StyleWrite:
		p.step = least // there are no blinkers to freeze
	case s.style == StyleIgnite:
		p.step = livelyStep(least, 1)
	default:
		span = min(span, max(most-1, 1)) // these need not finish, so they keep their pace
	}
	if !d.o.hasLength() {
		p.line.Takes = whole.CeilDiv(span, p.step) + 1
	}
	if s.style == StyleWrite {
		// If the length is too short for all of it, the end is what matters.
		p.skip = int64(max(span-(p.line.Takes-1)*p.step, 0))
	}
	return p
}

// paceBanner has the flotilla stay for the hold, fly off, and come back.
func (d *director) paceBanner(p pacing, e economy) pacing {
	s := d.story.card
	hold, pass := p.line.Hold, max(ticks(passTime, p.rate), 1)
	p.reading = float64(hold) / float64(hold+pass)
	p.step, p.skip = cmp.Or(d.o.Step, bannerStep), 1
	takes := min((hold+pass)/(1+p.line.Tween), d.mostTakes(economy{}, 0))
	takes = cmp.Or(d.o.Frames, ticks(d.o.Duration, p.rate)/(1+p.line.Tween), e.cap(takes))
	lap := s.built.Length / whole.GCD(s.built.Length, p.step)
	p.line = timeline.Timeline{Takes: max(takes/lap, 1) * lap, Tween: p.line.Tween, Loop: true}
	return p
}

// lag returns how many cells the camera has fallen behind a banner. It jumps
// ahead while no ship is in view, which the empty sky does not betray.
func (s *cardStory) lag(c *Clip, position float64) float64 {
	t := position / float64(c.line.Takes)
	if t <= c.reading || t >= 1 {
		return 0
	}
	t = (t - c.reading) / (1 - c.reading) * 2
	away := float64(c.view.Cells(c.size).Dx()+s.built.Message.Dx())/2 + float64(s.built.Pitch)
	if t < 1 {
		return away * math.Pow(t, 1.6)
	}
	return -away * math.Pow(2-t, 1.6)
}
