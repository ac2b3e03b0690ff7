package render

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/render/paint"
	"github.com/liferender/liferender/internal/render/reel"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// facts returns what the marks of an entry depend on. e is its exposure.
func (sa *sampler) facts(ctx context.Context, entry timeline.Entry, e paint.Exposure) (script.Facts, error) {
	s, shown := sa.Run, e.Snapshot
	from := s.Generation(entry.From)
	facts := script.Facts{Generation: s.GenerationOf(entry), View: e.View, Count: script.Count{Generation: s.Seed.Generation + from}}
	if s.Look.Counts && shown.Bin == 1 {
		around, err := sa.present.Take(ctx, entry.From)
		if err != nil {
			return facts, err
		}
		facts.Window = shown.Window
		facts.Neighbours = neighbours(around, facts.Window, s.Seed.Rule.Neighbourhood(), s.Seed.Board)
	}
	facts.Count.Population = s.Counter.Population(shown.Population, shown.Visible)
	if period := s.Counter.Period; period > 0 {
		facts.Count.Generation, facts.Count.Period = (from-s.Generation(0))%period, period
	}
	return facts, nil
}

// newPresent returns a reel of which cells are live, for a look whose own snapshots
// do not tell, or do not reach far enough to count neighbours.
func newPresent(s *script.Run, withAges bool) *reel.Reel {
	run := reel.RunOf(s, age.Shades{Live: []uint8{1}, Dead: []uint8{0}}, func(take int) camera.Window {
		w, board := s.Window(take), s.Seed.Board
		if !s.Look.Counts || w.Bin > 1 {
			return w
		}
		r := w.Rect().Inset(-1)
		// Joined edges make neighbours of cells far apart.
		const largest = 1 << 22
		if all := board.Rect(); board.Edge != rule.Dead && !r.In(all) && board.Finite() && board.Width <= largest/board.Height {
			r = all
		}
		r = r.Intersect(board.Rect())
		return camera.Window{Origin: r.Min, Cols: r.Dx(), Rows: r.Dy(), Bin: 1}
	})
	run.Ages, run.Population = withAges, withAges || s.Counter.Shown
	return reel.New(run)
}

// neighbours returns Facts.Neighbours for a window.
func neighbours(live *age.Snapshot, w camera.Window, counted rule.Arrangement, board rule.Board) []uint8 {
	isLive := func(cell image.Point) bool {
		if board.Edge != rule.Dead && !cell.In(board.Rect()) {
			cell = board.Beyond(cell)
		}
		return cell.In(live.Rect()) && live.Shades[live.Index(cell)] != 0
	}
	counts := make([]uint8, w.Cols*w.Rows)
	for i := range counts {
		cell := w.Origin.Add(image.Pt(i%w.Cols, i/w.Cols))
		for k := range 9 {
			if bit := rule.NW >> k; isLive(cell.Add(image.Pt(k%3-1, k/3-1))) {
				if bit == rule.Centre {
					counts[i] += script.IsLive
				} else if counted&bit != 0 {
					counts[i]++
				}
			}
		}
	}
	return counts
}
