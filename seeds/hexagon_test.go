package seeds

import (
	"image"
	"image/color"
	"testing"

	"github.com/liferender/liferender/internal/cells"
)

// shapeOf returns a seed's cells with their top left at 0,0.
func shapeOf(t *testing.T, s *Seed, err error) *cells.Field {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	return s.pattern().Cells.Moved(s.pattern().Bounds().Min.Mul(-1))
}

func hexagonSoup(t *testing.T, side int, o SoupOptions) *Seed {
	t.Helper()
	s, err := Soup(image.Pt(side, side), o)
	if err == nil {
		s, err = s.In(World{Rule: "B2/S34H"})
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestASixfoldSoupFillsAHexagonAndKeepsItsSymmetry(t *testing.T) {
	for _, symmetry := range []Symmetry{SymmetryRotate6, SymmetryMirror6} {
		for side, want := range map[int]int{1: 1, 2: 1, 3: 7, 5: 19, 130: 12481} {
			if got := hexagonSoup(t, side, SoupOptions{Symmetry: symmetry, Density: 1}).Info().Population; got != want {
				t.Errorf("%v: a full soup of side %d has %d cells, want %d", symmetry, side, got, want)
			}
		}
		s, err := hexagonSoup(t, 71, SoupOptions{Symmetry: symmetry}).Advanced(t.Context(), 5)
		shape := shapeOf(t, s, err)
		if turned, err := s.Turned(60); !shapeOf(t, turned, err).Equal(shape) {
			t.Errorf("%v is not the same after a turn", symmetry)
		}
		if flipped, err := s.Flipped(AxisX); shapeOf(t, flipped, err).Equal(shape) != (symmetry == SymmetryMirror6) {
			t.Errorf("%v is wrong after a flip", symmetry)
		}
	}
}

func TestAPosedSeedOfHexagonsHasThePosedFuture(t *testing.T) {
	s, _ := hexagonSoup(t, 12, SoupOptions{}).Colored(color.White)
	later, _ := s.Advanced(t.Context(), 4)
	for name, pose := range map[string]func(*Seed) (*Seed, error){
		"flip x":    func(s *Seed) (*Seed, error) { return s.Flipped(AxisX) },
		"flip y":    func(s *Seed) (*Seed, error) { return s.Flipped(AxisY) },
		"turn 60":   func(s *Seed) (*Seed, error) { return s.Turned(60) },
		"turn -120": func(s *Seed) (*Seed, error) { return s.Turned(-120) },
	} {
		posed, err := pose(s)
		if p := posed.pattern(); shapeOf(t, posed, err).Equal(shapeOf(t, s, nil)) || !p.Colors.Cells().Equal(&p.Cells.Live) || p.Bounds().Min != s.pattern().Bounds().Min {
			t.Errorf("%s changes nothing, loses the colours or moves the top left", name)
		}
		got, errGot := posed.Advanced(t.Context(), 4)
		if want, err := pose(later); !shapeOf(t, got, errGot).Equal(shapeOf(t, want, err)) {
			t.Errorf("%s changes what becomes of it", name)
		}
	}
	if _, err := s.Turned(90); err == nil {
		t.Error("hexagons take a quarter turn")
	}
}
