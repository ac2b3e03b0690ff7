package card

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/whole"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/internal/survey/explore"
)

func text(t testing.TB, message, fontName string) *cells.Set {
	t.Helper()
	f, err := font.Named(fontName)
	if err != nil {
		t.Fatal(err)
	}
	dots, err := font.Render(message, font.Options{Font: f, NoSystemFonts: true})
	if err != nil {
		t.Fatal(err)
	}
	return dots
}

// blob returns a rectangle away from the origin with a share of its dots set.
func blob(width, height int, density float64) *cells.Set {
	random, dots := rand.New(rand.NewPCG(uint64(width), uint64(height))), new(cells.Set)
	for i := range width * height {
		if random.Float64() < density {
			dots.Add(image.Pt(i%width-70, i/width+1000))
		}
	}
	return dots
}

// forMessages runs a test on random messages in each font, and on blobs.
func forMessages(t *testing.T, test func(*testing.T, *cells.Set)) {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789!?&#@"
	messages := map[string]*cells.Set{
		"one dot":   blob(1, 1, 1),
		"row":       blob(12, 1, 1),
		"column":    blob(1, 12, 1),
		"solid":     blob(7, 6, 1),
		"dense":     blob(9, 8, 0.7),
		"sparse":    blob(20, 14, 0.12),
		"two lines": text(t, "Hi\nJo", "tiny"),
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, f := range font.Builtin() {
		for range 2 {
			// The plain simulation is slow, so stop at a few dozen dots.
			message := ""
			for message == "" || text(t, message, f.Name).Len() < 45 {
				message += string(alphabet[random.IntN(len(alphabet))])
			}
			messages[f.Name+" "+message] = text(t, message, f.Name)
		}
	}
	for name, dots := range messages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, dots)
		})
	}
}

// plainly returns a seed after some generations of the plain simulation.
func plainly(seed *cells.Set, generations int) *cells.Set {
	world := enginetest.Seed(seed)
	for range generations {
		world = world.Next()
	}
	return world.Set()
}

// blockAt returns the cells of the block that stands for a dot on a card.
func blockAt(c *Card, dots *cells.Set, dot image.Point) image.Rectangle {
	return image.Rect(0, 0, 2, 2).Add(dot.Sub(dots.Bounds().Min).Mul(c.Pitch).Add(c.Message.Min))
}

func blocks(c *Card, dots *cells.Set) *cells.Set {
	all := new(cells.Set)
	for dot := range dots.All() {
		all.AddSet(cells.Picture("OO/OO"), blockAt(c, dots, dot).Min)
	}
	return all
}

// pieces cuts a set into the groups whose cells are at most reach apart.
func pieces(s *cells.Set, reach int) []*cells.Set {
	var all []*cells.Set
	left := s.Clone()
	for first := range s.All() {
		piece := new(cells.Set)
		for todo := []image.Point{first}; len(todo) > 0; todo = todo[1:] {
			if p := todo[0]; left.Has(p) {
				left.Remove(p)
				piece.Add(p)
				todo = slices.AppendSeq(todo, left.Cropped(image.Rect(0, 0, 1, 1).Add(p).Inset(-reach)).All())
			}
		}
		if piece.Len() > 0 {
			all = append(all, piece)
		}
	}
	return all
}

func isGlider(s *cells.Set) bool {
	d, ok := travel(s)
	return ok && s.Len() == 5 && whole.Abs(d.X) == 1 && whole.Abs(d.Y) == 1
}

// travel returns how far s moves in four generations, and whether it does so unchanged.
func travel(s *cells.Set) (image.Point, bool) {
	later := plainly(s, 4)
	d := later.Bounds().Min.Sub(s.Bounds().Min)
	return d, d != image.Point{} && later.Equal(s.Moved(d))
}

func TestBanner(t *testing.T) {
	forMessages(t, func(t *testing.T, dots *cells.Set) {
		c, err := Banner(t.Context(), dots)
		if err != nil {
			t.Fatal(err)
		}
		ship := cells.Picture(spaceship)
		want := new(cells.Set)
		for dot := range dots.All() {
			want.AddSet(ship, dot.Sub(dots.Bounds().Min).Mul(c.Pitch).Add(c.Shift))
		}
		if got := plainly(c.Seed, c.Length); !got.Equal(want) || !got.Equal(c.Seed.Moved(c.Shift)) || c.Shift.X >= 0 || c.Shift.Y != 0 {
			t.Errorf("after %d generations and a shift of %v:\n%v", c.Length, c.Shift, got)
		}
		for g := range c.Length {
			if bounds := plainly(c.Seed, g).Bounds(); !bounds.In(c.Message) {
				t.Errorf("generation %d covers %v, outside %v", g, bounds, c.Message)
			}
		}
	})
}

func TestDissolve(t *testing.T) {
	for _, dots := range []*cells.Set{text(t, "Happy 2027", "pixel"), blob(12, 30, 0.5)} {
		f, err := Dissolve(t.Context(), dots)
		if err != nil {
			t.Fatal(err)
		}
		bounds := dots.Bounds()
		if placed := bounds.Sub(bounds.Min).Add(f.At); !placed.In(f.Board.Rect().Inset(3)) || f.Board.Width <= f.Board.Height {
			t.Errorf("the message is at %v on %+v", placed, f.Board)
		}
		checkCentred(t, dots, f)
		field := cells.FieldOf(dots.Moved(f.At.Sub(bounds.Min)))
		for g := range f.Generations {
			field = enginetest.Step(field, rule.Life, f.Board, int64(g))
		}
		if f.Generations < 100 || f.Generations > 400 || field.Live.Len() != f.Population {
			t.Errorf("%+v ends with %d cells", f, field.Live.Len())
		}
	}
}

func checkCentred(t *testing.T, dots *cells.Set, f explore.Find) {
	t.Helper()
	after := f.Board.Rect().Max.Sub(f.At).Sub(dots.Bounds().Size())
	if distance(f.At, after) > 1 || min(after.X, after.Y) < 3 {
		t.Errorf("the margins are %v and %v", f.At, after)
	}
}

func TestDissolveHasNoLimit(t *testing.T) {
	for _, dots := range []*cells.Set{blob(200, 100, 0.5), cells.Of(image.Pt(0, 0), image.Pt(5000, 3000))} {
		f, err := Dissolve(t.Context(), dots)
		if err != nil {
			t.Fatal(err)
		}
		checkCentred(t, dots, f)
	}
}

// styles has every construction behind one signature.
var styles = map[string]func(context.Context, *cells.Set) (any, error){
	"write":    func(ctx context.Context, dots *cells.Set) (any, error) { return Write(ctx, dots) },
	"ignite":   func(ctx context.Context, dots *cells.Set) (any, error) { return Ignite(ctx, dots) },
	"banner":   func(ctx context.Context, dots *cells.Set) (any, error) { return Banner(ctx, dots) },
	"dissolve": func(ctx context.Context, dots *cells.Set) (any, error) { return Dissolve(ctx, dots) },
}

func TestBadMessages(t *testing.T) {
	for want, dots := range map[string]*cells.Set{
		"blank":                            new(cells.Set),
		fmt.Sprint(MaxDots+1, " dots and"): blob(MaxDots+1, 1, 1),
		"--font-size or --image-width":     blob(80, 80, 1),
		"covers 501x501":                   cells.Of(image.Pt(0, 0), image.Pt(500, 500)),
		"shorter lines":                    cells.Of(image.Pt(0, 0), image.Pt(0, MaxSide)),
	} {
		for name, build := range styles {
			if name == "dissolve" && dots.Len() > 0 {
				continue
			}
			if _, err := build(t.Context(), dots); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: error is %v, want %q", name, err, want)
			}
		}
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, build := range styles {
		if _, err := build(ctx, blob(5, 5, 1)); name != "banner" && !errors.Is(err, context.Canceled) {
			t.Errorf("%s: error is %v", name, err)
		}
	}
}

func TestDeterministic(t *testing.T) {
	dots := text(t, "Hello", "tiny")
	for name, build := range styles {
		first, err := build(t.Context(), dots)
		if second, _ := build(t.Context(), dots); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%s: error %v, or two tries differ", name, err)
		}
	}
}

func BenchmarkStyles(b *testing.B) {
	for _, dots := range []*cells.Set{
		text(b, "Happy Birthday, Anna", "pixel"),
		text(b, "Happy Birthday, Anna", "sans"),
		text(b, strings.Repeat("Many happy returns! ", 13), "pixel"),
		blob(80, MaxDots/80, 1),
	} {
		for _, name := range slices.Sorted(maps.Keys(styles)) {
			b.Run(fmt.Sprintf("%s/%d dots", name, dots.Len()), func(b *testing.B) {
				for b.Loop() {
					if _, err := styles[name](b.Context(), dots); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
