package frames

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/age"
	"github.com/liferender/liferender/internal/camera"
	"github.com/liferender/liferender/internal/paint"
	"github.com/liferender/liferender/internal/reel"
	"github.com/liferender/liferender/internal/timeline"
)

// viewAt returns the view at a position of the timeline.
func (c *Clip) viewAt(position float64) camera.View {
	v := c.camera(position)
	v.Anchor = v.Anchor.Add(c.drift)
	return v
}

// window returns what a take must record: its own view, and those of the
// blends on either side, unless the camera is moving too fast for that to matter.
func (c *Clip) window(take int) age.Window {
	v := c.viewAt(float64(take))
	seen := v.Cells(c.size)
	near := image.Rectangle{seen.Min.Sub(seen.Size().Div(2)), seen.Max.Add(seen.Size().Div(2))}
	for i := 1; i <= c.line.Tween; i++ {
		part := float64(i) / float64(c.line.Tween+1)
		seen = seen.Union(c.viewAt(float64(take) - part).Cells(c.size)).Union(c.viewAt(float64(take) + part).Cells(c.size))
	}
	return v.Window(seen.Intersect(near).Intersect(c.seed.Board.Rect()))
}

// region returns all the cells that any take records.
func (c *Clip) region(window func(take int) age.Window) image.Rectangle {
	var all image.Rectangle
	for take := range c.line.Takes + 1 {
		all = all.Union(window(take).Rect())
	}
	return all
}

// lapWindow returns all the cells that a loop shows during its first period.
func (c *Clip) lapWindow() image.Rectangle {
	first := c.window(0).Rect()
	return first.Union(first.Add(c.story.loop.Shift)).Inset(-c.view.Span)
}

func (c *Clip) newReel(shades age.Shades, window func(take int) age.Window) *reel.Reel {
	return reel.New(reel.Run{
		World: c.early, Generation: func(take int) int64 { return c.seed.Generation + c.generation(take) },
		Shades: shades, Window: window, Region: c.region(window),
		Population: c.o.Counter, Dying: c.seed.Rule.States() > 2,
	})
}

// A source exposes the shots of one pass over a clip.
type source struct {
	clip *Clip
	reel *reel.Reel
	// A blend needs two takes again and again, and a reel is slow to go back,
	// so the last two are kept.
	kept  [2]age.Snapshot
	takes [2]int
	older int
}

func (c *Clip) newSource() *source {
	return &source{clip: c, reel: c.newReel(c.scene.Shades(), c.window), takes: [2]int{-1, -1}}
}

func (s *source) expose(ctx context.Context, shot timeline.Shot, f *paint.Frame) error {
	c := s.clip
	f.Mix = shot.Mix
	f.From.View = c.viewAt(float64(shot.From) + shot.Mix*float64(shot.To-shot.From))
	f.To.View = f.From.View
	if shot.Cut {
		f.From.View, f.To.View = c.viewAt(float64(shot.From)), c.viewAt(float64(shot.To))
	}
	if err := s.copyTake(ctx, f.From.Snapshot, shot.From); err != nil {
		return err
	}
	f.Count = paint.Count{
		Generation: c.seed.Generation + c.generation(shot.From),
		Population: f.From.Snapshot.Population,
	}
	if loop := c.story.loop; loop != nil {
		period := int64(loop.Period)
		f.Count = paint.Count{Generation: int64(shot.From) * int64(c.step) % period, Period: period, Population: f.Count.Population}
		if !loop.Whole {
			f.Count.Population = f.From.Snapshot.Visible
		}
	}
	if shot.Mix == 0 {
		return nil
	}
	return s.copyTake(ctx, f.To.Snapshot, shot.To)
}

func (s *source) copyTake(ctx context.Context, dst *age.Snapshot, take int) error {
	for i := range s.kept {
		if s.takes[i] == take {
			dst.CopyFrom(&s.kept[i])
			s.older = 1 - i
			return nil
		}
	}
	snapshot, err := s.reel.Take(ctx, take)
	if err != nil {
		return err
	}
	dst.CopyFrom(snapshot)
	if s.clip.look.Blends {
		s.kept[s.older].CopyFrom(snapshot)
		s.takes[s.older], s.older = take, 1-s.older
	}
	return nil
}
