package states

import (
	"image"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// read returns the stack of t, up to date.
func (w *World) read(t *tile) cells.Stack {
	if t.stale != 0 {
		t.grid.pack(t.stack, t.stale, w.config.Rule.Living())
		t.stale = 0
	}
	return t.stack
}

// outdate notes that t has changed.
func (w *World) outdate(t *tile) {
	if !t.outdated {
		t.outdated, w.outdated = true, append(w.outdated, t)
	}
}

// recount brings the population up to date, and empties the bounds if they have moved.
func (w *World) recount() {
	for _, t := range w.outdated {
		live := &w.read(t)[0]
		population, bounds := live.Len(), live.Bounds().Add(cells.Origin(t.key))
		if w.population += population - t.population; bounds != t.bounds {
			w.bounds = image.Rectangle{}
		}
		t.population, t.bounds, t.outdated = population, bounds, false
	}
	clear(w.outdated)
	w.outdated = w.outdated[:0]
}

// Population returns the number of live cells.
func (w *World) Population() int {
	w.recount()
	return w.population
}

// Bounds returns the smallest rectangle that holds every live cell.
func (w *World) Bounds() image.Rectangle {
	if w.recount(); w.bounds.Empty() && w.population > 0 {
		for _, t := range w.all {
			w.bounds = w.bounds.Union(t.bounds)
		}
	}
	return w.bounds
}

// EachStack yields each tile that overlaps r and has a cell that is not in state 0.
func (w *World) EachStack(r image.Rectangle, yield func(image.Point, cells.Stack) bool) {
	visit := func(t *tile) bool { return t == nil || w.read(t).Empty() || yield(t.key, t.stack) }
	keys := cells.Keys(r.Intersect(w.board))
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
		if !visit(w.tiles[key]) {
			return
		}
	}
}

// EachTile yields the live cells of each tile that overlaps r and has any.
func (w *World) EachTile(r image.Rectangle, yield func(image.Point, *cells.Tile) bool) {
	w.EachStack(r, func(key image.Point, s cells.Stack) bool { return s[0] == cells.Tile{} || yield(key, &s[0]) })
}

// Field returns a copy of the cells.
func (w *World) Field() *cells.Field {
	f := new(cells.Field)
	for _, t := range w.all {
		for k := range w.read(t) {
			f.Plane(k).AddTile(t.key, &t.stack[k])
		}
	}
	return f
}

// Equal reports whether every cell has the same state in w and other, which has the same rule.
func (w *World) Equal(other *World) bool {
	return w.Population() == other.Population() && w.within(other) && other.within(w)
}

func (w *World) within(other *World) bool {
	differs := func(t *tile) bool {
		if w.suspect = t.key; other.tiles[t.key] == nil {
			return !w.read(t).Empty()
		}
		return !slices.Equal(w.read(t), other.read(other.tiles[t.key]))
	}
	if t := w.tiles[w.suspect]; t != nil && differs(t) {
		return false
	}
	return !slices.ContainsFunc(w.all, differs)
}
