package card

import (
	"cmp"
	"context"
	"image"
	"math"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/card/build"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A banner is a card whose message flies as spaceships. The camera keeps up with them
// while it is read. Then they draw ahead and fade away, and come in again from behind.
type banner struct{ *greeting }

const (
	// passTime is how long a banner takes to leave and come back.
	passTime = 1800 * time.Millisecond
	// A banner's ships are fuller in odd generations. Showing only those keeps
	// it bright, and free of flicker.
	bannerStep = 2
)

func planBanner(_ context.Context, s *sheet) (writer, error) {
	if s.o.Frames*cmp.Or(s.o.Step, bannerStep)%build.BannerPeriod != 0 {
		return nil, fault.Errorf("frames", "must hold whole periods for a banner to loop; a multiple of 4 does")
	}
	g, err := s.newGreeting(grain{build.BannerPitch, image.Pt(5, 4)})
	if err != nil {
		return nil, err
	}
	return banner{g}.write, g.adopt(build.Banner(g.messages[0].dots), rule.Board{})
}

// A pass is a banner's takes, by what happens in them.
type pass struct {
	// It is read, leaves, is away, and returns. ramp of those in which it leaves
	// are spent in gaining speed.
	read, leave, away, ramp float64
}

func (b banner) write(e direct.Economy) (*script.Script, error) {
	p, route := b.pace(e)
	t, err := b.pacer().Timing(p, e)
	if err != nil {
		return nil, err
	}
	e.Halo = 1 // one that moves would double the size of a GIF
	style := sparkStyle{sparks: true, shift: build.BannerShift, period: build.BannerPeriod}
	run := b.run(p.Line, nil, style, e)
	// Ages must repeat too.
	start := 1 + build.BannerPeriod*int64(whole.CeilDiv(run.Look.History(), build.BannerPeriod))
	run.Generation = func(take int) int64 { return start + int64(take*p.Step) }
	first, subject, scale := b.view, b.seen(), b.view.Scale()
	// Letters that rushed by would strobe, so only a few strokes pass any place.
	out := 1.2 * b.capital() / scale
	if !b.theme.glows { // on a light ground they show for longer as they fade
		out /= 2
	}
	// The ships are as far on in generation 1 as they will be in 2.
	travelled := func(position float64) float64 {
		return (float64(start-1) + position*float64(p.Step)) * float64(build.BannerShift.X) / build.BannerPeriod
	}
	run.Fixed, run.Camera = false, func(position float64) camera.View {
		view, cells := first, math.Floor(travelled(position))
		view.Anchor.X += int(cells)
		view.X -= math.Round((travelled(position)-cells)*scale) + math.Round(out*route.lag(position, float64(p.Line.Takes))*scale)
		return view
	}
	run.Subject = func(take int) image.Rectangle {
		position := float64(take)
		return subject.Add(image.Pt(int(math.Floor(travelled(position))+math.Round(out*route.lag(position, float64(p.Line.Takes)))), 0))
	}
	run.Counter.Period = build.BannerPeriod
	scene := b.scene(&script.Life{Run: run}, t.Ticks, style, e, nil)
	for i := range len(scene.Layers) - len(b.rest) {
		scene.Layers[i].Pose = func(_ int, at timeline.Entry) script.Pose {
			return script.Pose{Opacity: 1 - math.Abs(route.lag(p.Line.Position(at), float64(p.Line.Takes)))}
		}
	}
	return b.script(t, "a perfect loop of period 4", true, scene), nil
}

// capital returns about the height in pixels of the smallest in the message.
func (b banner) capital() float64 {
	least := float64(b.stage.Dx()) / 5
	for _, l := range b.messages[0].words {
		if t, ok := l.Content.(*script.Type); ok && len(t.Lines) > 0 {
			least = min(least, t.Lines[0].Size)
		}
	}
	if b.inDots() {
		least = min(least, 4*build.BannerPitch*b.view.Scale())
	}
	return least
}

func (b banner) pace(e direct.Economy) (pace.Plan, pass) {
	o := &b.o
	p := b.pacer().Lay(cmp.Or(o.Step, bannerStep), 0, pace.Brisk, pace.Pauses{Hold: b.reading(0)})
	line, each := p.Line, 1+p.Line.Tween
	flying := max(pace.Ticks(passTime, p.Rate), 1)
	if e.Takes > 0 {
		flying = max(min(flying, (e.Takes*each-line.Hold)), flying/2)
	}
	route := pass{read: float64(line.Hold), leave: float64(flying)/2 + float64(line.Ramp)/2, away: float64(line.HoldEnd), ramp: float64(line.Ramp)}
	natural := route.read + route.leave + route.away + float64(flying)/2

	takes := e.Cap(int(natural) / each)
	if o.Hold == nil && o.HoldEnd == nil && o.Ramp == nil {
		takes = min(takes, b.pacer().MostTakes(direct.Economy{}, 0))
	}
	if most := b.longest(); most > 0 {
		takes = min(takes, pace.Ticks(most, p.Rate)/each)
	}
	takes = cmp.Or(o.Frames, pace.Ticks(o.Duration, p.Rate)/each, takes)
	lap := build.BannerPeriod / whole.GCD(build.BannerPeriod, p.Step)
	p.Line = timeline.Timeline{Takes: max(takes/lap, 1) * lap, Tween: line.Tween, Loop: true}
	if b.isStill() {
		p.Line = timeline.Timeline{Takes: 1}
	}

	// The times that were given are kept if they can be, and the others share the rest.
	total, given := float64(p.Line.Takes*each), route.away+route.ramp/2
	if o.Hold != nil {
		given += route.read
	}
	if given >= total-1 {
		return p, pass{route.read, route.leave, route.away, route.ramp}.scaled(total / natural / float64(each))
	}
	share := (total - given) / (natural - given)
	if route.leave = share*float64(flying)/2 + route.ramp/2; o.Hold == nil {
		route.read *= share
	}
	return p, route.scaled(1 / float64(each))
}

func (p pass) scaled(by float64) pass {
	return pass{p.read * by, p.leave * by, p.away * by, p.ramp * by}
}

// lag returns how far the camera is behind the banner, where at 1 it has
// faded away. It then jumps to -1, which the empty sky does not betray.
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
