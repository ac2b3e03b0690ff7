package cells

import (
	"image"
	"image/color"
	"slices"
)

// Colors gives some cells colours of their own. Each layer has a pixel for each
// cell of its rectangle, which is clear if the cell has none, and later layers
// lie over earlier ones. Layers are never changed, so copies share them.
type Colors []*image.NRGBA

// At returns the colour of a cell, and whether it has one.
func (c Colors) At(p image.Point) (color.NRGBA, bool) {
	for _, layer := range slices.Backward(c) {
		if own := layer.NRGBAAt(p.X, p.Y); own.A != 0 {
			return own, true
		}
	}
	return color.NRGBA{}, false
}

// Moved returns the colours of cells that have moved by d.
func (c Colors) Moved(d image.Point) (moved Colors) {
	for _, layer := range c {
		moved = append(moved, &image.NRGBA{Pix: layer.Pix, Stride: layer.Stride, Rect: layer.Rect.Add(d)})
	}
	return moved
}

// Oriented returns the colours of cells that are where o puts them.
func (c Colors) Oriented(o Pose) (turned Colors) {
	for _, layer := range c {
		coloured := Colors{layer}.Cells()
		m := image.NewNRGBA(coloured.Oriented(o).Bounds())
		for p := range coloured.All() {
			to := o.Point(p)
			m.SetNRGBA(to.X, to.Y, layer.NRGBAAt(p.X, p.Y))
		}
		turned = append(turned, m)
	}
	return turned
}

// Cells returns those that have a colour.
func (c Colors) Cells() *Set {
	s := new(Set)
	for _, layer := range c {
		for i := 0; i < len(layer.Pix); i += 4 {
			if layer.Pix[i+3] != 0 {
				s.Add(layer.Rect.Min.Add(image.Pt(i%layer.Stride/4, i/layer.Stride)))
			}
		}
	}
	return s
}

// Mapped returns a copy with each colour changed by f, which sees it once.
func (c Colors) Mapped(f func(color.NRGBA) color.NRGBA) (mapped Colors) {
	known := map[color.NRGBA]color.NRGBA{}
	for _, layer := range c {
		m := image.NewNRGBA(layer.Rect)
		for p := range (Colors{layer}).Cells().All() {
			from := layer.NRGBAAt(p.X, p.Y)
			if _, ok := known[from]; !ok {
				known[from] = f(from)
			}
			m.SetNRGBA(p.X, p.Y, known[from])
		}
		mapped = append(mapped, m)
	}
	return mapped
}
