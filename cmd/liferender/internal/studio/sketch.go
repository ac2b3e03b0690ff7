package studio

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"slices"
	"time"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/direct/target"
)

// plan directs the clip of an order. That can take seconds, so it sends sketches
// meanwhile. Whatever stops a sketch is for the plan itself to report.
func (o *order) plan(ctx context.Context, subject *settings.Subject, patience time.Duration, out *reply) (*frames.Clip, error) {
	formats := []frames.Format{o.format}
	if o.soundApart() {
		formats = append(formats, frames.WAV)
	}
	show := func(ctx context.Context, clip *frames.Clip, zoom int, err error) {
		var png bytes.Buffer
		if err == nil && o.checkClip(clip, frames.PNG) == nil && clip.Encode(ctx, &png, frames.PNG) == nil {
			size := clip.Info().Size.Mul(zoom)
			_ = out.send(event{Sketch: &sketch{size.X, size.Y, png.Bytes()}}) // the next event fails too
		}
	}
	still := func(ctx context.Context) {
		rough, zoom := o.rough()
		clip, err := subject.Sketch(ctx, rough)
		show(ctx, clip, zoom, err)
	}
	if o.IsCard() {
		still(ctx)
		return subject.Plan(ctx, o.Options, formats...)
	}

	// The picture jumps from a still of a pattern to its clip, so that is a last resort.
	stop := after(ctx, patience, still)
	defer stop()
	if o.isFitted() {
		// To fit a size, a file is encoded, perhaps many times. Raw frames have none to fit.
		unfitted := o.Options
		unfitted.MaxSize, unfitted.Quality, unfitted.Sound = 0, 0, frames.Sound{}
		clip, err := subject.Plan(ctx, unfitted, frames.RGBA)
		stop()
		show(ctx, clip, 1, err)
	}
	return subject.Plan(ctx, o.Options, formats...)
}

// isFitted reports whether the file has a size to keep within.
func (o *order) isFitted() bool {
	return o.format == frames.GIF || o.Options.Target != 0 || o.Options.MaxSize != 0
}

// rough returns the options for a sketch, and how many times smaller they make it.
// A card is laid out alike at any size, unless something is given in pixels or cells.
func (o *order) rough() (_ frames.Options, zoom int) {
	const usualSide, roughSide = 900, 450
	rough := o.Options
	rough.Sound = frames.Sound{}
	size := cmp.Or(rough.Size, target.All[rough.Target].Canvas, image.Pt(usualSide, usualSide))
	zoom = min(size.X, size.Y) / roughSide
	if zoom < 2 || !o.IsCard() || rough.Target != 0 && target.All[rough.Target].Canvas.X == 0 ||
		slices.ContainsFunc([]string{"cell", "gap", "view", "board", "margin"}, o.Values.Has) {
		return rough, 1
	}
	rough.Size = size.Div(zoom)
	return rough, zoom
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
