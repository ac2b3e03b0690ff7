package frames

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/lifetest"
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
		// StyleIgnite and StyleDissolve fade back in; the others arrive by themselves.
		if d := difference(all[len(all)-1], all[0], 12); d != "" && (style == StyleIgnite || style == StyleDissolve) {
			t.Errorf("style %d jolts: %s", style, d)
		}
	}
}

func TestAWrittenCardIsTrueLife(t *testing.T) {
	message, c := planCard(t, "Hi", StyleWrite, Options{})
	world := lifetest.Seed(cells.Of(slices.Collect(c.Seed().Cells())...))
	for range c.Info().End {
		world = world.Next()
	}
	want, end := new(cells.Set), world.Set()
	for dot := range message.Cells() {
		want.AddSet(cells.Picture("OO/OO"), dot.Mul(c.story.card.built.Pitch).Add(end.Bounds().Min))
	}
	if !end.Equal(want) {
		t.Errorf("got %v, want %v", end, want)
	}
}

func TestDefaultCardsAreSmall(t *testing.T) {
	for style := StyleWrite; style <= StyleBanner; style++ {
		_, c := planCard(t, "Happy birthday, Anna", style, Options{})
		if size := len(encode(t, c, GIF)); size > 2_000_000 || c.FrameCount(GIF) > 350 || c.Info().Size.X < 600 {
			t.Errorf("style %d: %d bytes, %+v", style, size, c.Info())
		}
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
		if _, c = planCard(t, "OK", style, Options{Target: TargetSlackEmoji}); c.FrameCount(GIF) > 50 {
			t.Errorf("style %d has %d frames as an emoji", style, c.FrameCount(GIF))
		}
	}
}
