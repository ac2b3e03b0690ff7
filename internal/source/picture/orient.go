package picture

import (
	"image"
	"image/color"
)

// An orientation leads from a point of the upright picture to the stored one:
// swap x and y, then mirror. The zero value changes nothing.
type orientation struct {
	swap, mirrorX, mirrorY bool
}

// orientationOf reads the orientation tag of EXIF data, which is a TIFF file.
func orientationOf(exif []byte) orientation {
	v := directoryOf(exif).number(orientationTag)
	return orientation{
		swap:    v >= 5 && v <= 8,
		mirrorX: v == 2 || v == 3 || v == 7 || v == 8,
		mirrorY: v == 3 || v == 4 || v == 6 || v == 7,
	}
}

// upright returns a stored picture as it is to be seen.
func (o orientation) upright(stored image.Image) image.Image {
	if o == (orientation{}) {
		return stored
	}
	return turned{stored, o}
}

// swapped returns p with x and y exchanged if o does that.
func (o orientation) swapped(p image.Point) image.Point {
	if o.swap {
		return image.Pt(p.Y, p.X)
	}
	return p
}

// source returns where the upright point p lies in a stored picture of the given size.
func (o orientation) source(p, size image.Point) image.Point {
	p = o.swapped(p)
	if o.mirrorX {
		p.X = size.X - 1 - p.X
	}
	if o.mirrorY {
		p.Y = size.Y - 1 - p.Y
	}
	return p
}

// turned shows a stored picture upright without copying it, so that a
// photograph can be scaled down first and turned afterwards.
type turned struct {
	stored image.Image
	orientation
}

func (t turned) ColorModel() color.Model { return t.stored.ColorModel() }

func (t turned) Bounds() image.Rectangle {
	return image.Rectangle{Max: t.swapped(t.stored.Bounds().Size())}
}

func (t turned) At(x, y int) color.Color {
	r := t.stored.Bounds()
	p := t.source(image.Pt(x, y), r.Size()).Add(r.Min)
	return t.stored.At(p.X, p.Y)
}

// sourceRect returns where an upright rectangle lies in the stored picture.
func (t turned) sourceRect(r image.Rectangle) image.Rectangle {
	stored, one := t.stored.Bounds(), image.Pt(1, 1)
	r = image.Rectangle{t.source(r.Min, stored.Size()), t.source(r.Max.Sub(one), stored.Size())}.Canon()
	return image.Rectangle{r.Min, r.Max.Add(one)}.Add(stored.Min)
}
