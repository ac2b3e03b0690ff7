package render

import (
	"context"
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/engine/lineage"
	"github.com/liferender/liferender/internal/render/age"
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
	script  *script.Script
	reel    *reel.Reel
	lineage *lineage.Tracker // nil unless inherited colours must be followed
	// A blend needs two takes again and again, and a reel is slow to go back,
	// so the last two are kept.
	kept  paint.Frame
	takes [2]int
	older int
}

// newSampler returns one for s, which is r's Script or a reduced copy of it.
func (r *Renderer) newSampler(s *script.Script, withAges bool) *sampler {
	run := newRun(s, r.kit.Shades(), s.Window)
	run.Ages, run.Population = withAges, withAges || run.Population
	sa := &sampler{script: s, reel: reel.New(run), kept: paint.NewFrame(), takes: [2]int{-1, -1}}
	if r.lineage != nil {
		sa.lineage = r.lineage.NewTracker()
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
	f.Count = paint.Count{Generation: s.Seed.Generation + s.Generation(shot.From), Population: f.From.Snapshot.Population}
	if period := s.Counter.Period; period > 0 {
		f.Count.Generation, f.Count.Period = (s.Generation(shot.From)-s.Generation(0))%period, period
	}
	if s.Counter.InView {
		f.Count.Population = f.From.Snapshot.Visible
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
	e.Snapshot.CopyFrom(snapshot)
	if sa.lineage != nil {
		if err := sa.lineage.Seek(ctx, e.Generation); err != nil {
			return err
		}
		e.Tints = sa.lineage.Fill(e.Tints, snapshot.Rect(), snapshot.Bin)
	} else if look := &sa.script.Look; look.Lineage != nil {
		w := snapshot.Window
		e.Tints = slices.Grow(e.Tints[:0], len(snapshot.Shades))[:len(snapshot.Shades)]
		look.Lineage.Known(e.Generation-int64(look.Trail), e.Generation, w.Rect(), func(cell image.Point, c color.NRGBA) {
			if cell.In(w.Rect()) {
				e.Tints[w.Index(cell)] = uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16
			}
		})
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
