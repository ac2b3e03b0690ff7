package script

import (
	"image"

	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A Run is one world as it is shown: which generation and view each tick has, and how they look.
type Run struct {
	Seed *pattern.Pattern
	// World is the seed, or a generation at least Look.History before take 0.
	// It is only ever cloned.
	World    engine.World
	Timeline timeline.Timeline
	// Generation gives that of a take, counted from the seed. It never falls.
	Generation func(take int) int64

	Camera camera.Camera
	// Fixed is true if Camera gives the same view throughout.
	Fixed bool
	// windows has that of each take, after Record.
	windows []camera.Window
	// Subject gives the cells that a take is about, without the padding of its view.
	Subject func(take int) image.Rectangle

	Look    Look
	Counter Counter
}

// A Counter says what the counter counts. In a loop it must repeat too.
type Counter struct {
	// Shown is true if marks need the population.
	Shown bool
	// Period, if not 0, makes it count generations within that period.
	Period int64
	// InView makes it count only the cells in view.
	InView bool
}

// Population returns the one that c counts, of the whole world's and the view's.
func (c Counter) Population(whole, inView int) int {
	if c.InView {
		return inView
	}
	return whole
}

// Latest returns the greatest generation that shows, counted from the seed.
func (r *Run) Latest() int64 { return r.Generation(r.Timeline.Takes - 1) }

// End returns the generation of the last frame, counted from the seed.
func (r *Run) End() int64 { return r.Generation(r.Timeline.LastTake()) }

// GenerationOf returns that of an entry, which in a blend has a fraction.
func (r *Run) GenerationOf(e timeline.Entry) float64 {
	from := r.Generation(e.From)
	return float64(from) + e.Mix*float64(r.Generation(e.To)-from)
}

// ViewOf returns that of an entry.
func (r *Run) ViewOf(e timeline.Entry) camera.View { return r.Camera(r.Timeline.Position(e)) }

// Window returns what a take must record: its own view, and those of the
// blends on either side, unless the camera is moving too fast for that to matter.
func (r *Run) Window(take int) camera.Window {
	if r.windows != nil {
		return r.windows[take]
	}
	v, stage, tween := r.Camera(float64(take)), r.Look.Stage, r.Timeline.Tween
	seen := v.Cells(stage)
	near := image.Rectangle{seen.Min.Sub(seen.Size().Div(2)), seen.Max.Add(seen.Size().Div(2))}
	for i := 1; i <= tween; i++ {
		part := float64(i) / float64(tween+1)
		seen = seen.Union(r.Camera(float64(take) - part).Cells(stage)).Union(r.Camera(float64(take) + part).Cells(stage))
	}
	return v.Window(seen.Intersect(near).Intersect(r.Seed.Board.Rect()))
}
