package frames

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/fit"
	"github.com/liferender/liferender/internal/render"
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
	// Progress, if set, is told how far this output has come. The calls do not
	// overlap, and in the last one done equals total.
	Progress func(done, total int)
	// Done, if set, is told what the output came to, once all are written.
	Done func(Encoding)
}

// Encode writes c to w. After an error, what was written is not a whole file.
func (c *Clip) Encode(ctx context.Context, w io.Writer, f Format) error {
	return c.EncodeAll(ctx, Output{Format: f, Writer: w})
}

// EncodeAll writes c to several outputs, which share the work of running and
// painting it. It checks them all before it writes to any.
func (c *Clip) EncodeAll(ctx context.Context, outputs ...Output) error {
	if c.empty() {
		return errNoClip
	}
	for _, out := range outputs {
		if err := c.checkOutput(out); err != nil {
			return err
		}
	}
	var fresh []render.Output
	stored := make([]int, len(outputs))
	for i, out := range outputs {
		kind := format.Format(out.Format)
		file, ready := c.planned().Files[kind]
		if !ready {
			fresh = append(fresh, render.Output{
				Format: kind, Writer: out.Writer, Create: out.Create, Part: out.Part, Parts: out.Parts, Progress: out.Progress, Stored: &stored[i],
			})
			continue
		}
		if _, err := out.Writer.Write(file.Data); err != nil {
			return err
		}
		stored[i] = file.Frames
		render.Progress(out.Progress).Tell(1, 1)
	}
	if err := c.planned().Renderer.Encode(ctx, fit.Handle(*c).Progress(), fresh...); err != nil {
		return err
	}
	for i, out := range outputs {
		if e := c.Encoding(out.Format); out.Done != nil {
			if format.Format(out.Format).Is(format.Timed) {
				e.Frames = stored[i]
			}
			out.Done(e)
		}
	}
	return nil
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
	case out.Parts != 0 && !sequence:
		return fmt.Errorf("%v cannot be written in parts", out.Format)
	case out.Parts < 0 || out.Parts > maxFrames || out.Part < min(out.Parts, 1) || out.Part > out.Parts:
		return fault.Errorf("part", "must be K/N with K from 1 to N, not %d/%d", out.Part, out.Parts)
	case out.Format == WAV:
		return c.planned().Renderer.CheckWAV()
	}
	return c.planned().Renderer.Check(format.Format(out.Format))
}
