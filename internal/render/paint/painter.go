package paint

import (
	"cmp"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/render/quantize"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// An Exposure is a snapshot and where it goes on the stage.
type Exposure struct {
	Snapshot *age.Snapshot
	View     camera.View
	// Tints has the colour of each bin that shows, if cells inherit theirs.
	Tints []uint32
}

// bin returns the pixels along the side of one of the snapshot's bins.
func (e Exposure) bin() float64 { return e.View.Pixels * float64(e.Snapshot.Bin) / float64(e.View.Bin) }

// A Blend is what to paint: From, blended with a share Mix of To.
type Blend struct {
	From, To Exposure
	Mix      float64
}

// NewBlend returns one with snapshots of its own, to be filled.
func NewBlend() Blend {
	return Blend{From: Exposure{Snapshot: new(age.Snapshot)}, To: Exposure{Snapshot: new(age.Snapshot)}}
}

// A Painter owns one worker's scratch memory.
type Painter struct {
	kit      *Kit
	sprites  spritePainter
	tints    tintPainter
	dots     dotPainter
	hexagons hexagonPainter
	zoom     zoomPainter
	spots    [2]spots // the bins of a snapshot, and those of twice the side
	glow     *glow
	mapper   *quantize.Mapper
	blender  blender

	from, to, blended, near, far surface
	indices, whole               raster.Image
}

// NewPainter returns a painter for one goroutine.
func (k *Kit) NewPainter() *Painter {
	p := &Painter{kit: k, dots: dotPainter{kit: k}, tints: tintPainter{kit: k}}
	p.from.inks, p.to.inks, p.blended.inks = k.inks, k.inks, k.inks
	if k.look.Glow > 0 {
		p.glow = newGlow(k)
	}
	return p
}

// Paint draws b into each of the two pictures that is not nil.
func (p *Painter) Paint(b Blend, indexed, trueColor *raster.Image) {
	k, plain := p.kit, b.Mix == 0 && p.glow == nil
	how, inIndices := k.methodFor(b.From.View)
	if plain && inIndices {
		indexed = cmp.Or(indexed, &p.indices)
		p.reset(indexed, raster.Indexed)
		if p.paintCells(indexed, b.From, how); trueColor != nil {
			p.reset(trueColor, raster.TrueColor)
			trueColor.Map(indexed, func(dst, src []uint8) { raster.Expand(dst, src, &k.inks.asColor) })
		}
		return
	}
	if indexed != nil && p.mapper == nil {
		p.mapper = quantize.NewMapper(k.palette, k.inks.soft)
		p.tints.mapper = p.mapper
	}
	if plain && how == byTints && trueColor == nil { // it looks up only the pixels of cells
		p.reset(indexed, raster.Indexed)
		p.paintCells(indexed, b.From, how)
		return
	}
	trueColor = cmp.Or(trueColor, &p.whole)
	if k.Transparent() {
		p.paintSurfaces(b, trueColor, unpremultiply)
	} else {
		p.paintSurfaces(b, trueColor, makeOpaque)
	}
	if indexed != nil {
		p.reset(indexed, raster.Indexed)
		indexed.Map(trueColor, func(dst, src []uint8) {
			if p.mapper.MapRow(dst, src); p.glow != nil && !k.Transparent() {
				p.mapper.Soften(dst, src, len(indexed.IDs)-1)
			}
		})
	}
}

// PaintLayer draws b into m, in colours that are multiplied by their alpha. If
// it can do so in indices, it returns the pixel for each.
func (p *Painter) PaintLayer(b Blend, m *raster.Image) *[256]uint32 {
	how, inIndices := p.kit.methodFor(b.From.View)
	switch plain, clear := b.Mix == 0 && p.glow == nil, p.kit.Transparent(); {
	case plain && inIndices:
		p.reset(m, raster.Indexed)
		if p.paintCells(m, b.From, how); clear {
			return &p.kit.inks.onSurface
		}
		return &p.kit.inks.asColor
	case plain && clear:
		p.reset(m, raster.TrueColor)
		p.paintCells(m, b.From, how)
	case clear:
		p.paintSurfaces(b, m, func(dst, src []uint8) { copy(dst, src) })
	default:
		p.paintSurfaces(b, m, makeOpaque)
	}
	return nil
}

// paintCells adds the rows of an exposure to m, which is empty.
func (p *Painter) paintCells(m *raster.Image, e Exposure, how method) {
	switch k := p.kit; how {
	case bySprites:
		p.sprites.paint(m, k.sprites[int(e.View.Pixels)], k.look.Stage.Y, e)
	case byTints:
		p.tints.paint(m, e)
	case byDots:
		p.spots[0].read(k.inks, e)
		p.dots.paint(m, &p.spots[0])
	case byHexagons:
		p.hexagons.paint(m, k, e)
	case byZoom:
		p.paintZoomed(m, e)
	}
}

// paintSurfaces draws b with its glow. finish makes a row of pixels of one of a surface.
func (p *Painter) paintSurfaces(b Blend, m *raster.Image, finish func(dst, src []uint8)) {
	s := &p.from
	p.reset(m, raster.TrueColor)
	if p.paintSurface(s, b.From); b.Mix > 0 {
		if p.paintSurface(&p.to, b.To); p.glow == nil {
			p.blender.blend(m, p.from.colors(), p.to.colors(), b.Mix, finish)
			return
		}
		s = &p.blended
		p.blender.blend(s.reset(p.kit.look.Stage, raster.TrueColor), p.from.colors(), p.to.colors(), b.Mix, nil)
	}
	if p.glow != nil {
		p.glow.paint(m, s, b, finish)
		return
	}
	m.Map(s.colors(), finish)
}

func (p *Painter) paintSurface(s *surface, e Exposure) {
	how, inIndices := p.kit.methodFor(e.View)
	depth := raster.TrueColor
	if inIndices {
		depth = raster.Indexed
	}
	p.paintCells(s.reset(p.kit.look.Stage, depth), e, how)
}

// paintZoomed draws cells in their shapes while they are large, then as dots, and
// then as ever larger bins. Each way fades into the next, so no change shows.
func (p *Painter) paintZoomed(dst *raster.Image, e Exposure) {
	look, side, fine := &p.kit.look, e.bin(), &p.spots[0]
	near := func(m *raster.Image) {
		fine.read(p.kit.inks, e)
		p.dots.paint(m, fine)
	}
	far := func(m *raster.Image) {
		skew := e.Snapshot.Origin.Sub(e.View.Anchor).Div(e.Snapshot.Bin)
		p.spots[1].merge(fine, skew.X&1, skew.Y&1)
		p.dots.paint(m, &p.spots[1])
	}
	const overlap = 1.25 // the factor of zoom that a fade takes
	end := camera.LeastBin(look.Stage)
	bold := max(look.BoldBelow(), overlap*end)
	if !e.View.Free {
		bold = min(bold, script.ShapeFrom-0.5)
	}
	if e.Snapshot.Bin == 1 && side > bold {
		shapes := p.zoom.paint
		if p.kit.drawsHexagons() {
			shapes = p.hexagons.paint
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
	p.blender.blend(dst, &p.near.Image, &p.far.Image, min(share, 1), nil)
}

func (p *Painter) reset(m *raster.Image, depth raster.Depth) {
	size := p.kit.look.Stage
	m.Reset(size.X, size.Y, depth)
}
