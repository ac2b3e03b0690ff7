package direct

import (
	"cmp"
	"context"
	"time"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/direct/card"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A dissolving is a card whose message is the cells themselves. Under StyleGather
// it is played backwards.
type dissolving struct{ *greeting }

func newDissolving(ctx context.Context, g *greeting) (story, error) {
	var built *card.Card
	board := g.Board
	if board.Finite() {
		g.page, g.pitch = card.InPlace(g.content, g.Light), 1
		built = card.Evolving(g.page)
	} else {
		g.lay(card.Grain{Pitch: 1, Size: 1}, 1)
		var err error
		if built, board, err = card.Dissolve(ctx, g.page, g.Rule, board); err != nil {
			return nil, err
		}
	}
	if g.view = cmp.Or(g.o.View, board.Rect().Intersect(g.page.View)).Inset(-or(g.o.Margin, 0)); g.Board.Finite() {
		g.view = cmp.Or(g.o.View, board.Rect()).Inset(-or(g.o.Margin, 0))
	}
	if err := g.adopt(ctx, built, board); err != nil {
		return nil, err
	}
	if g.Board.Finite() {
		g.seed.Cells = g.Picture.Cells // with any dying states
		g.setup, _ = newSetup(ctx, g.seed, g.o, cells.Squares)
	}
	return dissolving{g}, built.PutOut(ctx, g.early)
}

func (d dissolving) write(_ context.Context, e Economy) (*script.Script, error) {
	most := 80
	if d.Style == StyleGather {
		most = 60
	}
	p := d.setup.lay(cmp.Or(d.o.Step, 1), d.o.Frames, briskPace, d.pauses(pauses{d.reading(0), 400 * time.Millisecond, 1500 * time.Millisecond}))
	d.closeWithWipe(&p)
	if d.Style == StyleGather {
		// The message comes last in the run, and first on the card.
		p.line.Hold, p.line.HoldEnd = p.line.HoldEnd, p.line.Hold
		p.line.Order, p.line.Ramp, p.line.RampEnd = timeline.Reverse, 0, p.line.Ramp
	}
	d.fillCard(&p, func(room int) int {
		// These need not finish, so they keep their pace.
		return min(whole.CeilDiv(min(cmp.Or(d.built.Length, most), most), p.step)+1, e.cap(room))
	})
	if d.Style == StyleGather {
		p.line.OpenAt = p.line.Takes - 1
	}
	s, err := d.begin(p, e)
	if err != nil {
		return nil, err
	}
	s.Summary = summary(s, "")
	return s, d.finish(s, e, cardLook{trail: 5})
}

// fillCard gives p the takes that the options ask for, or else those that usual
// returns for the room that there is.
func (g *greeting) fillCard(p *pacing, usual func(room int) int) {
	if g.fill(p); g.o.hasLength() {
		return
	}
	room := g.mostTakes(Economy{}, 0) - p.line.Fade - 1
	if length := g.longest(); length > 0 {
		room = min(room, takesIn(p.line, ticks(length, p.rate)))
	}
	p.line.Takes = usual(max(room, 2))
}

// A fire is a card whose message stands until gliders set fire to it.
type fire struct{ *greeting }

func newFire(ctx context.Context, g *greeting) (story, error) {
	g.lay(card.Grain{Pitch: card.IgnitePitch, Size: 2}, 1)
	built, err := card.Ignite(ctx, g.page)
	if err != nil {
		return nil, err
	}
	return fire{g}, g.adopt(ctx, built, rule.Board{})
}

func (f fire) write(_ context.Context, e Economy) (*script.Script, error) {
	const most = 100 // takes
	p := f.setup.lay(1, f.o.Frames, briskPace, f.pauses(pauses{hold: f.reading(0), holdEnd: 200 * time.Millisecond}))
	f.closeWithWipe(&p)
	step := func(takes int) int {
		return cmp.Or(f.o.Step, livelyStep(whole.CeilDiv(f.built.Length, max(takes-1, 1)), 1))
	}
	f.fillCard(&p, func(room int) int {
		p.step = step(e.cap(min(room, most)))
		return whole.CeilDiv(f.built.Length, p.step) + 1
	})
	if f.o.hasLength() {
		p.step = step(p.line.Takes)
	}
	s, err := f.begin(p, e)
	if err != nil {
		return nil, err
	}
	s.Summary = summary(s, "")
	return s, f.finish(s, e, cardLook{trail: 6, sparks: true})
}
