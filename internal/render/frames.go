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
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// A Tick is the picture of one, and what it shows. The caller owns it.
type Tick struct {
	Image image.Image
	View
	// Population is the counter's, if ages are asked for.
	Population int
	// Ages, if asked for, has the age of each bin of Window, as age.Snapshot does.
	Window camera.Window
	Ages   []uint16
}

// Ticks yields each of one play, or else an error and no more.
func (r *Renderer) Ticks(ctx context.Context, withAges bool) iter.Seq2[Tick, error] {
	return func(yield func(Tick, error) bool) {
		if !r.config.Formats.Any(format.Pictorial) {
			yield(Tick{}, ErrNoPictures)
			return
		}
		pass, paint := r.canvas.newPass(withAges), r.canvas.newPainter()
		var shown reading
		var picture raster.Image
		indexed, trueColor := &picture, (*raster.Image)(nil)
		if !r.canvas.exact {
			indexed, trueColor = trueColor, indexed
		}
		for f := range r.script.Frames() {
			err := cmp.Or(ctx.Err(), pass.read(ctx, f, &shown))
			if err == nil {
				err = paint(&shown, indexed, trueColor)
			}
			if err != nil {
				yield(Tick{}, err)
				return
			}
			played, own := r.script, &shown
			if shots := shown.cues[0].shots; shots != nil {
				played, own = shots.canvases[0].Script, &shots.readings[0]
			}
			i, life := played.Scenes[own.scene].Lead()
			cells := own.cues[i].cells
			stronger := cells.From.Snapshot
			if cells.Mix > 0.5 {
				stronger = cells.To.Snapshot
			}
			tick := Tick{View: viewOf(&played.Scenes[own.scene], f.Tick, own.cues[i].Cue), Window: stronger.Window}
			tick.Population = life.Counter.Population(cells.From.Snapshot.Population, cells.From.Snapshot.Visible)
			for range f.Ticks {
				if tick.Image, tick.Ages = toImage(&picture, r.canvas.palette), slices.Clone(stronger.Ages); !yield(tick, nil) {
					return
				}
			}
		}
	}
}

func toImage(m *raster.Image, palette []color.NRGBA) image.Image {
	bounds, pix := image.Rect(0, 0, m.Width, m.Height), make([]uint8, 0, m.Stride()*m.Height)
	for y := range m.Height {
		pix = append(pix, m.Row(y)...)
	}
	if m.Depth == raster.TrueColor {
		return &image.NRGBA{Pix: pix, Stride: m.Stride(), Rect: bounds}
	}
	colors := make(color.Palette, len(palette))
	for i, entry := range palette {
		colors[i] = entry
	}
	return &image.Paletted{Pix: pix, Stride: m.Stride(), Rect: bounds, Palette: colors}
}

// Still returns the first frame of a Script, which needs no Life.
func Still(ctx context.Context, s *script.Script) (image.Image, error) {
	c := newCanvas(s, false, 0)
	shown, err := c.readFirst(ctx)
	if err != nil {
		return nil, err
	}
	var picture raster.Image
	err = c.newPainter()(shown, nil, &picture)
	return toImage(&picture, nil), err
}

func (c *canvas) readFirst(ctx context.Context) (shown *reading, err error) {
	shown = new(reading)
	for f := range c.Frames() {
		err = c.newPass(false).read(ctx, f, shown)
		break
	}
	return shown, err
}
