package fate

import (
	"context"
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
)

// A parting is a world taken apart into what stays and what flies away.
type parting struct {
	home  engine.World
	stays orbit // of home; it has no phases
	ships []ship
}

// escapeFate tries to prove that w, whose population has the given period, is
// a periodic home plus spaceships that will never meet anything again.
func (o *Observer) escapeFate(ctx context.Context, origin, w engine.World, period int, populations []int) (Fate, error) {
	now := int64(len(populations) - 1)
	undecided := Fate{Looked: now}
	p, err := o.part(ctx, w, period)
	if p == nil || err != nil || p.collides(2*o.rule.Range()) {
		return undecided, err
	}

	// Ships that fly in formation may still touch in another phase. Once all
	// phases have been seen to pass, they pass for ever.
	formation := 1
	for _, s := range p.ships {
		formation = whole.LCM(formation, s.Period)
	}
	ahead, err := engine.Later(ctx, w, int64(formation))
	if err != nil {
		return undecided, err
	}
	if ok, err := p.predicts(ctx, ahead); !ok || err != nil {
		return undecided, err
	}

	f := Fate{Kind: Settles, Cycle: p.stays.Cycle, Home: p.stays.envelope, Escapes: len(p.ships), Looked: now}
	f.At = steadyFrom(populations, whole.LCM(formation, f.Period))
	past, err := engine.Later(ctx, origin, f.At)
	for ; err == nil; f.At++ {
		if ok, err := p.predicts(ctx, past); ok || err != nil {
			return f, err
		}
		err = step(ctx, past)
	}
	return undecided, err
}

// part returns nil unless w is lone spaceships around a periodic home.
func (o *Observer) part(ctx context.Context, w engine.World, period int) (*parting, error) {
	if vast(w, everywhere) {
		return nil, nil
	}
	field := w.Field()
	core, ships := o.split(field, &field.Live, w.Generation(), image.Rectangle{})
	if len(ships) == 0 || len(ships) == 1 && core.Empty() {
		return nil, nil // it may be one plain cycle, which a mark will catch
	}
	for _, s := range ships {
		if s.envelope.Add(s.at).Overlaps(core) {
			return nil, nil
		}
	}
	for _, s := range ships {
		s.visit(0, func(at image.Point, _ uint8) { field.Remove(at) })
	}
	home, err := engine.Beside(w, &pattern.Pattern{Cells: field, Rule: o.rule, Generation: w.Generation()})
	if err != nil {
		return nil, err
	}
	// A period can hide in a population: a blinker has 3 cells in both phases.
	p, next := &parting{home: home, ships: ships}, home.Clone()
	for p.stays.Period = 1; p.stays.Period <= max(12*period, 60); p.stays.Period++ {
		if err := step(ctx, next); err != nil {
			return nil, err
		}
		p.stays.envelope = p.stays.envelope.Union(next.Bounds())
		if p.stays.Period%o.rule.Beat() == 0 && engine.Equal(next, home) {
			return p, nil
		}
	}
	return nil, nil
}

// collides reports whether two parts on different courses may ever come within reach.
func (p *parting) collides(reach int) bool {
	for i, a := range p.ships {
		if !p.stays.envelope.Empty() && meet(a, ship{orbit: &p.stays}, reach) {
			return true
		}
		for _, b := range p.ships[:i] {
			if a.Shift.Mul(b.Period) != b.Shift.Mul(a.Period) && meet(a, b, reach) {
				return true
			}
		}
	}
	return false
}

// meet reports whether the envelopes of a and b, moving steadily from now on,
// come within reach of each other.
func meet(a, b ship, reach int) bool {
	ra, rb := a.swept().Inset(-reach), b.swept()
	first, last := 0.0, math.Inf(1)
	// Along one axis they overlap while a has moved from gapMin to gapMax.
	narrow := func(gapMin, gapMax, shiftA, shiftB int) {
		speed := float64(shiftA*b.Period-shiftB*a.Period) / float64(a.Period*b.Period)
		switch {
		case speed != 0:
			t0, t1 := float64(gapMin)/speed, float64(gapMax)/speed
			first, last = max(first, min(t0, t1)), min(last, max(t0, t1))
		case gapMin >= 0 || gapMax <= 0:
			last = -1
		}
	}
	narrow(rb.Min.X-ra.Max.X, rb.Max.X-ra.Min.X, a.Shift.X, b.Shift.X)
	narrow(rb.Min.Y-ra.Max.Y, rb.Max.Y-ra.Min.Y, a.Shift.Y, b.Shift.Y)
	return first < last
}

// swept returns a rectangle that always holds the ship if it moves steadily.
func (s ship) swept() image.Rectangle {
	return s.envelope.Union(s.envelope.Sub(s.Shift)).Add(s.at)
}

// predicts reports whether w, earlier or later, is just the parts on course.
func (p *parting) predicts(ctx context.Context, w engine.World) (bool, error) {
	t := int(w.Generation() - p.home.Generation())
	home, err := engine.Later(ctx, p.home, int64(whole.Mod(t, p.stays.Period)))
	if err != nil {
		return false, err
	}
	if vast(w, everywhere) {
		return false, nil
	}
	field := home.Field()
	for _, s := range p.ships {
		s.visit(t, func(at image.Point, state uint8) { field.AddRun(at, 1, state) })
	}
	return field.Counting(cells.StateOne).Equal(w.Field().Counting(cells.StateOne)), nil
}

// visit calls f for each cell that the ship has t generations from now.
func (s ship) visit(t int, f func(p image.Point, state uint8)) {
	phase := whole.Mod(t, s.Period)
	shape, at := s.phases[phase], s.at.Add(s.Shift.Mul((t-phase)/s.Period))
	for p := range shape.Occupied().All() {
		f(p.Add(at), shape.State(p))
	}
}
