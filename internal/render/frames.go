package render

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"iter"
	"slices"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/script/camera"
)

// A Frame is the picture of one tick, and what it shows. The caller owns it.
type Frame struct {
	Image image.Image
	// Generation counts from the seed. A blend has that of its larger share.
	Generation int64
	// View is that of the first stage, whose top left is At.
	View camera.View
	At   image.Point
	// Population is the counter's, if ages are asked for.
	Population int
	// Ages, if asked for, has the age of each bin of Window, as age.Snapshot does.
	Window camera.Window
	Ages   []uint16
}

// Frames yields each tick of one play, or else an error and no more.
func (r *Renderer) Frames(ctx context.Context, withAges bool) iter.Seq2[Frame, error] {
	return func(yield func(Frame, error) bool) {
		if !r.config.Formats.Any(format.Pictorial) {
			yield(Frame{}, ErrNoPictures)
			return
		}
		s, stage := r.script, r.canvas.Stages()[0]
		filler, painter, scene := r.newSceneFiller(withAges), r.canvas.NewComposer(), r.canvas.NewScene()
		var picture raster.Image
		indexed, trueColor := &picture, (*raster.Image)(nil)
		if r.canvas.TrueColor() {
			indexed, trueColor = trueColor, indexed
		}
		for shot := range s.Timeline.Shots() {
			err := cmp.Or(ctx.Err(), filler.fill(ctx, shot, &scene))
			if err == nil {
				err = painter.Paint(scene, indexed, trueColor)
			}
			if err != nil {
				yield(Frame{}, err)
				return
			}
			frame := scene.Frames[0]
			take, shown := shot.From, frame.From
			if shot.Mix > 0.5 {
				take, shown = shot.To, frame.To
			}
			for range shot.Ticks {
				f := Frame{r.toImage(&picture), s.Generation(take), shown.View, stage.At, s.Counter.Population(frame.From.Snapshot.Population, frame.From.Snapshot.Visible), shown.Snapshot.Window, slices.Clone(shown.Snapshot.Ages)}
				if !yield(f, nil) {
					return
				}
			}
		}
	}
}

func (r *Renderer) toImage(m *raster.Image) image.Image {
	bounds, pix := image.Rect(0, 0, m.Width, m.Height), make([]uint8, 0, m.Stride()*m.Height)
	for y := range m.Height {
		pix = append(pix, m.Row(y)...)
	}
	if m.Depth == raster.TrueColor {
		return &image.NRGBA{Pix: pix, Stride: m.Stride(), Rect: bounds}
	}
	colors := make(color.Palette, len(r.canvas.Palette()))
	for i, entry := range r.canvas.Palette() {
		colors[i] = entry
	}
	return &image.Paletted{Pix: pix, Stride: m.Stride(), Rect: bounds, Palette: colors}
}
