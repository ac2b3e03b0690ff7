package build

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/lineage"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/source/patfile"
)

func write(t *testing.T, w Writing) *Construction {
	t.Helper()
	c, err := Write(t.Context(), w)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantGliders(t *testing.T, seed *cells.Set, n int) {
	t.Helper()
	if gliders := clusters(seed, 1); len(gliders) != n || slices.ContainsFunc(gliders, func(s *cells.Set) bool { return !isGlider(s) }) {
		t.Errorf("the seed is not %d gliders:\n%v", n, seed)
	}
}

func TestWrite(t *testing.T) {
	forMessages(t, func(t *testing.T, dots *cells.Set) {
		w := writingOf(spaced(dots, WritePitch))
		c := write(t, w)
		// Two write each block, one erases it, and two write it again.
		wantGliders(t, c.Seed, 5*dots.Len())
		if inView := c.Seed.Cropped(w.View).Len(); inView > c.Seed.Len()/12 {
			t.Errorf("%d of %d cells start in view", inView, c.Seed.Len())
		}
		atContact := evolve(t, c.Seed, c.Contact)
		if atContact.Len() != c.Seed.Len() || len(clusters(atContact, 2)) == 5*dots.Len() {
			t.Errorf("at generation %d the gliders are not whole and meeting", c.Contact)
		}
		want := new(cells.Set)
		for dot := range dots.All() {
			want.AddSet(cells.Picture(block), dot.Sub(dots.Bounds().Min).Mul(WritePitch))
		}
		nearly := evolve(t, atContact, c.Stands[0]-1-c.Contact)
		if end := plainly(nearly, 1); !end.Cropped(w.View).Equal(want) || nearly.Cropped(w.View).Equal(want) {
			t.Errorf("generation %d is not the first to be the message:\n%v", c.Stands[0], end)
		}
		if again := evolve(t, c.Seed, c.Stands[1]); !again.Equal(want) {
			t.Errorf("once erased and written again, more than the message is left:\n%v", again)
		}
	})
}

func TestEachMessageStandsAloneInTurnAndItsLampsFollowItsBlocks(t *testing.T) {
	w := writingOf(inPixels(t, "Hi", WritePitch), inPixels(t, "2", WritePitch), inPixels(t, "Yes", WritePitch))
	w.Rest = 20
	c := write(t, w)
	wantGliders(t, c.Seed, 3*len(slices.Concat(w.Messages...))+2*len(w.Messages[0]))
	world, _ := newWorld(c.Seed)
	for g := range c.Stands[3] + w.Rest + 1 {
		live := &world.Field().Live
		lamps := 0
		for _, l := range slices.Concat(c.Lamps...) {
			if lit(l, g) {
				lamps++
			}
			if lit(l, g) && !stands(l, live) || lit(l, g-1) && !lit(l, g) && stands(l, live) {
				t.Fatalf("generation %d: the lamp at %v is lit in %v", g, l.At, l.Lit)
			}
		}
		for i, from := range c.Stands {
			if m := w.Messages[i%3]; g >= from && g <= from+w.Rest && (!live.Cropped(w.View).Equal(blocksAt(m)) || lamps != len(m)) {
				t.Fatalf("generation %d has %d lamps lit, and not just message %d:\n%v", g, lamps, i, live.Cropped(w.View))
			}
		}
		_ = world.Advance(t.Context(), 1)
	}
}

// Write runs what it has built, so here it is enough that it returns a card.
func TestWriteAndEraseAnyDots(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for range 25 {
		some := func() *cells.Set { return blob(3+random.IntN(9), 3+random.IntN(9), 0.3+0.7*random.Float64()) }
		if c := write(t, writingOf(spaced(some(), WritePitch), spaced(some(), WritePitch+random.IntN(4)))); len(c.Stands) != 3 {
			t.Errorf("the messages stand at %v", c.Stands)
		}
	}
}

func TestWriteTheMostDots(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a few seconds")
	}
	t.Parallel()
	if c := write(t, writingOf(spaced(blob(80, MaxDots/80, 1), WritePitch))); c.Seed.Len() != 25*MaxDots {
		t.Errorf("got %d cells", c.Seed.Len())
	}
}

func TestWriteIsBrisk(t *testing.T) {
	if c := write(t, writingOf(inPixels(t, "Happy 2027", WritePitch))); c.Stands[0] > 750 {
		t.Errorf("it takes %d generations, want at most 750", c.Stands[0])
	}
}

// This is why the scheduler cannot get stuck.
func TestSomeCollisionFreesTheEndOfTheTopRow(t *testing.T) {
	for direction, ways := range map[int][]collision{-1: writers(), 1: erasers()} {
		s := scheduler{direction: direction}
		if !slices.ContainsFunc(ways, func(c collision) bool {
			m := &method{c, map[image.Point]int{}}
			for i := range 41 * 20 {
				if dot := image.Pt(i%41-20, i/41); cells.Compare(dot, image.Point{}) > 0 && s.wait(m, dot.Mul(WritePitch)) != noWait {
					return false
				}
			}
			return true
		}) {
			t.Errorf("in direction %d, every collision is spoilt by some block to the right or below", direction)
		}
	}
}

func TestKnownColoursAreTheInheritedOnes(t *testing.T) {
	const trail = 10
	w := writingOf(inPixels(t, "Hi", WritePitch), inPixels(t, "Jo", WritePitch))
	c := write(t, w)
	colors := c.Lineage(color.NRGBA{})
	tracker := (&lineage.Run{Seed: &pattern.Pattern{Cells: cells.FieldOf(c.Seed)}, First: colors.First, MaxMemory: 1 << 30}).NewTracker()
	seen := map[uint32]bool{}
	for g := int64(0); g < int64(c.Stands[2]); g += 37 {
		want := map[image.Point]uint32{}
		for past := max(g-trail, 0); past <= g; past++ {
			if err := tracker.Seek(t.Context(), past); err != nil {
				t.Fatal(err)
			}
			maps.Copy(want, tracker.Live(w.View))
		}
		got := map[image.Point]uint32{}
		colors.Known(g-trail, g, w.View, func(cell image.Point, c color.NRGBA) {
			got[cell.Sub(w.View.Min)] = uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16
		})
		for cell, rgb := range want {
			if seen[rgb] = true; got[cell] != rgb {
				t.Fatalf("generation %d: %v is %06x, want %06x", g, cell, got[cell], rgb)
			}
		}
	}
	if len(seen) < 6 {
		t.Errorf("only %d colours were seen", len(seen))
	}
}

func TestGollyAgrees(t *testing.T) {
	bgolly := testenv.Program(t, "bgolly")
	inGolly := func(seed *cells.Set, generations int) *cells.Set {
		in, out := filepath.Join(t.TempDir(), "in.rle"), filepath.Join(t.TempDir(), "out.rle")
		var rle bytes.Buffer
		err := cmp.Or(patfile.Write(&rle, &pattern.Pattern{Cells: cells.FieldOf(seed), Box: seed.Bounds()}, patfile.RLE), os.WriteFile(in, rle.Bytes(), 0o666))
		if err = cmp.Or(err, exec.Command(bgolly, "-q", "-q", "-m", strconv.Itoa(generations), "-o", out, in).Run()); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(out)
		p, err := patfile.Read(bytes.NewReader(data), patfile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return &p.Cells.Live
	}
	written := write(t, writingOf(inPixels(t, "Bye 2026", WritePitch), inPixels(t, "Happy 2027", WritePitch)))
	fuel := inPixels(t, "Bye 2026", IgnitePitch)
	flown := Banner(inPixels(t, "Bye", BannerPitch))
	burnt, err := Ignite(t.Context(), fuel, viewOf(fuel), 0)
	if err != nil {
		t.Fatal(err)
	}
	for c, generation := range map[*Construction]int{written: written.Stands[2], burnt: burnt.Length, flown: 400} {
		want := evolve(t, c.Seed, generation)
		if got := inGolly(c.Seed, generation); !got.Moved(want.Bounds().Min.Sub(got.Bounds().Min)).Equal(want) {
			t.Errorf("generation %d has %d cells in Golly, and %d here", generation, got.Len(), want.Len())
		}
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
