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
	"github.com/liferender/liferender/internal/survey/fate"
)

// note adds what a draft lacks of what was asked for.
func (d *setup) note(ctx context.Context, s *Draft) error {
	o, look := &d.o, &s.Look
	s.Notes.AddIf(o.Counts && !look.Zooms && look.Cell < marks.LeastCountCell, "the cells are too small for --counts, which needs %d pixels; set --cell or a smaller --view", marks.LeastCountCell)
	o.NoteSmallCells(look, &s.Notes)
	s.Notes.AddIf(d.seed.Bounds().Empty() && !o.InFilm, "the seed has no cells, so the picture is empty")
	s.Notes.AddIf(d.reading() && o.Cell > 0 && !o.HasView() && len(o.Keys) == 0 && !d.seed.Bounds().In(s.Camera(0).Cells(look.Stage.Sub(image.Pt(o.Cell-1, o.Cell-1)))),
		"the seed is cut off: at --cell %d it needs %v pixels; lower that, or raise --size", o.Cell, sizeOf(d.seed.Bounds().Size().Mul(o.Cell)))
	if o.HasView() && !d.seed.Bounds().Empty() {
		seen, err := seesCells(ctx, s)
		if err != nil {
			return err
		}
		s.Notes.AddIf(!seen, "no cell lives in the --view; the seed is at %d,%d,%v", d.seed.Bounds().Min.X, d.seed.Bounds().Min.Y, sizeOf(d.seed.Bounds().Size()))
	}
	if d.showsStates() && option.Or(o.Trail, 0) > 0 && o.Makes(format.Pictorial) {
		dies, err := losesCells(ctx, s)
		s.Notes.AddIf(!dies, "under this rule cells change their state but are not seen to die, so --trail shows nothing; --max-age sets how long a change stays bright")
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
	for left := mostCells; left > 0 && w.Generation() < s.Seed.Generation+s.Latest(); left -= before.Len() + 64 {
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

// noteEarlyEnd adds one if a run of a given duration is over for most of it.
func (r *run) noteEarlyEnd(ctx context.Context, s *Draft) error {
	half := (s.Latest() - r.o.Start) / 2
	if r.o.Duration == 0 || r.o.Until > 0 || half < 2 {
		return nil
	}
	// A little work will do: what is large is seldom over so soon.
	const work = 200_000
	f, err := r.survey.Fate(ctx, fate.Budget{Generations: min(half*3/2+8, casualBudget.Generations), Work: work, StopAtGrowth: true})
	over := f.Kind == fate.Dies || f.Kind != fate.Undecided && f.Kind != fate.Spaceship && f.Period <= 2
	s.Notes.AddIf(over && f.At > 0 && f.At <= half, "it %s, which leaves most of the clip empty or still; --until %d fits the run to the duration", r.describe(f), r.o.Start+f.At)
	return err
}
