package render

import (
	"cmp"
	"math"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/compose"
	"github.com/liferender/liferender/internal/render/quantize"
)

// newPainter returns what draws a frame into each of two pictures that is not nil, for one goroutine.
func (c *canvas) newPainter() func(r *reading, indexed, trueColor *raster.Image) error {
	if c.alone == nil {
		return (&painter{canvas: c, stacks: make([]*stack, len(c.scenes))}).paint
	}
	cells := c.alone.kit.NewPainter()
	return func(r *reading, indexed, trueColor *raster.Image) error {
		cells.Paint(r.cues[0].cells, indexed, trueColor)
		return nil
	}
}

// A painter paints each layer of a frame, and composes them.
type painter struct {
	*canvas
	mapper *quantize.Mapper
	stacks []*stack // by scene
	// During a wipe, the two scenes are painted apart, and make one overlay.
	wipe             stack
	from, to, joined raster.Image
}

// A stack is some overlays, and the compositors that have seen them.
type stack struct {
	painters           []func(*cue) (compose.Overlay, error)
	overlays           []compose.Overlay
	indexed, trueColor *compose.Compositor
}

func (p *painter) paint(r *reading, indexed, trueColor *raster.Image) error {
	if len(r.before) == 0 {
		return p.paintScene(r.scene, r.cues, indexed, trueColor)
	}
	if err := cmp.Or(p.paintScene(r.scene-1, r.before, nil, &p.from), p.paintScene(r.scene, r.cues, nil, &p.to)); err != nil {
		return err
	}
	compose.Wipe(&p.joined, &p.from, &p.to, r.swept)
	if p.wipe.overlays == nil {
		p.wipe.overlays = []compose.Overlay{{Pixels: &p.joined, Opacity: compose.Opaque}}
	}
	p.wipe.overlays[0].Version++
	p.compose(&p.wipe, indexed, trueColor)
	return nil
}

func (p *painter) paintScene(scene int, cues []cue, indexed, trueColor *raster.Image) error {
	if p.stacks[scene] == nil {
		p.stacks[scene] = &stack{painters: make([]func(*cue) (compose.Overlay, error), len(cues)), overlays: make([]compose.Overlay, len(cues))}
	}
	s := p.stacks[scene]
	for i, l := range p.scenes[scene] {
		if s.overlays[i] = (compose.Overlay{}); l == nil || cues[i].Opacity <= 0 {
			continue
		}
		if s.painters[i] == nil {
			s.painters[i] = l.newPainter()
		}
		o, err := s.painters[i](&cues[i])
		if err != nil {
			return err
		}
		o.At, o.Opacity = o.At.Add(cues[i].Shift), int(math.Round(cues[i].Opacity*compose.Opaque))
		if described := &p.Scenes[scene].Layers[i]; described.Content.Follows() != nil { // a still has had its mask
			o.Mask = described.Mask
		}
		s.overlays[i] = o
	}
	p.compose(s, indexed, trueColor)
	return nil
}

func (p *painter) compose(s *stack, indexed, trueColor *raster.Image) {
	if indexed != nil {
		if p.mapper == nil {
			p.mapper = quantize.NewMapper(p.palette, p.transparent() && !p.hardEdges)
		}
		if s.indexed == nil {
			s.indexed = compose.New(p.Size, p.mapper, !p.complete)
		}
		s.indexed.Paint(indexed, s.overlays)
	}
	if trueColor != nil {
		if s.trueColor == nil {
			s.trueColor = compose.New(p.Size, nil, false)
		}
		s.trueColor.Paint(trueColor, s.overlays)
	}
}
