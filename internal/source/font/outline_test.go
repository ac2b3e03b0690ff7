package font

import (
	"image"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
)

// pieces counts the groups of cells that touch, if only at corners.
func pieces(s *cells.Set) int {
	s = s.Clone()
	var erase func(image.Point)
	erase = func(p image.Point) {
		if s.Has(p) {
			s.Remove(p)
			for i := range 9 {
				erase(p.Add(image.Pt(i%3-1, i/3-1)))
			}
		}
	}
	n := 0
	for _, p := range slices.Collect(s.All()) {
		if s.Has(p) {
			erase(p)
			n++
		}
	}
	return n
}

func TestOutlineLettersStayWhole(t *testing.T) {
	for _, name := range []string{"sans", "bold", "mono"} {
		for want, letters := range map[int]string{
			1: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghklmnopqrstuvwxyz0123456789ДЖЯбжфяβδξω",
			2: "ij!?:;é",
			3: "äöü",
		} {
			for _, r := range letters {
				if s := render(t, string(r), in(name)); pieces(s) != want {
					t.Errorf("%c in %s is not in %d pieces: %v", r, name, want, s)
				}
			}
		}
	}
}

func TestThinMarksShowAtEverySize(t *testing.T) {
	for size := MinSize; size <= 16; size++ {
		if s := render(t, "_ - . ¯", Options{Font: builtin("sans"), Size: size}); pieces(s) != 4 {
			t.Errorf("size %d: %v", size, s)
		}
	}
}

func TestHairlinesSurvive(t *testing.T) {
	for offset := range 10 {
		// Two posts, joined by a wire a quarter of a cell thick.
		var s shape
		for i := range 40 {
			s.addSquare(0, -float64(i)/50-0.2, 0.2)
			s.addSquare(0.8, -float64(i)/50-0.2, 0.2)
			s.addSquare(float64(i)/40, -0.5+float64(offset)/100, 0.025)
		}
		if ink, _ := (letterGrid{size: 10, xHeight: 0.7, maxWidth: 99}).draw(s); pieces(ink) != 1 {
			t.Errorf("offset %d: the wire is broken: %v", offset, ink)
		}
	}
}

func TestSizeIsTheHeightOfFlatAndRoundCapitals(t *testing.T) {
	for _, size := range []int{5, 8, 9, 10, 11, 12, 14} {
		if got := render(t, "HOSE", Options{Font: builtin("sans"), Size: size}); got.Bounds().Min != (image.Point{}) || got.Bounds().Dy() != size {
			t.Errorf("size %d: got %v", size, got)
		}
	}
	if got := render(t, "H", Options{Font: builtin("bold"), Size: MaxSize}).Bounds().Dy(); got != MaxSize {
		t.Errorf("got %d rows, want %d", got, MaxSize)
	}
}

func TestStemsAreEquallyWide(t *testing.T) {
	for name, want := range map[string]int{"sans": 1, "bold": 2} {
		for letter, stems := range map[string]int{"H": 2, "T": 1, "I": 1, "n": 2, "m": 3, "i": 1, "П": 2} {
			s := render(t, letter, in(name))
			y := s.Bounds().Max.Y - 3
			if got := s.Cropped(image.Rect(0, y, 99, y+1)).Len(); got != stems*want {
				t.Errorf("%s in %s: %v", letter, name, s)
			}
		}
	}
}

func TestMonoKeepsToColumns(t *testing.T) {
	want := render(t, "H000H", in("mono")).Bounds().Dx()
	for _, text := range []string{"HiiiH", "HWWWH", "H . H"} {
		if got := render(t, text, in("mono")).Bounds().Dx(); got != want {
			t.Errorf("%q is %d wide, want %d", text, got, want)
		}
	}
}

func TestMarksOfAWordStayApart(t *testing.T) {
	for offset := range 10 {
		// A bar with two dots above it, each half a cell from the rest.
		var s shape
		for i := range 20 {
			s.addSquare(float64(i)/25, -0.6, 0.1)
		}
		s.addSquare(0.2+float64(offset)/100, -0.75, 0.1)
		s.addSquare(0.35+float64(offset)/100, -0.75, 0.1)
		if g := word(s, 10, 1, 0.1); pieces(g.ink) != 3 {
			t.Errorf("offset %d: %v", offset, g.ink)
		}
	}
}
