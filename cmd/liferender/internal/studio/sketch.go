package studio

import (
	"bytes"
	"context"
	"time"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
)

// plan directs the clip of an order. That can take seconds, so it sends sketches
// meanwhile. Whatever stops a sketch is for the plan itself to report.
func (o *order) plan(ctx context.Context, subject *settings.Subject, patience time.Duration, out *reply) (*frames.Clip, error) {
	show := func(ctx context.Context, clip *frames.Clip, err error) {
		var png bytes.Buffer
		if err == nil && o.checkClip(clip, frames.PNG) == nil && clip.Encode(ctx, &png, frames.PNG) == nil {
			size := clip.Info().Size
			_ = out.send(event{Sketch: &sketch{size.X, size.Y, png.Bytes()}}) // the next event fails too
		}
	}
	still := func(ctx context.Context) {
		clip, err := subject.Sketch(ctx, o.Options)
		show(ctx, clip, err)
	}
	if o.IsCard() {
		still(ctx)
		return subject.Plan(ctx, o.Options, o.format)
	}

	// The picture jumps from a still of a pattern to its clip, so that is a last resort.
	stop := after(ctx, patience, still)
	defer stop()
	if o.format == frames.GIF || o.Options.Target != 0 || o.Options.MaxSize != 0 {
		// To fit a size, a file is encoded, perhaps many times. Raw frames have none to fit.
		unfitted := o.Options
		unfitted.MaxSize, unfitted.Quality = 0, 0
		clip, err := subject.Plan(ctx, unfitted, frames.RGBA)
		stop()
		show(ctx, clip, err)
	}
	return subject.Plan(ctx, o.Options, o.format)
}

// after does something once a time has passed. Stop cancels it, and returns when it is over.
func after(ctx context.Context, wait time.Duration, do func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	over := make(chan struct{})
	go func() {
		defer close(over)
		select {
		case <-time.After(wait):
			do(ctx)
		case <-ctx.Done():
		}
	}()
	return func() {
		cancel()
		<-over
	}
}
