package life

import (
	"cmp"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/palette"
)

const (
	defaultMaxAge = 32
	// stateMaxAge is the generations over which a cell dims once it has changed its state.
	stateMaxAge = 16
	// Below these sizes in pixels, a cell has no room for the detail.
	roundFrom      = 5
	gridFrom       = 3
	hexagonGapFrom = 6
)

func (d *setup) coloring(e direct.Economy) script.Coloring {
	c := script.Coloring{
		Palette: d.o.Palette, MaxAge: cmp.Or(d.o.MaxAge, defaultMaxAge), Scale: option.Or(d.o.AgeScale, palette.Log),
		Dying: d.seed.Rule.Dying(), Bands: e.Bands,
	}
	// Dying states are a trail already. And a GIF's cannot fade into a page
	// whose colour is not known.
	if c.Dying == 0 && (c.Palette.Background().A != 0 || !d.o.Makes(format.HardEdged)) {
		c.Trail = direct.DefaultTrail - e.Trail
	}
	if d.o.Counts || d.o.Strip != option.NoStrip || len(d.o.Labels) > 0 { // where each cell is to be read
		c.Trail = 0
	}
	// A trail would pass for one more state.
	if d.showsStates() {
		c.Trail, c.MaxAge = 0, cmp.Or(d.o.MaxAge, stateMaxAge)
	} else if d.o.ColorBy == option.ByState { // ages show the dying states already
		c.Trail, c.MaxAge = 0, cmp.Or(d.o.MaxAge, 1)
	}
	switch c.Trail = option.Or(d.o.Trail, c.Trail); d.o.ColorBy {
	case option.ByFate:
		c.Fates, c.Trail, c.MaxAge = true, 0, 2
	case option.ByHeat:
		c.Heat, c.Trail, c.Dying, c.MaxAge = new(script.Heat), 0, 0, 1
	}
	return c
}

// showsStates reports whether each state of a Stateful rule has its colour.
func (d *setup) showsStates() bool {
	return d.seed.Rule.Stateful() && (d.o.ColorBy == option.ByDefault || d.o.ColorBy == option.ByState)
}

// latticeFor returns hexagons for a rule that has them, unless squares are asked for.
func latticeFor(o *option.Clip, seed *pattern.Pattern) cells.Lattice {
	if shape := cmp.Or(o.Shape, script.Hexagon); seed.Rule.IsHexagonal() && o.Makes(format.Pictorial) && (shape == script.Hexagon || shape == script.Circle) {
		return cells.Hexagons
	}
	return cells.Squares
}

// A cellStyle is what a story would like its cells to be, where the options are silent.
type cellStyle struct {
	plain bool // squares that touch
	grid  bool
	zooms bool          // they change in size
	rests []camera.View // on which such a camera rests
}

// enlargeDots gives a look dots, if its cells may be too small to see.
func (d *setup) enlargeDots(look *script.Look, view camera.View) {
	look.Dot = max(float64(max(look.Stage.X, look.Stage.Y*3/2))/330, 1.5)
	seen := view.Cells(look.Stage).Intersect(d.seed.Board.Rect()).Size()
	// A soup or a picture that fills its view has nothing lone in it.
	sparse := float64(d.early.Population()) < 0.1*float64(seen.X)*float64(seen.Y)
	switch {
	case look.Zooms:
	case view.Bin > 1 || d.o.Cell == 0 && look.Heat == nil && sparse && view.Pixels < min(0.85*look.BoldBelow(), script.ShapeFrom):
		// Trails would fill the gaps that tell one dot from the next.
		look.Trail = option.Or(d.o.Trail, 0)
	default:
		look.Dot = 0
	}
}

// chooseLook settles how the cells of s are drawn, for their size in a typical view.
func (d *setup) chooseLook(s *Draft, view camera.View, coloring script.Coloring, style cellStyle) error {
	o, look := &d.o, &s.Look
	look.Coloring, look.Glow, look.Clear = coloring, o.Glow, o.Clear
	look.Counts, look.Diagram = o.Counts, option.Or(o.Grid, false) || o.NumbersCells() || o.Strip != option.NoStrip || len(o.Labels) > 0 ||
		script.SuitsAnyPage(o.Palette) && o.Makes(format.HardEdged) // whose trails cannot fade
	look.Cell, look.Zooms, look.Shape = int(view.Pixels), style.zooms, script.Square
	d.enlargeDots(look, view)
	if o.ColorBy == option.ByLineage {
		look.Lineage = &script.Lineage{First: d.firstColors()}
	}
	if d.showsStates() {
		look.Lineage = &script.Lineage{States: ink.ForStates(d.seed.Rule, o.Palette)}
	}
	look.Blends = s.Timeline.Tween > 0
	if look.Zooms {
		look.Cell = 10
	}
	if !o.Makes(format.Pictorial) {
		return nil
	}

	usual := d.cellsOf(look.Cell, style)
	look.Shape, look.Gap = usual.Shape, usual.Gap
	if err := o.CheckGap(look.Cell); err != nil && !look.Zooms {
		return err
	}
	for _, v := range style.rests {
		if rest := d.cellsOf(int(v.Pixels), style); rest.Cell >= script.ShapeFrom && rest.Gap < rest.Cell {
			look.Rests = append(look.Rests, rest)
		}
	}

	fits := look.Cell >= gridFrom && (view.Bin == 1 || look.Zooms)
	look.Grid = fits && option.Or(o.Grid, (style.grid || o.NumbersCells() || o.ColorBy == option.ByFate) && look.Cell >= 6 && o.Gap == nil &&
		(o.Palette.Background().A != 0 || script.SuitsAnyPage(o.Palette) && !o.Makes(format.HardEdged)))
	return nil
}

// cellsOf returns how cells of so many pixels look.
func (d *setup) cellsOf(pixels int, style cellStyle) script.Rest {
	r := script.Rest{Cell: pixels, Shape: script.Square}
	if pixels >= roundFrom && !style.plain {
		r.Shape = script.Round
	}
	switch {
	case pixels >= 8 && pixels%2 == 0:
		r.Gap = 2
	case pixels >= roundFrom && !d.o.Makes(format.Chroma) && !style.plain:
		r.Gap = 1
	}
	if d.lattice == cells.Hexagons {
		// Gaps meet at three to a corner and have soft edges, so a pixel is as much as two are between squares.
		if r.Shape, r.Gap = script.Hexagon, 0; !style.plain {
			r.Gap = min(pixels/hexagonGapFrom, 1+pixels/20, 2)
		}
	}
	r.Shape, r.Gap = cmp.Or(d.o.Shape, r.Shape), option.Or(d.o.Gap, r.Gap)
	return r
}
