package tiles

import (
	"image"
	"iter"

	"github.com/liferender/liferender/internal/cells"
)

// The tests that need package patfile, which imports this one, live outside it.
var (
	Seeded        = seeded
	Soup          = soup
	RandomRule    = randomRule
	BoardSuffixes = boardSuffixes
	ConfigFor     = configFor
	MustNew       = mustNew
	MustAdvance   = advance
)

const RuleFamilies = ruleFamilies

func (w *World) Tiles(r image.Rectangle) iter.Seq2[image.Point, *cells.Tile] {
	return func(yield func(image.Point, *cells.Tile) bool) { w.EachTile(r, yield) }
}
