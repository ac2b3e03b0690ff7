package cells

import "image"

// A Field gives every cell a state: 0 is dead, 1 is live, and 2 to 255 are the
// dying states of a Generations rule, or mean what a table says. The zero value is all dead.
type Field struct {
	// Live has the cells in state 1, and those in any other that the rule counts as live.
	// Those get there by [Field.Counting], and not by AddRun.
	Live Set
	// Dying[k] holds the cells above state 1 whose state minus 1 has bit k set. Planes
	// cost a two-state pattern nothing, and are what a bit-sliced step needs.
	Dying [8]Set
}

// FieldOf returns a field whose live cells are s. The two share storage.
func FieldOf(s *Set) *Field { return &Field{Live: *s} }

// AddRun gives a state to p and the n-1 cells to its right, all dead so far.
func (f *Field) AddRun(p image.Point, n int, state uint8) {
	if state <= 1 {
		f.Live.AddRun(p, n*int(state))
		return
	}
	for k := range f.Dying {
		if (state-1)>>k&1 != 0 {
			f.Dying[k].AddRun(p, n)
		}
	}
}

// Remove makes the cell p dead.
func (f *Field) Remove(p image.Point) {
	f.Live.Remove(p)
	for k := range f.Dying {
		f.Dying[k].Remove(p)
	}
}

// Merge adds the cells of other. Where both have one, the lower state stays.
// Only state 1 may count as live in them.
func (f *Field) Merge(other *Field) {
	for p := range other.AllDying().All() {
		if had, state := f.State(p), other.State(p); had == 0 || state < had {
			f.Remove(p)
			f.AddRun(p, 1, state)
		}
	}
	for p := range f.AllDying().All() {
		if other.Live.Has(p) {
			f.Remove(p)
		}
	}
	f.Live.AddSet(&other.Live, image.Point{})
}

// State returns the state of the cell p.
func (f *Field) State(p image.Point) uint8 {
	var since uint8
	for k := range f.Dying {
		if f.Dying[k].Has(p) {
			since |= 1 << k
		}
	}
	if since == 0 && !f.Live.Has(p) {
		return 0
	}
	return since + 1
}

// AllDying returns a new set of the cells in any dying state.
func (f *Field) AllDying() *Set {
	all := new(Set)
	for k := range f.Dying {
		all.AddSet(&f.Dying[k], image.Point{})
	}
	return all
}

// Bounds returns the smallest rectangle that holds every live or dying cell.
func (f *Field) Bounds() image.Rectangle {
	r := f.Live.Bounds()
	for k := range f.Dying {
		r = r.Union(f.Dying[k].Bounds())
	}
	return r
}

// Moved returns a copy with every cell moved by d.
func (f *Field) Moved(d image.Point) *Field {
	return f.mapped(func(s *Set) *Set { return s.Moved(d) })
}

// Cropped returns a copy with only the cells inside r.
func (f *Field) Cropped(r image.Rectangle) *Field {
	return f.mapped(func(s *Set) *Set { return s.Cropped(r) })
}

func (f *Field) mapped(change func(*Set) *Set) *Field {
	g := FieldOf(change(&f.Live))
	for k := range f.Dying {
		g.Dying[k] = *change(&f.Dying[k])
	}
	return g
}

// Equal reports whether every cell has the same state in f and other.
func (f *Field) Equal(other *Field) bool {
	for k := range f.Dying {
		if !f.Dying[k].Equal(&other.Dying[k]) {
			return false
		}
	}
	return f.Live.Equal(&other.Live)
}
