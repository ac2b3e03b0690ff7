package frames

import (
	"cmp"
	"context"
	"io"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/ffmpeg"
	"github.com/liferender/liferender/internal/codec/gif"
	"github.com/liferender/liferender/internal/codec/png"
	"github.com/liferender/liferender/internal/codec/rgba"
	"github.com/liferender/liferender/internal/codec/webp"
	"github.com/liferender/liferender/internal/codec/y4m"
	"github.com/liferender/liferender/internal/pipeline"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/usage"
)

// streamCodecs has the formats that we write ourselves, as one stream.
var streamCodecs = map[Format]struct {
	check      func(codec.Stream) error
	compressor func(codec.Stream) codec.Compressor
	writer     func(io.Writer, codec.Stream) codec.Writer
}{
	GIF:  {gif.Check, gif.NewCompressor, gif.NewWriter},
	APNG: {png.Check, png.NewCompressor, png.NewWriter},
	WebP: {webp.Check, webp.NewCompressor, webp.NewWriter},
	Y4M:  {y4m.Check, y4m.NewCompressor, y4m.NewWriter},
	RGBA: {rgba.Check, rgba.NewCompressor, rgba.NewWriter},
}

func (c *Clip) stream(f Format) codec.Stream {
	size := c.scene.Size().Mul(max(c.block, 1))
	s := codec.Stream{
		Width: size.X, Height: size.Y, Depth: raster.Indexed, Block: c.block,
		Palette: c.scene.Palette(), Transparent: c.scene.Transparent(),
		Frames: c.shots * c.repeats(f), Rate: c.rate, Plays: c.o.Plays,
	}
	if c.scene.TrueColor() && !f.is(timed) {
		s.Depth, s.Palette = raster.TrueColor, nil
	}
	if fastest := formats[f].fastest; fastest > 0 && fps(c.rate) > float64(fastest) {
		s.Rate = codec.Rate{Ticks: fastest, Seconds: 1}
	}
	s.Rate.Ticks *= c.echo(f)
	return s
}

func (c *Clip) videoJob(f Format) ffmpeg.Job {
	container := map[Format]ffmpeg.Container{MP4: ffmpeg.MP4, WebM: ffmpeg.WebM, MOV: ffmpeg.MOV}[f]
	return ffmpeg.Job{Container: container, Quality: c.o.Quality, Stream: c.stream(f)}
}

// checkFormats reports whether each format can hold c.
func (c *Clip) checkFormats(all []Format) error {
	for _, f := range all {
		var err error
		switch {
		case f.is(lossy):
			err = c.videoJob(f).Check()
		case streamCodecs[f].check != nil:
			err = streamCodecs[f].check(c.stream(f))
		case f == Text:
			err = c.checkText()
		}
		if err != nil {
			return usage.Errorf("", "%v", err)
		}
	}
	return nil
}

// open connects an output to the pipeline.
func (c *Clip) open(ctx context.Context, out Output) (pipeline.Sink, error) {
	f, stream := out.Format, c.stream(out.Format)
	sink := pipeline.Sink{Depth: stream.Depth, To: c.ticks * c.repeats(f)}
	still := func() codec.Compressor { return png.NewStill(stream) }
	switch {
	case f == PNG:
		sink.NewCompressor, sink.Writer, sink.To = still, stillWriter{out.Writer}, 1
	case f == PNGSequence:
		if out.Parts > 0 {
			sink.From, sink.To = sink.To*(out.Part-1)/out.Parts, sink.To*out.Part/out.Parts
		}
		sink.NewCompressor, sink.Writer = still, &sequenceWriter{out.Create, sink.From}
	case f.is(lossy):
		job := c.videoJob(f)
		var err error
		if job.Program, err = ffmpeg.Find(c.o.FFmpeg); err != nil {
			return sink, err
		}
		w, err := job.Start(ctx, out.Writer)
		sink.NewCompressor, sink.Writer = job.NewCompressor, echoWriter{w, c.echo(f)}
		return sink, err
	default:
		sink.NewCompressor = func() codec.Compressor { return streamCodecs[f].compressor(stream) }
		sink.Writer = streamCodecs[f].writer(out.Writer, stream)
	}
	return sink, nil
}

type echoWriter struct {
	codec.Writer
	times int
}

func (e echoWriter) WriteFrame(data []byte, ticks int) error {
	return e.Writer.WriteFrame(data, ticks*e.times)
}

type stillWriter struct{ w io.Writer }

func (s stillWriter) WriteFrame(data []byte, _ int) error {
	_, err := s.w.Write(data)
	return err
}

func (stillWriter) Close() error { return nil }

type sequenceWriter struct {
	create func(frame int) (io.WriteCloser, error)
	next   int
}

func (s *sequenceWriter) WriteFrame(data []byte, ticks int) error {
	for range ticks {
		file, err := s.create(s.next)
		if err != nil {
			return err
		}
		_, err = file.Write(data)
		if err := cmp.Or(err, file.Close()); err != nil {
			return err
		}
		s.next++
	}
	return nil
}

func (*sequenceWriter) Close() error { return nil }
