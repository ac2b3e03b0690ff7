package quad

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
)

var everywhere = squareAt(image.Pt(-1<<61, -1<<61), 62)

// scatter returns clumps of cells near and far, in so many states.
func scatter(random *rand.Rand, states int) *cells.Field {
	f := new(cells.Field)
	for range 1 + random.IntN(5) {
		reach := 1 << random.IntN(60)
		at := image.Pt(random.IntN(2*reach)-reach, random.IntN(2*reach)-reach)
		for range random.IntN(200) {
			if p := at.Add(image.Pt(random.IntN(90), random.IntN(90))); f.State(p) == 0 {
				f.AddRun(p, 1, uint8(max(random.IntN(states), 1)))
			}
		}
	}
	return f
}

func eachField(t *testing.T, check func(random *rand.Rand, f *cells.Field, tree Tree)) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 60 {
		states := []int{2, 3, 9, 256}[n%4]
		f := scatter(random, states)
		check(random, f, FromField(NewStore(states), f))
	}
}

func checkTree(t *testing.T, tree Tree, want *cells.Field) {
	t.Helper()
	if got, _ := tree.Field(everywhere, math.MaxInt); !got.Equal(want) {
		t.Fatalf("got %d cells in %v, want %d in %v", got.Live.Len(), got.Bounds(), want.Live.Len(), want.Bounds())
	}
	if other := FromField(NewStore(256), want); !tree.Equal(other) || !other.Equal(tree) {
		t.Fatalf("equal cells in %v make unequal trees", want.Bounds())
	}
}

// carpet returns a square of a level that has one cell in each leaf.
func carpet(level int) Tree {
	s := NewStore(2)
	id := s.AddLeaf(Leaf{{1}})
	for range level - LeafLevel {
		id = s.Join(id, id, id, id)
	}
	t, _ := NewTree(s, id, level)
	return t
}

func TestATreeReadsLikeItsField(t *testing.T) {
	eachField(t, func(_ *rand.Rand, f *cells.Field, tree Tree) {
		checkTree(t, tree, f)
		occupied, highest := f.AllDying(), uint8(0)
		occupied.AddSet(&f.Live, image.Point{})
		for p := range occupied.All() {
			highest = max(highest, f.State(p))
		}
		if tree.Population() != f.Live.Len() || tree.Tiles() != occupied.TileCount() || tree.HighestState() != highest {
			t.Errorf("%d cells in %d tiles up to state %d, want %d in %d up to %d",
				tree.Population(), tree.Tiles(), tree.HighestState(), f.Live.Len(), occupied.TileCount(), highest)
		}
		if tree.Bounds() != f.Bounds() || tree.LiveBounds() != f.Live.Bounds() {
			t.Errorf("bounds %v and %v, want %v and %v", tree.Bounds(), tree.LiveBounds(), f.Bounds(), f.Live.Bounds())
		}
		for b, i := f.Bounds(), 0; i < 8; i++ {
			r := image.Rectangle{b.Min.Add(b.Size().Mul(i).Div(17)), b.Max.Sub(b.Size().Mul(i % 3).Div(5))}
			if got, want := tree.LiveBoundsIn(r), f.Live.Cropped(r).Bounds(); got != want {
				t.Errorf("within %v the bounds are %v, want %v", r, got, want)
			}
		}
		if !slices.Equal(slices.Collect(tree.All()), slices.Collect(f.Live.All())) {
			t.Errorf("the cells in %v are not in reading order", f.Bounds())
		}
	})
}

func TestMovingAndTurning(t *testing.T) {
	eachField(t, func(random *rand.Rand, f *cells.Field, tree Tree) {
		for _, d := range []image.Point{{0, 1}, {-17, 64}, {random.IntN(1 << 59), -random.IntN(1 << 59)}} {
			moved, _ := tree.Moved(d, MaxBytes)
			checkTree(t, moved, f.Moved(d))
			if f.Live.Len() > 0 && moved.Equal(tree) {
				t.Errorf("a tree equals itself moved by %v", d)
			}
		}
		o, middle := cells.Orientations()[random.IntN(8)], image.Rect(-1, -1, 1, 1)
		checkTree(t, tree.Oriented(o), f.Oriented(o).Moved(middle.Min.Sub(o.Rect(middle).Min)))
	})
	if _, fits := carpet(20).Moved(image.Pt(1, 1), 1000); fits {
		t.Error("a tree moved within 1000 bytes")
	}
}

func TestAVastTreeCostsLittle(t *testing.T) {
	if tree := carpet(30); tree.Population() != 1<<52 || tree.Tiles() != 1<<48 {
		t.Errorf("%d cells in %d tiles", tree.Population(), tree.Tiles())
	}
	tree := carpet(60)
	if want := image.Rect(-1<<59, -1<<59, 1<<59-15, 1<<59-15); tree.Population() != math.MaxInt || tree.Bounds() != want {
		t.Errorf("%d cells in %v", tree.Population(), tree.Bounds())
	}
	if _, fits := tree.Field(image.Rect(0, 0, 1<<50, 1), 1000); fits {
		t.Error("2^44 tiles fit in 1000")
	}
	for p := range tree.All() {
		if p != tree.Bounds().Min {
			t.Errorf("the first cell is %v", p)
		}
		break
	}
}

func TestACollectionKeepsWhatItIsTold(t *testing.T) {
	random, s := rand.New(rand.NewPCG(3, 4)), NewStore(5)
	var fields []*cells.Field
	var trees []Tree
	for n := range 200 {
		f := scatter(random, 5)
		if tree := FromField(s, f); n%20 == 7 {
			fields, trees = append(fields, f), append(trees, tree)
		}
	}
	c, bytes, edition := s.Collect(), s.Bytes(), s.Edition()
	for _, tree := range trees {
		c.Keep(tree.Root)
	}
	if c.Sweep(); s.Bytes() > bytes/4 || s.Edition() == edition {
		t.Errorf("%d bytes of %d remain, in edition %d after %d", s.Bytes(), bytes, s.Edition(), edition)
	}
	for i, tree := range trees {
		tree.Root = c.Moved(tree.Root)
		if checkTree(t, tree, fields[i]); FromField(s, fields[i]) != tree {
			t.Errorf("tree %d is now stored twice", i)
		}
	}
}

func TestPatchesCoverThePlaneOnce(t *testing.T) {
	finder := Finder{Look: func(f *cells.Field) image.Rectangle { return f.AllDying().Cropped(Middle).Bounds() }}
	eachField(t, func(_ *rand.Rand, f *cells.Field, tree Tree) {
		if got, want := finder.Find(tree), f.AllDying().Bounds(); got != want {
			t.Errorf("found %v, want %v", got, want)
		}
	})
	// A carpet has a middle, four sides and four corners, at each level.
	var v Variety
	tree := carpet(40)
	first, _ := v.Add(tree, math.MaxInt)
	if again, large := v.Add(tree, math.MaxInt); first != 9 || again+large != 0 {
		t.Errorf("%d patches, and then %d more", first, again+large)
	}
}

func TestDifferencesCountsTiles(t *testing.T) {
	s := NewStore(2)
	a := FromField(s, cells.FieldOf(cells.Of(image.Pt(0, 0), image.Pt(70, 0), image.Pt(-1, -1))))
	b := FromField(s, cells.FieldOf(cells.Of(image.Pt(0, 0), image.Pt(71, 0), image.Pt(1<<40, 0))))
	if a.Differences(b) != 3 || b.Differences(a) != 3 || a.Differences(a) != 0 {
		t.Errorf("got %d, %d and %d", a.Differences(b), b.Differences(a), a.Differences(a))
	}
}
