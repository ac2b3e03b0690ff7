package build

import (
	"image"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/cells"
)

// ignite builds a card, and runs it to see each lamp go out as its block is first hit.
func ignite(t *testing.T, dots []Dot) *Construction {
	t.Helper()
	c, err := Ignite(t.Context(), dots, viewOf(dots), 0)
	if err != nil {
		t.Fatal(err)
	}
	world, _ := newWorld(c.Seed)
	for g := range c.Length + 1 {
		live := &world.Field().Live
		for _, l := range c.Lamps[0] {
			if off := int(l.Lit[0].Off); g <= off && (lit(l, g) != stands(l, live) || off > c.Length) {
				t.Fatalf("generation %d of %d: the lamp at %v goes out at %d", g, c.Length, l.At, off)
			}
		}
		_ = world.Advance(t.Context(), 1)
	}
	return c
}

func TestIgniteBurnsEveryBlock(t *testing.T) {
	forMessages(t, func(t *testing.T, dots *cells.Set) {
		c, crafts := ignite(t, spaced(dots, IgnitePitch)), new(cells.Set)
		blocks := blocksAt(spaced(dots, IgnitePitch))
		for p := range c.Seed.All() {
			if !blocks.Has(p) {
				crafts.Add(p)
			}
		}
		for _, piece := range clusters(crafts, 2) {
			if _, flies := travel(piece); !flies {
				t.Errorf("the seed has more than the message and crafts:\n%v", piece)
			}
		}
	})
}

func TestAShortMessageIsIgnitedFromOutsideTheView(t *testing.T) {
	for _, message := range []string{"Bye 2026", "Happy birthday, Anna"} {
		dots := inPixels(t, message, IgnitePitch)
		if c := ignite(t, dots); !c.Seed.Cropped(viewOf(dots)).Equal(blocksAt(dots)) || c.Length > 800 {
			t.Errorf("%s takes %d generations, from:\n%v", message, c.Length, c.Seed.Cropped(viewOf(dots)))
		}
	}
}

func TestIgniteWhatIsDeepSolidOrSparse(t *testing.T) {
	far := cells.Of(image.Pt(0, 0), image.Pt(400, 400))
	far.AddSet(cells.Picture("OOOO"), image.Pt(200, 200))
	for _, dots := range [][]Dot{
		inPixels(t, strings.Repeat("Many happy returns to you all!\n", 4), IgnitePitch), spaced(blob(38, 36, 1), IgnitePitch), spaced(far, IgnitePitch),
	} {
		if c := ignite(t, dots); c.Length > 1100 {
			t.Errorf("%d dots take %d generations", len(dots), c.Length)
		}
	}
}
