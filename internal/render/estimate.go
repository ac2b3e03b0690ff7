package render

import (
	"cmp"
	"context"
	"iter"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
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
	encode := func(s *sample) error { return r.encodePictures(ctx, nil, []Output{{Format: f, Writer: s}}, s) }
	if f.Is(format.ByFFmpeg) {
		first, s := sample{}, sample{count: videoStretches, each: videoStretchFrames}
		err := cmp.Or(encode(&first), encode(&s))
		return first.file + max(s.file-first.file, 0)*later/(sampledFrames-1), err
	}
	s := sample{count: stretches, each: stretchFrames}
	if err := encode(&s); err != nil {
		return 0, err
	}
	all, counted := 0.0, 0.0
	for i, size := range s.frames {
		if all += size; i > 0 && (i-1)%stretchFrames > 0 {
			counted += size
		}
	}
	// A writer may pack what it is given.
	return s.file / all * (s.frames[0] + counted*later/(stretches*(stretchFrames-1))), nil
}

// A sample chooses its frames, and weighs them as they go into a writer, and the file that comes out.
type sample struct {
	count, each int // stretches, and their frames
	codec.Writer
	frames []float64
	file   float64
}

func (s *sample) length() int { return 1 + s.count*s.each }

func (s *sample) of(c *canvas) iter.Seq[script.Frame] {
	return func(yield func(script.Frame) bool) {
		index, taken := 0, 0
		for frame := range c.Frames() {
			// Each stretch is in the middle of its share of the clip.
			if taken == 0 || index >= (2*((taken-1)/s.each)+1)*c.frames/(2*s.count)-s.each/2 {
				if frame.Ticks, taken = 1, taken+1; !yield(frame) || taken == s.length() {
					return
				}
			}
			index++
		}
	}
}

func (s *sample) WriteFrame(data []byte, ticks int) error {
	s.frames = append(s.frames, float64(len(data)))
	return s.Writer.WriteFrame(data, ticks)
}

func (s *sample) Write(p []byte) (int, error) {
	s.file += float64(len(p))
	return len(p), nil
}
