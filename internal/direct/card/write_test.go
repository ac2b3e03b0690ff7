package card

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"maps"
	"math"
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
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/patfile"
)

func write(t *testing.T, page *Page, rest int) *Card {
	t.Helper()
	c, err := Write(t.Context(), page, page.View, rest)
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
		page := pageOfDots(dots, WritePitch)
		c := write(t, page, 0)
		wantGliders(t, c.Seed, 2*dots.Len())
		if inView := c.Seed.Cropped(page.View).Len(); inView > c.Seed.Len()/12 {
			t.Errorf("%d of %d cells start in view", inView, c.Seed.Len())
		}
		atContact := plainly(c.Seed, c.Contact)
		if atContact.Len() != c.Seed.Len() || len(clusters(atContact, 2)) == 2*dots.Len() {
			t.Errorf("at generation %d the gliders are not whole and meeting", c.Contact)
		}
		want := new(cells.Set)
		for dot := range dots.All() {
			want.AddSet(cells.Picture(block), dot.Sub(dots.Bounds().Min).Mul(WritePitch))
		}
		nearly := plainly(atContact, c.Stands[0]-1-c.Contact)
		if end := plainly(nearly, 1); !end.Equal(want) || nearly.Equal(want) {
			t.Errorf("generation %d is not the first to be the message:\n%v", c.Stands[0], end)
		}
	})
}

func TestEachMessageStandsAloneInTurnAndItsLampsFollowItsBlocks(t *testing.T) {
	const rest = 20
	page := greeting(t, WritePitch, nil, "Jo", "Hi", "2", "Yes")
	c := write(t, page, rest)
	wantGliders(t, c.Seed, 3*page.Dots()+2*page.Messages[0].Dots())
	world, _ := newWorld(c.Seed)
	for g := 0; g <= c.Stands[3]+rest; g++ {
		live := &world.Field().Live
		for _, l := range c.Lamps {
			corner := image.Pt(int(l.Centre.X)-1, int(l.Centre.Y)-1)
			whole := live.Cropped(image.Rectangle{corner, corner.Add(blockSize)}).Len() == 4
			if l.Lit(int64(g)) && !whole || int64(g) == l.Off && whole {
				t.Fatalf("generation %d: the lamp at %v is lit from %d to %d", g, corner, l.On, l.Off)
			}
		}
		for i, stands := range c.Stands {
			m := page.Messages[i%3]
			lit := slices.DeleteFunc(slices.Clone(c.Lamps), func(l script.Lamp) bool { return !l.Lit(int64(g)) })
			if g >= stands && g <= stands+rest && (!live.Cropped(page.View).Equal(blocksAt(m.dots())) || len(lit) != m.Dots()) {
				t.Fatalf("generation %d has %d lamps lit, and not just message %d:\n%v", g, len(lit), i, live.Cropped(page.View))
			}
		}
		_ = world.Advance(t.Context(), 1)
	}
}

// Write runs what it has built, so here it is enough that it returns a card.
func TestWriteAndEraseAnyDots(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for range 25 {
		page := pageOfDots(blob(3+random.IntN(9), 3+random.IntN(9), 0.3+0.7*random.Float64()), WritePitch)
		next := pageOfDots(blob(3+random.IntN(9), 3+random.IntN(9), 0.3+0.7*random.Float64()), WritePitch+random.IntN(4))
		page.Messages, page.Bounds, page.View = append(page.Messages, next.Messages[0]), page.Bounds.Union(next.Bounds), page.View.Union(next.View)
		if c := write(t, page, 0); len(c.Stands) != 3 {
			t.Errorf("the messages stand at %v", c.Stands)
		}
	}
}

func TestWriteTheMostDots(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a few seconds")
	}
	t.Parallel()
	if c := write(t, pageOfDots(blob(80, MaxDots/80, 1), WritePitch), 0); c.Seed.Len() != 10*MaxDots {
		t.Errorf("got %d cells", c.Seed.Len())
	}
}

func TestWriteIsBrisk(t *testing.T) {
	if c := write(t, pageOfDots(text(t, "Happy 2027", "pixel"), WritePitch), 0); c.Stands[0] > 750 {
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
	page := greeting(t, WritePitch, &Occasions[2], "", "Hi", "Jo")
	c := write(t, page, 0)
	colors := c.Lineage(color.NRGBA{})
	tracker := (&lineage.Run{Seed: &pattern.Pattern{Cells: cells.FieldOf(c.Seed)}, First: colors.First, MaxMemory: 1 << 30}).NewTracker()
	seen := map[uint32]bool{}
	for g := int64(0); g < int64(c.Stands[2]); g += 37 {
		want := map[image.Point]uint32{}
		for past := max(g-trail, 0); past <= g; past++ {
			if err := tracker.Seek(t.Context(), past); err != nil {
				t.Fatal(err)
			}
			maps.Copy(want, tracker.Live(page.View))
		}
		got := map[image.Point]uint32{}
		colors.Known(g-trail, g, page.View, func(cell image.Point, c color.NRGBA) {
			got[cell.Sub(page.View.Min)] = uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16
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

func TestEveryOccasionTwinklesOnceItIsWritten(t *testing.T) {
	for i := range Occasions {
		page := greeting(t, WritePitch, &Occasions[i], "", "Hello")
		c := write(t, page, 0)
		end, _ := evolve(t.Context(), c.Seed, c.Stands[0])
		if len(page.Twinklers) < 4 || len(page.emblemDots()) < 30 || plainly(end, 1).Equal(end) || !plainly(end, page.Period()).Equal(end) || !end.Bounds().In(page.View) {
			t.Errorf("%s has %d twinklers and %d dots of emblems, in %v of %v", Occasions[i].Name, len(page.Twinklers), len(page.emblemDots()), end.Bounds(), page.View)
		}
		for _, l := range c.Lamps {
			if cell := image.Pt(int(math.Floor(l.Centre.X)), int(math.Floor(l.Centre.Y))); l.Matte && l.Period > 0 && l.Lit(int64(c.Stands[0])) != end.Has(cell) {
				t.Fatalf("%s: the lamp of the cell %v is wrong", Occasions[i].Name, cell)
			}
		}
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
	written := write(t, greeting(t, WritePitch, &Occasions[0], "Ada", "Bye 2026", "Happy 2027"), 24)
	burnt, errBurnt := Ignite(t.Context(), greeting(t, IgnitePitch, nil, "Ada", "Bye 2026"))
	flown, errFlown := Banner(t.Context(), greeting(t, BannerPitch, &Occasions[1], "Ada", "Bye"))
	if err := cmp.Or(errBurnt, errFlown); err != nil {
		t.Fatal(err)
	}
	for c, generation := range map[*Card]int{written: written.Stands[2], burnt: burnt.Length, flown: 400} {
		want, _ := evolve(t.Context(), c.Seed, generation)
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
