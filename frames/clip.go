package frames

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"iter"
	"slices"
	"time"

	"github.com/liferender/liferender/internal/camera"
	"github.com/liferender/liferender/internal/life"
	"github.com/liferender/liferender/internal/paint"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/pipeline"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/seeds"
)

// A Clip is an animation from Plan or PlanCard. It never changes, so it may be
// encoded many times, and from many goroutines at once.
type Clip struct {
	o     Options
	seed  *pattern.Pattern
	early *life.World // at or before the first generation that ages depend on
	story story

	pacing
	start        int64 // the generation of take 0, counted from the seed
	shots, ticks int   // in one play

	// The subject, the view and the camera are as at Options.Start. A loop that
	// travels has moved by drift when it starts.
	subject image.Rectangle
	view    camera.View
	camera  camera.Camera
	drift   image.Point
	size    image.Point // of the stage

	look    paint.Look
	scene   *paint.Scene
	block   int // if not 0, the scene is reduced by this factor; see reduced
	workers int
	notes   []string
	// encoded holds the files that were made to measure them against MaxSize.
	encoded map[Format][]byte
}

// Info describes a clip.
type Info struct {
	// Size is the canvas in pixels.
	Size image.Point
	// Frames is the length of one play at FPS frames a second, holds included.
	Frames   int
	FPS      float64
	Duration time.Duration
	// Start is the earliest generation shown and End that of the last frame,
	// counted from the seed. Generations are Step apart, except that with no
	// Options.Step a text or a picture may take its first few one by one.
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
	return Info{
		Size: c.scene.Size(), Frames: c.ticks, FPS: fps(c.rate),
		Duration: time.Duration(c.rate.Elapsed(c.ticks, 1000)) * time.Millisecond,
		Start:    c.start, End: c.end(), Step: c.step, Loop: c.line.Loop || c.line.Encore,
		View: c.viewAt(0).Cells(c.size), Summary: c.summary(), Notes: slices.Clone(c.notes),
	}
}

// Seed returns generation 0 of the clip. For a card, that is the construction
// rather than the message.
func (c *Clip) Seed() *seeds.Seed {
	s := seeds.Seed(c.seed.Handle())
	return &s
}

// generation returns that of a take, counted from the seed.
func (c *Clip) generation(take int) int64 {
	return c.start + int64(min(take, c.gentle)) + int64(max(take-c.gentle, 0))*int64(c.step)
}

// span returns the generations from the first take to the last.
func (c *Clip) span() int64 { return c.generation(c.line.Takes-1) - c.start }

// end returns the generation of the last frame.
func (c *Clip) end() int64 { return c.generation(c.line.LastTake()) }

func (c *Clip) summary() string {
	what := fmt.Sprintf("generations %d to %d", c.start, c.start+c.span())
	switch loop := c.story.loop; {
	case loop != nil && loop.Period == 1 && !loop.Travels():
		what = "a still life"
	case loop != nil:
		what = fmt.Sprintf("a perfect loop of period %d", loop.Period)
	case c.line.Takes == 1:
		what = fmt.Sprintf("generation %d", c.start)
	}
	if c.step > 1 && c.line.Takes > 1 {
		what += fmt.Sprintf(" in steps of %d", c.step)
	}
	if c.story.summary != "" {
		what += "; " + c.story.summary
	}
	return what
}

// Images yields the frames of one play, Info.Frames in all, or else an error
// and no more. Each is a new image that the caller owns: an *image.Paletted, or
// an *image.NRGBA where glow, blends or a zoom need more colours.
func (c *Clip) Images(ctx context.Context) iter.Seq2[image.Image, error] {
	return func(yield func(image.Image, error) bool) {
		if !c.o.makes(pictorial) {
			yield(nil, errNoPictures)
			return
		}
		source, painter, frame := c.newSource(), c.scene.NewPainter(), pipeline.NewFrame()
		var picture raster.Image
		indexed, trueColor := &picture, (*raster.Image)(nil)
		if c.scene.TrueColor() {
			indexed, trueColor = trueColor, indexed
		}
		for shot := range c.line.Shots() {
			err := cmp.Or(ctx.Err(), source.expose(ctx, shot, &frame))
			if err == nil {
				err = painter.Paint(frame, indexed, trueColor)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			for range shot.Ticks {
				if !yield(c.toImage(&picture), nil) {
					return
				}
			}
		}
	}
}

func (c *Clip) toImage(m *raster.Image) image.Image {
	bounds, pix := image.Rect(0, 0, m.Width, m.Height), make([]uint8, 0, m.Stride()*m.Height)
	for y := range m.Height {
		pix = append(pix, m.Row(y)...)
	}
	if m.Depth == raster.TrueColor {
		return &image.NRGBA{Pix: pix, Stride: m.Stride(), Rect: bounds}
	}
	colors := make(color.Palette, len(c.scene.Palette()))
	for i, entry := range c.scene.Palette() {
		colors[i] = entry
	}
	return &image.Paletted{Pix: pix, Stride: m.Stride(), Rect: bounds, Palette: colors}
}
