package render

import (
	"cmp"
	"context"
	"image"
	"io"
	"slices"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/render/pipeline"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// Progress is told how many ticks are done, of how many. A nil one is not told.
type Progress func(done, total int)

// Tell calls p unless it is nil.
func (p Progress) Tell(done, total int) {
	if p != nil {
		p(done, total)
	}
}

// An Output is one file, or one sequence of them, as frames.Output describes.
type Output struct {
	Format      format.Format
	Writer      io.Writer
	Create      func(frame int) (io.WriteCloser, error)
	Part, Parts int
	Progress    Progress
	// Stored, if not nil, is set to how many frames the file has, of which a held one may be one.
	Stored *int
}

// Encode writes the clip to outputs that have passed Check. Those with pixels
// share one pass, of which progress is told.
func (r *Renderer) Encode(ctx context.Context, progress Progress, outputs ...Output) error {
	var pictorial, hard []Output
	for _, out := range outputs {
		var err error
		switch {
		case out.Format == format.SVG:
			err = r.writeSVG(ctx, out)
		case out.Format == format.WAV:
			err = r.writeWAV(ctx, out)
		case out.Format.Is(format.HardEdged) && r.hard != nil:
			hard = append(hard, out)
		case out.Format.Is(format.Pictorial):
			pictorial = append(pictorial, out)
		case out.Format.Is(format.Pattern):
			err = writePattern(ctx, r.script.Lead(), out)
		default:
			err = writeText(ctx, r.script, out)
		}
		if err != nil {
			return err
		}
	}
	if len(hard) > 0 {
		if err := r.hard.encodePictures(ctx, progress, hard, nil); err != nil {
			return err
		}
	}
	if len(pictorial) == 0 {
		return ctx.Err()
	}
	return r.encodePictures(ctx, progress, pictorial, nil)
}

// encodePictures writes all the frames, or if there is a sample, only those of that, and no sound.
func (r *Renderer) encodePictures(ctx context.Context, progress Progress, outputs []Output, only *sample) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	canvas := r.canvas
	if slices.ContainsFunc(outputs, func(out Output) bool { return r.script.Paletted(out.Format) }) {
		if canvas, err = r.indexedCanvas(ctx); err != nil {
			return err
		}
	}
	block := r.blockSize(outputs)
	painted := canvas
	if block > 0 {
		painted = newCanvas(reduced(r.script, block), false, r.config.MaxMemory)
	}
	job := pipeline.Job[reading]{Size: painted.Size, Read: painted.newPass(false).read, NewPainter: painted.newPainter, Workers: r.config.Workers, Progress: progress}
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
		st := canvas.stream(out.Format)
		sound := r.samples(ctx, out.Format)
		if st.Block = block; only != nil {
			st.Frames, sound = only.length(), nil
		}
		sink, err := r.open(ctx, out, st, sound)
		if err != nil {
			return err
		}
		job.Sinks, plays = append(job.Sinks, sink), max(plays, r.script.Repeats(out.Format))
	}
	if only != nil {
		job.Frames, only.Writer, job.Sinks[0].Writer = only.of(canvas), job.Sinks[0].Writer, only
		return job.Run(ctx)
	}
	job.Frames = func(yield func(script.Frame) bool) {
		for range plays {
			for f := range r.script.Frames() {
				if !yield(f) {
					return
				}
			}
		}
	}
	if shared := r.config.Shared; shared != nil && len(outputs) == 1 && outputs[0].Format == format.GIF {
		return r.runShared(ctx, &job, shared)
	}
	return job.Run(ctx)
}

// open connects an output to the pipeline.
func (r *Renderer) open(ctx context.Context, out Output, st codec.Stream, sound func(io.Writer) error) (pipeline.Sink, error) {
	s, f := r.script, out.Format
	sink := pipeline.Sink{Depth: st.Depth, ByRows: f.Is(format.Chroma), To: s.Ticks() * s.Repeats(f), Progress: out.Progress}
	switch {
	case !f.Is(format.Moving):
		sink.To = 1
	case out.Parts > 0:
		sink.From, sink.To = sink.To*(out.Part-1)/out.Parts, sink.To*out.Part/out.Parts
	}
	compressor, w, err := f.Open(ctx, format.File{
		Stream: st, Writer: out.Writer, Create: out.Create, First: sink.From, Quality: s.Playback.Quality, FFmpeg: r.config.FFmpeg,
		Sound: sound,
	})
	sink.NewCompressor, sink.Writer = compressor, repeatingWriter{w, s.FramesPerTick(f), cmp.Or(out.Stored, new(int))}
	return sink, err
}

// A repeatingWriter gives each tick several frames, and counts those that are not merged into the one before.
type repeatingWriter struct {
	codec.Writer
	times  int
	stored *int
}

func (w repeatingWriter) WriteFrame(data []byte, ticks int) error {
	*w.stored += min(len(data), 1)
	return w.Writer.WriteFrame(data, ticks*w.times)
}

// blockSize returns the side of a cell if cells are plain squares that all the
// outputs can enlarge themselves, or else 0. Raw video is too fast to afford
// painting twice.
func (r *Renderer) blockSize(outputs []Output) int {
	run := r.script.Lead()
	look, view, n := &run.Look, run.Camera(0), run.Look.Cell
	plain := look.Shape == script.Square && look.Gap == 0 && !look.Grid && r.canvas.alone != nil
	if !plain || !run.Fixed || !r.canvas.exact || r.canvas.transparent() ||
		slices.ContainsFunc(outputs, func(out Output) bool { return !out.Format.Is(format.Chroma) }) {
		return 0
	}
	if n%2 != 0 || look.Stage.X%n != 0 || look.Stage.Y%n != 0 || int(view.X)%n != 0 || int(view.Y)%n != 0 {
		return 0
	}
	return n
}

// reduced returns s at one pixel for each block.
func reduced(s *script.Script, block int) *script.Script {
	run, small := *s.Lead(), *s
	view := run.Camera(0)
	view.X, view.Y, view.Pixels = view.X/view.Pixels, view.Y/view.Pixels, 1
	run.Camera, run.Look.Stage, run.Look.Cell = camera.Fixed(view), s.Size.Div(block), 1
	small.Size = run.Look.Stage
	small.Scenes = []script.Scene{{Ticks: s.Ticks(), Layers: []script.Layer{{Content: &script.Life{Run: &run}, Box: image.Rectangle{Max: small.Size}}}}}
	return &small
}
