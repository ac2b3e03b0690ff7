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

// A sceneFiller fills scenes with what their shots show, for one pass.
type sceneFiller struct {
	figure   *script.Figure // nil for a single panel
	tiles    []script.Tile
	samplers []*sampler // by tile
}

func (r *Renderer) newSceneFiller(withAges bool) *sceneFiller {
	f, made := &sceneFiller{figure: r.script.Figure, tiles: r.script.Tiles()}, map[*panel]*sampler{}
	for _, p := range r.panels {
		if made[p] == nil {
			made[p] = p.newSampler(withAges)
		}
		f.samplers = append(f.samplers, made[p])
	}
	return f
}

func (f *sceneFiller) fill(ctx context.Context, whole timeline.Shot, scene *paint.Scene) error {
	scene.Marks = scene.Marks[:0]
	for i, tile := range f.tiles {
		sa, shot, frame := f.samplers[i], tile.ShotFor(whole), &scene.Frames[i]
		if err := sa.expose(ctx, shot, frame); err != nil {
			return err
		}
		if tile.Script.Marks == nil {
			continue
		}
		sight, err := sa.sight(ctx, shot, frame)
		if err != nil {
			return err
		}
		for _, m := range tile.Script.Marks(sight) {
			scene.Marks = append(scene.Marks, m.Moved(tile.At))
		}
	}
	if f.figure != nil {
		scene.Marks = append(scene.Marks, f.figure.Marks...)
	}
	return nil
}

// sight returns what the marks of a frame depend on.
func (sa *sampler) sight(ctx context.Context, shot timeline.Shot, f *paint.Frame) (script.Sight, error) {
	s, shown := sa.script, f.From.Snapshot
	from := s.Generation(shot.From)
	sight := script.Sight{Generation: float64(from), View: f.From.View, Count: script.Count{Generation: s.Seed.Generation + from}}
	if shot.Mix > 0 && !shot.Cut {
		sight.Generation += shot.Mix * float64(s.Generation(shot.To)-from)
	}
	if s.Look.Counts && shown.Bin == 1 {
		around, err := sa.present.Take(ctx, shot.From)
		if err != nil {
			return sight, err
		}
		sight.Window = shown.Window
		sight.Neighbours = neighbours(around, sight.Window, s.Seed.Rule.Neighbourhood(), s.Seed.Board)
	}
	sight.Count.Population = s.Counter.Population(shown.Population, shown.Visible)
	if period := s.Counter.Period; period > 0 {
		sight.Count.Generation, sight.Count.Period = (from-s.Generation(0))%period, period
	}
	return sight, nil
}

// newPresent returns a reel of which cells are live, for a look whose own snapshots
// do not tell, or do not reach far enough to count neighbours.
func newPresent(s *script.Script, withAges bool) *reel.Reel {
	run := newRun(s, age.Shades{Live: []uint8{1}, Dead: []uint8{0}}, func(take int) camera.Window {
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
	run.Measures, run.Ages, run.Population = false, withAges, withAges || run.Population
	return reel.New(run)
}

// neighbours returns Sight.Neighbours for a window.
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
