package sheet

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/fogleman/gg"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/palette"
)

// A canvas is a sheet being drawn, with colours that suit its palette.
type canvas struct {
	image *image.RGBA
	pen   *gg.Context
	err   error // the first

	palette                                palette.Palette
	paper, panel, ink, faint, accent, wash color.Color
}

func newCanvas(width, height int, p palette.Palette) *canvas {
	if p.Background().A == 0 {
		p = p.WithBackground(nil) // the labels need something to stand on
	}
	c := &canvas{palette: p, image: image.NewRGBA(image.Rect(0, 0, width, height))}
	c.paper, c.ink, c.accent = p.Background(), color.White, p.At(0.3)
	if lightness, _, _ := opaque(c.paper).Lab(); lightness > 0.5 {
		c.ink = color.Black
	}
	c.panel, c.faint = blend(c.paper, c.ink, 0.07), blend(c.paper, c.ink, 0.62)
	c.wash = blend(c.panel, c.accent, 0.2)
	c.pen = gg.NewContextForRGBA(c.image)
	c.fill(c.image.Rect, c.paper)
	return c
}

func opaque(c color.Color) colorful.Color {
	converted, _ := colorful.MakeColor(c) // fails only for a transparent one
	return converted
}

func blend(a, b color.Color, t float64) color.Color { return opaque(a).BlendRgb(opaque(b), t) }

func (c *canvas) fill(r image.Rectangle, with color.Color) {
	draw.Draw(c.image, r, image.NewUniform(with), image.Point{}, draw.Src)
}

func (c *canvas) box(r image.Rectangle, radius float64, with color.Color) {
	c.pen.DrawRoundedRectangle(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()), radius)
	c.pen.SetColor(with)
	c.pen.Fill()
}

// An anchor says which top corner of a text is placed.
type anchor int

const (
	topLeft anchor = iota
	topRight
)

// text draws one line, and returns its width.
func (c *canvas) text(s string, at image.Point, pixels float64, with color.Color, a anchor) int {
	mask, err := font.Label(s, pixels)
	if err != nil {
		c.err = cmp.Or(c.err, err)
		return 0
	}
	if a == topRight {
		at.X -= mask.Rect.Dx()
	}
	draw.DrawMask(c.image, mask.Rect.Add(at), image.NewUniform(with), image.Point{}, mask, image.Point{}, draw.Over)
	return mask.Rect.Dx()
}

func (c *canvas) frame(corner image.Point, picture image.Image) {
	board := picture.Bounds().Add(corner)
	c.box(board.Inset(-2), 3, c.paper)
	draw.Draw(c.image, board, picture, image.Point{}, draw.Src)
}

// curve plots the population from 0 to its peak, with a dot for each key frame.
func (c *canvas) curve(area image.Rectangle, h history) {
	peak, last := max(slices.Max(h.population), 1), max(len(h.population)-1, 1)
	point := func(generation int) (x, y float64) {
		return float64(area.Min.X) + float64(area.Dx()*generation)/float64(last),
			float64(area.Max.Y) - float64(area.Dy()*h.population[generation])/float64(peak)
	}
	line := func() {
		// An odd step shows both phases of the blinkers.
		for g := 0; g < len(h.population); g += last/(2*area.Dx()) | 1 {
			c.pen.LineTo(point(g))
		}
		c.pen.LineTo(point(len(h.population) - 1))
	}
	line()
	c.pen.LineTo(float64(area.Max.X), float64(area.Max.Y))
	c.pen.LineTo(float64(area.Min.X), float64(area.Max.Y))
	c.pen.SetColor(c.wash)
	c.pen.Fill()
	line()
	c.pen.SetColor(c.accent)
	c.pen.SetLineWidth(1.25)
	c.pen.Stroke()
	for _, k := range h.frames {
		x, y := point(k.generation)
		c.pen.DrawCircle(x, y, 2.5)
	}
	c.pen.SetColor(c.ink)
	c.pen.Fill()
}
