package render

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/codec/svg"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/compose"
)

// writeSVG writes the first frame.
func (r *Renderer) writeSVG(ctx context.Context, out Output) error {
	shown, err := r.canvas.readFirst(ctx)
	if err != nil {
		return err
	}
	d := svg.New(r.canvas.Size)
	for i, l := range r.canvas.scenes[0] {
		if c := &shown.cues[i]; l != nil && c.Opacity > 0 && err == nil {
			described := r.canvas.Scenes[0].Layers[i]
			d.Posed(c.Opacity, c.Shift, func() {
				drawn := false
				if described.Mask == nil || described.Content.Follows() == nil {
					drawn, err = l.vectors(d, c)
				}
				if !drawn && err == nil {
					err = r.embed(d, l, c, described.Mask)
				}
			})
		}
	}
	if err != nil {
		return err
	}
	if _, err := d.WriteTo(out.Writer); err != nil {
		return err
	}
	out.Progress.Tell(1, 1)
	return nil
}

// embed adds a layer to a document as pixels.
func (r *Renderer) embed(d *svg.Document, l layer, c *cue, mask *image.Alpha) error {
	o, err := l.newPainter()(c)
	if err != nil {
		return err
	}
	var picture raster.Image
	o.Opacity, o.Mask = compose.Opaque, mask
	compose.New(r.canvas.Size, nil, false).Paint(&picture, []compose.Overlay{o})
	box := image.Rect(0, 0, o.Pixels.Width, o.Pixels.Height).Add(o.At).Intersect(image.Rectangle{Max: r.canvas.Size})
	if box.Empty() {
		return nil
	}
	return d.Picture(toImage(&picture, nil).(*image.NRGBA).SubImage(box), box.Min)
}
