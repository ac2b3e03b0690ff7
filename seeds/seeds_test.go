package seeds

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/cells"
)

func live(t *testing.T, s *Seed, err error) *cells.Set {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	return cells.Of(slices.Collect(s.Cells())...)
}

// Recipes store only the number, so these cells are promised for good.
func TestASoupNeverChanges(t *testing.T) {
	s, err := Soup(image.Pt(12, 4), SoupOptions{RandomSeed: 2021})
	if got, want := live(t, s, err).String(), ".OO....O.O../O........O.O/O....OOOO.../..O.O.O.OO.."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSoupDensity(t *testing.T) {
	for _, density := range []float64{0.01, 0.35, 0.9, 1} {
		s, err := Soup(image.Pt(333, 301), SoupOptions{Density: density})
		if got := float64(live(t, s, err).Len()) / (333 * 301); math.Abs(got-density) > 0.005 {
			t.Errorf("got a density of %v, want %v", got, density)
		}
	}
}

func TestSoupSymmetries(t *testing.T) {
	for _, side := range []int{20, 71} {
		maps := []func(image.Point) image.Point{
			func(p image.Point) image.Point { return image.Pt(side-1-p.X, p.Y) },
			func(p image.Point) image.Point { return image.Pt(p.X, side-1-p.Y) },
			func(p image.Point) image.Point { return image.Pt(side-1-p.X, side-1-p.Y) },
			func(p image.Point) image.Point { return image.Pt(side-1-p.Y, p.X) },
			func(p image.Point) image.Point { return image.Pt(p.Y, p.X) },
		}
		// An x for each of the maps that the soup must survive, and no other.
		for symmetry, want := range map[Symmetry]string{
			SymmetryNone: ".....", SymmetryMirror: "x....", SymmetryMirror2: "xxx..", SymmetryRotate2: "..x..", SymmetryRotate4: "..xx.", SymmetryAll: "xxxxx",
		} {
			s, err := Soup(image.Pt(side, side), SoupOptions{Symmetry: symmetry})
			set := live(t, s, err)
			for i, move := range maps {
				moved := new(cells.Set)
				for p := range set.All() {
					moved.Add(move(p))
				}
				if moved.Equal(set) != (want[i] == 'x') {
					t.Errorf("symmetry %d, side %d: wrong under map %d", symmetry, side, i)
				}
			}
		}
	}
}

func TestIn(t *testing.T) {
	const glider = "bo$2bo$3o!"
	for _, c := range []struct {
		file   string
		world  World
		rule   string
		bounds image.Rectangle
		err    string
	}{
		{file: "#CXRLE Pos=-5,7\nx = 3, y = 3\n" + glider, rule: "B3/S23", bounds: image.Rect(-5, 7, -2, 10)},
		{file: glider, world: World{Board: image.Pt(10, 7)}, rule: "B3/S23:P10,7", bounds: image.Rect(3, 2, 6, 5)},
		{file: glider, world: World{Rule: "highlife:T9,9"}, rule: "B36/S23:T9,9", bounds: image.Rect(3, 3, 6, 6)},
		{file: glider, world: World{At: &image.Point{-1e12, 4}}, rule: "B3/S23", bounds: image.Rect(-1e12, 4, 3-1e12, 7)},
		{file: glider, world: World{Board: image.Pt(8, 8), Wrap: true, At: &image.Point{7, 1}}, rule: "B3/S23:T8,8", bounds: image.Rect(0, 1, 8, 4)},
		{file: "x = 3, y = 3, rule = B3/S23:P8,8\n" + glider, world: World{Wrap: true}, rule: "B3/S23:T8,8", bounds: image.Rect(3, 3, 6, 6)},
		{file: "x = 50, y = 50\n" + glider, world: World{Board: image.Pt(3, 3)}, rule: "B3/S23:P3,3", bounds: image.Rect(0, 0, 3, 3)},

		{file: glider, world: World{Board: image.Pt(2, 9)}, err: "World.Board is too small: the seed is 3x3"},
		{file: glider, world: World{Board: image.Pt(8, 8), At: &image.Point{7, 1}}, err: "off the board"},
		{file: glider, world: World{Wrap: true}, err: "add World.Board"},
		{file: glider, world: World{Rule: "B3/S23:T9,9", Board: image.Pt(5, 5)}, err: "a board of its own"},
		{file: "x = 2, y = 1, rule = /2/3\nAB!", world: World{Rule: "life"}, err: "in state 2"},
	} {
		s, err := Read(strings.NewReader(c.file), ReadOptions{})
		before := live(t, s, err)
		placed, err := s.In(c.world)
		switch {
		case !before.Equal(live(t, s, nil)):
			t.Errorf("%+v changed the original", c.world)
		case c.err != "" || err != nil:
			if err == nil || c.err == "" || !strings.Contains(err.Error(), c.err) {
				t.Errorf("%+v: got %v, want %q", c.world, err, c.err)
			}
		case placed.Info().Rule != c.rule || placed.Info().Bounds != c.bounds || placed.Info().Population != 5:
			t.Errorf("%+v: got %+v, want %s in %v", c.world, placed.Info(), c.rule, c.bounds)
		}
	}
}

func TestReadKnowsAPicture(t *testing.T) {
	m := image.NewGray(image.Rect(0, 0, 9, 7))
	want := cells.Picture(".O./..O/OOO").Moved(image.Pt(3, 2))
	for p := range want.All() {
		m.SetGray(p.X, p.Y, color.Gray{255})
	}
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		t.Fatal(err)
	}
	s, err := Read(&file, ReadOptions{Rule: "highlife"})
	if got := live(t, s, err); !got.Equal(want) || s.Info().Rule != "B36/S23" {
		t.Errorf("got %v under %s", got, s.Info().Rule)
	}
}
