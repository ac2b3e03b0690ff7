package paint

import (
	"github.com/liferender/liferender/internal/age"
	"github.com/liferender/liferender/internal/camera"
	"github.com/liferender/liferender/internal/raster"
)

// An Exposure is a snapshot and where it goes on the stage.
type Exposure struct {
	Snapshot *age.Snapshot
	View     camera.View
}

// dot returns the pixels along the side of one of the snapshot's dots.
func (e Exposure) dot() float64 { return e.View.Dot * float64(e.Snapshot.Span) / float64(e.View.Span) }

// A Frame is what to paint: From, blended with a share Mix of To.
type Frame struct {
	From, To Exposure
	Mix      float64
	Count    Count
}

// A Painter owns one worker's scratch memory.
type Painter struct {
	scene   *Scene
	stamper stamper
	zoomer  zoomer
	glow    *glow
	mapper  *mapper
	bar     []uint8

	indices, from, to, blended, whole raster.Image
	converted                         []int
}

// NewPainter returns a painter for one goroutine.
func (s *Scene) NewPainter() *Painter {
	p := &Painter{scene: s}
	if s.look.Glow > 0 {
		p.glow = newGlow(s)
	}
	return p
}

// Paint draws f into each of the two pictures that is not nil.
func (p *Painter) Paint(f Frame, indexed, trueColor *raster.Image) error {
	s := p.scene
	if s.bar != nil {
		var err error
		if p.bar, err = s.bar.paint(p.bar, f.Count); err != nil {
			return err
		}
	}
	if f.Mix == 0 && p.glow == nil && !s.look.Zooms {
		p.paintPlain(f.From, indexed, trueColor)
		return nil
	}
	if trueColor == nil {
		trueColor = &p.whole
	}
	p.paintLayered(f, trueColor)
	if indexed != nil {
		if p.mapper == nil {
			p.mapper = newMapper(s.palette)
		}
		p.reset(indexed, raster.Indexed)
		p.convert(indexed, trueColor, p.mapper.mapRow)
		if p.glow != nil { // whose rows are all stored apart
			for y := range s.look.Stage.Y {
				p.mapper.soften(indexed.Row(y), trueColor.Row(y), y)
			}
		}
	}
	return nil
}

func (p *Painter) paintPlain(e Exposure, indexed, trueColor *raster.Image) {
	if indexed == nil {
		indexed = &p.indices
	}
	p.reset(indexed, raster.Indexed)
	p.stamper.paint(indexed, p.scene, e)
	p.addBar(indexed, func(dst, src []uint8) { copy(dst, src) })
	if trueColor != nil {
		p.reset(trueColor, raster.TrueColor)
		p.convert(trueColor, indexed, p.scene.inks.colorRow)
	}
}

func (p *Painter) paintLayered(f Frame, m *raster.Image) {
	layer := &p.from
	p.paintLayer(layer, f.From)
	if f.Mix > 0 {
		p.paintLayer(&p.to, f.To)
		layer = &p.blended
		p.reset(layer, raster.TrueColor)
		blend(layer, &p.from, &p.to, f.Mix)
	}
	p.reset(m, raster.TrueColor)
	switch {
	case p.glow != nil:
		p.glow.paint(m, layer, f)
	case p.scene.Transparent():
		p.convert(m, layer, unpremultiply)
	default:
		p.convert(m, layer, makeOpaque)
	}
	p.addBar(m, p.scene.inks.colorRow)
}

func (p *Painter) paintLayer(layer *raster.Image, e Exposure) {
	p.reset(layer, raster.TrueColor)
	if p.scene.look.Zooms {
		p.zoomer.paint(layer, p.scene, e)
		return
	}
	p.reset(&p.indices, raster.Indexed)
	p.stamper.paint(&p.indices, p.scene, e)
	p.convert(layer, &p.indices, p.scene.inks.layerRow)
}

func (p *Painter) addBar(m *raster.Image, convert func(dst, src []uint8)) {
	for rest := p.bar; len(rest) > 0; rest = rest[m.Width:] {
		convert(m.AddRow(), rest[:m.Width])
	}
}

func (p *Painter) reset(m *raster.Image, depth raster.Depth) {
	size := p.scene.Size()
	m.Reset(size.X, size.Y, depth)
}

// convert adds the rows of src to dst, and does the work once per stored row.
func (p *Painter) convert(dst, src *raster.Image, row func(dst, src []uint8)) {
	p.converted = unset(p.converted, src.Stored())
	for y, id := range src.IDs {
		if !repeat(dst, &p.converted[id]) {
			row(dst.AddRow(), src.Row(y))
		}
	}
}
