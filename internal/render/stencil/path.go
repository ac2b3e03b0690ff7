package stencil

import (
	"image"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/script"
)

// trace returns the mask of a curve or an area.
func trace(m script.Mark) *image.Alpha {
	var r image.Rectangle
	points := m.Points()
	for _, p := range points {
		r = r.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(int(p.X), int(p.Y))).Inset(-int(m.Size)))
	}
	dc := gg.NewContext(r.Dx(), r.Dy())
	dc.Translate(float64(-r.Min.X), float64(-r.Min.Y))
	dc.SetRGB(1, 1, 1)
	for _, p := range points {
		dc.LineTo(p.X, p.Y)
	}
	switch {
	case m.Kind == script.AreaMark:
		dc.Fill()
	case len(points) == 1:
		dc.DrawCircle(points[0].X, points[0].Y, m.Size/2)
		dc.Fill()
	default:
		dc.SetLineWidth(m.Size)
		dc.Stroke()
	}
	mask := dc.AsMask()
	mask.Rect = r
	for i := 0; i < len(mask.Pix) && m.Kind == script.AreaMark; i++ {
		mask.Pix[i] = uint8(int(mask.Pix[i]) * (r.Dy() - i/mask.Stride) / r.Dy())
	}
	return mask
}
