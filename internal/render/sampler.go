package render

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/engine/lineage"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/heat"
	"github.com/liferender/liferender/internal/render/paint"
	"github.com/liferender/liferender/internal/render/reel"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A sampler fills blends with what entries show, for one pass.
type sampler struct {
	*world
	reel *reel.Reel
	// These are nil unless the look needs them.
	present *reel.Reel
	tints   *lineage.Tracker
	heat    *heat.Meter
	states  *stateKey
	// A blend needs two takes again and again, and a reel is slow to go back,
	// so the last two are kept, if it keeps any.
	keeps bool
	kept  paint.Blend
	takes [2]int
	older int
}

// newSampler returns one for a pass over p.
func (p *world) newSampler(withAges, keeps bool) *sampler {
	s, look := p.Run, &p.Look
	run := reel.RunOf(s, p.kit.Shades(), s.Window)
	run.Ages, run.Population, run.Measures = withAges, withAges || s.Counter.Shown, look.Dot > 0
	sa := &sampler{world: p, keeps: keeps, kept: paint.NewBlend(), takes: [2]int{-1, -1}}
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

func (sa *sampler) expose(ctx context.Context, entry timeline.Entry, b *paint.Blend) error {
	b.Mix, b.From.View = entry.Mix, sa.ViewOf(entry)
	b.To.View = b.From.View
	if err := sa.take(ctx, &b.From, entry.From); err != nil || entry.Mix == 0 {
		return err
	}
	return sa.take(ctx, &b.To, entry.To)
}

// take fills all of e but its view.
func (sa *sampler) take(ctx context.Context, e *paint.Exposure, take int) error {
	generation := sa.Generation(take)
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
	if e.Snapshot.CopyFrom(snapshot); sa.Look.Fates {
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
		if err := sa.tints.Seek(ctx, generation); err != nil {
			return err
		}
		e.Tints = sa.tints.Fill(e.Tints, snapshot.Rect(), snapshot.Bin)
	} else if look := &sa.Look; look.Lineage != nil {
		w := snapshot.Window
		e.Tints = slices.Grow(e.Tints[:0], len(snapshot.Shades))[:len(snapshot.Shades)]
		look.Lineage.Known(generation-int64(look.Trail), generation, w.Rect(), func(cell image.Point, c color.NRGBA) {
			if cell.In(w.Rect()) {
				e.Tints[w.Index(cell)] = raster.Pack(c)
			}
		})
	}
	if sa.heat != nil {
		if err := sa.heat.Seek(ctx, sa.Seed.Generation+cmp.Or(sa.Look.Heat.Until, generation)); err != nil {
			return err
		}
		sa.heat.Shade(e.Snapshot, sa.kit.HeatShades()[0][:], sa.kit.HeatShades()[1][:])
	}
	if sa.keeps {
		copyCells(kept[sa.older], e)
		sa.takes[sa.older], sa.older = take, 1-sa.older
	}
	return nil
}

func copyCells(dst, src *paint.Exposure) {
	dst.Snapshot.CopyFrom(src.Snapshot)
	dst.Tints = append(dst.Tints[:0], src.Tints...)
}
