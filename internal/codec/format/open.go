package format

import (
	"cmp"
	"context"
	"io"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/ffmpeg"
	"github.com/liferender/liferender/internal/codec/jpeg"
)

// A File is what a pictorial format needs to know to be written.
type File struct {
	Stream codec.Stream
	// Writer takes every format but PNGSequence, whose frames go to the files
	// that Create opens, numbered from First.
	Writer io.Writer
	Create func(frame int) (io.WriteCloser, error)
	First  int
	// Quality is for Lossy formats, and FFmpeg for video. Either may be empty.
	Quality int
	FFmpeg  string
	// Sound, if not nil, writes the samples of a video.
	Sound func(io.Writer) error
}

// Check reports whether f can hold the stream.
func (f Format) Check(s codec.Stream) error {
	switch row := &table[f]; {
	case f.Is(ByFFmpeg):
		return ffmpeg.Job{Container: row.container, Stream: s}.Check()
	case row.stream.check != nil:
		return row.stream.check(s)
	}
	return nil
}

// Open starts a file of a pictorial format. It returns the two halves of its
// codec: a way to make compressors, and the writer, which the caller closes.
func (f Format) Open(ctx context.Context, file File) (func() codec.Compressor, codec.Writer, error) {
	row := &table[f]
	if f.Is(ByFFmpeg) {
		program, err := ffmpeg.Find(file.FFmpeg)
		if err != nil {
			return nil, nil, err
		}
		job := ffmpeg.Job{Program: program, Container: row.container, Quality: file.Quality, Stream: file.Stream, Sound: file.Sound}
		w, err := job.Start(ctx, file.Writer)
		return job.NewCompressor, w, err
	}
	compressor := func() codec.Compressor { return row.stream.compressor(file.Stream) }
	switch f {
	case PNGSequence:
		return compressor, &sequenceWriter{file.Create, file.First}, nil
	case JPEG:
		compressor = func() codec.Compressor { return jpeg.NewStill(file.Stream, file.Quality) }
	}
	return compressor, row.stream.writer(file.Writer, file.Stream), nil
}

type stillWriter struct{ w io.Writer }

func newStillWriter(w io.Writer, _ codec.Stream) codec.Writer { return stillWriter{w} }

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
