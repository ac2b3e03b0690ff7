package build

import (
	"context"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
)

// fuel is blocks that are to burn. One has burnt once any cell of it has died.
type fuel struct {
	dots []Dot
	keys image.Rectangle // of the tiles that they lie in
}

func newFuel(dots []Dot) fuel { return fuel{dots, cells.Keys(blocksAt(dots).Bounds())} }

// unburnt has, tile by tile, the cells of the fuel that have been live throughout.
type unburnt []cells.Tile

func (f fuel) tile(u unburnt, key image.Point) *cells.Tile {
	key = key.Sub(f.keys.Min)
	return &u[key.Y*f.keys.Dx()+key.X]
}

func (f fuel) fresh() unburnt {
	u := make(unburnt, f.keys.Dx()*f.keys.Dy())
	for key, t := range blocksAt(f.dots).Tiles() {
		*f.tile(u, key) = *t
	}
	return u
}

func (f fuel) stands(u unburnt, i int) bool {
	for y := range blockSize.Y {
		for x := range blockSize.X {
			if p := f.dots[i].At.Add(image.Pt(x, y)); !f.tile(u, cells.Key(p)).Has(p) {
				return false
			}
		}
	}
	return true
}

// standing returns the numbers of the dots that have not burnt.
func (f fuel) standing(u unburnt) (left []int) {
	for i := range f.dots {
		if f.stands(u, i) {
			left = append(left, i)
		}
	}
	return left
}

// burn runs w on, and returns what is left of u. It looks after each stride, so
// a larger one may miss a block that heals; it never takes one for burnt that is not.
func (f fuel) burn(ctx context.Context, w engine.World, u unburnt, generations, stride int) (unburnt, error) {
	u, seen := slices.Clone(u), make([]bool, len(u))
	look := func(key image.Point, live *cells.Tile) bool {
		left := f.tile(u, key)
		for y, word := range live {
			left[y] &= word
		}
		key = key.Sub(f.keys.Min)
		seen[key.Y*f.keys.Dx()+key.X] = true
		return true
	}
	for ; generations > 0; generations -= stride {
		if err := w.Advance(ctx, int64(min(stride, generations))); err != nil {
			return nil, err
		}
		clear(seen)
		w.EachTile(image.Rectangle{cells.Origin(f.keys.Min), cells.Origin(f.keys.Max)}, look)
		for i := range u {
			if !seen[i] {
				u[i] = cells.Tile{}
			}
		}
	}
	return u, nil
}
