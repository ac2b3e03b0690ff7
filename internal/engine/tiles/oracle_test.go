package tiles

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
)

// followOracle runs start beside the plain version. It reads the world only
// now and then, so that the caches have to catch up, recycles tiles sooner than
// usual, and goes on with clones.
func followOracle(t *testing.T, rng *rand.Rand, start *cells.Field, c Config, generations int) {
	t.Helper()
	c.Generation = int64(rng.IntN(100) - 50)
	w, want := mustNew(t, start, c), start.Cropped(c.Board.Rect())
	for range generations {
		if rng.IntN(3) == 0 {
			checkCells(t, w, want)
		}
		if rng.IntN(4) == 0 {
			w.sweep()
		}
		if rng.IntN(40) == 0 {
			w = w.Clone()
		}
		want = enginetest.Step(want, c.Rule, c.Board, w.Generation())
		advance(t, w, 1)
	}
	checkCells(t, w, want)
}

func TestSmallBoards(t *testing.T) {
	rng := seeded(1)
	for n := range 4 * ruleFamilies {
		w, h := 1+rng.IntN(1+n/4), 1+rng.IntN(1+n/4)
		for _, board := range boardSuffixes(rng, w, h) {
			c := configFor(t, randomRule(rng, n)+board)
			followOracle(t, rng, soup(rng, image.Rect(-2, -2, w+2, h+2), c.Rule.States()), c, 8)
		}
	}
}

// patches returns small soups on the corners and sides of a board, and on a
// corner of its tiles.
func patches(rng *rand.Rand, w, h, states int) *cells.Field {
	all := new(cells.Field)
	var taken []image.Rectangle
next:
	for _, p := range []image.Point{{0, 0}, {w, h}, {w, 0}, {0, h}, {64, 64}, {rng.IntN(w), 0}, {w, rng.IntN(h)}} {
		r := image.Rect(-4, -4, 4, 4).Add(p)
		for _, other := range taken {
			if r.Overlaps(other) {
				continue next
			}
		}
		taken = append(taken, r)
		patch := soup(rng, r, states)
		all.Live.AddSet(&patch.Live, image.Point{})
		for k := range patch.Dying {
			all.Dying[k].AddSet(&patch.Dying[k], image.Point{})
		}
	}
	return all
}

func TestEdgesAndSeams(t *testing.T) {
	rng := seeded(2)
	sizes := []int{63, 64, 65, 127, 128, 130, 200, 1 << 30}
	for n := range ruleFamilies {
		w, h := sizes[n%len(sizes)], sizes[rng.IntN(len(sizes))]
		for _, board := range boardSuffixes(rng, w, h) {
			c := configFor(t, randomRule(rng, n)+board)
			followOracle(t, rng, patches(rng, w, h, c.Rule.States()), c, 7)
		}
	}
}

// These rules settle, and send out spaceships that wake what has settled.
func TestLongRuns(t *testing.T) {
	rng := seeded(3)
	rules := []string{"B3/S23", "B36/S23", "B3/S2-i34q", "B3/S23", "23/3/3", "B0123478/S01234678"}
	for i, board := range boardSuffixes(rng, 70, 66) {
		c := configFor(t, rules[i%len(rules)]+board)
		start := patches(rng, 70, 66, 2)
		start.Live.AddSet(cells.Picture(glider), image.Pt(30, 20+i))
		followOracle(t, rng, start, c, 300)
	}
}

func TestGunAgainstAges(t *testing.T) {
	start := picture(gosperGun).Moved(image.Pt(-20, -5))
	w, ages := mustNew(t, start, Config{}), enginetest.Seed(&start.Live)
	for range 600 {
		ages = ages.Next()
		advance(t, w, 1)
		checkCells(t, w, cells.FieldOf(ages.Set()))
	}
}
