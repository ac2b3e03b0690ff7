package render

import (
	"cmp"
	"context"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/render/pipeline"
	"github.com/liferender/liferender/internal/script"
)

// A sample is the first frame, and stretches of frames from all through a clip. The first
// of a stretch follows the wrong one, so it tells little. Video cannot leave it out of the
// count, and has longer stretches instead.
const (
	stretches, stretchFrames           = 5, 3
	videoStretches, videoStretchFrames = 3, 5
	sampledFrames                      = 1 + stretches*stretchFrames
)

// WorthEstimating reports whether Estimate is much quicker than Encode.
func (r *Renderer) WorthEstimating(f format.Format) bool {
	return f.Is(format.Pictorial) && f.Is(format.Moving) && r.canvas.frames >= 3*sampledFrames
}

// Estimate returns about the bytes of a file that is WorthEstimating, from a few of its frames.
// It errs alike for Scripts that are alike.
func (r *Renderer) Estimate(ctx context.Context, f format.Format) (float64, error) {
	if f.Is(format.HardEdged) && r.hard != nil {
		r = r.hard
	}
	later := float64(r.canvas.frames*r.script.Repeats(f) - 1)
	if f.Is(format.ByFFmpeg) {
		first, _, err := r.encodeSample(ctx, f, 0, 0)
		if err != nil {
			return 0, err
		}
		file, _, err := r.encodeSample(ctx, f, videoStretches, videoStretchFrames)
		return first + max(file-first, 0)*later/(sampledFrames-1), err
	}
	file, frames, err := r.encodeSample(ctx, f, stretches, stretchFrames)
	if err != nil {
		return 0, err
	}
	all, counted := 0.0, 0.0
	for i, size := range frames {
		if all += size; i > 0 && (i-1)%stretchFrames > 0 {
			counted += size
		}
	}
	// A writer may pack what it is given.
	return file / all * (frames[0] + counted*later/(stretches*(stretchFrames-1))), nil
}

// encodeSample returns the bytes of a file of a sample, and of each frame before it was written.
func (r *Renderer) encodeSample(ctx context.Context, f format.Format, count, length int) (file float64, frames []float64, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	canvas := r.canvas
	if r.script.Paletted(f) {
		if canvas, err = r.indexedCanvas(ctx); err != nil {
			return 0, nil, err
		}
	}
	st, w := canvas.stream(f), new(scales)
	st.Frames = 1 + count*length
	compressor, writer, err := f.Open(ctx, format.File{Stream: st, Writer: w, Quality: r.script.Playback.Quality, FFmpeg: r.config.FFmpeg})
	if err != nil {
		return 0, nil, err
	}
	w.Writer = repeatingWriter{writer, r.script.FramesPerTick(f), new(int)}
	job := pipeline.Job[reading]{
		Size: canvas.Size, Read: canvas.newPass(false).read, NewPainter: canvas.newPainter, Workers: r.config.Workers,
		Sinks: []pipeline.Sink{{Depth: st.Depth, NewCompressor: compressor, Writer: w, To: st.Frames}},
		Frames: func(yield func(script.Frame) bool) {
			index, taken := 0, 0
			for frame := range canvas.Frames() {
				// Each stretch is in the middle of its share of the clip.
				if taken == 0 || index >= (2*((taken-1)/length)+1)*canvas.frames/(2*count)-length/2 {
					if frame.Ticks, taken = 1, taken+1; !yield(frame) || taken == st.Frames {
						return
					}
				}
				index++
			}
		},
	}
	if err = job.Run(ctx); err != nil {
		cancel() // tells ffmpeg not to finish
	}
	err = cmp.Or(err, w.Close())
	return w.file, w.frames, err
}

// scales weigh the frames that go into a writer, and the file that comes out.
type scales struct {
	codec.Writer
	frames []float64
	file   float64
}

func (s *scales) WriteFrame(data []byte, ticks int) error {
	s.frames = append(s.frames, float64(len(data)))
	return s.Writer.WriteFrame(data, ticks)
}

func (s *scales) Write(p []byte) (int, error) {
	s.file += float64(len(p))
	return len(p), nil
}
