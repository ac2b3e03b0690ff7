package explore

import (
	"fmt"
	"image"
	"math"
	"math/bits"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/rule"
)

// MaxSide is the greatest width or height of a board.
const MaxSide = 4096

// A space numbers the candidates of a search, so that none has to be stored.
type space struct {
	across, down axis
	edge         rule.Edge
	firstSoup    uint64
	total        int
	stride       uint64 // has no factor in common with total
}

// An axis numbers the pairs of a board's size and the seed's place, one way.
type axis struct {
	seed, smallest, largest int
	centred                 bool // try one place for each size
}

func newSpace(s *Search) (*space, error) {
	if err := s.checkRanges(); err != nil {
		return nil, err
	}
	seed := s.Pattern.Box.Size()
	centred := s.Centred || s.Wrap || s.Soup != nil
	sp := &space{
		across: axis{seed.X, max(s.Smallest.X, seed.X), s.Largest.X, centred},
		down:   axis{seed.Y, max(s.Smallest.Y, seed.Y), s.Largest.Y, centred},
	}
	if s.Wrap {
		sp.edge = rule.Torus
	}
	sp.total = sp.across.count() * sp.down.count()
	if s.Soup != nil {
		if s.Last-s.First >= uint64(math.MaxInt/sp.total) {
			return nil, fault.Errorf("random-seeds", "holds too many soups to count; narrow the range")
		}
		sp.firstSoup = s.First
		sp.total *= int(s.Last-s.First) + 1
	}
	// Steps of the golden ratio spread evenly, however few are taken.
	sp.stride = uint64(float64(sp.total)/math.Phi) + 1
	for whole.GCD(sp.stride, uint64(sp.total)) != 1 {
		sp.stride++
	}
	return sp, nil
}

func (s *Search) checkRanges() error {
	switch seed := s.Pattern.Box.Size(); {
	case seed.X > MaxSide || seed.Y > MaxSide:
		return fmt.Errorf("the seed is %s, too large to search; keep to %d cells a side", size(seed), MaxSide)
	case s.Smallest.X < 1 || s.Smallest.Y < 1:
		return fault.Errorf("boards", "%s has no cells; make it at least 1x1", size(s.Smallest))
	case s.Smallest.X > s.Largest.X || s.Smallest.Y > s.Largest.Y:
		return fault.Errorf("boards", "has no board from %s to %s; give the smaller width and height first", size(s.Smallest), size(s.Largest))
	case s.Largest.X > MaxSide || s.Largest.Y > MaxSide:
		return fault.Errorf("boards", "%s is too large to search; keep to %d cells a side", size(s.Largest), MaxSide)
	case seed.X > s.Largest.X || seed.Y > s.Largest.Y:
		return fault.Errorf("boards", "ends at %s, but the seed is %s; try larger boards", size(s.Largest), size(seed))
	case s.Soup != nil && s.First > s.Last:
		return fault.Errorf("random-seeds", "has no soup from %d to %d; give the smaller number first", s.First, s.Last)
	}
	return nil
}

// candidate returns the one to try in a turn, from 0 to total-1.
func (sp *space) candidate(turn int) Candidate {
	hi, lo := bits.Mul64(uint64(turn), sp.stride)
	n := int(bits.Rem64(hi, lo, uint64(sp.total)))
	columns, rows := sp.across.count(), sp.down.count()
	column, row, soup := n%columns, n/columns%rows, n/columns/rows
	c := Candidate{Board: rule.Board{Edge: sp.edge}, RandomSeed: sp.firstSoup + uint64(soup)}
	// The stride spreads only the last of the three for certain, so each of the
	// others is rotated by an amount that depends on those after it.
	c.Board.Width, c.At.X = sp.across.pair(rotate(column, columns, n/columns))
	c.Board.Height, c.At.Y = sp.down.pair(rotate(row, rows, soup))
	return c
}

// rotate moves i round a ring of n places, by a distance that key decides.
func rotate(i, n, key int) int { return (i + int(mix(0, uint64(key))%uint64(n))) % n }

func (a axis) count() int {
	sizes := a.largest - a.smallest + 1
	if a.centred {
		return sizes
	}
	return sizes * (a.places(a.smallest) + a.places(a.largest)) / 2
}

func (a axis) places(size int) int { return size - a.seed + 1 }

func (a axis) pair(n int) (size, place int) {
	if a.centred {
		size = a.smallest + n
		return size, (size - a.seed) / 2
	}
	for size = a.smallest; n >= a.places(size); size++ {
		n -= a.places(size)
	}
	return size, n
}

func size(p image.Point) string { return fmt.Sprintf("%dx%d", p.X, p.Y) }
