package card

import (
	"bytes"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
)

// A board is a small one of any shape, dead beyond that. It has a byte for each cell, and a dead border.
type board struct {
	size       image.Point
	places     []int // of the cells that are on it
	live, next []uint8
}

func newBoard(size image.Point, on func(image.Point) bool) *board {
	b := &board{size: size, live: make([]uint8, (size.X+2)*(size.Y+2)), next: make([]uint8, (size.X+2)*(size.Y+2))}
	for i := range size.X * size.Y {
		if p := image.Pt(i%size.X, i/size.X); on(p) {
			b.places = append(b.places, b.place(p))
		}
	}
	return b
}

func (b *board) place(p image.Point) int { return (p.Y+1)*(b.size.X+2) + p.X + 1 }

func (b *board) cell(place int) image.Point {
	return image.Pt(place%(b.size.X+2)-1, place/(b.size.X+2)-1)
}

// A counting is a rule, with a bit for each number of live neighbours at which a cell is born, or survives.
type counting struct {
	born, survives uint
	hexagonal      bool
}

var conway = counting{born: 1 << 3, survives: 1<<2 | 1<<3}

func (b *board) step(r counting) {
	live, w := b.live, b.size.X+2
	for _, i := range b.places {
		n := live[i-w-1] + live[i-w] + live[i-1] + live[i+1] + live[i+w] + live[i+w+1]
		if !r.hexagonal {
			n += live[i-w+1] + live[i+w-1]
		}
		b.next[i] = uint8((r.born | r.survives<<16) >> (n + 16*live[i]) & 1)
	}
	b.live, b.next = b.next, b.live
}

// cells returns the live ones.
func (b *board) cells() *cells.Set {
	s := new(cells.Set)
	for y := range b.size.Y {
		row := b.live[b.place(image.Pt(0, y)):][:b.size.X]
		for x := 0; x < len(row); x += cells.Side {
			var word uint64
			for i, live := range row[x:min(x+cells.Side, len(row))] {
				word |= uint64(live) << i
			}
			s.AddWord(image.Pt(x, y), word)
		}
	}
	return s
}

// A sweep keeps a soup alive, and makes it repeat. Thin fronts cross the board, and write the
// same fresh cells in every lap. That wipes out the past, so the whole soon repeats
// exactly. Every cell outside a front obeys B3/S23.
type sweep struct {
	size image.Point
	on   func(image.Point) bool
	// phase returns at what share of the time between two fronts one reaches a cell.
	phase func(image.Point) float64
	// fold returns the cell that stands for all its mirror images, or is nil.
	fold func(image.Point) image.Point
	// between is about the generations from one front to the next.
	between int
}

// fullest returns, of a few loops, the one with most cells at its thinnest. It opens where it is fullest.
func (s sweep) fullest(period int, seed uint64) (best []*cells.Set) {
	const tries = 5
	byCells := func(a, b *cells.Set) int { return a.Len() - b.Len() }
	for try := range uint64(tries) {
		if all := s.loop(period, seed*tries+try); best == nil || byCells(slices.MinFunc(all, byCells), slices.MinFunc(best, byCells)) > 0 {
			best = all
		}
	}
	first := slices.Index(best, slices.MaxFunc(best, byCells))
	return slices.Concat(best[first:], best[:first])
}

// A sowing is a cell that a front writes.
type sowing struct {
	place int
	live  uint8
}

// loop returns the generations of one period.
func (s sweep) loop(period int, seed uint64) (all []*cells.Set) {
	const density, mostLaps = 0.42, 4
	b, fronts := newBoard(s.size, s.on), max((period+s.between/2)/s.between, 1)
	phases := make([]float64, len(b.live))
	for i := range phases {
		phases[i] = s.phase(b.cell(i))
	}
	for thickness := 1.0; ; thickness *= 1.5 {
		// A cell stays in a front until that has reached all its neighbours, so nothing slips through.
		written := make([][]sowing, period)
		for _, i := range b.places {
			stay, p := 0.0, b.cell(i)
			if s.fold != nil {
				p = s.fold(p)
			}
			for k := range 9 {
				ahead := phases[i+(k/3-1)*(s.size.X+2)+k%3-1] - phases[i]
				stay = max(stay, ahead-math.Round(ahead))
			}
			for front := range fronts {
				first := int(math.Floor((phases[i] - math.Floor(phases[i]) + float64(front)) * float64(period) / float64(fronts)))
				for later := range min(int(thickness*(stay*float64(period)/float64(fronts)+1)+0.5), period) {
					g, sown := (first+later)%period, sowing{place: i}
					if whole.Noise(seed, p.X, p.Y, g) < density {
						sown.live = 1
					}
					written[g] = append(written[g], sown)
				}
			}
		}
		step := func(g int) {
			b.step(conway)
			for _, sown := range written[g] {
				b.live[sown.place] = sown.live
			}
		}
		for range mostLaps {
			start := bytes.Clone(b.live)
			for g := range period {
				step(g)
			}
			if !bytes.Equal(start, b.live) {
				continue
			}
			for g := range period {
				step(g)
				all = append(all, b.cells())
			}
			return all
		}
	}
}
