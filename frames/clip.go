package frames

import (
	"image"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/fit"
	"github.com/liferender/liferender/internal/render"
	"github.com/liferender/liferender/seeds"
)

// A Clip is an animation from Plan, PlanPanels, PlanFilm or Card.Plan. It never
// changes, so it may be encoded many times, and from many goroutines at once. The zero
// Clip has no frames, and cannot be encoded.
type Clip fit.Handle

func (c *Clip) planned() *fit.Clip { return fit.Handle(*c).Clip() }

func (c *Clip) empty() bool { return c == nil || c.planned() == nil }

// Info describes a clip.
type Info struct {
	// Size is the canvas in pixels.
	Size image.Point
	// Frames is the length of one play at FPS frames a second, holds included.
	Frames   int
	FPS      float64
	Duration time.Duration
	// Start is the earliest generation shown and End that of the last frame,
	// counted from the seed. Generations are Step apart. Where they are
	// unevenly spread, as in a long run with no Options.Step, Step is 1.
	Start, End int64
	Step       int
	// Loop is true if the frame after the last would equal the first.
	Loop bool
	// View is the cells on the canvas at generation Start.
	View image.Rectangle
	// Summary says in a few words what was chosen.
	Summary string
	// Notes tell what was given up for MaxSize, and of other surprises.
	Notes []string
}

// Info returns a description of c.
func (c *Clip) Info() Info {
	if c.empty() {
		return Info{}
	}
	s, lead := c.planned().Script, c.planned().Script.Lead()
	var notes []string
	for _, note := range c.planned().Notes {
		notes = append(notes, fault.WithFields(note))
	}
	return Info{
		Size: s.Size, Frames: s.Ticks(), FPS: s.Rate.PerSecond(), Duration: s.Rate.Duration(s.Ticks()),
		Start: lead.Generation(0), End: lead.End(), Step: s.Step, Loop: s.Loops,
		View: lead.Camera(0).Cells(lead.Look.Stage), Summary: s.Summary, Notes: notes,
	}
}

// Seed returns generation 0 of the clip. For a card, that is the construction
// rather than the message.
func (c *Clip) Seed() *seeds.Seed {
	if c.empty() {
		return new(seeds.Seed)
	}
	return new(seeds.Seed(c.planned().Script.Lead().Seed.Handle()))
}

// An Encoding is what a clip comes to in one format.
type Encoding struct {
	// Frames counts those in the file. GIF, APNG and WebP store a held picture
	// once, and may merge equal ones too, which only Output.Done can tell.
	// Text has each generation once, and WAV none. The
	// other formats repeat frames for holds and plays.
	Frames int
	// Duration is how long those frames last; 0 if the format has no time.
	Duration time.Duration
	// Size is in pixels; zero if the format has none. MP4, WebM and MOV pad it
	// to even sides.
	Size image.Point
}

// Encoding returns what c comes to in the format f.
func (c *Clip) Encoding(f Format) Encoding {
	if f.check() != nil || c.empty() {
		return Encoding{}
	}
	s, kind, e := c.planned().Script, format.Format(f), Encoding{Frames: 1}
	if f == Text {
		e.Frames = render.TextFrames(s)
	}
	if f == WAV {
		return Encoding{Duration: s.Rate.Duration(s.TicksIn(kind))}
	}
	if !kind.Is(format.Pictorial) {
		return e
	}
	if e.Size = s.Size; kind.Is(format.ByFFmpeg) {
		e.Size = e.Size.Add(image.Pt(e.Size.X%2, e.Size.Y%2))
	}
	if kind.Is(format.Moving) {
		e.Frames = s.TicksIn(kind)
		e.Duration = s.RateIn(kind).Duration(e.Frames)
	}
	if kind.Is(format.Timed) {
		e.Frames = s.CountFrames()
	}
	return e
}
