package card

import (
	"image"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/cells"
)

// ignite builds a card, and runs it to see each lamp go out as its block is first hit.
func ignite(t *testing.T, page *Page) *Card {
	t.Helper()
	c, err := Ignite(t.Context(), page)
	if err != nil {
		t.Fatal(err)
	}
	world, _ := newWorld(c.Seed)
	for g := int64(0); g <= int64(c.Length); g++ {
		live := &world.Field().Live
		for _, l := range c.Lamps {
			if g > l.Off {
				continue
			}
			corner := image.Pt(int(l.Centre.X)-1, int(l.Centre.Y)-1)
			whole := live.Has(corner) && live.Has(corner.Add(image.Pt(1, 0))) && live.Has(corner.Add(image.Pt(0, 1))) && live.Has(corner.Add(image.Pt(1, 1)))
			if l.Lit(g) != whole || l.Off < int64(c.Contact) || l.Off > int64(c.Length) {
				t.Fatalf("generation %d of %d: the lamp at %v goes out at %d", g, c.Length, corner, l.Off)
			}
		}
		_ = world.Advance(t.Context(), 1)
	}
	return c
}

func TestIgniteBurnsEveryBlock(t *testing.T) {
	forMessages(t, func(t *testing.T, dots *cells.Set) {
		page := pageOfDots(dots, IgnitePitch)
		c, crafts := ignite(t, page), new(cells.Set)
		blocks := blocksAt(page.Messages[0].dots())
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
		page := greeting(t, IgnitePitch, nil, "", message)
		if c := ignite(t, page); !c.Seed.Cropped(page.View).Equal(blocksAt(page.Messages[0].dots())) || c.Length > 800 {
			t.Errorf("%s takes %d generations, from:\n%v", message, c.Length, c.Seed.Cropped(page.View))
		}
	}
}

func TestIgniteWhatIsDeepSolidOrSparse(t *testing.T) {
	far := cells.Of(image.Pt(0, 0), image.Pt(400, 400))
	far.AddSet(cells.Picture("OOOO"), image.Pt(200, 200))
	for _, page := range []*Page{
		greeting(t, IgnitePitch, nil, "Ada", strings.Repeat("Many happy returns to you all! ", 5)),
		greeting(t, IgnitePitch, &Occasions[1], "Ada & Tom", "Merry Christmas"),
		pageOfDots(blob(38, 36, 1), IgnitePitch), pageOfDots(far, IgnitePitch),
	} {
		if c := ignite(t, page); c.Length > 1100 {
			t.Errorf("%d dots take %d generations", page.Dots(), c.Length)
		}
	}
}
