package build

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/engine/enginetest/plain"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

func text(t testing.TB, message, fontName string) *cells.Set {
	t.Helper()
	blocks, err := font.Blocks(message, font.Options{Font: font.MustNamed(fontName)})
	if err != nil {
		t.Fatal(err)
	}
	return blocks[0].Cells
}

// spaced returns a dot for each cell of s, a pitch apart, coloured by its column.
func spaced(s *cells.Set, pitch int) (dots []Dot) {
	corner := s.Bounds().Min
	for p := range s.All() {
		p = p.Sub(corner)
		dots = append(dots, Dot{p.Mul(pitch), color.NRGBA{uint8(p.X * 40), 0xff, uint8(0xff - p.X*9), 0xff}})
	}
	return dots
}

// viewOf returns one that has some messages, with a margin.
func viewOf(messages ...[]Dot) (r image.Rectangle) {
	for _, d := range slices.Concat(messages...) {
		r = r.Union(image.Rectangle{d.At, d.At.Add(blockSize)})
	}
	return r.Inset(-12)
}

func writingOf(messages ...[]Dot) Writing {
	return Writing{Messages: messages, View: viewOf(messages...)}
}

func inPixels(t testing.TB, message string, pitch int) []Dot {
	return spaced(text(t, message, "pixel"), pitch)
}

func lit(l script.Lamp, generation int) bool {
	return slices.ContainsFunc(l.Lit, func(s script.Span) bool { return s.On <= int64(generation) && int64(generation) < s.Off })
}

// stands reports whether the block under a lamp is whole.
func stands(l script.Lamp, live *cells.Set) bool {
	corner := image.Pt(int(l.At.X)-1, int(l.At.Y)-1)
	return live.Cropped(image.Rectangle{corner, corner.Add(blockSize)}).Len() == 4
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
	for _, f := range font.Builtin()[:4] {
		for range 2 {
			// A few dozen dots will do.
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

// evolve returns a seed after some generations on the engine, whose own tests compare it with the plain simulation.
func evolve(t *testing.T, seed *cells.Set, generations int) *cells.Set {
	t.Helper()
	world, err := newWorld(seed)
	if err == nil {
		err = world.Advance(t.Context(), int64(generations))
	}
	if err != nil {
		t.Fatal(err)
	}
	return &world.Field().Live
}

// clusters cuts a set into the groups whose cells are at most reach apart.
func clusters(s *cells.Set, reach int) []*cells.Set {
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
		c, want := Banner(spaced(dots, BannerPitch)), new(cells.Set)
		for dot := range dots.All() {
			want.AddSet(cells.Picture(spaceship), dot.Sub(dots.Bounds().Min).Mul(BannerPitch).Add(BannerShift))
		}
		if got := plainly(c.Seed, BannerPeriod); !got.Equal(want) {
			t.Errorf("after a period:\n%v", got)
		}
	})
}

func TestDissolveHeedsItsRuleAndPutsOutEachLampWithItsCell(t *testing.T) {
	lengths := map[int]bool{}
	for _, name := range []string{"B3/S23", "B3/S"} {
		r, _, _ := rule.Parse(name)
		dots := inPixels(t, "Hi you", 1)
		view := viewOf(dots)
		board, corner, err := Evolving(dots).Liveliest(t.Context(), view, r)
		if err != nil || !view.Sub(view.Min).Add(corner).In(board.Rect()) {
			t.Fatalf("%s: the view is at %v on %+v: %v", name, corner, board, err)
		}
		for i := range dots {
			dots[i].At = dots[i].At.Sub(view.Min).Add(corner)
		}
		c := Evolving(dots)
		_, _, _ = c.Liveliest(t.Context(), view.Sub(view.Min).Add(corner), r)
		lengths[c.Length] = true
		world := plain.New(&pattern.Pattern{Cells: cells.FieldOf(c.Seed), Rule: r, Board: board})
		fast, _ := engineOf(c, r, board)
		if _, err := c.PutOut(t.Context(), fast); err != nil {
			t.Fatal(err)
		}
		died := map[image.Point]bool{}
		for g := range 12 {
			for i, d := range dots {
				if died[d.At] = died[d.At] || !world.Field().Live.Has(d.At); lit(c.Lamps[0][i], g) == died[d.At] {
					t.Fatalf("%s: the lamp at %v is wrong in generation %d", name, d.At, g)
				}
			}
			_ = world.Advance(t.Context(), 1)
		}
	}
	if len(lengths) < 2 {
		t.Error("a rule under which nothing survives lasts as long as Life")
	}
}

func engineOf(c *Construction, r rule.Rule, b rule.Board) (engine.World, error) {
	return engine.New(&pattern.Pattern{Cells: cells.FieldOf(c.Seed), Rule: r, Board: b}, engine.Limits{})
}

func TestDissolveHasNoLimit(t *testing.T) {
	for _, dots := range []*cells.Set{blob(100, 100, 0.5), cells.Of(image.Pt(0, 0), image.Pt(5000, 3000))} {
		view := viewOf(spaced(dots, 1))
		if board, corner, err := Evolving(spaced(dots, 1)).Liveliest(t.Context(), view, rule.Life); err != nil || !view.Sub(view.Min).Add(corner).In(board.Rect()) {
			t.Errorf("got %+v, %v", board, err)
		}
	}
}

// styles has the constructions that are searched for.
var styles = map[string]func(context.Context, *cells.Set) (*Construction, error){
	"write": func(ctx context.Context, dots *cells.Set) (*Construction, error) {
		return Write(ctx, writingOf(spaced(dots, WritePitch)))
	},
	"ignite": func(ctx context.Context, dots *cells.Set) (*Construction, error) {
		return Ignite(ctx, spaced(dots, IgnitePitch), viewOf(spaced(dots, IgnitePitch)), 0)
	},
}

func TestCancelledAndDeterministic(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dots := text(t, "Hello", "tiny")
	for name, build := range styles {
		if _, err := build(ctx, dots); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: error is %v", name, err)
		}
		first, err := build(t.Context(), dots)
		if second, _ := build(t.Context(), dots); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%s: error %v, or two tries differ", name, err)
		}
	}
}

func BenchmarkStyles(b *testing.B) {
	for _, dots := range []*cells.Set{
		text(b, "Happy Birthday,\nAnna", "pixel"),
		text(b, strings.Repeat("Many happy returns to you all!\n", 5), "pixel"),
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
