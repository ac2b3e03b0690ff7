// Package script describes a clip completely, but holds none of its pixels.
// Package direct writes a Script, and package render plays it.
package script

import (
	"image"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A Script says which generation and view each tick shows, and how they look.
// It never changes once it is written, so many goroutines may play it at once.
type Script struct {
	// Timeline gives the takes of each shot. Shots and Ticks count one play.
	Timeline     timeline.Timeline
	Shots, Ticks int
	Rate         codec.Rate
	Playback     Playback

	// Panel is the only one, or the first of a Figure if that is not nil.
	Panel
	Figure *Figure

	// Step is the usual number of generations from one take to the next.
	Step int
	// Summary says in a few words what was chosen, and Notes what may surprise.
	Summary string
	Notes   []string
}

// A Panel is one world as it is shown.
type Panel struct {
	Seed *pattern.Pattern
	// World is the seed, or a generation at least Look.History before take 0.
	// It is only ever cloned.
	World engine.World
	// Generation gives that of a take, counted from the seed. It never falls.
	Generation func(take int) int64

	Camera camera.Camera
	// Fixed is true if Camera gives the same view throughout.
	Fixed bool
	// windows has that of each take, in a film.
	windows []camera.Window
	// Subject gives the cells that a take is about, without the padding of its view.
	Subject func(take int) image.Rectangle
	// Framed is the part of the page that the stage was chosen for.
	Framed image.Rectangle

	Look    Look
	Counter Counter
	// Marks, if not nil, gives those of a frame, from the panel's top left.
	Marks func(Sight) []Mark
	// Texts has those of its marks that users gave.
	Texts []string
}

// A Counter says what the counter counts. In a loop it must repeat too.
type Counter struct {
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

// Size returns the canvas in pixels.
func (s *Script) Size() image.Point {
	if s.Figure != nil {
		return s.Figure.Size
	}
	return s.Look.Size()
}

// End returns the generation of the last frame, counted from the seed.
func (s *Script) End() int64 { return s.Generation(s.Timeline.LastTake()) }

// Window returns what a take must record: its own view, and those of the
// blends on either side, unless the camera is moving too fast for that to matter.
func (s *Script) Window(take int) camera.Window {
	if s.windows != nil {
		return s.windows[take]
	}
	v, stage, tween := s.Camera(float64(take)), s.Look.Stage, s.Timeline.Tween
	seen := v.Cells(stage)
	near := image.Rectangle{seen.Min.Sub(seen.Size().Div(2)), seen.Max.Add(seen.Size().Div(2))}
	for i := 1; i <= tween; i++ {
		part := float64(i) / float64(tween+1)
		seen = seen.Union(s.Camera(float64(take) - part).Cells(stage)).Union(s.Camera(float64(take) + part).Cells(stage))
	}
	return v.Window(seen.Intersect(near).Intersect(s.Seed.Board.Rect()))
}
