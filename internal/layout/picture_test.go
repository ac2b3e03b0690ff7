package layout

import (
	"image"
	"image/color"
	"testing"
)

func TestAPortraitKeepsItsFaceInAnyPlace(t *testing.T) {
	face, portrait := color.RGBA{0xff, 0, 0, 0xff}, image.NewRGBA(image.Rect(0, 0, 300, 400))
	for i := range 300 * 400 {
		if p := image.Pt(i%300, i/300); p.In(image.Rect(110, 30, 190, 170)) {
			portrait.SetRGBA(p.X, p.Y, face)
		} else {
			portrait.SetRGBA(p.X, p.Y, color.RGBA{0, 0, 0xff, 0xff})
		}
	}
	for _, size := range []image.Point{{300, 300}, {600, 330}, {900, 200}, {200, 500}} {
		m := Filling(portrait, size)
		var seen image.Rectangle
		for i := range size.X * size.Y {
			if p := image.Pt(i%size.X, i/size.X); m.RGBAAt(p.X, p.Y) == face {
				seen = seen.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
			}
		}
		// The last quarter may crumble.
		if !m.Opaque() || m.Rect.Size() != size || seen.Min.Y == 0 || seen.Max.Y > size.Y*3/4 || seen.Dy() < seen.Dx()*16/10 {
			t.Errorf("in %v the face is in %v", size, seen)
		}
	}
}
