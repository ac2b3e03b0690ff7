// Package still draws the layers that stand still: fills, pictures and type.
package still

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/compose"
	"github.com/liferender/liferender/internal/script"
)

// Flatten returns layers that stand still as one picture, of as much of a canvas as they reach.
func Flatten(layers []script.Layer, canvas image.Rectangle) *image.RGBA {
	var all image.Rectangle
	for _, l := range layers {
		all = all.Union(reach(l))
	}
	dst := image.NewRGBA(all.Intersect(canvas))
	for _, l := range layers {
		m := pixels(l, reach(l).Intersect(canvas).Intersect(l.Box).Sub(l.Box.Min))
		m.Rect = m.Rect.Add(l.Box.Min)
		if l.Halo.Reach > 0 && l.Halo.Strength > 0 {
			lay(dst, halo(m, l.Halo), nil)
		}
		lay(dst, m, l.Mask)
	}
	return dst
}

func reach(l script.Layer) image.Rectangle {
	if l.Mask != nil {
		return l.Box.Intersect(l.Mask.Rect)
	}
	return l.Box.Inset(-l.Halo.Reach)
}

// pixels returns a part of a layer's content.
func pixels(l script.Layer, r image.Rectangle) *image.RGBA {
	switch c := l.Content.(type) {
	case *script.Picture:
		return new(*c.Pixels.SubImage(r).(*image.RGBA))
	case *script.Type:
		m := filled(&c.Ink, r, c.Mask(r))
		for _, line := range c.Lines {
			if emoji := line.Emoji(line.Pen, line.Bounds(line.Pen)); emoji != nil {
				draw.Draw(m, emoji.Rect, emoji, emoji.Rect.Min, draw.Over)
			}
		}
		return m
	}
	return filled(&l.Content.(*script.Fill).Gradient, r, nil)
}

// filled returns a gradient through a mask, if that is not nil.
func filled(g *script.Gradient, r image.Rectangle, mask *image.Alpha) *image.RGBA {
	var table [1024]uint32
	for i := range table {
		table[i] = Pixel(g.At(float64(i) / float64(len(table)-1)))
	}
	m := image.NewRGBA(r)
	for y := range r.Dy() {
		row := m.Pix[y*m.Stride:]
		for x := range r.Dx() {
			share := uint32(compose.Opaque)
			if mask != nil {
				share = compose.Share(mask.Pix[y*mask.Stride+x])
			}
			if share > 0 {
				along := g.Along(script.Point{X: float64(r.Min.X+x) + 0.5, Y: float64(r.Min.Y+y) + 0.5})
				binary.LittleEndian.PutUint32(row[4*x:], compose.Scaled(table[int(along*float64(len(table)-1)+0.5)], share))
			}
		}
	}
	return m
}

// Pixel returns a colour as an overlay holds it.
func Pixel(c color.NRGBA) uint32 { return compose.Premultiplied(raster.Pack(c)) }

// lay puts src over dst, through a mask if that is not nil.
func lay(dst, src *image.RGBA, mask *image.Alpha) {
	r := dst.Rect.Intersect(src.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		var shown []uint8
		if mask != nil {
			shown = mask.Pix[mask.PixOffset(r.Min.X, y):]
		}
		compose.Lay(dst.Pix[dst.PixOffset(r.Min.X, y):][:4*r.Dx()], src.Pix[src.PixOffset(r.Min.X, y):], shown, compose.Opaque)
	}
}
