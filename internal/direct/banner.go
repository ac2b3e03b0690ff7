package direct

import (
	"cmp"
	"context"
	"image"
	"math"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/direct/card"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A banner is a card whose message flies as spaceships. The camera keeps up with
// them while it is read, lets them go, and waits for them to come round again.
type banner struct{ *greeting }

const (
	// passTime is how long a banner takes to leave and come back.
	passTime = 1800 * time.Millisecond
	// A banner's ships are fuller in odd generations. Showing only those keeps
	// it bright, and free of flicker.
	bannerStep = 2
)

func newBanner(ctx context.Context, g *greeting) (story, error) {
	if g.o.Frames*cmp.Or(g.o.Step, bannerStep)%card.BannerPeriod != 0 {
		return nil, fault.Errorf("frames", "must hold whole periods for a banner to loop; a multiple of 4 does")
	}
	g.lay(card.Grain{Pitch: card.BannerPitch, Size: 5}, 1)
	built, err := card.Banner(ctx, g.page)
	if err != nil {
		return nil, err
	}
	return banner{g}, g.adopt(ctx, built, rule.Board{})
}

// A pass is a banner's takes, by what happens in them.
type pass struct {
	// It is read, leaves, is away, and returns. ramp of those in which it leaves
	// are spent in gaining speed.
	read, leave, away, ramp float64
}

func (b banner) write(ctx context.Context, e Economy) (*script.Script, error) {
	p, route := b.pace(e)
	s, err := b.begin(p, e)
	if err != nil {
		return nil, err
	}
	if err := b.finish(s, e, cardLook{sparks: true, shift: card.BannerShift, period: card.BannerPeriod}); err != nil {
		return nil, err
	}
	// Ages must repeat too.
	start := 1 + card.BannerPeriod*int64(whole.CeilDiv(s.Look.History(), card.BannerPeriod))
	s.Generation = func(take int) int64 { return start + int64(take*p.step) }
	first, subject := s.Camera(0), s.Subject(0)
	scale := first.Pixels / float64(first.Bin)
	out := float64(first.Cells(s.Look.Stage).Dx()+b.page.Bounds.Dx())/2 + float64(4*b.pitch)
	// The ships are as far on in generation 1 as they will be in 2.
	travelled := func(position float64) float64 {
		return (float64(start-1) + position*float64(p.step)) * float64(card.BannerShift.X) / card.BannerPeriod
	}
	s.Fixed, s.Camera = false, func(position float64) camera.View {
		view, cells := first, math.Floor(travelled(position))
		view.Anchor.X += int(cells)
		view.X -= math.Round((travelled(position)-cells)*scale) + math.Round(out*route.lag(position, float64(p.line.Takes))*scale)
		return view
	}
	s.Subject = func(take int) image.Rectangle {
		position := float64(take)
		return subject.Add(image.Pt(int(math.Floor(travelled(position))+math.Round(out*route.lag(position, float64(p.line.Takes)))), 0))
	}
	s.Counter, s.Summary = script.Counter{Period: card.BannerPeriod}, summary(s, "a perfect loop of period 4")
	return s, nil
}

func (b banner) pace(e Economy) (pacing, pass) {
	o := &b.o
	p := b.setup.lay(cmp.Or(o.Step, bannerStep), 0, briskPace, pauses{hold: b.reading(0)})
	line, shots := p.line, 1+p.line.Tween
	flying := max(ticks(passTime, p.rate), 1)
	if e.takes > 0 {
		flying = max(min(flying, (e.takes*shots-line.Hold)), flying/2)
	}
	route := pass{read: float64(line.Hold), leave: float64(flying)/2 + float64(line.Ramp)/2, away: float64(line.HoldEnd), ramp: float64(line.Ramp)}
	natural := route.read + route.leave + route.away + float64(flying)/2

	takes := e.cap(int(natural) / shots)
	if o.Hold == nil && o.HoldEnd == nil && o.Ramp == nil {
		takes = min(takes, b.mostTakes(Economy{}, 0))
	}
	if most := b.longest(); most > 0 {
		takes = min(takes, ticks(most, p.rate)/shots)
	}
	takes = cmp.Or(o.Frames, ticks(o.Duration, p.rate)/shots, takes)
	lap := card.BannerPeriod / whole.GCD(card.BannerPeriod, p.step)
	p.line = timeline.Timeline{Takes: max(takes/lap, 1) * lap, Tween: line.Tween, Loop: true}

	// The times that were given are kept if they can be, and the others share the rest.
	total, given := float64(p.line.Takes*shots), route.away+route.ramp/2
	if o.Hold != nil {
		given += route.read
	}
	if given >= total-1 {
		return p, pass{route.read, route.leave, route.away, route.ramp}.scaled(total / natural / float64(shots))
	}
	share := (total - given) / (natural - given)
	if route.leave = share*float64(flying)/2 + route.ramp/2; o.Hold == nil {
		route.read *= share
	}
	return p, route.scaled(1 / float64(shots))
}

func (p pass) scaled(by float64) pass {
	return pass{p.read * by, p.leave * by, p.away * by, p.ramp * by}
}

// lag returns how far the camera is behind the banner, where 1 is just out of
// sight. It jumps to -1 while no ship is in view, which the empty sky does not betray.
func (p pass) lag(position, takes float64) float64 {
	const ease = 1.6
	back := p.read + p.leave + p.away
	switch t := position - p.read; {
	case t <= 0 || position >= takes:
		return 0
	case t < p.leave:
		return math.Pow(t/p.leave, ease+p.ramp/p.leave)
	case position < back:
		return 1
	}
	return -math.Pow((takes-position)/(takes-back), ease)
}
