package layout

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/picture"
)

// Contain returns the largest size of some shape that fits in room.
func Contain(shape, room image.Point) image.Point {
	scale := min(float64(room.X)/float64(shape.X), float64(room.Y)/float64(shape.Y))
	return image.Pt(max(int(scale*float64(shape.X)+1e-6), 1), max(int(scale*float64(shape.Y)+1e-6), 1))
}

// Centred returns a box of some size in the middle of another.
func Centred(size image.Point, in image.Rectangle) image.Rectangle {
	return image.Rectangle{Max: size}.Add(in.Min.Add(in.Size().Sub(size).Div(2)))
}

// Covering returns m at a size, with what does not fit cut off. Of a tall one more
// goes at the bottom, as faces are seldom there.
func Covering(m image.Image, size image.Point) *image.RGBA {
	kept := Centred(Contain(size, m.Bounds().Size()), m.Bounds())
	up := (kept.Min.Y - m.Bounds().Min.Y) * 2 / 5
	if m.Bounds().Dy() > m.Bounds().Dx() { // a portrait, with the head near its top
		up = up * 11 / 5
	}
	return picture.Scaled(m, kept.Sub(image.Pt(0, up)), size)
}

// Filling is Covering, but keeps most of the height of m. Where that leaves it too
// narrow, a blur of it fills the sides.
func Filling(m image.Image, size image.Point) *image.RGBA {
	const least, kept, blurred = 0.58, 0.72, 6 // shares of its height, and pixels across
	own := m.Bounds().Size()
	if own.X >= own.Y && 2*size.Y*own.X > size.X*own.Y || float64(size.Y*own.X) >= least*float64(size.X*own.Y) {
		return Covering(m, size)
	}
	small := picture.Scaled(m, m.Bounds(), image.Pt(blurred, blurred/2))
	all := picture.Scaled(small, small.Rect, size)
	middle := Covering(m, image.Pt(min(max(int(float64(size.Y*own.X)/(kept*float64(own.Y))), 1), size.X), size.Y))
	draw.Draw(all, Centred(middle.Rect.Size(), all.Rect), middle, image.Point{}, draw.Src)
	return all
}

// A Logo is a picture without its clear margins.
type Logo struct {
	source image.Image
	crop   image.Rectangle
	// Small is the whole of it, at a size that will do to judge its colours.
	Small *image.RGBA
}

// NewLogo finds the margins of m.
func NewLogo(m image.Image) *Logo {
	const side = 192
	all := m.Bounds()
	l := &Logo{source: m, Small: picture.Scaled(m, all, Contain(all.Size(), image.Pt(side, side)))}
	var ink image.Rectangle
	for i := 0; i < len(l.Small.Pix); i += 4 {
		if p := image.Pt(i%l.Small.Stride/4, i/l.Small.Stride); l.Small.Pix[i+3] > 0 {
			ink = ink.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
		}
	}
	small := l.Small.Rect.Size()
	l.crop = image.Rect(ink.Min.X*all.Dx()/small.X, ink.Min.Y*all.Dy()/small.Y, (ink.Max.X*all.Dx()+small.X-1)/small.X, (ink.Max.Y*all.Dy()+small.Y-1)/small.Y).Add(all.Min)
	return l
}

// Blank reports whether all of l is clear.
func (l *Logo) Blank() bool { return l.crop.Empty() }

// Shape returns its size in its own pixels.
func (l *Logo) Shape() image.Point { return l.crop.Size() }

// SizeFor returns the size at which it weighs about as much as a square of some side, within room.
func (l *Logo) SizeFor(side float64, room image.Point) image.Point {
	// A long wordmark needs more area than a symbol, for its small print.
	shape := float64(l.crop.Dx()) / float64(l.crop.Dy())
	return Contain(l.Shape(), image.Pt(room.X, min(room.Y, int(side/math.Pow(shape, 0.33)))))
}

// Layers returns l in a box of its shape. Unless plate is clear, it lies on one of that colour, within the box.
func (l *Logo) Layers(box image.Rectangle, plate color.NRGBA) (all []script.Layer) {
	if plate.A != 0 {
		dc, margin := gg.NewContext(box.Dx(), box.Dy()), (min(box.Dx(), box.Dy())+5)/7
		dc.DrawRoundedRectangle(0, 0, float64(box.Dx()), float64(box.Dy()), 1.2*float64(margin))
		dc.SetColor(plate)
		dc.Fill()
		all = append(all, script.Layer{Content: &script.Picture{Pixels: dc.Image().(*image.RGBA)}, Box: box})
		box = Centred(Contain(l.Shape(), box.Inset(margin).Size()), box)
	}
	return append(all, script.Layer{Content: &script.Picture{Pixels: picture.Scaled(l.source, l.crop, box.Size())}, Box: box})
}

// Near returns a mask of r that is opaque in some boxes, and fades to nothing over a
// reach of pixels around them. With invert, it is the other way round.
func Near(boxes []image.Rectangle, reach int, r image.Rectangle, invert bool) *image.Alpha {
	g := raster.NewGrid(r, max(reach/6, 1))
	for i := range g.Values {
		x, y := r.Min.X+i%g.Columns*g.Side+g.Side/2, r.Min.Y+i/g.Columns*g.Side+g.Side/2
		distance := math.Inf(1)
		for _, b := range boxes {
			// A pixel takes from the patches beside its own, so those must be full too.
			b = b.Inset(-g.Side)
			dx, dy := float64(max(b.Min.X-x, x-b.Max.X, 0)), float64(max(b.Min.Y-y, y-b.Max.Y, 0))
			distance = min(distance, dx*dx+dy*dy)
		}
		t := min(math.Sqrt(distance)/float64(max(reach-2*g.Side, 1)), 1)
		if g.Values[i] = float32(t * t * (3 - 2*t)); !invert {
			g.Values[i] = 1 - g.Values[i]
		}
	}
	return g.Mask()
}
