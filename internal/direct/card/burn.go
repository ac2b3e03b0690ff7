package card

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/card/build"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
)

// planIgnite has the message stand until gliders set fire to it.
func planIgnite(ctx context.Context, s *sheet) (writer, error) {
	const most = 80 // takes
	g, err := s.newGreeting(grain{build.IgnitePitch, image.Pt(2, 2)})
	if err != nil {
		return nil, err
	}
	if s.isStill() {
		return g.standing()
	}
	built, err := build.Ignite(ctx, g.messages[0].dots, g.seen(), s.RandomSeed)
	if err != nil {
		return nil, err
	}
	return func(e direct.Economy) (*script.Script, error) {
		stepFor := func(takes int) int {
			return cmp.Or(s.o.Step, pace.LivelyStep(whole.CeilDiv(built.Length, max(takes-1, 1)), 1))
		}
		p, wipe := g.layRun(pace.Pauses{Hold: g.reading(0)}, e, func(room int) int {
			return whole.CeilDiv(built.Length, stepFor(e.Cap(min(room, most)))) + 1
		})
		p.Step = stepFor(p.Line.Takes)
		return g.wiped(p, wipe, sparkStyle{trail: 2, sparks: true, unlit: 0.2, fade: 2 * float64(p.Step)}, e)
	}, g.adopt(built, rule.Board{})
}

// planDissolve has the message itself come alive. Under Gather it is played backwards.
func planDissolve(ctx context.Context, s *sheet) (writer, error) {
	g, err := s.newGreeting(grain{1, image.Pt(1, 1)})
	if err != nil {
		return nil, err
	}
	board, length := s.Board, 0
	if !board.Finite() {
		if board, length, err = g.chooseBoard(ctx); err != nil {
			return nil, err
		}
	}
	if err := g.adopt(build.Evolving(g.messages[0].dots), board); err != nil {
		return nil, err
	}
	_, err = g.built.PutOut(ctx, g.world)
	return func(e direct.Economy) (*script.Script, error) {
		const most = 60 // generations
		step := cmp.Or(s.o.Step, 1)
		p, wipe := g.layRun(pace.Pauses{Hold: g.reading(0), Ramp: 1500 * time.Millisecond}, e, func(room int) int {
			// These need not finish, so they keep their pace.
			return min(whole.CeilDiv(min(cmp.Or(length, most), most), step)+1, e.Cap(room))
		})
		p.Step = step
		style := sparkStyle{trail: 2, fade: 1}
		if !g.inDots() {
			style.unlit, style.fade = 0.14, 5
		}
		return g.wiped(p, wipe, style, e)
	}, err
}

// chooseBoard moves the message onto the board on which it is liveliest, and returns for how
// long it is, or 0. Of a board that is bounded one way, it keeps that.
func (g *greeting) chooseBoard(ctx context.Context) (board rule.Board, length int, err error) {
	var by image.Point
	built, seen := build.Evolving(g.messages[0].dots), g.seen()
	if board = g.Board; board == (rule.Board{}) {
		board, by, err = built.Liveliest(ctx, seen.Union(built.Seed.Bounds()), g.Rule)
		by = by.Sub(seen.Union(built.Seed.Bounds()).Min)
	} else {
		all := built.Seed.Bounds()
		band := image.Rect(0, 0, cmp.Or(board.Width, all.Dx()), cmp.Or(board.Height, all.Dy()))
		if all.Dx() > band.Dx() || all.Dy() > band.Dy() {
			return board, 0, fault.Errorf("board", "is too small: the seed is %dx%d", all.Dx(), all.Dy())
		}
		by = layout.Centred(all.Size(), band).Min.Sub(all.Min)
	}
	for i := range g.messages[0].dots {
		g.messages[0].dots[i].At = g.messages[0].dots[i].At.Add(by)
	}
	g.view.Anchor = g.view.Anchor.Add(by)
	return board, built.Length, err
}

// layRun returns the plan of a run that is over when it has done, and the ticks of the wipe
// that leads back to its message. usual gives its takes for the room that there is.
func (g *greeting) layRun(pauses pace.Pauses, e direct.Economy, usual func(room int) int) (p pace.Plan, wipe int) {
	const wipeTime = 450 * time.Millisecond
	o, pacer := &g.o, g.pacer()
	pacer.Calm = e.Pace
	if p = pacer.Lay(1, o.Frames, pace.Brisk, g.pauses(pauses)); o.Frames > 0 {
		return p, 0
	}
	if g.isStill() {
		p.Line.Takes = 1
		return p, 0
	}
	wipe = min(pace.Ticks(wipeTime, p.Rate), cmp.Or(o.Target.Frames, target.UsualFrames)/8)
	if o.Duration > 0 {
		total := max(pace.Ticks(o.Duration, p.Rate), 1)
		if wipe = min(wipe, total/4); total > script.MaxFrames {
			p.Line.Takes = total // refused with its timing
			return p, 0
		}
		if wipe > 0 {
			total -= wipe + 1
		}
		p.Line.Takes, p.Line.Exactly = pace.TakesIn(p.Line, total), total
		return p, wipe
	}
	room := pacer.MostTakes(direct.Economy{}, 0) - wipe - 1
	if length := g.longest(); length > 0 {
		room = min(room, pace.TakesIn(p.Line, pace.Ticks(length, p.Rate)-wipe-1))
	}
	p.Line.Takes = usual(max(room, 2))
	return p, wipe
}

// wiped returns the Script of a run and of its message standing, with a wipe from one to the
// other. It opens and ends on the message, which is what Time.HoldEnd holds.
func (g *greeting) wiped(p pace.Plan, wipe int, style sparkStyle, e direct.Economy) (*script.Script, error) {
	t, err := g.pacer().Timing(p, e)
	if err != nil {
		return nil, err
	}
	line, total, standing := p.Line, t.Ticks, 0
	if wipe > 0 {
		total, standing = total+wipe+1, wipe+max(line.HoldEnd, 1)
		line.HoldEnd = 0
	}
	if g.Style == Gather && !g.isStill() {
		if wipe > 0 {
			// The message stands first, and the wipe leads to the chaos from which it gathers.
			standing, line.Hold, line.HoldEnd = max(line.Hold, 1), wipe+1, p.Line.HoldEnd
		}
		line.Order, line.Ramp, line.RampEnd = timeline.Reverse, 0, line.Ramp
	}
	if line.Exactly = 0; g.o.Duration > 0 {
		line.Exactly = max(total-standing, 1)
	}
	run := g.run(line, func(take int) int64 { return int64(take * p.Step) }, style, e)
	_, ticks := line.Length()
	scenes := []script.Scene{g.scene(&script.Life{Run: run}, ticks, style, e, nil)}
	if standing > 0 {
		scenes = append(scenes, g.scene(&script.Life{Run: run, Only: new(timeline.Entry)}, standing, style, e, nil))
		if g.Style == Gather {
			scenes[0], scenes[1] = scenes[1], scenes[0]
		}
		scenes[1].Wipe = wipe
	}
	for i := 0; i < len(scenes) && g.Style != Ignite && !g.inDots(); i++ {
		// Sharp type has no cells on it until it starts to fall apart.
		lead, _ := scenes[i].Lead()
		scenes[i].Layers[lead].Pose = func(_ int, at timeline.Entry) script.Pose {
			return script.Pose{Opacity: min(run.GenerationOf(at)/2, 1)}
		}
	}
	summary := fmt.Sprintf("generations 0 to %d", run.Generation(line.Takes-1))
	if p.Step > 1 {
		summary += fmt.Sprintf(" in steps of %d", p.Step)
	}
	return g.script(t, summary, wipe > 0, scenes...), nil
}
