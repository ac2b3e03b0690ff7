package direct

import (
	"cmp"
	"math"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/palette"
)

const (
	defaultMaxAge = 32
	defaultTrail  = 6
	// Below these sizes in pixels, a cell has no room for the detail.
	roundFrom = 5
	gridFrom  = 3
)

func (d *setup) coloring(e Economy) script.Coloring {
	c := script.Coloring{
		Palette: d.o.Palette, MaxAge: cmp.Or(d.o.MaxAge, defaultMaxAge), Scale: or(d.o.AgeScale, palette.Log),
		Dying: d.seed.Rule.States() - 2, Bands: e.bands,
	}
	// Dying states are a trail already. And a GIF's cannot fade into a page
	// whose colour is not known.
	if c.Dying == 0 && (c.Palette.Background().A != 0 || !d.o.makes(format.HardEdged)) {
		c.Trail = defaultTrail - e.trail
	}
	c.Trail = or(d.o.Trail, c.Trail)
	return c
}

// A cellStyle is what a story would like its cells to be, where the options are silent.
type cellStyle struct {
	plain bool // squares that touch
	grid  bool
	zooms bool // they change in size
}

// dress chooses how the cells of s are drawn, for their size in a typical view.
func (d *setup) dress(s *script.Script, view camera.View, coloring script.Coloring, style cellStyle) error {
	o, look := &d.o, &s.Look
	look.Coloring, look.Glow = coloring, o.Glow
	look.Cell, look.Zooms, look.Crowded = int(view.Pixels), style.zooms, style.zooms || view.Bin > 1
	look.Uneven = view.Pixels != math.Floor(view.Pixels) && !look.Zooms
	if o.ColorBy == ByLineage && look.Lineage == nil {
		look.Lineage = &script.Lineage{First: d.firstColors()}
	}
	look.Blends = s.Timeline.Tween > 0 || s.Timeline.Fade > 0
	if look.Zooms {
		look.Cell = 10
	}
	if !o.makes(format.Pictorial) {
		return nil
	}

	if look.Cell >= roundFrom && !style.plain {
		look.Shape = script.Round
	}
	look.Shape = or(o.Shape, look.Shape)
	switch {
	case look.Cell >= 8 && look.Cell%2 == 0:
		look.Gap = 2
	case look.Cell >= roundFrom && !o.makes(format.Chroma) && !style.plain:
		look.Gap = 1
	}
	if look.Gap = or(o.Gap, look.Gap); look.Gap >= look.Cell && !look.Zooms {
		return fault.Errorf("gap", "%d leaves nothing of cells that are %d px here; lower it, or set --cell", look.Gap, look.Cell)
	}

	fits := look.Cell >= gridFrom && (view.Bin == 1 || look.Zooms)
	look.Grid = fits && or(o.Grid, style.grid && look.Cell >= 6 && o.Palette.Background().A != 0 && o.Gap == nil)
	return nil
}
