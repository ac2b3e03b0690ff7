package render

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/render/paint"
	"github.com/liferender/liferender/internal/render/reel"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// newRun describes the takes of s, as seen through the given windows.
func newRun(s *script.Script, shades age.Shades, window func(take int) camera.Window) reel.Run {
	var region image.Rectangle
	for take := range s.Timeline.Takes + 1 {
		region = region.Union(window(take).Rect())
	}
	return reel.Run{
		World: s.World, Generation: func(take int) int64 { return s.Seed.Generation + s.Generation(take) },
		Shades: shades, Window: window, Region: region,
		Population: s.Look.Bar.Counter, Dying: s.Seed.Rule.States() > 2,
	}
}

// A sampler fills frames with the snapshots of their shots, for one pass.
type sampler struct {
	script *script.Script
	reel   *reel.Reel
	// A blend needs two takes again and again, and a reel is slow to go back,
	// so the last two are kept.
	kept  [2]age.Snapshot
	takes [2]int
	older int
}

func newSampler(s *script.Script, kit *paint.Kit) *sampler {
	return samplerOf(s, newRun(s, kit.Shades(), s.Window))
}

func samplerOf(s *script.Script, run reel.Run) *sampler {
	return &sampler{script: s, reel: reel.New(run), takes: [2]int{-1, -1}}
}

func (sa *sampler) expose(ctx context.Context, shot timeline.Shot, f *paint.Frame) error {
	s := sa.script
	f.Mix = shot.Mix
	f.From.View = s.Camera(float64(shot.From) + shot.Mix*float64(shot.To-shot.From))
	f.To.View = f.From.View
	if shot.Cut {
		f.From.View, f.To.View = s.Camera(float64(shot.From)), s.Camera(float64(shot.To))
	}
	if err := sa.copyTake(ctx, f.From.Snapshot, shot.From); err != nil {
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
	return sa.copyTake(ctx, f.To.Snapshot, shot.To)
}

func (sa *sampler) copyTake(ctx context.Context, dst *age.Snapshot, take int) error {
	for i := range sa.kept {
		if sa.takes[i] == take {
			dst.CopyFrom(&sa.kept[i])
			sa.older = 1 - i
			return nil
		}
	}
	snapshot, err := sa.reel.Take(ctx, take)
	if err != nil {
		return err
	}
	dst.CopyFrom(snapshot)
	if sa.script.Look.Blends {
		sa.kept[sa.older].CopyFrom(snapshot)
		sa.takes[sa.older], sa.older = take, 1-sa.older
	}
	return nil
}
