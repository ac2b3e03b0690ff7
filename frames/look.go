package frames

import (
	"cmp"
	"context"

	"github.com/liferender/liferender/internal/paint"
	"github.com/liferender/liferender/internal/pipeline"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/usage"
	"github.com/liferender/liferender/palette"
)

const (
	defaultMaxAge = 32
	defaultTrail  = 6
	// Below these sizes in pixels, a cell has no room for the detail.
	roundFrom = 5
	gridFrom  = 3
)

func (d *director) coloring(e economy) paint.Coloring {
	c := paint.Coloring{
		Palette: d.o.Palette, MaxAge: cmp.Or(d.o.MaxAge, defaultMaxAge), Scale: or(d.o.AgeScale, palette.Log),
		Dying: d.seed.Rule.States() - 2, Bands: e.bands,
	}
	if s := d.story.card; s != nil && s.style == StyleWrite && d.o.MaxAge == 0 && d.o.AgeScale == nil {
		c.MaxAge, c.Scale = s.ages()
		c.Bands = cmp.Or(c.Bands, defaultMaxAge)
	}
	// Dying states are a trail already. And a trail cannot fade into a page
	// whose colour is not known.
	if c.Dying == 0 && c.Palette.Background().A != 0 {
		c.Trail = defaultTrail - e.trail
	}
	if s := d.story.card; s != nil && s.style == StyleBanner {
		c.Trail = min(c.Trail, 2) // more would fill the gaps between the ships
	}
	c.Trail = or(d.o.Trail, c.Trail)
	return c
}

// look chooses how c's cells are drawn.
func (d *director) look(c *Clip, e economy, zooms bool) (paint.Look, error) {
	o := &d.o
	look := paint.Look{
		Coloring: d.coloring(e), Stage: c.size, Cell: int(c.view.Dot), Zooms: zooms,
		Crowded: zooms || c.view.Span > 1, Blends: c.line.Tween > 0 || c.line.Fade > 0, Glow: o.Glow,
	}
	if zooms {
		look.Cell = 10
	}
	if !o.makes(pictorial) {
		return look, nil
	}

	// The dots of a card's message are blocks, which read best in one piece.
	e.plain = e.plain || d.story.card != nil && d.story.card.built != nil && look.Cell < 8
	switch {
	case o.Shape != 0:
		look.Shape = map[Shape]paint.Shape{ShapeSquare: paint.Square, ShapeRound: paint.Round, ShapeDot: paint.Dot}[o.Shape]
	case look.Cell >= roundFrom && !e.plain:
		look.Shape = paint.Round
	}
	switch {
	case look.Cell >= 8 && look.Cell%2 == 0:
		look.Gap = 2
	case look.Cell >= roundFrom && !o.makes(chroma) && !e.plain:
		look.Gap = 1
	}
	if look.Gap = or(o.Gap, look.Gap); look.Gap >= look.Cell && !zooms {
		return look, usage.Errorf("gap", "%d leaves nothing of cells that are %d px here; lower it, or set --cell", look.Gap, look.Cell)
	}

	// A moving grid touches every pixel, so it is only for a ship that has
	// nothing else to show its speed by.
	loop := d.story.loop
	alone := loop.Travels() && loop.Whole && d.story.card == nil
	fits := look.Cell >= gridFrom && (c.view.Span == 1 || zooms)
	look.Grid = fits && or(o.Grid, alone && look.Cell >= 6 && o.Palette.Background().A != 0 && o.Gap == nil)
	return look, nil
}

// learnPalette shows the scene a few frames from all over the clip, so that it
// can choose the colours of indexed pictures.
func (c *Clip) learnPalette(ctx context.Context) error {
	const samples = 6
	source, painter, frame := c.newSource(), c.scene.NewPainter(), pipeline.NewFrame()
	var census paint.Census
	var picture raster.Image
	index, taken := 0, 0
	for shot := range c.line.Shots() {
		// With blends alone, the other frames have their colours already.
		due := index >= taken*c.shots/samples && (shot.Mix > 0 || c.look.Glow > 0 || c.look.Zooms)
		if index++; !due {
			continue
		}
		if err := source.expose(ctx, shot, &frame); err != nil {
			return err
		}
		if err := painter.Paint(frame, nil, &picture); err != nil {
			return err
		}
		census.Add(&picture)
		if taken++; taken == samples {
			break
		}
	}
	c.scene.Learn(&census)
	return nil
}
