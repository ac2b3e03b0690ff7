package flash

import (
	"context"
	"image"
	"math"

	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/render/reel"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// A probe gives the points over a layer of Life their levels.
type probe struct {
	*script.Life
	layer    *script.Layer
	index    int
	reel     *reel.Reel
	contrast float32
	// spots are for a view and a window, which seldom change.
	spots  []spot
	view   camera.View
	window camera.Window
}

// A spot is a point, the bin under it, and how much of the layer shows there.
type spot struct {
	point, bin int
	shows      float32
}

func probesOf(sc *script.Scene) (all []*probe) {
	for i, l := range sc.Layers {
		life, ok := l.Content.(*script.Life)
		if !ok || life.Only != nil || life.Look.Heat != nil {
			continue
		}
		look, shades := &life.Look, age.Shades{Live: []uint8{1}, Dead: []uint8{0}}
		if look.Lineage != nil && look.Lineage.States != nil { // a cell is bright just after it changes its state
			shades.Live = []uint8{1, 0}
		}
		p := &probe{Life: life, layer: &sc.Layers[i], index: i, contrast: 1}
		if ground := look.Palette.Background(); ground.A != 0 && look.Lineage == nil && look.Live == nil && life.Through == nil {
			p.contrast = 0
			for i := range 9 {
				p.contrast = max(p.contrast, float32(math.Abs(script.Luminance(look.Palette.At(float64(i)/8))-script.Luminance(ground))))
			}
		}
		p.reel = reel.New(reel.RunOf(life.Run, shades, life.Window))
		all = append(all, p)
	}
	return all
}

// read reports whether the cells are large enough to count.
func (p *probe) read(ctx context.Context, m *meter, c script.Cue) (bool, error) {
	view := p.ViewOf(c.Entry)
	if view.Bin > 1 || view.Pixels*m.zoom < finest {
		return false, nil
	}
	cover := p.cover(view.Pixels)
	for i, take := range [...]int{c.Entry.From, c.Entry.To} {
		weight := p.contrast * float32(c.Opacity*[...]float64{1 - c.Entry.Mix, c.Entry.Mix}[i])
		if i > 0 && weight == 0 {
			break
		}
		snapshot, err := p.reel.Take(ctx, take)
		if err != nil {
			return false, err
		}
		p.aim(m, view, snapshot.Window)
		for _, s := range p.spots {
			at := &m.points[s.point]
			at.level, at.cover = at.level*float32(i), cover
			if s.bin >= 0 {
				at.level += choose(mask(snapshot.Shades[s.bin] != 0), weight*s.shows, 0)
			}
		}
	}
	return true, nil
}

// cover returns the share of its square that a cell lights.
func (p *probe) cover(pixels float64) float32 {
	look := &p.Look
	if !look.Zooms {
		pixels = float64(look.Cell)
	}
	side := 1 - float64(look.Gap)/max(pixels, float64(look.Cell), 1)
	share := side * side
	if look.Shape == script.Circle {
		share *= 0.85
	}
	return float32(share + (1-share)*look.Glow/2)
}

func (p *probe) aim(m *meter, view camera.View, window camera.Window) {
	if p.spots != nil && view == p.view && window == p.window {
		return
	}
	p.spots, p.view, p.window = p.spots[:0], view, window
	box, seen := p.layer.Box, window.Rect()
	for i, at := range m.places {
		pixel, s := image.Pt(int(at.X), int(at.Y)), spot{i, -1, 1}
		if shown := p.layer.Mask; shown != nil {
			s.shows = float32(shown.AlphaAt(pixel.X, pixel.Y).A) / 0xff
		}
		if !pixel.In(box) || s.shows == 0 {
			continue
		}
		x, y := view.Lattice.Back((at.X-float64(box.Min.X)-view.X)/view.Pixels, (at.Y-float64(box.Min.Y)-view.Y)/view.Pixels)
		if cell := view.Anchor.Add(image.Pt(int(math.Floor(x)), int(math.Floor(y)))); cell.In(seen) {
			s.bin = window.Index(cell)
		}
		p.spots = append(p.spots, s)
	}
}
