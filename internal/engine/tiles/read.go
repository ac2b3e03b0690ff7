package tiles

import (
	"image"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// EachTile yields the key and the live cells of each tile that overlaps r and
// has any, in no particular order. They are valid until the next step and must
// not be changed. The cost is that of the tiles in r or in the world, if fewer.
func (w *World) EachTile(r image.Rectangle, yield func(image.Point, *cells.Tile) bool) {
	visit := func(t *tile) bool {
		live := t.visible(w.phase())
		return *live == cells.Tile{} || yield(t.key, live)
	}
	keys := cells.Keys(r.Intersect(w.rect))
	if keys.Empty() {
		return
	}
	if keys.Dx() > len(w.all)/keys.Dy() {
		for _, t := range w.all {
			if t.key.In(keys) && !visit(t) {
				return
			}
		}
		return
	}
	for key := range cells.Points(keys) {
		if t := w.tiles[key]; t != nil && !visit(t) {
			return
		}
	}
}

// Field returns a copy of the cells, with their dying states.
func (w *World) Field() *cells.Field {
	f, phase := new(cells.Field), w.phase()
	for _, t := range w.all {
		f.Live.AddTile(t.key, t.visible(phase))
		for k := range t.dying {
			f.Dying[k].AddTile(t.key, &t.dying[k][phase])
		}
	}
	return f
}

// Equal reports whether every cell has the same state in w and other, whatever
// their generations.
func (w *World) Equal(other *World) bool {
	if w.Population() != other.Population() {
		return false
	}
	for _, j := range w.awake { // the likeliest to differ
		if !w.matches(j.tile, other) {
			return false
		}
	}
	return w.allMatch(other) && other.allMatch(w)
}

func (w *World) allMatch(other *World) bool {
	return !slices.ContainsFunc(w.all, func(t *tile) bool { return !w.matches(t, other) })
}

// matches reports whether other has the same cells in the planes of w's tile t.
func (w *World) matches(t *tile, other *World) bool {
	u := other.tiles[t.key]
	if u == nil {
		u = &other.void
	}
	for k := range t.dying {
		plane := &noCells
		if k < len(u.dying) {
			plane = &u.dying[k]
		}
		if t.dying[k][w.phase()] != plane[other.phase()] {
			return false
		}
	}
	return *t.visible(w.phase()) == *u.visible(other.phase())
}
