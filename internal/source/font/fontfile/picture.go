package fontfile

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"github.com/fogleman/gg"
	"github.com/go-text/typesetting/font"
	"golang.org/x/image/draw"
)

// pictureEm is the size at which coloured glyphs are painted, in pixels.
const pictureEm = 96

// Picture paints the coloured glyphs of an emoji, from bitmaps (CBDT, sbix) or
// from layers (COLR), and crops them. It returns nil if f has no colour for it.
func (f *Face) Picture(emoji string) (*image.RGBA, error) {
	if !f.HasColor() || !f.Has(emoji) {
		return nil, nil
	}
	glyphs, err := f.Shape(Run{Text: []rune(emoji)})
	if err != nil {
		return nil, err
	}
	var picture *image.RGBA
	err = f.use(func(s *shaper) error {
		const mostGlyphs = 8
		if len(glyphs) > mostGlyphs {
			return nil
		}
		// Half an em of margin, and the baseline where it leaves room for any emoji.
		canvas := image.NewRGBA(image.Rect(0, 0, pictureEm*(1+3*len(glyphs))/2+pictureEm/2, 2*pictureEm))
		scale := pictureEm / float64(s.face.Upem())
		pen := gg.Translate(pictureEm/2, 1.4*pictureEm).Scale(scale, -scale)
		for _, g := range glyphs {
			if err := paintGlyph(canvas, s.face, g.ID, pen.Translate(g.X, g.Y)); err != nil {
				return err
			}
			pen = pen.Translate(g.Advance, 0)
		}
		picture = Cropped(canvas)
		return nil
	})
	return picture, err
}

// paintGlyph paints a glyph if it is coloured. place takes the font's units to pixels.
func paintGlyph(canvas *image.RGBA, face *font.Face, id font.GID, place gg.Matrix) error {
	if layers, ok := face.GlyphDataColor(id); ok {
		return (&painter{face: face}).paint(canvas, layers.Paint, place)
	}
	bitmap, ok := face.GlyphDataBitmap(id)
	if !ok || bitmap.Format != font.PNG {
		return nil
	}
	const largest = 2048
	if c, err := png.DecodeConfig(bytes.NewReader(bitmap.Data)); err != nil || max(c.Width, c.Height) > largest {
		return ErrDamaged
	}
	m, err := png.Decode(bytes.NewReader(bitmap.Data))
	box, ok := face.GlyphExtents(id)
	if err != nil || !ok {
		return ErrDamaged
	}
	pixel := func(x, y float32) image.Point {
		px, py := place.TransformPoint(float64(x), float64(y))
		return image.Pt(int(math.Round(px)), int(math.Round(py)))
	}
	to := image.Rectangle{pixel(box.XBearing, box.YBearing), pixel(box.XBearing+box.Width, box.YBearing+box.Height)}.Canon()
	if max(to.Dx(), to.Dy()) > largest {
		return ErrDamaged
	}
	draw.BiLinear.Scale(canvas, to, m, m.Bounds(), draw.Over, nil)
	return nil
}

// Cropped returns the part of m that is more than a faint shadow, or nil.
func Cropped(m image.RGBA64Image) *image.RGBA {
	var ink image.Rectangle
	for y := m.Bounds().Min.Y; y < m.Bounds().Max.Y; y++ {
		for x := m.Bounds().Min.X; x < m.Bounds().Max.X; x++ {
			if m.RGBA64At(x, y).A >= 0x4000 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if ink.Empty() {
		return nil
	}
	part := image.NewRGBA(image.Rectangle{Max: ink.Size()})
	draw.Draw(part, part.Rect, m, ink.Min, draw.Src)
	return part
}
