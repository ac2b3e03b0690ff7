package explore

import (
	"context"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// A History is what there is to show of a find.
type History struct {
	// Population counts the live cells of each generation up to the last key frame.
	Population []int
	// Frames are key generations in order, from the seed to where it settles.
	Frames []Frame
}

// A Frame is the live cells of one generation.
type Frame struct {
	Generation int
	// Recent holds the cells of this generation first, and then those of the
	// few before it, which tell how old each cell is.
	Recent []*cells.Set
}

// Trace runs a find of s again, and returns at most n key frames. n is at least 2.
func Trace(ctx context.Context, s Search, f Find, n int) (History, error) {
	const remembered = 12 // generations in a frame
	world, err := s.world(f.Candidate)
	if err != nil {
		return History{}, err
	}
	var h History
	var recent []*cells.Set
	for g, keys := 0, keyGenerations(f, s.Want, n); len(keys) > 0; g++ {
		h.Population = append(h.Population, world.Population())
		if keys[0]-g < remembered {
			recent = append([]*cells.Set{&world.Field().Live}, recent[:min(len(recent), remembered-1)]...)
		}
		if g == keys[0] {
			h.Frames = append(h.Frames, Frame{Generation: g, Recent: recent})
			keys = keys[1:]
		}
		if err := world.Advance(ctx, 1); err != nil {
			return History{}, err
		}
	}
	return h, nil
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
