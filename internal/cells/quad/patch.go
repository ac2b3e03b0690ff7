package quad

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
)

// Margin is how much of its surroundings a patch holds on every side.
const Margin = cells.Side / 2

// A Patch is a square of the plane with its surroundings: it starts Margin
// cells into the first square of Quad, and is as large as that. One of TileLevel
// is thus the middle of four tiles.
//
// Patches with equal quads have the same future for Margin generations, so what
// is worked out for one holds for all.
type Patch struct {
	Quad  Quad
	At    image.Point // the top left cell
	Level int
}

// Patch returns one that holds all that lives within Margin generations.
func (t Tree) Patch() Patch {
	return Patch{Quad{t.Root}, t.corner().Add(image.Pt(Margin, Margin)), t.Level}
}

// Rect returns the cells of p, without the surroundings.
func (p Patch) Rect() image.Rectangle { return squareAt(p.At, p.Level) }

// Part returns the quarter i of p, whose quad is given by Split.
func (p Patch) Part(i int, q Quad) Patch { return Patch{q, partAt(p.At, p.Level, i), p.Level - 1} }

// Split returns the quads of the quarters of a patch above TileLevel.
func (s *Store) Split(q Quad) [4]Quad {
	g := s.Grid(q)
	return [4]Quad{quadAt(&g, 0, 0), quadAt(&g, 1, 0), quadAt(&g, 0, 1), quadAt(&g, 1, 1)}
}

// PatchField returns the four tiles of a patch of TileLevel, the first at 0,0.
func (s *Store) PatchField(q Quad) *cells.Field {
	f := new(cells.Field)
	for i, id := range q {
		s.addToField(f, image.Pt(i&1, i>>1), id)
	}
	return f
}

// Middle is where a patch of TileLevel lies in its PatchField.
var Middle = squareAt(image.Pt(Margin, Margin), TileLevel)

// A Variety counts the different patches that a series of trees has. The zero value is ready.
type Variety struct {
	edition uint64
	seen    map[Quad]bool
}

// Add returns the number of patches of t, of TileLevel and of higher levels, that
// no earlier tree had. It stops counting at enough.
func (v *Variety) Add(t Tree, enough int) (small, large int) {
	if v.edition != t.Store.edition {
		v.edition, v.seen = t.Store.edition, map[Quad]bool{{}: true}
	}
	var visit func(q Quad, level int)
	visit = func(q Quad, level int) {
		if v.seen[q] || small+large >= enough {
			return
		}
		if v.seen[q] = true; level == TileLevel {
			small++
			return
		}
		large++
		for _, part := range t.Store.Split(q) {
			visit(part, level-1)
		}
	}
	visit(t.Patch().Quad, t.Level)
	return small, large
}

// A Finder finds the bounds of something in the patches of TileLevel. It looks
// only at those that could widen the result, and remembers them from tree to tree.
type Finder struct {
	// Look gets a PatchField, and answers with a part of Middle.
	Look func(*cells.Field) image.Rectangle

	edition uint64
	seen    map[Quad]image.Rectangle
}

// Find returns the bounds of all that Look would find in t.
func (f *Finder) Find(t Tree) image.Rectangle {
	const mostSeen = 1 << 17
	if f.edition != t.Store.edition || len(f.seen) > mostSeen {
		f.edition, f.seen = t.Store.edition, map[Quad]image.Rectangle{}
	}
	whole := t.Patch()
	return search[Quad]{
		floor: TileLevel, split: t.Store.Split, seen: f.seen,
		bounds: func(q Quad) image.Rectangle { return f.Look(t.Store.PatchField(q)).Sub(Middle.Min) },
	}.extent(whole.Quad, whole.At, whole.Level)
}
