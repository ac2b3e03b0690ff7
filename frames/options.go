package frames

import (
	"cmp"
	"image"
	"image/color"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct/marks"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

// Options direct a clip. The zero value chooses everything so that the result
// can be posted as it is, and whatever is set wins over those choices. A field
// is a pointer where zero is a choice too: write Trail: new(0) for no trail.
type Options struct {
	// Start is the first generation shown, counted from the seed, and Step the
	// number of generations from one frame to the next. A loop starts later,
	// once ages repeat too.
	Start int64
	Step  int
	// Until, if not 0, is the last generation shown. With Frames or Duration, the
	// run is fitted to that length.
	Until int64
	// Keys direct the clip, which ends on the frame of the last.
	Keys []Key
	// Frames or Duration sets the length, and then nothing is held or skipped
	// unless asked for. Frames counts the generations shown, before holds,
	// tweens and a bounce. Duration is the length of the whole.
	//
	// With neither, a periodic seed loops, and any other runs until it settles.
	Frames   int
	Duration time.Duration
	// FPS is frames a second, from 0.1 to 240. It defaults to 25, or with no
	// length given to a pace that suits the seed.
	FPS float64
	// Hold and HoldEnd are how long the first and last generations stay. Ramp is
	// how long the run takes to reach full speed.
	Hold, HoldEnd, Ramp *time.Duration
	// Tween is the number of cross-faded frames between generations, up to 60.
	Tween *int
	// Loop demands exactly one period, so that the frame after the last would
	// equal the first; Duration repeats it. Plan fails if there is none.
	Loop bool
	// Endless makes a loop that runs forwards and stays lively, of a seed that has none of its
	// own. It lasts for Duration, or 8 seconds. Fronts renew a soup patch by patch, and any other
	// seed gives way to its own beginning. Only the cells that a front touches disobey the rule.
	Endless bool
	// Reverse plays backwards. Bounce plays forwards and then backwards.
	Reverse, Bounce bool
	// Plays is how often the animation plays; 0 is for ever. Formats that have
	// no such field repeat their frames, and with 0 do so only to give a short
	// loop in MP4, WebM or MOV a watchable length.
	Plays int

	// Size is the exact canvas in pixels, up to 16,384 a side.
	Size image.Point
	// Cell is the side of a cell in pixels, up to 1,024. With a board or a View
	// and no Size, the canvas is exactly that many pixels for each cell, plus
	// the bar for any Caption, Counter or Graph.
	Cell int
	// View is the cells to show. It defaults to the board, or else to the
	// choice of Camera. Under Loop it travels with a spaceship or puffer in it.
	View image.Rectangle
	// Margin is the cells of space around the subject. It defaults to a few,
	// or to none around a board or a View.
	Margin *int
	Camera Camera

	Palette palette.Palette
	// ColorBy says what decides a cell's colour.
	ColorBy ColorBy
	// MaxAge is the age, up to 10,000, at which a cell reaches the palette's
	// last colour. The default is 32, on the Log scale.
	MaxAge   int
	AgeScale *palette.Scale
	// Trail is the generations, up to 1,000, over which a dead cell fades.
	Trail *int
	Shape Shape
	// Gap is the pixels between cells, which are part of Cell.
	Gap *int
	// Grid draws lines between cells. It defaults to on when the camera travels
	// with a spaceship, whose motion would not show otherwise.
	Grid *bool
	// Glow is the strength of a soft bloom around cells, from 0 to 1.
	Glow float64
	// Caption and Counter are set in a bar below the cells. The counter shows
	// the generation and population; in a loop, within the period and the view.
	Caption string
	Counter bool
	// Graph draws that population against generation in the bar, as the clip plays.
	Graph bool
	// Labels point at cells. Counts writes each cell's live neighbours in it, and
	// Rulers numbers the cells along the top and the left.
	Labels         []Label
	Counts, Rulers bool

	// Gradient, from top to bottom, or Background, a picture that covers the canvas, takes the
	// place of the palette's background. A picture is dimmed as far as the cells need to show.
	Gradient   []color.Color
	Background image.Image
	// Logo is placed sharp and in its own colours. seeds.ReadImage keeps an SVG sharp at any size.
	Logo   image.Image
	Titles []Title
	// Ink is one flat colour for titles, and for the words of a card.
	Ink color.Color
	// Font is for titles, captions and labels. Others stand in for what it lacks.
	Font *seeds.Font

	// Strip lays the frames out as one still: by default a period, or eight of a run.
	// Columns is how many stand in a row, or how many panels do.
	Strip   Strip
	Columns int

	// Formats lists what the clip is meant to be encoded as; the default is
	// the Target's format, or GIF. Plan checks that each can hold the clip,
	// suits its choices to them, and measures MaxSize in them. For stills and
	// pattern formats alone, the default length is one frame. A clip can be
	// encoded in other formats too, unless it was planned for no pictures at all.
	Formats []Format
	// Target keeps the clip within what a destination accepts.
	Target Target
	// MaxSize is the most bytes in a file. To get below it Plan gives up trails
	// and colours, then cell size, then frames, but nothing that is set here.
	// A GIF whose length and size are both left open is kept below 10 MB.
	MaxSize int64
	// Quality is for MP4, WebM, MOV and JPEG, from 1 for the smallest file to 100.
	Quality int
	// Sound is what video and WAV play: LifeSound(), or SoundFile(path). The default is none.
	Sound Sound
	// FFmpeg is the program that makes video. The default is found on PATH.
	FFmpeg string

	// Workers is how many goroutines share the work. The default is one for
	// each core. It never changes the result.
	Workers int
	// Engine runs the cells. It never changes which of them live.
	Engine Engine
	// MaxMemory is the most bytes for all copies of the world, with their ages.
	// The frames in flight take up to a quarter more. The default is 2 GiB.
	MaxMemory int64
	// Progress, if set, is told how far each pass over the frames has come, in
	// Plan and in every encoding of its clip. The calls of one pass do not
	// overlap. To follow one encoding alone, set Output.Progress.
	Progress func(done, total int)

	shot *inFilm
}

// A Key gives the frame at a Time its Generation, its View, or both. All is the view
// of whatever lives then, and Fit leaves out the spaceships that have escaped. A key with neither only makes the film last until its time.
//
// Between keys the camera zooms by a steady factor and time keeps pace with it, and
// the speed of neither ever jumps. Time runs backwards to a lower generation.
type Key struct {
	Time       time.Duration
	Generation *int64
	View       image.Rectangle
	All, Fit   bool
}

// clip returns o in the groups that directors take.
func (o Options) clip() option.Clip {
	c := option.Clip{
		Time: option.Time{
			Start: o.Start, Until: o.Until, Step: o.Step, Frames: o.Frames, Duration: o.Duration, FPS: o.FPS,
			Hold: o.Hold, HoldEnd: o.HoldEnd, Ramp: o.Ramp, Tween: o.Tween, Loop: o.Loop, Endless: o.Endless, Reverse: o.Reverse, Bounce: o.Bounce, Plays: o.Plays,
		},
		Framing: option.Framing{Cell: o.Cell, View: o.View, Margin: o.Margin, Camera: option.Camera(o.Camera)},
		Look: option.Look{
			Palette: o.Palette, ColorBy: option.ColorBy(o.ColorBy), MaxAge: o.MaxAge, AgeScale: o.AgeScale, Trail: o.Trail,
			Shape: script.Shape(o.Shape), Gap: o.Gap, Grid: o.Grid, Glow: o.Glow,
		},
		Marks: option.Marks{Caption: o.Caption, Counter: o.Counter, Graph: o.Graph, Counts: o.Counts, Rulers: o.Rulers, Font: fontOf(o.Font)},
		Decor: o.decor(),
		Tiles: option.Tiles{Strip: option.Strip(o.Strip), Columns: o.Columns},
		Output: option.Output{
			Size: o.Size, Formats: o.formats(), Target: o.Target.limits().For(o.formats()), MaxSize: o.MaxSize, Quality: o.Quality,
			Limits: engine.Limits{Workers: o.Workers, MaxMemory: o.MaxMemory, Engine: engine.Choice(o.Engine)},
		},
	}
	if o.shot != nil {
		c.InFilm, c.Entry, c.Target.FPS = true, min(o.shot.entry, o.shot.length/3), o.shot.FPS
		if !c.HasLength() {
			c.Shot = o.shot.length
		}
	}
	for _, key := range o.Keys {
		c.Keys = append(c.Keys, option.Key(key))
	}
	for _, l := range o.Labels {
		c.Labels = append(c.Labels, marks.Label(l))
	}
	// It is a still if its destination takes no more, and nothing asks for motion.
	c.Still = c.Target.Stills(c.Formats) && !c.HasLength() && !c.Loop && !c.Bounce
	return c
}

// withViewOf returns o with the view and the look of p.
func (o Options) withViewOf(p Options) Options {
	o.Cell, o.View, o.Margin, o.Camera = p.Cell, p.View, p.Margin, p.Camera
	o.Palette, o.ColorBy, o.MaxAge, o.AgeScale, o.Trail = p.Palette, p.ColorBy, p.MaxAge, p.AgeScale, p.Trail
	o.Shape, o.Gap, o.Grid, o.Glow, o.Caption, o.Counter = p.Shape, p.Gap, p.Grid, p.Glow, p.Caption, p.Counter
	o.Graph, o.Labels, o.Counts, o.Rulers, o.Font = p.Graph, p.Labels, p.Counts, p.Rulers, p.Font
	return o
}

// checkForCard refuses what no card can honour.
func (o Options) checkForCard() error {
	const useSeed = "cannot go with a card; save its seed with --save-seed, and use it on that"
	return cmp.Or(
		fault.If(o.Start != 0, "start", "cannot go with a card, which starts at its message"),
		fault.If(o.Until != 0, "until", "cannot go with a card, which ends at its message"),
		fault.If(len(o.Keys) > 0, "key", "cannot go with a card, which directs itself"),
		fault.If(o.Reverse, "reverse", "cannot go with a card; --style gather plays backwards"),
		fault.If(o.Bounce, "bounce", "cannot go with a card, which loops already"),
		fault.If(o.Endless, "endless", "cannot go with a card, which loops already"),
		fault.If(len(o.Labels) > 0, "label", useSeed), fault.If(o.Strip != 0, "strip", useSeed),
		fault.If(o.Rulers, "rulers", useSeed), fault.If(o.Counts, "counts", useSeed),
	)
}
