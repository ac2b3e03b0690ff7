package sheet

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
	"github.com/liferender/liferender/internal/survey/explore"
	"github.com/liferender/liferender/palette"
)

// trace runs a seed again. It returns the run of its key frames, and the population of each generation up to the last.
func trace(ctx context.Context, seed *pattern.Pattern, keys []int, cell float64, p palette.Palette) (run *script.Run, population []int, err error) {
	world, err := engine.New(seed, engine.Limits{})
	if err != nil {
		return nil, nil, err
	}
	run = keyRun(seed, world.Clone(), keys, cell, p)
	for range keys[len(keys)-1] + 1 {
		population = append(population, world.Population())
		if err := world.Advance(ctx, 1); err != nil {
			return nil, nil, err
		}
	}
	return run, population, nil
}

// keyRun shows the whole board at each of the keys, with cell pixels to a cell.
func keyRun(seed *pattern.Pattern, world engine.World, keys []int, cell float64, p palette.Palette) *script.Run {
	view := camera.View{Pixels: cell, Bin: 1}.Binned()
	look := script.Look{
		// So small a picture has no room for long trails or many ages.
		Coloring: script.Coloring{Palette: p, MaxAge: 12, Trail: 1, Dying: seed.Rule.Dying()},
		Stage:    image.Pt(max(int(cell*float64(seed.Board.Width)), 1), max(int(cell*float64(seed.Board.Height)), 1)),
		Cell:     int(view.Pixels), Shape: script.Square, Zooms: view.Pixels != math.Floor(view.Pixels),
	}
	if look.Zooms || view.Bin > 1 {
		look.Dot, view.Free = 2, look.Zooms
	}
	if cell >= 4 {
		look.Gap = 1
	}
	if seed.Rule.IsHexagonal() { // the board leans, and is fitted into the same frame
		look.Lattice, look.Shape, look.Cell, look.Zooms, look.Dot = cells.Hexagons, script.Hexagon, 10, true, 2
		view = camera.Fit(look.Lattice.Cover(seed.Board.Rect()), look.Stage).View(look.Stage).On(look.Lattice)
	}
	return &script.Run{
		Seed: seed, World: world, Timeline: timeline.Timeline{Takes: len(keys)}, Camera: camera.Fixed(view), Fixed: true, Look: look,
		Generation: func(take int) int64 { return int64(keys[take]) },
	}
}

// keyGenerations returns the seed's, and then spreads the rest over the stretch
// of the run for which it was wanted.
func keyGenerations(f explore.Find, want explore.Want, n int) []int {
	first, last := 0, f.SettlesAt
	if f.SettlesAt < n {
		last = max(f.Generations-1, f.SettlesAt)
	}
	switch {
	case want == explore.Symmetric && f.SymmetricFrom > 0 && last-f.SymmetricFrom >= n:
		first = f.SymmetricFrom
	case want == explore.Loop && f.Period > 1:
		first, last = f.SettlesAt, f.Generations-1
		if f.Period < n-1 { // too few phases to fill the row
			keys := spread(0, first, n-f.Period+1)
			return slices.Compact(append(keys, spread(first, last, f.Period)...))
		}
	}
	if first == 0 {
		return slices.Compact(spread(0, last, n))
	}
	return slices.Compact(append([]int{0}, spread(first, last, n-1)...))
}

// spread returns n numbers at even steps that end with last.
func spread(first, last, n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = last - (last-first)*(n-1-i)/max(n-1, 1)
	}
	return numbers
}
