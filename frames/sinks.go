package frames

import (
	"cmp"
	"context"
	"io"
	"math"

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
var streamCodecs = [...]struct {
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

const (
	// A loop in a video plays for at least this long, as players do not loop.
	watchableSeconds = 6
	// Some sites refuse video with fewer frames a second than this.
	leastVideoFPS = 24
)

// FrameCount returns how many frames c has when encoded as f. GIF, APNG and WebP
// store a held picture once, and may merge equal ones too; the other formats
// repeat frames for holds and plays.
func (c *Clip) FrameCount(f Format) int {
	switch {
	case f.check() != nil:
		return 0
	case f.is(timed):
		return c.shots
	case f == Text:
		return c.shots - c.blends()
	case f.is(moving):
		return c.ticks * c.repeats(f) * c.echo(f)
	}
	return 1
}

func (c *Clip) blends() int {
	n := 0
	for shot := range c.line.Shots() {
		if shot.Mix > 0 {
			n++
		}
	}
	return n
}

// repeats returns how often the frames are written out in f.
func (c *Clip) repeats(f Format) int {
	switch {
	case f.is(timed) || !f.is(moving):
		return 1
	case c.o.Plays > 0:
		return c.o.Plays
	case f.is(lossy) && !c.o.hasLength() && (c.line.Loop || c.o.Bounce):
		return int(math.Ceil(watchableSeconds * fps(c.rate) / float64(c.ticks)))
	}
	return 1
}

// echo returns how many frames of f stand for one tick.
func (c *Clip) echo(f Format) int {
	if f.is(lossy) && c.o.FPS == 0 {
		return int(math.Ceil(leastVideoFPS / fps(c.rate)))
	}
	return 1
}

func (c *Clip) checkLength() error {
	for _, f := range c.o.Formats {
		if n := max(c.FrameCount(f), c.ticks); n > maxFrames {
			return tooLong(n)
		}
	}
	return nil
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
	return ffmpeg.Job{Container: ffmpeg.Container(f - MP4), Quality: c.o.Quality, Stream: c.stream(f)}
}

// checkFormats reports whether each format can hold c.
func (c *Clip) checkFormats(all []Format) error {
	for _, f := range all {
		var err error
		switch {
		case f.is(lossy):
			err = c.videoJob(f).Check()
		case int(f) < len(streamCodecs):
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
