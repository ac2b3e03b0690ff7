package frames

import (
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

func TestFramesTellWhatTheyShow(t *testing.T) {
	seed := named(t, "r-pentomino")
	for _, o := range []Options{
		{Frames: 9, Step: 7, Start: 20, Cell: 5, Hold: new(120 * time.Millisecond), MaxAge: 100},
		{Frames: 9, Step: 7, Size: image.Pt(300, 200), Camera: CameraFollow, MaxAge: 3, Reverse: true},
		{Frames: 4, Step: 30, Cell: 8, View: image.Rect(-3, -3, 4, 4), MaxAge: 5},
	} {
		history := []enginetest.Ages{enginetest.Seed(cells.Of(slices.Collect(seed.Cells())...))}
		c, count := plan(t, seed, o), 0
		for f, err := range c.Frames(t.Context()) {
			for must(f, err)(t); len(history) <= int(f.Generation); {
				history = append(history, history[len(history)-1].Next())
			}
			want := map[image.Point]int{}
			for cell, age := range history[f.Generation] {
				if cell.In(f.View) {
					want[cell] = min(age, o.MaxAge)
				}
				if f.Age(cell) != want[cell] {
					t.Fatalf("%+v: %v is aged %d in generation %d, want %d", o, cell, f.Age(cell), f.Generation, want[cell])
				}
			}
			if got := maps.Collect(f.Cells()); !maps.Equal(got, want) || len(want) == 0 {
				t.Fatalf("%+v: generation %d has %v, want %v", o, f.Generation, got, want)
			}
			for cell, age := range want {
				r := f.CellBounds(cell)
				middle := r.Min.Add(r.Max).Div(2)
				if color := o.Palette.At(palette.Log.Position(age, o.MaxAge)); r.In(f.Image.Bounds()) && toNRGBA(f.Image).At(middle.X, middle.Y) != color {
					t.Fatalf("%+v: %v, in %v, is not %v", o, cell, r, color)
				}
			}
			if f.Index != count || f.Time != time.Duration(count)*c.Info().Duration/time.Duration(c.Info().Frames) {
				t.Errorf("frame %d is number %d, at %v", count, f.Index, f.Time)
			}
			count++
		}
		if count != c.Info().Frames {
			t.Errorf("got %d frames, want %d", count, c.Info().Frames)
		}
	}
}

func TestAFrameOfAVastViewFindsItsCells(t *testing.T) {
	seed := pasted(t, "#Life 1.06\n0 0\n99999 50000\n")
	for f, err := range plan(t, seed, Options{Frames: 1}).Frames(t.Context()) {
		for cell := range seed.Cells() {
			at := must(f, err)(t).CellBounds(cell).Min
			if f.CellSize >= 1 || f.Age(cell) != 1 || f.Image.At(at.X, at.Y) == f.Image.At(0, 0) {
				t.Errorf("%v is aged %d, at %v, in cells of %v px", cell, f.Age(cell), at, f.CellSize)
			}
		}
	}
}

func second[T any](_ T, err error) error { return err }

func TestErrorsCanBeSorted(t *testing.T) {
	read := func(text string, o seeds.ReadOptions) error { return second(seeds.Read(strings.NewReader(text), o)) }
	planned := func(seed *seeds.Seed, o Options) error { return second(Plan(t.Context(), seed, o)) }
	gun, broken := named(t, "gosper-gun"), errors.New("the line is down")
	for name, c := range map[string]struct {
		err    error
		kinds  []error
		option string
	}{
		"blank text":     {second(seeds.Text(" ", seeds.TextOptions{})), []error{ErrInput}, ""},
		"unknown name":   {second(seeds.Named("nothing")), []error{ErrInput}, ""},
		"unknown font":   {second(seeds.NamedFont("nothing")), []error{ErrInput}, ""},
		"unknown colour": {second(palette.Parse("nothing")), []error{ErrInput}, ""},
		"prose":          {read("Dear Ada,", seeds.ReadOptions{}), []error{ErrInput}, ""},
		"a cut picture":  {read("\x89PNG\r\n\x1a\n", seeds.ReadOptions{}), []error{ErrInput}, ""},
		"bad hex":        {second(seeds.Hex("zz")), []error{ErrInput}, ""},
		"a bad reader":   {second(seeds.Read(iotest.ErrReader(broken), seeds.ReadOptions{})), []error{broken}, ""},
		"long text":      {second(seeds.Text(strings.Repeat("a", 2001), seeds.TextOptions{})), []error{ErrTooLarge}, ""},
		"a vast file":    {read("9999999999o!", seeds.ReadOptions{MaxMemory: 1 << 20}), []error{ErrMemory, ErrOptions}, "max-memory"},
		"a growing seed": {planned(named(t, "spacefiller"), Options{Start: 9000, Engine: EngineTiles, MaxMemory: 1 << 20}), []error{ErrMemory, ErrOptions}, "max-memory"},
		"no fit":         {planned(gun, Options{MaxSize: 100}), []error{ErrTooLarge, ErrOptions}, "max-size"},
		"a vast canvas":  {planned(gun, Options{Size: image.Pt(20000, 1)}), []error{ErrTooLarge, ErrOptions}, "size"},
		"out of range":   {planned(gun, Options{Glow: 2}), []error{ErrOptions}, "glow"},
		"no loop":        {planned(named(t, "diehard"), Options{Loop: true}), []error{ErrNoLoop}, ""},
	} {
		for _, kind := range []error{ErrInput, ErrTooLarge, ErrMemory, ErrOptions, ErrNoLoop, broken} {
			if errors.Is(c.err, kind) != slices.Contains(c.kinds, kind) {
				t.Errorf("%s: %v matches %q: %v", name, c.err, kind, errors.Is(c.err, kind))
			}
		}
		if got := OptionAtFault(c.err); got != c.option {
			t.Errorf("%s blames %q, want %q", name, got, c.option)
		}
	}
}

func TestNilAndZeroGiveErrors(t *testing.T) {
	ctx := t.Context()
	errs := []error{
		second(Plan(ctx, nil, Options{})), second(Card{}.Plan(ctx, Options{})),
		second(seeds.Image(nil, seeds.ImageOptions{})), second(seeds.Read(nil, seeds.ReadOptions{})), second(seeds.FromCells(nil)),
		second(named(t, "glider").Joined(nil)), named(t, "glider").WriteRLE(nil),
		second((*seeds.Seed)(nil).Explore(ctx, seeds.ExploreOptions{})), second((*seeds.Exploration)(nil).Sheet(ctx, palette.Palette{})),
		Options{Formats: []Format{99}, MaxSize: 1000}.Check(), Options{Target: 99, Quality: 1}.Check(),
	}
	for _, c := range []*Clip{nil, {}} {
		errs = append(errs, c.Encode(ctx, io.Discard, GIF))
		for _, err := range c.Images(ctx) {
			errs = append(errs, err)
		}
		if c.Info().Frames+c.Encoding(GIF).Frames+c.Seed().Info().Population != 0 {
			t.Error("an empty clip has something in it")
		}
	}
	if i := slices.Index(errs, nil); i >= 0 || len(errs) != 15 {
		t.Errorf("case %d of %d gives no error", i, len(errs))
	}
	var f Frame
	if f.Age(image.Point{}) != 0 || !f.CellBounds(image.Point{}).Empty() || (*seeds.Seed)(nil).Info().Rule != "B3/S23" {
		t.Error("a zero frame or a nil seed has something in it")
	}
}

func checkNames[T interface {
	~int
	fmt.Stringer
}](t *testing.T, first T, names string) {
	t.Helper()
	for i, name := range strings.Fields(names) {
		if mode := first + T(i); mode.String() != name {
			t.Errorf("%d is %q, want %s", int(mode), mode, name)
		}
	}
	if slices.Contains(strings.Fields(names), T(99).String()) {
		t.Errorf("99 is %q", T(99))
	}
}

func TestEveryModeHasItsName(t *testing.T) {
	checkNames(t, CameraFit, "fit all follow")
	checkNames(t, ShapeSquare, "square round dot")
	checkNames(t, LightTube, "tube lamp none")
	checkNames(t, ColorByAge, "age lineage")
	checkNames(t, OccasionNewYear, "new-year christmas birthday wedding thanks valentine eid diwali lunar-new-year halloween")
	checkNames(t, StyleWrite, "write ignite dissolve gather banner")
	checkNames(t, GIF, "gif apng webp mp4 webm mov y4m rgba png")
	checkNames(t, Text, "text rle cells life105 life106 hex")
	checkNames(t, TargetGitHub, "github discord discord-emoji x mastodon slack-emoji email story youtube whatsapp-sticker telegram-sticker discord-sticker bluesky")
	checkNames(t, seeds.AlignCenter, "center left right")
	checkNames(t, seeds.AxisX, "x y")
	checkNames(t, seeds.SymmetryNone, "none mirror mirror2 rotate2 rotate4 all")
	checkNames(t, seeds.WantLong, "long lively symmetric loop vanish")
	checkNames(t, palette.Log, "log linear")
}

func TestEachOutputHasItsOwnProgress(t *testing.T) {
	c := plan(t, named(t, "gosper-gun"), Options{})
	last := map[Format][2]int{}
	var outputs []Output
	for _, f := range []Format{GIF, APNG, PNG, Text, RLE} {
		outputs = append(outputs, Output{Format: f, Writer: io.Discard, Progress: func(done, total int) {
			if done <= last[f][0] {
				t.Errorf("%v goes from %d to %d", f, last[f][0], done)
			}
			last[f] = [2]int{done, total}
		}})
	}
	if err := c.EncodeAll(t.Context(), outputs...); err != nil {
		t.Fatal(err)
	}
	// The GIF was made while it was planned.
	if want := map[Format][2]int{GIF: {1, 1}, APNG: {30, 30}, PNG: {1, 1}, Text: {30, 30}, RLE: {1, 1}}; !maps.Equal(last, want) {
		t.Errorf("got %v, want %v", last, want)
	}
}
