package paint

import (
	"math"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// A spot is a bin that shows, when bins are too small to draw as they are.
type spot struct {
	column int32
	// cells is how many are live, of which some were just born. With none it is a
	// trail, of some strength.
	cells, born, trail float32
	// heat is the place of the youngest in the palette, and tint its colour if it has its own.
	heat float32
	tint uint32
}

// spots is a grid of bins on the stage.
type spots struct {
	all    []spot
	starts []int // row r has all[starts[r]:starts[r+1]]
	// The corner of the grid and the side of a bin are in pixels.
	left, top, side float64
	bin             int  // cells along that side
	sliding         bool // they need not lie on whole pixels
	lattice         cells.Lattice
}

// rowAt returns the pixel at the left of row r, halfway down it.
func (s *spots) rowAt(r int) (x, y float64) {
	x, y = s.lattice.Across(0, float64(r)+0.5)
	return s.left + x*s.side, s.top + y*s.side
}

func (s *spots) rows() int { return len(s.starts) - 1 }

func (s *spots) row(r int) []spot {
	if r < 0 || r >= s.rows() {
		return nil
	}
	return s.all[s.starts[r]:s.starts[r+1]]
}

// read makes s the bins of e.
func (s *spots) read(in *inks, e Exposure) {
	snapshot := e.Snapshot
	s.all, s.starts, s.side, s.bin = s.all[:0], append(s.starts[:0], 0), e.bin(), snapshot.Bin
	s.left, s.top = e.View.Position(snapshot.Origin)
	s.lattice = e.View.Lattice
	s.sliding = e.View.Free || s.side != math.Floor(s.side) || s.lattice != cells.Squares
	area := float32(s.bin) * float32(s.bin)
	for first := 0; first < len(snapshot.Shades); first += snapshot.Cols {
		shades := snapshot.Shades[first:][:snapshot.Cols]
		for x := nextShade(shades, 0); x < len(shades); x = nextShade(shades, x+1) {
			f, i := &in.finishes[shades[x]], first+x
			// It is filled in place, as a copy would wait for each field.
			s.all = append(s.all, spot{})
			p := &s.all[len(s.all)-1]
			p.column, p.cells, p.heat = int32(x), 1, f.heat
			switch {
			case !f.live:
				p.cells, p.trail, p.heat = 0, float32(1.5*f.radiant), 1
			case s.bin > 1:
				p.cells = snapshot.Density[i] * area
				p.born = p.cells * float32(snapshot.Activity[i]) / math.MaxUint8
			}
			if in.tinted > 0 {
				p.tint = f.color(e.Tints[i]).pixel()
			}
		}
		s.starts = append(s.starts, len(s.all))
	}
}

// merge makes s the bins of twice the side of those of fine. skew is 1 along an
// axis on which fine starts in the middle of one.
func (s *spots) merge(fine *spots, skewX, skewY int) {
	s.all, s.starts, s.side, s.bin = s.all[:0], append(s.starts[:0], 0), 2*fine.side, 2*fine.bin
	x, y := fine.lattice.Across(float64(skewX), float64(skewY))
	s.left, s.top = fine.left-x*fine.side, fine.top-y*fine.side
	s.sliding, s.lattice = true, fine.lattice
	for r := -skewY; r < fine.rows(); r += 2 {
		start := len(s.all)
		for upper, lower := fine.row(r), fine.row(r+1); len(upper)+len(lower) > 0; {
			next := &upper
			if len(upper) == 0 || len(lower) > 0 && lower[0].column < upper[0].column {
				next = &lower
			}
			p := (*next)[0]
			*next, p.column = (*next)[1:], (p.column+int32(skewX))/2
			if last := len(s.all) - 1; last >= start && s.all[last].column == p.column {
				q := &s.all[last]
				if q.cells == 0 {
					q.tint = p.tint
				}
				q.cells, q.born, q.trail, q.heat = q.cells+p.cells, q.born+p.born, max(q.trail, p.trail), min(q.heat, p.heat)
			} else {
				s.all = append(s.all, p)
			}
		}
		s.starts = append(s.starts, len(s.all))
	}
}

// A meter measures how crowded each part of the stage is. Its readings vary
// smoothly with place, so they do with time as the camera moves.
type meter struct {
	patch         float64 // pixels from one reading to the next
	width, height int
	readings      []reading
	scratch       []reading
}

// A reading is the share of the area that is in bins with live cells, and that
// share times the mean cells in such a bin.
type reading struct{ lit, cells float32 }

func (a reading) toward(b reading, t float32) reading {
	return reading{a.lit + (b.lit-a.lit)*t, a.cells + (b.cells-a.cells)*t}
}

func (a *reading) add(b reading, share float32) {
	a.lit, a.cells = a.lit+b.lit*share, a.cells+b.cells*share
}

// place returns the reading before a pixel, of so many, and the weight of the next.
func (m *meter) place(pixel float64, count int) (int, float32) {
	at := pixel / m.patch
	if most := float64(count-1) - 1e-6; at > most { // min and max are slow with floats
		at = most
	} else if at < 0 {
		at = 0
	}
	return int(at), float32(at - float64(int(at)))
}

func (m *meter) measure(s *spots, width, height int) {
	m.width, m.height = int(float64(width)/m.patch)+2, int(float64(height)/m.patch)+2
	m.readings = slices.Grow(m.readings[:0], m.width*m.height)[:m.width*m.height]
	m.scratch = slices.Grow(m.scratch[:0], len(m.readings))[:len(m.readings)]
	clear(m.readings)
	share, line := float32(s.side*s.side*s.lattice.Rise()/(m.patch*m.patch)), m.scratch[:m.width]
	for r := range s.rows() {
		if len(s.row(r)) == 0 {
			continue
		}
		clear(line)
		left, middle := s.rowAt(r)
		for i, row := 0, s.row(r); i < len(row); i++ {
			if p := &row[i]; p.cells > 0 {
				x, t := m.place(left+(float64(p.column)+0.5)*s.side, m.width)
				line[x].add(reading{1, p.cells}, 1-t)
				line[x+1].add(reading{1, p.cells}, t)
			}
		}
		y, t := m.place(middle, m.height)
		for x, sum := range line {
			m.readings[y*m.width+x].add(sum, share*(1-t))
			m.readings[(y+1)*m.width+x].add(sum, share*t)
		}
	}
	m.soften(m.scratch, m.readings, 1)
	m.soften(m.readings, m.scratch, m.width)
}

// soften averages each reading with those a stride away.
func (m *meter) soften(dst, src []reading, stride int) {
	for i, here := range src {
		before, after := here, here
		if i >= stride && (stride > 1 || i%m.width > 0) {
			before = src[i-stride]
		}
		if i+stride < len(src) && (stride > 1 || (i+1)%m.width > 0) {
			after = src[i+stride]
		}
		dst[i] = here.toward(before.toward(after, 0.5), 0.5)
	}
}

// along returns the readings at the height of a pixel. They are valid until the next call.
func (m *meter) along(pixel float64) []reading {
	y, t := m.place(pixel, m.height)
	line := m.scratch[:m.width]
	for x := range line {
		line[x] = m.readings[y*m.width+x].toward(m.readings[(y+1)*m.width+x], t)
	}
	return line
}
