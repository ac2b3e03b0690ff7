package survey

import (
	"context"
	"image"
	"maps"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
)

// BusySpot returns the middle of a few dozen cells where much happens throughout
// so many generations. Of two alike, it prefers that nearer the middle of subject.
func (s *Survey) BusySpot(ctx context.Context, subject image.Rectangle, generations int64) (image.Point, error) {
	const (
		block, samples = 8, 6
		// Blinkers come back after so many generations, and are not worth a visit.
		lag = 2
	)
	middle := subject.Min.Add(subject.Size().Div(2))
	region := s.around(middle)
	w, err := engine.Part(s.origin, region.Inset(-int(generations)-lag))
	if err != nil {
		return middle, err
	}
	// For each block, what happens in a view around it at each sample.
	busy := map[image.Point]*[samples]float64{}
	for i := range samples {
		if err := w.Advance(ctx, max(s.origin.Generation()+generations*int64(i)/(samples-1)-w.Generation(), 0)); err != nil {
			return middle, err
		}
		before := map[image.Point]cells.Tile{}
		for key, tile := range engine.Tiles(w, region) {
			before[key] = *tile
		}
		if err := w.Advance(ctx, lag); err != nil {
			return middle, err
		}
		counts := map[image.Point]float64{}
		for key, tile := range engine.Tiles(w, region) {
			old := before[key]
			for y, row := range tile {
				for x := 0; x < cells.Side && row>>x != 0; x += block {
					// What is merely there counts for a little, in case nothing happens.
					if live := uint8(row >> x); live != 0 {
						counts[cells.Origin(key).Div(block).Add(image.Pt(x, y).Div(block))] += float64(bits.OnesCount8(live&^uint8(old[y]>>x))) + 1.0/16
					}
				}
			}
		}
		for at, count := range counts {
			for d := range 15 {
				near, weight := at.Add(image.Pt(d%5-2, d/5-1)), [...]float64{1, 2, 3, 2, 1}[d%5]*[...]float64{1, 2, 1}[d/5]
				if busy[near] == nil {
					busy[near] = new([samples]float64)
				}
				busy[near][i] += count * weight
			}
		}
	}
	best, most := middle, math.Inf(-1)
	for _, at := range slices.SortedFunc(maps.Keys(busy), cells.Compare) {
		spot := at.Mul(block).Add(image.Pt(block/2, block/2))
		score := -math.Hypot(float64(spot.X-middle.X)/float64(subject.Dx()), float64(spot.Y-middle.Y)/float64(subject.Dy()))
		for i, count := range busy[at] {
			// The first seconds matter most, as the view soon widens.
			score += math.Log(1+count) * float64(samples-i) / (samples * (samples + 1) / 2)
		}
		if score > most {
			best, most = spot, score
		}
	}
	return best, nil
}

// around returns a square about p that has cells in about a thousand tiles, or all of them.
func (s *Survey) around(p image.Point) image.Rectangle {
	const wanted = 1000
	if s.Tiles <= wanted {
		return s.Extent.Inset(-cells.Side)
	}
	square := func(reach int) image.Rectangle { return image.Rectangle{p, p}.Inset(-reach) }
	all := s.Extent.Union(square(1))
	return square(sort.Search(max(all.Dx(), all.Dy()), func(reach int) bool {
		n := 0
		for range engine.Tiles(s.origin, square(reach)) {
			if n++; n >= wanted {
				break
			}
		}
		return n >= wanted
	}))
}
