package card

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
)

func TestWrite(t *testing.T) {
	forMessages(t, func(t *testing.T, dots *cells.Set) {
		c, err := Write(t.Context(), dots)
		if err != nil {
			t.Fatal(err)
		}
		gliders := pieces(c.Seed, 1)
		if len(gliders) != 2*dots.Len() || slices.ContainsFunc(gliders, func(s *cells.Set) bool { return !isGlider(s) }) {
			t.Errorf("the seed is not two gliders a dot:\n%v", c.Seed)
		}
		if inView := c.Seed.Cropped(Stage(c.Message)).Len(); inView > c.Seed.Len()/12 {
			t.Errorf("%d of %d cells start in view", inView, c.Seed.Len())
		}
		atContact := plainly(c.Seed, c.Contact)
		if atContact.Len() != c.Seed.Len() || len(pieces(atContact, 2)) == len(gliders) {
			t.Errorf("at generation %d the gliders are not whole and meeting", c.Contact)
		}
		want := blocks(c, dots)
		nearly := plainly(atContact, c.Length-1-c.Contact)
		if end := plainly(nearly, 1); !end.Equal(want) || nearly.Equal(want) || want.Bounds() != c.Message {
			t.Errorf("generation %d is not the first to be the message:\n%v", c.Length, end)
		}
	})
}

// Write checks its own result, so here it is enough that it returns one.
func TestWriteTheMostDots(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a few seconds")
	}
	t.Parallel()
	if _, err := Write(t.Context(), blob(80, MaxDots/80, 1)); err != nil {
		t.Error(err)
	}
}

func TestWriteIsBrisk(t *testing.T) {
	c, err := Write(t.Context(), text(t, "Happy 2027", "pixel"))
	if err != nil || c.Length > 750 {
		t.Errorf("got %+v, %v; want at most 750 generations", c, err)
	}
}

// This is why the scheduler cannot get stuck.
func TestSomeCollisionFreesTheEndOfTheTopRow(t *testing.T) {
	inTheWay := func(o obstacle) bool { return cells.Compare(o.offset, image.Point{}) > 0 }
	if !slices.ContainsFunc(newMethods(20), func(m method) bool { return !slices.ContainsFunc(m.obstacles, inTheWay) }) {
		t.Error("every collision is spoilt by some block to the right or below")
	}
}

func TestProximityMatchesThePlainSimulation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	object := func() (points []image.Point) {
		for range 6 {
			points = append(points, image.Pt(random.IntN(4), random.IntN(4)))
		}
		return slices.Collect(cells.Of(points...).All())
	}
	seen := map[proximity]int{}
	for range 2000 {
		a, b, d := newShape(object()), newShape(object()), image.Pt(random.IntN(13)-6, random.IntN(13)-6)
		got := a.proximity(&b, d)
		seen[got]++
		both := cells.Of(slices.Concat(a.cells(image.Point{}), b.cells(d))...)
		nextA, nextB := a.next(), b.next()
		separately := cells.Of(slices.Concat(nextA.cells(image.Point{}), nextB.cells(d))...)
		if got != touching && !plainly(both, 1).Equal(separately) {
			t.Fatalf("these do disturb each other:\n%v", both)
		}
	}
	if len(seen) != 3 {
		t.Errorf("only met %v", seen)
	}
}
