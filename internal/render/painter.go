package render

import (
	"math"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/compose"
	"github.com/liferender/liferender/internal/render/quantize"
)

// newPainter returns what draws a frame into each of two pictures that is not nil, for one goroutine.
func (c *canvas) newPainter() func(r *reading, indexed, trueColor *raster.Image) error {
	if c.alone == nil {
		return c.newLayerPainter().paint
	}
	cells := c.alone.kit.NewPainter()
	return func(r *reading, indexed, trueColor *raster.Image) error {
		cells.Paint(r.cues[0].cells, indexed, trueColor)
		return nil
	}
}

func (c *canvas) newLayerPainter() *painter {
	return &painter{canvas: c, stacks: make([]stack, len(c.scenes)), film: filmPainter{shots: map[*canvas]*painter{}}}
}

// A painter paints each layer of a frame, and composes them.
type painter struct {
	*canvas
	mapper *quantize.Mapper
	stacks []stack // by scene
	wipe   change
	film   filmPainter
}

// A stack is some overlays, and the compositors that have seen them.
type stack struct {
	painters           []func(*cue) (compose.Overlay, error)
	overlays           []compose.Overlay
	indexed, trueColor *compose.Compositor
	// inner is the stack of a film's shot, whose overlays come first.
	inner *stack
}

// In a change from one picture to another, the two are painted apart, and make one overlay.
type change struct {
	stack
	from, to, joined raster.Image
	count            int
}

func (c *change) done(solid bool) *stack {
	c.count++
	c.overlays = append(c.overlays[:0], compose.Overlay{Pixels: &c.joined, Opacity: compose.Opaque, Version: c.count, Solid: solid})
	return &c.stack
}

func (p *painter) paint(r *reading, indexed, trueColor *raster.Image) error {
	s, err := p.stackOf(r)
	if err == nil {
		p.compose(s, indexed, trueColor)
	}
	return err
}

// stackOf returns one with the overlays of a frame.
func (p *painter) stackOf(r *reading) (*stack, error) {
	s, err := p.paintScene(r.scene, r.cues)
	if err != nil || len(r.before) == 0 {
		return s, err
	}
	before, err := p.paintScene(r.scene-1, r.before)
	if err != nil {
		return nil, err
	}
	p.compose(before, nil, &p.wipe.from)
	p.compose(s, nil, &p.wipe.to)
	compose.Wipe(&p.wipe.joined, &p.wipe.from, &p.wipe.to, r.swept)
	return p.wipe.done(false), nil
}

func (p *painter) paintScene(scene int, cues []cue) (*stack, error) {
	s := &p.stacks[scene]
	if s.overlays = s.overlays[:0]; s.painters == nil {
		s.painters = make([]func(*cue) (compose.Overlay, error), len(cues))
	}
	for i, l := range p.scenes[scene] {
		if film, ok := l.(*filmLayer); ok {
			inner, err := p.film.stackOf(film.Film, cues[i].shots)
			if err != nil {
				return nil, err
			}
			if s.overlays = append(s.overlays, inner.overlays...); inner != s.inner {
				s.inner, s.indexed, s.trueColor = inner, nil, nil
			}
			continue
		}
		if l == nil || cues[i].Opacity <= 0 {
			s.overlays = append(s.overlays, compose.Overlay{})
			continue
		}
		if s.painters[i] == nil {
			s.painters[i] = l.newPainter()
		}
		o, err := s.painters[i](&cues[i])
		if err != nil {
			return nil, err
		}
		o.At, o.Opacity = o.At.Add(cues[i].Shift), int(math.Round(cues[i].Opacity*compose.Opaque))
		if described := &p.Scenes[scene].Layers[i]; described.Content.Follows() != nil { // a still has had its mask
			o.Mask = described.Mask
		}
		s.overlays = append(s.overlays, o)
	}
	return s, nil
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
