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
		gliders := c.Seed.Clone()
		for p := range blocks(c, dots).All() {
			gliders.Remove(p)
		}
		if slices.ContainsFunc(pieces(gliders, 1), func(s *cells.Set) bool { return !isGlider(s) }) {
			t.Errorf("the seed has more than the message and gliders:\n%v", gliders)
		}
		before := plainly(c.Seed, c.Contact-1)
		if !standing(c, dots, before).Equal(dots) || standing(c, dots, plainly(before, 1)).Equal(dots) {
			t.Errorf("the message is not first touched in generation %d", c.Contact)
		}
		checkBurnt(t, dots, standing(c, dots, plainly(c.Seed, c.Length)))
	})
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
	if !c.Seed.Cropped(c.Message.Inset(-2)).Equal(blocks(c, dots)) || c.Contact < 16 || c.Contact > 40 || c.Length > 300 {
		t.Errorf("gliders start too near or too far: %+v", c)
	}
	checkBurnt(t, dots, standing(c, dots, plainly(c.Seed, c.Length)))
}
