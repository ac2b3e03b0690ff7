package render

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/engine/lineage"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/render/heat"
	"github.com/liferender/liferender/internal/render/paint"
	"github.com/liferender/liferender/internal/render/reel"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// newRun describes the takes of s, as seen through the given windows.
func newRun(s *script.Script, shades age.Shades, window func(take int) camera.Window) reel.Run {
	takes := s.Timeline.Takes
	if s.Timeline.Loop {
		takes++ // the last blend leads to it
	}
	return reel.Run{
		World: s.World, Rule: s.Seed.Rule, Takes: takes,
		Generation: func(take int) int64 { return s.Seed.Generation + s.Generation(take) },
		Shades:     shades, Window: window, Population: s.Look.Bar.Counter, Measures: s.Look.Dot > 0,
	}
}

// A sampler fills frames with what their shots show, for one pass.
type sampler struct {
	*panel
	reel *reel.Reel
	// These are nil unless the look needs them.
	present *reel.Reel
	tints   *lineage.Tracker
	heat    *heat.Meter
	states  *stateKey
	// A blend needs two takes again and again, and a reel is slow to go back,
	// so the last two are kept.
	kept  paint.Frame
	takes [2]int
	older int
}

// newSampler returns one for a pass over p.
func (p *panel) newSampler(withAges bool) *sampler {
	s, look := p.script, &p.script.Look
	run := newRun(s, p.kit.Shades(), s.Window)
	run.Ages, run.Population = withAges, withAges || run.Population
	sa := &sampler{panel: p, kept: paint.NewFrame(), takes: [2]int{-1, -1}}
	if l := look.Lineage; l != nil && l.States != nil {
		sa.states = newStateKey(run.Shades, l.States, s.Seed.Rule.Living())
		run.Shades = sa.states.codes
	}
	if look.Fates {
		run.Generation = func(take int) int64 { return s.Seed.Generation + s.Generation(take) + 1 }
	}
	if sa.reel = reel.New(run); look.Fates || look.Counts {
		sa.present = newPresent(s, withAges)
	}
	if p.lineage != nil {
		sa.tints = p.lineage.NewTracker()
	}
	if look.Heat != nil {
		var region image.Rectangle
		for take := range run.Takes {
			region = region.Union(s.Window(take).Rect())
		}
		sa.heat = heat.NewMeter(look.Heat.From, region)
	}
	return sa
}

func (sa *sampler) expose(ctx context.Context, shot timeline.Shot, f *paint.Frame) error {
	s := sa.script
	f.Mix, f.Wipe = shot.Mix, shot.Cut && s.Look.Wipes
	f.From.View = s.Camera(s.Timeline.Position(shot))
	f.To.View = f.From.View
	if shot.Cut {
		f.From.View, f.To.View = s.Camera(float64(shot.From)), s.Camera(float64(shot.To))
	}
	if err := sa.take(ctx, &f.From, shot.From); err != nil {
		return err
	}
	if shot.Mix == 0 {
		return nil
	}
	return sa.take(ctx, &f.To, shot.To)
}

// take fills all of e but its view.
func (sa *sampler) take(ctx context.Context, e *paint.Exposure, take int) error {
	e.Generation = sa.script.Generation(take)
	kept := [2]*paint.Exposure{&sa.kept.From, &sa.kept.To}
	for i := range kept {
		if sa.takes[i] == take {
			copyCells(e, kept[i])
			sa.older = 1 - i
			return nil
		}
	}
	snapshot, err := sa.reel.Take(ctx, take)
	if err != nil {
		return err
	}
	if e.Snapshot.CopyFrom(snapshot); sa.script.Look.Fates {
		// It is of the next generation, and only its shades are to be.
		now, err := sa.present.Take(ctx, take)
		if err != nil {
			return err
		}
		e.Snapshot.Population, e.Snapshot.Visible, e.Snapshot.Ages = now.Population, now.Visible, e.Snapshot.Ages[:0]
		for i := 0; i < len(snapshot.Shades) && len(now.Ages) > 0; i++ {
			e.Snapshot.Ages = append(e.Snapshot.Ages, now.Ages[now.Index(snapshot.Origin.Add(image.Pt(i%snapshot.Cols, i/snapshot.Cols).Mul(snapshot.Bin)))])
		}
	}
	if sa.states != nil {
		sa.states.decode(e)
	} else if sa.tints != nil {
		if err := sa.tints.Seek(ctx, e.Generation); err != nil {
			return err
		}
		e.Tints = sa.tints.Fill(e.Tints, snapshot.Rect(), snapshot.Bin)
	} else if look := &sa.script.Look; look.Lineage != nil {
		w := snapshot.Window
		e.Tints = slices.Grow(e.Tints[:0], len(snapshot.Shades))[:len(snapshot.Shades)]
		look.Lineage.Known(e.Generation-int64(look.Trail), e.Generation, w.Rect(), func(cell image.Point, c color.NRGBA) {
			if cell.In(w.Rect()) {
				e.Tints[w.Index(cell)] = tintOf(c)
			}
		})
	}
	if sa.heat != nil {
		if err := sa.heat.Seek(ctx, sa.script.Seed.Generation+cmp.Or(sa.script.Look.Heat.Until, e.Generation)); err != nil {
			return err
		}
		sa.heat.Shade(e.Snapshot, sa.kit.HeatShades()[0][:], sa.kit.HeatShades()[1][:])
	}
	if sa.script.Look.Blends {
		copyCells(kept[sa.older], e)
		sa.takes[sa.older], sa.older = take, 1-sa.older
	}
	return nil
}

func copyCells(dst, src *paint.Exposure) {
	dst.Snapshot.CopyFrom(src.Snapshot)
	dst.Tints = append(dst.Tints[:0], src.Tints...)
}
