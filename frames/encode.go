package frames

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"

	"github.com/liferender/liferender/internal/camera"
	"github.com/liferender/liferender/internal/paint"
	"github.com/liferender/liferender/internal/pipeline"
	"github.com/liferender/liferender/internal/timeline"
	"github.com/liferender/liferender/internal/usage"
)

// An Output is one destination of a clip.
type Output struct {
	Format Format
	// Writer takes every format but PNGSequence. It is not closed.
	Writer io.Writer
	// Create opens the file for a frame of a PNGSequence, numbered from 0. It
	// is called in order, and each file is closed before the next is opened.
	Create func(frame int) (io.WriteCloser, error)
	// Part, from 1 to Parts, keeps a PNGSequence to one of so many even slices,
	// with the same numbers and bytes as in the whole. Zero Parts is the whole.
	Part, Parts int
}

// Encode writes c to w. After an error, what was written is not a whole file.
func (c *Clip) Encode(ctx context.Context, w io.Writer, f Format) error {
	return c.EncodeAll(ctx, Output{Format: f, Writer: w})
}

// EncodeAll writes c to several outputs, which share the work of running and
// painting it. It checks them all before it writes to any.
func (c *Clip) EncodeAll(ctx context.Context, outputs ...Output) error {
	for _, out := range outputs {
		if err := c.checkOutput(out); err != nil {
			return err
		}
	}
	var pictures []Output
	for _, out := range outputs {
		var err error
		switch data, ready := c.encoded[out.Format]; {
		case ready:
			_, err = out.Writer.Write(data)
		case out.Format.is(pictorial):
			pictures = append(pictures, out)
		case out.Format == Text:
			err = c.writeText(ctx, out.Writer)
		default:
			err = c.writePattern(ctx, out.Writer, out.Format)
		}
		if err != nil {
			return err
		}
	}
	if len(pictures) == 0 {
		return ctx.Err()
	}
	return c.render(ctx, pictures)
}

func (c *Clip) checkOutput(out Output) error {
	if err := out.Format.check(); err != nil {
		return err
	}
	switch sequence := out.Format == PNGSequence; {
	case sequence && out.Create == nil:
		return errors.New("a PNG sequence needs Output.Create")
	case !sequence && out.Writer == nil:
		return fmt.Errorf("%v needs Output.Writer", out.Format)
	case out.Format.is(pictorial) && !c.o.makes(pictorial):
		return errNoPictures
	case out.Parts != 0 && !sequence:
		return fmt.Errorf("%v cannot be written in parts", out.Format)
	case out.Parts < 0 || out.Parts > maxFrames || out.Part < min(out.Parts, 1) || out.Part > out.Parts:
		return usage.Errorf("part", "must be K/N with K from 1 to N, not %d/%d", out.Part, out.Parts)
	}
	return cmp.Or(c.checkLength(out.Format), c.checkFormats([]Format{out.Format}))
}

var errNoPictures = errors.New("the clip was planned without pictures; add a picture format to Options.Formats")

// render runs the pipeline once for all the outputs.
func (c *Clip) render(ctx context.Context, outputs []Output) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if c, err = c.reduced(outputs); err != nil {
		return err
	}
	job := pipeline.Job{Scene: c.scene, Expose: c.newSource().expose, Workers: c.workers, Progress: c.o.Progress}
	defer func() {
		if err != nil {
			cancel() // tells ffmpeg not to finish
		}
		for _, sink := range job.Sinks {
			err = cmp.Or(err, sink.Writer.Close())
		}
	}()
	plays := 1
	for _, out := range outputs {
		sink, err := c.open(ctx, out)
		if err != nil {
			return err
		}
		job.Sinks, plays = append(job.Sinks, sink), max(plays, c.repeats(out.Format))
	}
	job.Shots = func(yield func(timeline.Shot) bool) {
		for range plays {
			for shot := range c.line.Shots() {
				if !yield(shot) {
					return
				}
			}
		}
	}
	return job.Run(ctx)
}

// reduced returns c at one pixel a cell, if its cells are plain squares and the
// outputs can all enlarge them: raw video is too fast to afford painting twice.
// Otherwise it returns c.
func (c *Clip) reduced(outputs []Output) (*Clip, error) {
	look, n := c.look, c.look.Cell
	plain := look.Shape == paint.Square && look.Gap == 0 && !look.Grid && look.Labels.Height == 0
	aligned := n%2 == 0 && c.size.X%n == 0 && c.size.Y%n == 0 && int(c.view.X)%n == 0 && int(c.view.Y)%n == 0
	fixed := c.o.Camera != CameraFollow && !c.story.loop.Travels()
	if !plain || !aligned || !fixed || c.scene.TrueColor() || c.scene.Transparent() ||
		slices.ContainsFunc(outputs, func(out Output) bool { return !out.Format.is(chroma) }) {
		return c, nil
	}
	small := *c
	small.block, small.size = n, c.size.Div(n)
	small.camera = camera.Fixed(camera.View{Anchor: c.view.Anchor, X: c.view.X / c.view.Dot, Y: c.view.Y / c.view.Dot, Dot: 1, Span: c.view.Span})
	look.Stage, look.Cell = small.size, 1
	var err error
	small.scene, err = paint.NewScene(look)
	return &small, err
}

// workerCount returns how many workers the cores and the memory allow.
func (c *Clip) workerCount() (int, error) {
	size := c.scene.Size()
	// A slot holds a picture and its encodings; a worker, its scratch pictures.
	pixels := int64(size.X * size.Y)
	slot, worker := 4*pixels, 4*pixels
	if c.scene.TrueColor() {
		slot, worker = 9*pixels, 16*pixels+paint.TableBytes
	}
	need := func(workers int) int64 {
		return slot*int64(pipeline.Slots(workers, size)) + worker*int64(workers)
	}
	if c.o.makes(pictorial) && need(1) > max(c.o.MaxMemory, 64<<20) {
		return 0, usage.Errorf("max-memory", "is too low for frames of %dx%d, which need about %d MiB; raise it or use a smaller canvas",
			size.X, size.Y, need(1)>>20)
	}
	workers, room := c.o.Workers, c.o.MaxMemory
	if workers == 0 {
		// Many cores should not be a reason to take all the memory allowed.
		workers, room = runtime.GOMAXPROCS(0), c.o.MaxMemory/4
	}
	for workers > 1 && need(workers) > room {
		workers--
	}
	return workers, nil
}
