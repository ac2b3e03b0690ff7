package seeds

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/cells"
)

func TestOrientingKeepsTheTopLeft(t *testing.T) {
	at := image.Pt(-70, 63)
	ell, err := FromCells(cells.Picture("O./O./OO").Moved(at).All())
	if err != nil {
		t.Fatal(err)
	}
	for want, change := range map[string]func() (*Seed, error){
		".O/.O/OO": func() (*Seed, error) { return ell.Flipped(AxisX) },
		"OO/O./O.": func() (*Seed, error) { return ell.Flipped(AxisY) },
		"OOO/O..":  func() (*Seed, error) { return ell.Turned(90) },
		"OO/.O/.O": func() (*Seed, error) { return ell.Turned(180) },
		"..O/OOO":  func() (*Seed, error) { return ell.Turned(-90) },
		"O./O./OO": func() (*Seed, error) { return ell.Turned(720) },
	} {
		s, err := change()
		if got := live(t, s, err); !got.Equal(cells.Picture(want).Moved(at)) {
			t.Errorf("got %v in %v, want %s", got, got.Bounds(), want)
		}
	}
}

func TestAnEaterJoinedToAGliderEatsIt(t *testing.T) {
	glider, _ := Named("glider")
	eater, _ := FromCells(cells.Picture("OO../O.O./..O./..OO").All())
	eater, err := eater.Moved(image.Pt(10, 10))
	if err != nil {
		t.Fatal(err)
	}
	both, err := glider.Joined(eater)
	if n := live(t, both, err).Len(); n != 12 || glider.Info().Population != 5 {
		t.Fatalf("got %d cells, and the glider has %d", n, glider.Info().Population)
	}
	end, err := both.Advanced(t.Context(), 100)
	if got := live(t, end, err); !got.Equal(cells.Of(slices.Collect(eater.Cells())...)) {
		t.Errorf("got %v in %v", got, got.Bounds())
	}
}

func TestComposingKeepsDyingStates(t *testing.T) {
	read := func(body string) *Seed {
		s, err := Read(strings.NewReader("x = 4, y = 1, rule = /2/5\n"+body), ReadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	flipped, _ := read("ACBD!").Flipped(AxisX)
	joined, err := read("ACC.!").Joined(flipped)
	if err != nil || !joined.pattern().Cells.Equal(read("ABCA!").pattern().Cells) {
		t.Errorf("wrong states, or %v", err)
	}
	if _, err := new(Seed).Joined(flipped); err == nil {
		t.Error("a seed under Life took dying cells")
	}
}

func TestComposingRefusesWhatCannotBe(t *testing.T) {
	bar, _ := FromCells(cells.Picture("OOOO").All())
	onBoard, _ := bar.In(World{Board: image.Pt(6, 2)})
	for name, attempt := range map[string]func() (*Seed, error){
		"off the board": func() (*Seed, error) { return onBoard.Moved(image.Pt(2, 0)) },
		"too tall":      func() (*Seed, error) { return onBoard.Turned(90) },
		"45 degrees":    func() (*Seed, error) { return bar.Turned(45) },
		"no axis":       func() (*Seed, error) { return bar.Flipped(2) },
		"too far":       func() (*Seed, error) { return bar.Moved(image.Pt(1<<60, 0)) },
		"a far cell":    func() (*Seed, error) { return FromCells(slices.Values([]image.Point{{Y: -1 << 62}})) },
		"backwards":     func() (*Seed, error) { return bar.Advanced(t.Context(), -1) },
	} {
		if _, err := attempt(); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
