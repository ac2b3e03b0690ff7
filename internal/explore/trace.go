package explore

import (
	"context"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// remembered is the number of generations that a key frame looks back over.
const remembered = 12

// A history is what there is to show of a find.
type history struct {
	population []int // of each generation up to the last key frame
	frames     []keyFrame
}

type keyFrame struct {
	generation int
	// recent has the live cells of this generation first, and then those of the
	// ones before it, which tell each cell's age.
	recent []*cells.Set
}

// trace runs a find of s again, and returns at most n key frames.
func trace(ctx context.Context, s *Search, f Find, n int) (history, error) {
	world, err := s.world(f.Candidate)
	if err != nil {
		return history{}, err
	}
	var h history
	var recent []*cells.Set
	for g, keys := 0, keyGenerations(f, s.Want, n); len(keys) > 0; g++ {
		h.population = append(h.population, world.Population())
		if keys[0]-g < remembered {
			recent = append([]*cells.Set{&world.Field().Live}, recent[:min(len(recent), remembered-1)]...)
		}
		if g == keys[0] {
			h.frames = append(h.frames, keyFrame{g, recent})
			keys = keys[1:]
		}
		if err := world.Advance(ctx, 1); err != nil {
			return history{}, err
		}
	}
	return h, nil
}

// age returns for how many generations p has been live, as far as is remembered.
func (k keyFrame) age(p image.Point) int {
	for age, live := range k.recent {
		if !live.Has(p) {
			return age
		}
	}
	return len(k.recent)
}

// keyGenerations returns the seed's, and then spreads the rest over the stretch
// of the run for which it was wanted.
func keyGenerations(f Find, want Want, n int) []int {
	first, last := 0, f.SettlesAt
	if f.SettlesAt < n {
		last = max(f.Generations-1, f.SettlesAt)
	}
	switch {
	case want == Symmetric && f.SymmetricFrom > 0 && last-f.SymmetricFrom >= n:
		first = f.SymmetricFrom
	case want == Loop && f.Period > 1:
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
