package frames

import (
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

func planCard(t *testing.T, c Card, o Options) *Clip {
	t.Helper()
	return must(c.Plan(t.Context(), o))(t)
}

var allStyles = []Style{StyleWrite, StyleIgnite, StyleDissolve, StyleGather, StyleBanner}

// flat returns a palette whose ground is flat, so that cells can be counted.
func flat(t *testing.T) palette.Palette {
	return must(palette.Parse("ink"))(t)
}

func firstImage(t *testing.T, c *Clip) (first *image.NRGBA) {
	for m, err := range c.Images(t.Context()) {
		return toNRGBA(must(m, err)(t))
	}
	return nil
}

func TestACardOpensOnItsMessage(t *testing.T) {
	message := must(seeds.Text("Hi Zoë", seeds.TextOptions{Compact: true}))(t)
	// The cells in view for each dot: a block, the dot itself, or a spaceship.
	for style, perDot := range map[Style]int{StyleWrite: 4, StyleIgnite: 4, StyleDissolve: 1, StyleGather: 1, StyleBanner: 12} {
		c := planCard(t, Card{Seed: message, Style: style, Light: LightNone}, Options{Cell: 1, Trail: new(0), Palette: flat(t)})
		all, info := images(t, c), c.Info()
		want := perDot * message.Info().Population
		for i, m := range all[:int(1.5*info.FPS)] {
			if lit(m) != want {
				t.Fatalf("%v has %d cells in frame %d, want %d", style, lit(m), i, want)
			}
		}
		// A player that stops, stops on the message.
		if d := difference(all[len(all)-1], all[0], 0); d != "" && style != StyleBanner {
			t.Errorf("%v jolts: %s", style, d)
		}
	}
}

func TestAWrittenCardIsTrueLife(t *testing.T) {
	message := must(seeds.Text("Hi", seeds.TextOptions{Compact: true}))(t)
	c := planCard(t, Card{Seed: message}, Options{Formats: []Format{RGBA}})
	world := enginetest.Seed(cells.Of(slices.Collect(c.Seed().Cells())...))
	for range c.Info().End {
		world = world.Next()
	}
	want, end := new(cells.Set), world.Set()
	for dot := range message.Cells() {
		want.AddSet(cells.Picture("OO/OO"), dot.Mul(5))
	}
	if !end.Equal(want) {
		t.Errorf("got %v, want %v", end, want)
	}
}

func TestCardsWithoutAWipeCloseTheirLoops(t *testing.T) {
	for _, c := range []Card{
		{Text: "Hi", Style: StyleBanner}, {Text: "Hi", From: "Jo", Style: StyleBanner, Light: LightLamp},
		{Text: "3", Then: []string{"2", "1"}}, {Text: "Hi", Then: []string{"Jo"}, Occasion: OccasionEid},
	} {
		for _, o := range []Options{{}, {MaxAge: 50, Size: image.Pt(333, 222)}} {
			o.Formats = []Format{RGBA}
			clip := planCard(t, c, o)
			if s := clip.planned().Script; len(s.Scenes) > 1 || !s.Loops {
				t.Errorf("%+v has %d scenes", c, len(s.Scenes))
			}
			checkLaps(t, clip, 2)
		}
	}
}

func TestEveryMessageIsShownAndTimeOnlyGoesForwards(t *testing.T) {
	c := planCard(t, Card{Text: "1", Then: []string{"22", "333"}, Light: LightNone}, Options{Palette: flat(t), Cell: 1, Trail: new(0), Hold: new(time.Second)})
	held, generation := map[int]int{}, int64(-1)
	for f, err := range c.Frames(t.Context()) {
		if must(f, err)(t).Generation == generation {
			held[lit(toNRGBA(f.Image))]++
		} else if f.Generation < generation && f.Index < c.Info().Frames-1 {
			t.Errorf("frame %d goes back to generation %d", f.Index, f.Generation)
		}
		generation = f.Generation
	}
	// The digits have 10, 15 and 14 dots.
	if want := map[int]int{4 * 10: 19, 8 * 15: 19, 12 * 14: 19}; !maps.Equal(held, want) {
		t.Errorf("frames held, by their cells: %v, want %v", held, want)
	}
}

// strong counts the pixels that differ much from the top left one.
func strong(m *image.NRGBA) (n int) {
	for i := 0; i < len(m.Pix); i += 4 {
		if slices.ContainsFunc([]int{0, 1, 2}, func(c int) bool { return whole.Abs(int(m.Pix[i+c])-int(m.Pix[c])) > 110 }) {
			n++
		}
	}
	return n
}

func TestAShortWrittenCardStillHasItsMessage(t *testing.T) {
	message := must(seeds.Text("Hi there", seeds.TextOptions{}))(t)
	for _, o := range []Options{{Frames: 1}, {Frames: 50, Step: 1}, {Duration: time.Millisecond}} {
		o.Cell, o.Trail, o.Palette = 1, new(0), flat(t)
		if c := planCard(t, Card{Seed: message, Light: LightNone}, o); lit(firstImage(t, c)) != 4*message.Info().Population {
			t.Errorf("%+v opens with %d cells", c.Info(), lit(firstImage(t, c)))
		}
	}
}

func TestAMessageFillsAFixedCanvas(t *testing.T) {
	for _, size := range []image.Point{{1080, 1920}, {128, 128}, {600, 200}} {
		m := firstImage(t, planCard(t, Card{Text: "Happy 2027"}, Options{Size: size, Frames: 1, Formats: []Format{RGBA}}))
		var ink image.Rectangle
		for i := range size.X * size.Y {
			if p := image.Pt(i%size.X, i/size.X); max(m.Pix[4*i], m.Pix[4*i+2]) > 150 {
				ink = ink.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
			}
		}
		if ink.Dx()*100 < 75*size.X && ink.Dy()*100 < 55*size.Y || !ink.In(m.Rect.Inset(1)) {
			t.Errorf("the message is in %v of %v", ink, size)
		}
	}
}

func TestALogoKeepsItsColoursBesideTheText(t *testing.T) {
	red, yellow := color.NRGBA{0xd8, 0x1e, 0x1e, 0xff}, color.NRGBA{0xff, 0xd4, 0x00, 0xff}
	dc := gg.NewContext(300, 300)
	dc.SetColor(color.White)
	dc.Clear()
	dc.DrawCircle(150, 150, 130)
	dc.SetColor(red)
	dc.Fill()
	dc.DrawRegularPolygon(3, 150, 150, 90, 0)
	dc.SetColor(yellow)
	dc.Fill()
	m, counts := firstImage(t, planCard(t, Card{Text: "Hi", Image: dc.Image()}, Options{Formats: []Format{PNG}})), map[color.NRGBA]int{}
	for i := range len(m.Pix) / 4 {
		counts[m.NRGBAAt(i%m.Rect.Dx(), i/m.Rect.Dx())]++
	}
	// The triangle is a fifth of the disc.
	if share := float64(counts[yellow]) / float64(counts[yellow]+counts[red]); math.Abs(share-0.2) > 0.03 || counts[red] < 20_000 || strong(m) < (counts[red]+counts[yellow])*12/10 {
		t.Errorf("%d pixels are red and %d yellow, of %d that are lit", counts[red], counts[yellow], strong(m))
	}
}

func TestASlowBannerIsNotBlank(t *testing.T) {
	if lit(firstImage(t, planCard(t, Card{Text: "Hi", Style: StyleBanner}, Options{FPS: 0.1, Formats: []Format{RGBA}}))) == 0 {
		t.Error("the first frame is blank")
	}
}

func TestCardsTakeTheRenderOptions(t *testing.T) {
	cards := []Card{{Text: "1", Then: []string{"2"}}, {Text: "1", Occasion: OccasionThanks}}
	for _, style := range allStyles {
		cards = append(cards, Card{Text: "OK", Style: style})
	}
	for _, c := range cards {
		info := func(o Options) Info {
			o.Formats, o.Size, o.FPS = []Format{RGBA}, image.Pt(320, 200), 5
			return planCard(t, c, o).Info()
		}
		if got := info(Options{Duration: 4 * time.Second}); got.Duration != 4*time.Second || got.Size != image.Pt(320, 200) {
			t.Errorf("%+v: %+v", c, got)
		}
		if got := info(Options{Frames: 40}); got.Frames != 40 {
			t.Errorf("%+v has %d frames, want 40", c, got.Frames)
		}
		none, long := new(time.Duration), new(3*time.Second)
		usual := info(Options{Hold: new(time.Second), HoldEnd: none, Ramp: none}).Duration
		for name, o := range map[string]Options{
			"hold": {Hold: long, HoldEnd: none, Ramp: none}, "hold-end": {Hold: new(time.Second), HoldEnd: long, Ramp: none},
			"ramp": {Hold: new(time.Second), HoldEnd: none, Ramp: long},
		} {
			if got := info(o).Duration; got < usual+time.Second {
				t.Errorf("%+v lasts %v with a long %s, and %v without", c, got, name, usual)
			}
		}
		if n := planCard(t, c, Options{Target: TargetSlackEmoji}).Encoding(GIF).Frames; n > 50 {
			t.Errorf("%+v has %d frames as an emoji", c, n)
		}
	}
}

func TestInheritedColours(t *testing.T) {
	// Two gliders that have yet to meet each keep the colour of their end of the palette.
	seed := pasted(t, "bo57b3o$2bo56bo$3o57bo!")
	o := Options{ColorBy: ColorByLineage, Frames: 9, Cell: 2, Trail: new(0), MaxAge: 1000, AgeScale: new(palette.Linear)}
	c := plan(t, seed, o)
	shown := codectest.PlayGIF(t, encode(t, c, GIF))
	for f, err := range c.Frames(t.Context()) {
		for cell := range must(f, err)(t).Cells() {
			at, want := f.CellBounds(cell).Min, o.Palette.At(float64(cell.X/30))
			for _, m := range []*image.NRGBA{toNRGBA(f.Image), shown.Screens[f.Index]} {
				if got := m.NRGBAAt(at.X, at.Y); whole.Abs(int(got.R)-int(want.R))+whole.Abs(int(got.B)-int(want.B)) > 40 {
					t.Fatalf("generation %d: %v is %v, want about %v", f.Generation, cell, got, want)
				}
			}
		}
	}
	for _, name := range []string{"pulsar", "lwss", "gosper-gun"} {
		checkSeam(t, plan(t, named(t, name), Options{ColorBy: ColorByLineage, Loop: true, Formats: []Format{RGBA}}))
	}
}

func TestFramesTellOfCellsThatSharpTypeHides(t *testing.T) {
	c := planCard(t, Card{Text: "Hi", Style: StyleDissolve}, Options{Size: image.Pt(200, 200)})
	for f, err := range c.Frames(t.Context()) {
		if want := c.Seed().Info().Population; must(f, err)(t).Population != want || len(maps.Collect(f.Cells())) != want {
			t.Errorf("the first frame has a population of %d, want %d", f.Population, want)
		}
		break
	}
}

func TestASignatureOnABoardIsALineBelow(t *testing.T) {
	message := must(seeds.Text("THANK YOU", seeds.TextOptions{}))(t)
	above, both := &patternOf(message).Cells.Live, &patternOf(must(signed(message, "Al"))(t)).Cells.Live
	if !both.Cropped(above.Bounds()).Equal(above) || both.Bounds().Dx() != above.Bounds().Dx() || both.Bounds().Dy() != 5+3+5 {
		t.Errorf("got %v", both)
	}
	if _, err := signed(must(message.In(seeds.World{Board: above.Bounds().Size()}))(t), "AL"); err == nil {
		t.Error("a signature went off the board")
	}
}
