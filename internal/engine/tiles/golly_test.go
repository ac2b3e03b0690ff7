package tiles_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/tiles"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/source/patfile"
)

func TestAgainstGolly(t *testing.T) {
	bgolly := testenv.Program(t, "bgolly")
	rng := tiles.Seeded(9)
	for n := range tiles.RuleFamilies {
		w, h := 50+rng.IntN(40), 50+rng.IntN(40)
		for _, board := range tiles.BoardSuffixes(rng, w, h) {
			text := tiles.RandomRule(rng, n) + board
			c := tiles.ConfigFor(t, text)
			start := tiles.Soup(rng, image.Rect(0, 0, w, h).Intersect(c.Board.Rect()), c.Rule.States())
			generations := int64(20 + rng.IntN(20))
			want := runGolly(t, bgolly, start, c, generations)
			world := tiles.MustNew(t, start, c)
			tiles.MustAdvance(t, world, generations)
			// bgolly saves the cells without their position.
			got := world.Field()
			if want = want.Moved(got.Bounds().Min.Sub(want.Bounds().Min)); !got.Equal(want) {
				t.Errorf("%s, generation %d: %d cells in %v, but Golly has %d in %v",
					text, generations, got.Live.Len(), got.Bounds(), want.Live.Len(), want.Bounds())
			}
		}
	}
}

func runGolly(t *testing.T, bgolly string, start *cells.Field, c tiles.Config, generations int64) *cells.Field {
	t.Helper()
	dir := t.TempDir()
	in, out := filepath.Join(dir, "in.rle"), filepath.Join(dir, "out.rle")
	var rle bytes.Buffer
	if err := patfile.Write(&rle, &pattern.Pattern{Cells: start, Box: start.Bounds(), Rule: c.Rule, Board: c.Board}, patfile.RLE); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(in, rle.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	algorithm := "QuickLife"
	if c.Rule.States() > 2 {
		algorithm = "Generations"
	}
	if said, err := exec.Command(bgolly, "-a", algorithm, "-q", "-q", "-m", fmt.Sprint(generations), "-o", out, in).CombinedOutput(); err != nil {
		t.Fatalf("bgolly on %v%v: %v: %s", c.Rule, c.Board, err, said)
	}
	saved, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	p, err := patfile.Read(bytes.NewReader(saved), patfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p.Cells
}
