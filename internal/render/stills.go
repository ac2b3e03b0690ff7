package render

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"slices"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/codec/svg"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/compose"
	"github.com/liferender/liferender/internal/render/still"
	"github.com/liferender/liferender/internal/script"
)

// A stillLayer is neighbours that stand still, flattened once.
type stillLayer struct {
	all     []script.Layer
	canvas  image.Rectangle
	overlay compose.Overlay
	flat    []color.NRGBA // its colour, if it is a box of one
}

// newStillLayer returns that for the first of some layers, and how many it stands for.
func newStillLayer(all []script.Layer, canvas image.Rectangle) (*stillLayer, int) {
	if c, ok := flatColor(all[0]); ok {
		// As indices, it lets cells on it stay in theirs.
		box, m := all[0].Box, new(raster.Image)
		m.Reset(box.Dx(), box.Dy(), raster.Indexed)
		for clear(m.AddRow()); len(m.IDs) < m.Height; {
			m.RepeatRow(0)
		}
		return &stillLayer{all[:1], canvas, compose.Overlay{Pixels: m, Colors: &[256]uint32{still.Pixel(c)}, At: box.Min, Solid: true}, []color.NRGBA{c}}, 1
	}
	n := 1
	for all[0].Pose == nil && n < len(all) && flattens(all[n]) {
		n++
	}
	m := still.Flatten(all[:n], canvas)
	return &stillLayer{all: all[:n], canvas: canvas, overlay: compose.Overlay{Pixels: rasterOf(m), At: m.Rect.Min, Solid: m.Opaque()}}, n
}

func flattens(l script.Layer) bool {
	_, marks := l.Content.(*script.Marks)
	return !marks && l.Content.Follows() == nil && l.Pose == nil
}

func flatColor(l script.Layer) (color.NRGBA, bool) {
	if fill, ok := l.Content.(*script.Fill); ok && len(fill.Colors) == 1 && l.Mask == nil && !l.Box.Empty() {
		return fill.Colors[0], fill.Colors[0].A == 0xff
	}
	return color.NRGBA{}, false
}

// rasterOf returns the pixels of m, with each run of equal rows stored once.
func rasterOf(m *image.RGBA) *raster.Image {
	r := new(raster.Image)
	r.Reset(max(m.Rect.Dx(), 1), m.Rect.Dy(), raster.TrueColor)
	for y := range m.Rect.Dy() {
		if row := m.Pix[y*m.Stride:][:r.Stride()]; y > 0 && bytes.Equal(row, r.Row(y-1)) {
			r.RepeatRow(y - 1)
		} else {
			copy(r.AddRow(), row)
		}
	}
	return r
}

func (l *stillLayer) colors() ([]color.NRGBA, bool) {
	// Words are in exactly the ink that was asked for.
	inks := slices.Clone(l.flat)
	for _, each := range l.all {
		if t, ok := each.Content.(*script.Type); ok && len(t.Ink.Colors) == 1 && t.Ink.Colors[0].A == 0xff {
			inks = append(inks, t.Ink.Colors[0])
		}
	}
	return inks, l.flat != nil
}

func (*stillLayer) read(context.Context, *pass, *cue, []cue) error { return nil }

func (l *stillLayer) newPainter() func(*cue) (compose.Overlay, error) {
	return func(*cue) (compose.Overlay, error) { return l.overlay, nil }
}

func (l *stillLayer) vectors(d *svg.Document, _ *cue) (bool, error) {
	for _, each := range l.all {
		if err := l.draw(d, each); err != nil {
			return true, err
		}
	}
	return true, nil
}

// draw gives fills and type as vectors, and the rest as pixels.
func (l *stillLayer) draw(d *svg.Document, layer script.Layer) error {
	at := script.PointAt(layer.Box.Min)
	paint := func(g script.Gradient) svg.Gradient {
		return svg.Gradient{Colors: g.Colors, From: svg.Point(g.From.Plus(at)), To: svg.Point(g.To.Plus(at)), Radial: g.Radial}
	}
	embed := func(layer script.Layer) error {
		m := still.Flatten([]script.Layer{layer}, l.canvas)
		return d.Picture(m, m.Rect.Min)
	}
	if fill, ok := layer.Content.(*script.Fill); ok && layer.Mask == nil {
		d.Fill(paint(fill.Gradient), layer.Box)
		return nil
	}
	t, ok := layer.Content.(*script.Type)
	if !ok || layer.Mask != nil {
		return embed(layer)
	}
	for _, line := range t.Lines {
		var path svg.Path
		line.Trace(line.Pen, func(move bool, points []gg.Point) {
			path.Step(move, len(points))
			for _, p := range points {
				path.Point(svg.Point{X: p.X + at.X, Y: p.Y + at.Y})
			}
		})
		d.Words(paint(t.Ink), &path, line.String())
		if emoji := line.Emoji(line.Pen, line.Bounds(line.Pen)); emoji != nil {
			if err := d.Picture(emoji, emoji.Rect.Min.Add(layer.Box.Min)); err != nil {
				return err
			}
		}
	}
	return nil
}
