package card

import (
	"image"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
)

// standing returns the dots whose blocks are among live, with nothing beside them.
func standing(c *Card, dots, live *cells.Set) *cells.Set {
	left := new(cells.Set)
	for dot := range dots.All() {
		block := blockAt(c, dots, dot)
		if live.Cropped(block).Len() == 4 && live.Cropped(block.Inset(-1)).Len() == 4 {
			left.Add(dot)
		}
	}
	return left
}

func TestIgnite(t *testing.T) {
	forMessages(t, func(t *testing.T, dots *cells.Set) {
		c, err := Ignite(t.Context(), dots)
		if err != nil {
			t.Fatal(err)
		}
		checkOpening(t, c, dots)
		before := plainly(c.Seed, c.Contact-1)
		if !standing(c, dots, before).Equal(dots) || standing(c, dots, plainly(before, 1)).Equal(dots) {
			t.Errorf("the message is not first touched in generation %d", c.Contact)
		}
		checkBurnt(t, dots, standing(c, dots, plainly(c.Seed, c.Length)))
	})
}

// checkOpening checks that generation 0 is the message, and crafts outside it.
func checkOpening(t *testing.T, c *Card, dots *cells.Set) {
	t.Helper()
	if got := c.Seed.Cropped(c.Message.Inset(-4)); !got.Equal(blocks(c, dots)) {
		t.Errorf("the message is not clean:\n%v", got)
	}
	for _, piece := range pieces(c.Seed, 2) {
		if _, flies := travel(piece); !flies && !piece.Bounds().Overlaps(c.Message) {
			t.Errorf("the seed has more than the message and crafts:\n%v", piece)
		}
	}
}

func TestIgniteDeepMessagesFromOutside(t *testing.T) {
	for _, message := range []string{
		"Merry Christmas\nand a happy new\nyear",
		"Merry Christmas\nand a happy new\nyear to you and\nall your family",
	} {
		dots := text(t, message, "pixel")
		c, err := Ignite(t.Context(), dots)
		if err != nil {
			t.Fatal(err)
		}
		checkOpening(t, c, dots)
		remains, err := evolve(t.Context(), c.Seed, c.Length)
		if err != nil {
			t.Fatal(err)
		}
		checkBurnt(t, dots, standing(c, dots, remains))
	}
}

func TestIgniteWhatIsOutOfReach(t *testing.T) {
	dots := cells.Of(image.Pt(0, 0), image.Pt(400, 400))
	dots.AddSet(cells.Picture("OOOO"), image.Pt(200, 200))
	c, err := Ignite(t.Context(), dots)
	if err != nil {
		t.Fatal(err)
	}
	checkBurnt(t, dots, standing(c, dots, plainly(c.Seed, c.Length)))
}

func checkBurnt(t *testing.T, dots, spared *cells.Set) {
	t.Helper()
	if spared.Len() > dots.Len()/8 || slices.ContainsFunc(pieces(spared, 1), func(s *cells.Set) bool { return s.Len() > 3 }) {
		t.Errorf("too much is spared:\n%v", spared)
	}
	for _, letter := range pieces(dots, 1) {
		left := slices.DeleteFunc(slices.Collect(letter.All()), func(p image.Point) bool { return !spared.Has(p) })
		if letter.Len() >= 3 && 2*len(left) >= letter.Len() {
			t.Errorf("%d dots are left of\n%v", len(left), letter)
		}
	}
}

func TestIgniteALineFromOutside(t *testing.T) {
	dots := text(t, "Happy Birthday, Anna", "pixel")
	c, err := Ignite(t.Context(), dots)
	if err != nil {
		t.Fatal(err)
	}
	if !c.Seed.Cropped(c.Message.Inset(-2)).Equal(blocks(c, dots)) || c.Contact < 16 || c.Contact > 60 || c.Length > 300 {
		t.Errorf("gliders start too near or too far: %+v", c)
	}
	checkBurnt(t, dots, standing(c, dots, plainly(c.Seed, c.Length)))
}
