package frames

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/seeds"
)

func planCard(t *testing.T, text string, style Style, o Options) (*seeds.Seed, *Clip) {
	t.Helper()
	message := must(seeds.Text(text, seeds.TextOptions{Compact: true}))(t)
	return message, must(PlanCard(t.Context(), message, style, o))(t)
}

func TestACardOpensOnItsMessage(t *testing.T) {
	// The cells in view for each dot: a block, the dot itself, or a spaceship.
	for style, perDot := range map[Style]int{StyleWrite: 4, StyleIgnite: 4, StyleDissolve: 1, StyleGather: 1, StyleBanner: 9} {
		message, c := planCard(t, "Hi Zoë", style, Options{Cell: 1, Trail: new(0)})
		all, info := images(t, c), c.Info()
		got, want := lit(all[0]), perDot*message.Info().Population
		if got < want || style != StyleIgnite && style != StyleBanner && got != want {
			t.Errorf("style %d opens with %d cells, want %d", style, got, want)
		}
		for i, m := range all[:int(1.5*info.FPS)] {
			if lit(m) < want {
				t.Fatalf("style %d loses its message at frame %d", style, i)
			}
		}
		if style == StyleBanner {
			checkSeam(t, c)
		}
		// A player that stops, stops on the message.
		if d := difference(all[len(all)-1], all[0], 0); d != "" && style != StyleBanner {
			t.Errorf("style %d jolts: %s", style, d)
		}
	}
}

func TestAWrittenCardIsTrueLife(t *testing.T) {
	message, c := planCard(t, "Hi", StyleWrite, Options{})
	world := enginetest.Seed(cells.Of(slices.Collect(c.Seed().Cells())...))
	for range c.Info().End {
		world = world.Next()
	}
	want, end := new(cells.Set), world.Set()
	for dot := range message.Cells() {
		want.AddSet(cells.Picture("OO/OO"), dot.Mul(5).Add(end.Bounds().Min))
	}
	if !end.Equal(want) {
		t.Errorf("got %v, want %v", end, want)
	}
}

func TestDefaultCardsAreSmall(t *testing.T) {
	for style := StyleWrite; style <= StyleBanner; style++ {
		_, c := planCard(t, "Happy birthday, Anna", style, Options{})
		if size := len(encode(t, c, GIF)); size > 2_000_000 || c.Encoding(GIF).Frames > 350 || c.Info().Size.X < 600 {
			t.Errorf("style %d: %d bytes, %+v", style, size, c.Info())
		}
	}
}

func TestAShortWrittenCardStillHasItsMessage(t *testing.T) {
	for _, o := range []Options{{Frames: 1}, {Frames: 50, Step: 1}, {Duration: time.Millisecond}} {
		o.Cell, o.Trail = 1, new(0)
		if message, c := planCard(t, "Hi there", StyleWrite, o); lit(images(t, c)[0]) != 4*message.Info().Population {
			t.Errorf("%+v opens with %d cells", c.Info(), lit(images(t, c)[0]))
		}
	}
}

func TestAMessageFillsAFixedCanvas(t *testing.T) {
	if _, c := planCard(t, "Happy 2027", StyleWrite, Options{Target: TargetEmail}); c.planned.Script.Look.Cell != 2 {
		t.Errorf("its cells are %d px", c.planned.Script.Look.Cell)
	}
}

func TestASlowBannerIsNotBlank(t *testing.T) {
	if _, c := planCard(t, "Hi", StyleBanner, Options{FPS: 0.1}); lit(images(t, c)[0]) == 0 {
		t.Error("the first frame is blank")
	}
}

func TestCardsTakeTheRenderOptions(t *testing.T) {
	for style := StyleWrite; style <= StyleBanner; style++ {
		_, c := planCard(t, "OK", style, Options{Duration: 4 * time.Second, Size: image.Pt(320, 200)})
		if info := c.Info(); info.Duration != 4*time.Second || info.Size != image.Pt(320, 200) {
			t.Errorf("style %d: %+v", style, info)
		}
		if _, c = planCard(t, "OK", style, Options{Target: TargetSlackEmoji}); c.Encoding(GIF).Frames > 50 {
			t.Errorf("style %d has %d frames as an emoji", style, c.Encoding(GIF).Frames)
		}
	}
}
