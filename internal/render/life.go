package render

import (
	"context"
	"image"
	"image/color"

	"github.com/liferender/liferender/internal/codec/svg"
	"github.com/liferender/liferender/internal/engine/lineage"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/compose"
	"github.com/liferender/liferender/internal/render/paint"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A world is what all passes over one run share. The tiles of a strip have the same.
type world struct {
	*script.Run
	kit     *paint.Kit
	lineage *lineage.Run // nil unless inherited colours must be followed
}

func newWorld(run *script.Run, hardEdges bool, maxMemory int64) *world {
	look := run.Look
	look.HardEdges = hardEdges
	w := &world{Run: run, kit: paint.NewKit(look)}
	if look.Lineage != nil && look.Lineage.Known == nil && look.Lineage.States == nil {
		w.lineage = &lineage.Run{Seed: run.Seed, First: look.Lineage.First, Remember: look.Dying + look.Trail, MaxMemory: maxMemory}
	}
	return w
}

// A lifeLayer shows the cells of a world.
type lifeLayer struct {
	*script.Life
	box   image.Rectangle
	world *world
}

func (l *lifeLayer) colors() ([]color.NRGBA, bool) {
	switch kit := l.world.kit; {
	case l.Look.Clear:
		return nil, false
	case kit.Learns():
		return kit.Essential(), false
	default:
		return kit.Palette(), true
	}
}

func (l *lifeLayer) read(ctx context.Context, p *pass, c *cue, _ []cue) error {
	if c.cells.From.Snapshot == nil {
		c.cells = paint.NewBlend()
	}
	return p.samplerOf(l.world).expose(ctx, c.Entry, &c.cells)
}

func (l *lifeLayer) newPainter() func(*cue) (compose.Overlay, error) {
	cells, last := l.world.kit.NewPainter(), timeline.Entry{From: -1}
	o := compose.Overlay{Pixels: &raster.Image{Lazy: true}, At: l.box.Min, Solid: !l.world.kit.Transparent(), Through: l.Through, Crisp: 1}
	switch {
	case l.Through != nil || l.Look.Glow > 0 && !l.Look.Clear:
		o.Crisp = 0
	case l.Look.Glow > 0 && l.Look.Cell > 8: // it is wide and faint, and would show bands
		o.Crisp = 0x80
	}
	return func(c *cue) (compose.Overlay, error) {
		if c.Entry != last {
			o.Colors, o.Version, last = cells.PaintLayer(c.cells, o.Pixels), o.Version+1, c.Entry
		}
		return o, nil
	}
}

func (l *lifeLayer) vectors(d *svg.Document, c *cue) (bool, error) {
	if !l.world.kit.HasShapes() || l.Through != nil {
		return false, nil
	}
	if !l.Look.Clear {
		d.Boxes(l.Look.Palette.Background(), l.box)
	}
	shapes, at := l.world.kit.Shapes(c.cells.From), l.box.Min
	d.Within(l.box, func() {
		for i, line := range shapes.Grid {
			shapes.Grid[i] = line.Add(at)
		}
		d.Boxes(shapes.GridColor, shapes.Grid...)
		for _, s := range shapes.Cells {
			centres := make([]svg.Point, len(s.Centres))
			for i, p := range s.Centres {
				centres[i] = svg.Point(p.Plus(script.PointAt(at)))
			}
			if s.Hexagons {
				d.Hexagons(s.Color, centres, s.Side, s.Ring)
			} else {
				d.Squares(s.Color, centres, s.Side, s.Radius, s.Ring)
			}
		}
	})
	return true, nil
}
