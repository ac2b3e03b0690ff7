package survey

import (
	"image"
	"math/bits"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
)

// A rectangle of hexagons leans on the page, and what is in it seldom reaches its sharp
// corners. So what is to be framed is measured on the page, row by row.

// onPage returns the part of the page that the cells of w in r take, which fill r.
func (s *Survey) onPage(w engine.World, r image.Rectangle) image.Rectangle {
	return pageBounds(s.lattice, w, r, image.Point{})
}

// pageBounds is onPage for a lattice, with the cells moved back by some way first.
func pageBounds(l cells.Lattice, w engine.World, r image.Rectangle, back image.Point) image.Rectangle {
	const mostTiles = 1 << 14
	all := l.Cover(r.Sub(back))
	if l == cells.Squares {
		return all
	}
	var found image.Rectangle
	count := 0
	for key, tile := range engine.Tiles(w, r) {
		if count++; count > mostTiles {
			return all
		}
		corner := cells.Origin(key).Sub(back)
		if l.Cover(cells.Rect(key).Sub(back)).In(found) {
			continue
		}
		for y, row := range tile.Cropped(r.Sub(cells.Origin(key))) {
			if row != 0 {
				found = found.Union(l.Cover(image.Rect(bits.TrailingZeros64(row), y, bits.Len64(row), y+1).Add(corner)))
			}
		}
	}
	if found.Empty() { // there are only dying cells, or marks
		return all
	}
	return found
}
