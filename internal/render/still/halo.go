package still

import (
	"encoding/binary"
	"image"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/compose"
	"github.com/liferender/liferender/internal/script"
)

// halo returns that of a picture. It varies slowly, so it is blurred on a coarse grid.
func halo(m *image.RGBA, h script.Halo) *image.RGBA {
	out, side := image.NewRGBA(m.Rect.Inset(-h.Reach)), max(h.Reach/7, 1)
	var grids [4]*raster.Grid
	for c := range grids {
		grids[c] = raster.NewGrid(out.Rect, side)
	}
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x, row := m.Rect.Min.X, m.Pix[m.PixOffset(m.Rect.Min.X, y):]; x < m.Rect.Max.X; x, row = x+1, row[4:] {
			for c := 0; c < len(grids) && row[3] != 0; c++ {
				*grids[c].Patch(x, y) += float32(row[c])
			}
		}
	}
	var lines [4][]float32
	for c, g := range grids {
		g.Blur(max((h.Reach/side-1)/3, 1), 3)
		lines[c] = make([]float32, out.Rect.Dx())
	}
	gain, own := float32(h.Strength)/float32(side*side), Pixel(h.Color)
	for y := out.Rect.Min.Y; y < out.Rect.Max.Y; y++ {
		for c, g := range grids {
			g.Row(lines[c], out.Rect.Min.X, y)
		}
		row := out.Pix[out.PixOffset(out.Rect.Min.X, y):]
		for x, alpha := range lines[3] {
			if alpha*gain < 0.5 {
				continue
			}
			scale := min(gain, 0xff/alpha)
			if own != 0 {
				binary.LittleEndian.PutUint32(row[4*x:], compose.Scaled(own, compose.Share(uint8(alpha*scale+0.5))))
				continue
			}
			for c := range lines {
				row[4*x+c] = uint8(min(lines[c][x], alpha)*scale + 0.5)
			}
		}
	}
	return out
}
