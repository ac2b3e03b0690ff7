package paint

import (
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/script"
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
	Wipe bool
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
	comb       comb
	boldener   boldener
	spots      [2]spots     // the bins of a snapshot, and those of twice the side
	overlayers [2]overlayer // for From and To, whose light may differ much
	glow       *glow
	mapper     *mapper
	blender    blender

	from, to, blended, near, far layer
	indices, whole               raster.Image
	converted                    []int
}

// NewPainter returns a painter for one goroutine.
func (k *Kit) NewPainter() *Painter {
	p := &Painter{kit: k, boldener: boldener{kit: k}, overlayers: [2]overlayer{{kit: k}, {kit: k}}}
	p.from.inks, p.to.inks = k.inks, k.inks
	if k.look.Glow > 0 {
		p.glow = newGlow(k)
	}
	return p
}

// Paint draws f into each of the two pictures that is not nil.
func (p *Painter) Paint(f Frame, indexed, trueColor *raster.Image) {
	k := p.kit
	if f.Mix == 0 && p.glow == nil && k.indexes(f.From.View) {
		p.paintPlain(f.From, indexed, trueColor)
		return
	}
	if indexed != nil && p.mapper == nil {
		p.mapper = k.newMapper()
		p.overlayers[0].mapper = p.mapper
	}
	if f.Mix == 0 && k.mask != nil && p.glow == nil && trueColor == nil {
		p.reset(indexed, raster.Indexed)
		p.overlayers[0].paint(indexed, f.From)
		return
	}
	if trueColor == nil {
		trueColor = &p.whole
	}
	p.paintLayered(f, trueColor)
	if indexed != nil {
		p.reset(indexed, raster.Indexed)
		dithers := p.glow != nil && !p.glow.tight && !k.Transparent()
		p.convert(indexed, trueColor, func(dst, src []uint8) {
			if p.mapper.mapRow(dst, src); dithers {
				p.mapper.soften(dst, src, len(indexed.IDs)-1)
			}
		})
	}
}

func (p *Painter) paintPlain(e Exposure, indexed, trueColor *raster.Image) {
	if indexed == nil {
		indexed = &p.indices
	}
	p.paintIndices(indexed, e)
	if trueColor != nil {
		p.reset(trueColor, raster.TrueColor)
		p.convert(trueColor, indexed, p.kit.inks.colorRow)
	}
}

func (p *Painter) paintIndices(m *raster.Image, e Exposure) {
	p.reset(m, raster.Indexed)
	if sprites := p.kit.sprites[int(e.View.Pixels)]; sprites != nil {
		p.stamper.paint(m, sprites, p.kit.look.Stage.Y, e)
		return
	}
	p.spots[0].read(p.kit.inks, e)
	p.boldener.paint(m, &p.spots[0])
}

func (p *Painter) paintLayered(f Frame, m *raster.Image) {
	stage, l, finish := p.kit.look.Stage, &p.from, makeOpaque
	if p.kit.Transparent() {
		finish = unpremultiply
	}
	p.reset(m, raster.TrueColor)
	if p.paintLayer(l, f.From, &p.overlayers[0]); f.Mix > 0 {
		p.paintLayer(&p.to, f.To, &p.overlayers[1])
		switch l = &p.blended; {
		case f.Wipe:
			wipe(l.reset(stage, raster.TrueColor), &p.from, &p.to, f.Mix, stage)
		case p.glow != nil:
			p.blender.blend(l.reset(stage, raster.TrueColor), &p.from, &p.to, f.Mix, nil)
		default:
			p.blender.blend(m, &p.from, &p.to, f.Mix, finish)
			return
		}
	}
	if p.glow != nil {
		p.glow.paint(m, l, f)
		return
	}
	p.converted = unset(p.converted, l.Stored())
	for y, id := range l.IDs {
		if !repeat(m, &p.converted[id]) {
			finish(m.AddRow(), l.row(y))
		}
	}
}

func (p *Painter) paintLayer(l *layer, e Exposure, o *overlayer) {
	k := p.kit
	if k.indexes(e.View) {
		p.paintIndices(l.reset(k.look.Stage, raster.Indexed), e)
		return
	}
	switch m := l.reset(k.look.Stage, raster.TrueColor); {
	case k.look.Zooms:
		p.paintZoomed(m, e)
	case k.combs():
		p.comb.paint(m, k, e)
	case k.mask != nil:
		o.paint(m, e)
	default:
		p.spots[0].read(k.inks, e)
		p.boldener.paint(m, &p.spots[0])
	}
}

// paintZoomed draws cells in their shapes while they are large, then as dots, and
// then as ever larger bins. Each way fades into the next, so no change shows.
func (p *Painter) paintZoomed(dst *raster.Image, e Exposure) {
	look, side, fine := &p.kit.look, e.bin(), &p.spots[0]
	near := func(m *raster.Image) {
		fine.read(p.kit.inks, e)
		p.boldener.paint(m, fine)
	}
	far := func(m *raster.Image) {
		skew := e.Snapshot.Origin.Sub(e.View.Anchor).Div(e.Snapshot.Bin)
		p.spots[1].merge(fine, skew.X&1, skew.Y&1)
		p.boldener.paint(m, &p.spots[1])
	}
	const overlap = 1.25 // the factor of zoom that a fade takes
	end := camera.LeastBin(look.Stage)
	bold := max(look.BoldBelow(), overlap*end)
	if !e.View.Free {
		bold = min(bold, script.ShapeFrom-0.5)
	}
	if e.Snapshot.Bin == 1 && side > bold {
		shapes := p.zoomer.paint
		if p.kit.combs() {
			shapes = p.comb.paint
		}
		near, far, end = func(m *raster.Image) { shapes(m, p.kit, e) }, near, bold
	}
	share := (overlap - side/end) / (overlap - 1)
	if share <= 0 || !e.View.Free {
		near(dst)
		return
	}
	near(p.near.reset(look.Stage, raster.TrueColor))
	far(p.far.reset(look.Stage, raster.TrueColor))
	p.blender.blend(dst, &p.near, &p.far, min(share, 1), nil)
}

func (p *Painter) reset(m *raster.Image, depth raster.Depth) {
	size := p.kit.look.Stage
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
