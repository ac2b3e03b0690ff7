package build

import (
	"image"
	"math/bits"
)

// A shape is one generation of a small object, with what it does to the cells
// around it. That is enough to tell whether two objects disturb each other
// without running them together.
type shape struct {
	box  image.Rectangle // the live cells and their neighbours; at most 64 wide
	rows []shapeRow
}

// A shapeRow has a bit for each cell of a row, from the left of the box.
type shapeRow struct {
	live            uint64
	near            uint64 // live, or beside a live cell
	one, two, three uint64 // with exactly so many live neighbours
}

func newShape(live []image.Point) shape {
	var s shape
	for _, p := range live {
		s.box = s.box.Union(image.Rect(p.X-1, p.Y-1, p.X+2, p.Y+2))
	}
	s.rows = make([]shapeRow, s.box.Dy())
	for _, p := range live {
		p = p.Sub(s.box.Min)
		bit := uint64(1) << p.X
		s.rows[p.Y].live |= bit
		s.rows[p.Y-1].count(bit<<1 | bit | bit>>1)
		s.rows[p.Y].count(bit<<1 | bit>>1)
		s.rows[p.Y+1].count(bit<<1 | bit | bit>>1)
	}
	for y := range s.rows {
		s.rows[y].near |= s.rows[y].live
	}
	return s
}

// count gives one more live neighbour to each of the cells.
func (r *shapeRow) count(cells uint64) {
	r.three = r.three&^cells | r.two&cells
	r.two = r.two&^cells | r.one&cells
	r.one = r.one&^cells | cells&^r.near
	r.near |= cells
}

// cells returns the live cells in reading order, moved by d.
func (s *shape) cells(d image.Point) []image.Point {
	return s.collect(d, func(r shapeRow) uint64 { return r.live })
}

// next returns the following generation.
func (s *shape) next() shape {
	return newShape(s.collect(image.Point{}, func(r shapeRow) uint64 { return r.three | r.live&r.two }))
}

func (s *shape) collect(d image.Point, pick func(shapeRow) uint64) []image.Point {
	var points []image.Point
	for y, row := range s.rows {
		for word := pick(row); word != 0; word &= word - 1 {
			points = append(points, s.box.Min.Add(d).Add(image.Pt(bits.TrailingZeros64(word), y)))
		}
	}
	return points
}

// A proximity says how close two objects are in one generation.
type proximity int

const (
	apart    proximity = iota // no cell has neighbours in both
	grazing                   // some do, and the next generation is none the worse
	touching                  // the next generation may differ
)

// proximity says how close s is to other, moved by d.
func (s *shape) proximity(other *shape, d image.Point) proximity {
	box := other.box.Add(d)
	both := s.box.Intersect(box)
	i, j := both.Min.X-s.box.Min.X, both.Min.X-box.Min.X
	result := apart
	for y := both.Min.Y; y < both.Max.Y; y++ {
		a, b := &s.rows[y-s.box.Min.Y], &other.rows[y-box.Min.Y]
		if a.near>>i&(b.near>>j) == 0 {
			continue
		}
		crowded := (a.live|a.three)>>i&(b.near>>j) | (b.live|b.three)>>j&(a.near>>i)
		born := a.one>>i&(b.two>>j) | a.two>>i&(b.one>>j)
		if crowded|born != 0 {
			return touching
		}
		result = grazing
	}
	return result
}
