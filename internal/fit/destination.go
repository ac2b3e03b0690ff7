package fit

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/script"
)

// This file meets those limits of a destination that are alike for every kind of clip.

// Shaped returns a director whose canvas has a shape that the destination takes.
// If one that newDirector chooses freely has not, it directs again on a roomier one.
func Shaped(ctx context.Context, o option.Output, newDirector func(canvas image.Point) (direct.Director, error)) (direct.Director, error) {
	d, err := newDirector(o.Target.Canvas)
	if err != nil || !o.Target.HasShape() || o.WholeCanvas() != (image.Point{}) {
		return d, err
	}
	s, err := d.Write(ctx, direct.Economy{})
	if err != nil {
		return nil, err
	}
	if canvas := o.Target.Shaped(s.Size); canvas != s.Size {
		return newDirector(canvas)
	}
	return d, nil
}

// write returns the director's Script, to be played as the destination asks.
func (j Job) write(ctx context.Context, e direct.Economy) (*script.Script, error) {
	written, err := j.Write(ctx, e)
	if err != nil {
		return nil, err
	}
	s, limits := new(*written), j.Options.Target.Limits
	p := &s.Playback
	p.Paletted = e.Paletted
	// Repeated frames look the same, so they go against no given rate.
	p.VideoFPS = max(p.VideoFPS, float64(limits.LeastFPS))
	if !j.Options.HasLength() || j.Options.Duration == 0 && s.CountFrames() == 1 {
		p.VideoSeconds = max(p.VideoSeconds, limits.Shortest.Seconds())
	}
	if p.Decoder = j.Options.Target.DecoderOf(s); j.Options.Quality > 0 {
		p.Decoder.BitRate = 0
	}
	return s, nil
}
