package paint

import (
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/script/camera"
)

// An Exposure is a snapshot and where it goes on the stage.
type Exposure struct {
	Snapshot *age.Snapshot
	View     camera.View
	// Generation counts from the seed. Tints has the colour of each bin that shows,
	// if cells inherit theirs.
	Generation int64
	Tints      []uint32
}

// bin returns the pixels along the side of one of the snapshot's bins.
func (e Exposure) bin() float64 { return e.View.Pixels * float64(e.Snapshot.Bin) / float64(e.View.Bin) }

// A Frame is what to paint: From, blended with a share Mix of To.
type Frame struct {
	From, To Exposure
	Mix      float64
	// Wipe makes To sweep across From, rather than show through it evenly.
	Wipe  bool
	Count Count
}

// NewFrame returns a frame with snapshots of its own, to be filled.
func NewFrame() Frame {
	return Frame{From: Exposure{Snapshot: new(age.Snapshot)}, To: Exposure{Snapshot: new(age.Snapshot)}}
}

// A Painter owns one worker's scratch memory.
type Painter struct {
	kit        *Kit
	stamper    stamper
	zoomer     zoomer
	overlayers [2]overlayer // for From and To, whose light may differ much
	glow       *glow
	mapper     *mapper
	bar        []uint8

	indices, from, to, blended, whole raster.Image
	converted                         []int
}

// NewPainter returns a painter for one goroutine.
func (k *Kit) NewPainter() *Painter {
	p := &Painter{kit: k, overlayers: [2]overlayer{{kit: k}, {kit: k}}}
	if k.look.Glow > 0 {
		p.glow = newGlow(k)
	}
	return p
}

// Paint draws f into each of the two pictures that is not nil.
func (p *Painter) Paint(f Frame, indexed, trueColor *raster.Image) error {
	k := p.kit
	if k.bar != nil {
		var err error
		if p.bar, err = k.bar.paint(p.bar, f.Count); err != nil {
			return err
		}
	}
	if f.Mix == 0 && k.Plain() {
		p.paintPlain(f.From, indexed, trueColor)
		return nil
	}
	if indexed != nil && p.mapper == nil {
		p.mapper = k.newMapper()
		p.overlayers[0].mapper = p.mapper
	}
	if f.Mix == 0 && k.mask != nil && p.glow == nil && trueColor == nil {
		p.reset(indexed, raster.Indexed)
		p.overlayers[0].paint(indexed, f.From)
		p.addBar(indexed, func(dst, src []uint8) { copy(dst, src) })
		return nil
	}
	if trueColor == nil {
		trueColor = &p.whole
	}
	p.paintLayered(f, trueColor)
	if indexed != nil {
		p.reset(indexed, raster.Indexed)
		p.convert(indexed, trueColor, p.mapper.mapRow)
		if p.glow != nil && !k.Transparent() { // whose rows are all stored apart
			for y := range k.look.Stage.Y {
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
	p.stamper.paint(indexed, p.kit, e)
	p.addBar(indexed, func(dst, src []uint8) { copy(dst, src) })
	if trueColor != nil {
		p.reset(trueColor, raster.TrueColor)
		p.convert(trueColor, indexed, p.kit.inks.colorRow)
	}
}

func (p *Painter) paintLayered(f Frame, m *raster.Image) {
	layer := &p.from
	p.paintLayer(layer, f.From, &p.overlayers[0])
	if f.Mix > 0 {
		p.paintLayer(&p.to, f.To, &p.overlayers[1])
		layer = &p.blended
		p.reset(layer, raster.TrueColor)
		if f.Wipe {
			wipe(layer, &p.from, &p.to, f.Mix, p.kit.look.Stage)
		} else {
			blend(layer, &p.from, &p.to, f.Mix)
		}
	}
	p.reset(m, raster.TrueColor)
	switch {
	case p.glow != nil:
		p.glow.paint(m, layer, f)
	case p.kit.Transparent():
		p.convert(m, layer, unpremultiply)
	default:
		p.convert(m, layer, makeOpaque)
	}
	p.addBar(m, p.kit.inks.colorRow)
}

func (p *Painter) paintLayer(layer *raster.Image, e Exposure, o *overlayer) {
	p.reset(layer, raster.TrueColor)
	if p.kit.look.Zooms {
		p.zoomer.paint(layer, p.kit, e)
		return
	}
	if p.kit.mask != nil {
		o.paint(layer, e)
		return
	}
	p.reset(&p.indices, raster.Indexed)
	p.stamper.paint(&p.indices, p.kit, e)
	p.convert(layer, &p.indices, p.kit.inks.layerRow)
}

func (p *Painter) addBar(m *raster.Image, convert func(dst, src []uint8)) {
	for rest := p.bar; len(rest) > 0; rest = rest[m.Width:] {
		convert(m.AddRow(), rest[:m.Width])
	}
}

func (p *Painter) reset(m *raster.Image, depth raster.Depth) {
	size := p.kit.Size()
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
