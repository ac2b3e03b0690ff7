package life

import (
	"context"
	"fmt"
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/marks"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/script"
)

// note adds what a draft lacks of what was asked for.
func (d *setup) note(ctx context.Context, s *Draft) error {
	o, look := &d.o, &s.Look
	add := func(so bool, format string, args ...any) {
		if so {
			s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
		}
	}
	add(o.Counts && !look.Zooms && look.Cell < marks.LeastCountCell, "the cells are too small for --counts, which needs %d pixels; set --cell or a smaller --view", marks.LeastCountCell)
	add(option.Or(o.Grid, false) && !look.Grid, "the cells are too small for --grid, so there is none")
	add(o.Shape > script.Square && d.lattice == cells.Squares && !look.Zooms && look.Cell-look.Gap < script.ShapeFrom, "the cells are too small for --shape, so they are square")
	add(d.seed.Bounds().Empty() && !o.InFilm, "the seed has no cells, so the picture is empty")
	add(d.reading() && o.Cell > 0 && !o.HasView() && len(o.Keys) == 0 && !d.seed.Bounds().In(s.Camera(0).Cells(look.Stage.Sub(image.Pt(o.Cell-1, o.Cell-1)))),
		"the seed is cut off: at --cell %d it needs %v pixels; lower that, or raise --size", o.Cell, sizeOf(d.seed.Bounds().Size().Mul(o.Cell)))
	if o.HasView() && !d.seed.Bounds().Empty() {
		seen, err := seesCells(ctx, s)
		if add(!seen, "no cell lives in the --view; the seed is at %d,%d,%v", d.seed.Bounds().Min.X, d.seed.Bounds().Min.Y, sizeOf(d.seed.Bounds().Size())); err != nil {
			return err
		}
	}
	if d.showsStates() && option.Or(o.Trail, 0) > 0 && o.Makes(format.Pictorial) {
		dies, err := losesCells(ctx, s)
		add(!dies, "under this rule cells change their state but are not seen to die, so --trail shows nothing; --max-age sets how long a change stays bright")
		return err
	}
	return nil
}

func sizeOf(p image.Point) string { return fmt.Sprintf("%dx%d", p.X, p.Y) }

// seesCells reports whether some take has a live cell in its window. The first nearly always has.
func seesCells(ctx context.Context, s *Draft) (bool, error) {
	w := s.World.Clone()
	for take := range s.Timeline.Takes {
		if err := w.Advance(ctx, s.Seed.Generation+s.Generation(take)-w.Generation()); err != nil {
			return false, err
		}
		window := s.Window(take).Rect()
		for key, tile := range engine.Tiles(w, window) {
			if own := tile.Cropped(window.Sub(cells.Origin(key))); own.Len() > 0 {
				return true, nil
			}
		}
	}
	return false, nil
}

// losesCells reports whether any becomes empty in the first generations of s, or the world is too large to tell.
func losesCells(ctx context.Context, s *Draft) (bool, error) {
	const mostCells = 2_000_000 // over all the generations that are looked at
	w := s.World.Clone()
	if w.Population() > mostCells/16 {
		return true, nil
	}
	before := w.Field().Occupied()
	for left := mostCells; left > 0 && w.Generation() < s.Seed.Generation+s.Generation(s.Timeline.Takes-1); left -= before.Len() + 64 {
		if err := w.Advance(ctx, 1); err != nil {
			return false, err
		}
		now := w.Field().Occupied()
		if before.AddSet(now, image.Point{}); before.Len() > now.Len() {
			return true, nil
		}
	}
	return false, nil
}
