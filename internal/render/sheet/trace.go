package sheet

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/render"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
	"github.com/liferender/liferender/internal/survey/explore"
	"github.com/liferender/liferender/palette"
)

// A history is what there is to show of a find.
type history struct {
	population []int // of each generation up to the last key frame
	frames     []keyFrame
}

type keyFrame struct {
	generation int
	picture    image.Image
}

// trace runs a find of s again.
func trace(ctx context.Context, s *explore.Search, f explore.Find, p palette.Palette) (history, error) {
	seed, keys := s.Seed(f.Candidate), keyGenerations(f, s.Want, keyFrames)
	world, err := engine.New(seed, engine.Limits{})
	if err != nil {
		return history{}, err
	}
	renderer, err := render.New(keyScript(seed, world, keys, cellSize(f), p), render.Config{Formats: format.Set{format.PNG}})
	if err != nil {
		return history{}, err
	}
	var h history
	for frame, err := range renderer.Frames(ctx, false) {
		if err != nil {
			return history{}, err
		}
		h.frames = append(h.frames, keyFrame{int(frame.Generation), frame.Image})
	}
	for range keys[len(keys)-1] + 1 {
		h.population = append(h.population, world.Population())
		if err := world.Advance(ctx, 1); err != nil {
			return history{}, err
		}
	}
	return h, nil
}

// keyScript shows the whole board at each of the keys, with cell pixels to a cell.
func keyScript(seed *pattern.Pattern, world engine.World, keys []int, cell float64, p palette.Palette) *script.Script {
	view := camera.View{Pixels: cell, Bin: 1}.Binned()
	look := script.Look{
		// So small a picture has no room for long trails or many ages.
		Coloring: script.Coloring{Palette: p, MaxAge: 12, Trail: 1, Dying: seed.Rule.Dying()},
		Stage:    image.Pt(max(int(cell*float64(seed.Board.Width)), 1), max(int(cell*float64(seed.Board.Height)), 1)),
		Cell:     int(view.Pixels), Zooms: view.Pixels != math.Floor(view.Pixels),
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
	return &script.Script{
		Timeline: timeline.Timeline{Takes: len(keys)}, Shots: len(keys), Ticks: len(keys), Rate: codec.Rate{Ticks: 1, Seconds: 1},
		Panel: script.Panel{
			Seed: seed, World: world, Camera: camera.Fixed(view), Fixed: true, Look: look,
			Generation: func(take int) int64 { return int64(keys[take]) },
		},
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
