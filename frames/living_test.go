package frames

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
)

// photograph returns a smooth picture with some grain.
func photograph(width, height int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		x, y := i%width, i/width
		m.SetNRGBA(x, y, color.NRGBA{uint8(40 + 170*x/width), uint8(60 + 120*y/height + (x*x+y*7)%5), uint8(190 - 140*x/width), 0xff})
	}
	return m
}

var landscape = sync.OnceValue(func() image.Image { return photograph(900, 600) })

// livingCards returns one of each style in which Life plays beside sharp words.
func livingCards() (all []Card) {
	for _, style := range []Style{StyleFireworks, StyleWreath, StyleSnow, StyleInlay, StylePhoto} {
		all = append(all, Card{Text: "Happy New Year 2027", From: "Ada & Tom", Style: style})
	}
	all[len(all)-1].Photo = landscape()
	return all
}

func changedPixels(a, b *image.NRGBA) (n int) {
	for i := 0; i < len(a.Pix); i += 4 {
		if [4]uint8(a.Pix[i:]) != [4]uint8(b.Pix[i:]) {
			n++
		}
	}
	return n
}

func TestALivingCardHasNoSeamAndNeverGoesQuiet(t *testing.T) {
	for _, c := range livingCards() {
		clip := planCard(t, c, Options{Size: image.Pt(450, 450), Formats: []Format{RGBA}})
		all := images(t, clip)
		var steps []int
		for i, m := range all {
			steps = append(steps, changedPixels(m, all[(i+1)%len(all)]))
		}
		seam, others := steps[len(steps)-1], steps[:len(steps)-1]
		if info := clip.Info(); !info.Loop || info.Step != 1 || 10*seam > 11*slices.Max(others) || slices.Min(steps) < 450*450/400 {
			t.Errorf("%v: each frame changes so many pixels: %v", c.Style, steps)
		}
		checkLaps(t, clip, 2)
		c.RandomSeed = 1
		if other := firstImage(t, planCard(t, c, Options{Size: image.Pt(450, 450), Formats: []Format{RGBA}})); changedPixels(other, all[0]) < 1000 {
			t.Errorf("%v is the same with another random seed", c.Style)
		}
	}
}

// edgesOf returns pairs of pixels: one in a letter of some words, and one just outside it.
func edgesOf(words script.Layer) (edges [][2]image.Point) {
	const apart = 3
	r := words.Box.Sub(words.Box.Min)
	mask := words.Content.(*script.Type).Mask(r.Inset(-apart))
	for i := range r.Dx() * r.Dy() {
		p := image.Pt(i%r.Dx(), i/r.Dx())
		for _, d := range []image.Point{{apart, 0}, {-apart, 0}} {
			if q := p.Add(d); mask.AlphaAt(p.X, p.Y).A == 0xff && mask.AlphaAt(q.X, q.Y).A == 0 {
				edges = append(edges, [2]image.Point{p.Add(words.Box.Min), q.Add(words.Box.Min)})
			}
		}
	}
	return edges
}

// leastContrast returns that across some edges in a frame.
func leastContrast(m *image.NRGBA, edges [][2]image.Point) float64 {
	least := 21.0
	for _, e := range edges {
		least = min(least, ink.Contrast(m.NRGBAAt(e[0].X, e[0].Y), m.NRGBAAt(e[1].X, e[1].Y)))
	}
	return least
}

func TestTheWordsOfALivingCardAlwaysRead(t *testing.T) {
	check := func(c Card, o Options) {
		o.Size, o.Formats = image.Pt(450, 450), []Format{RGBA}
		clip := planCard(t, c, o)
		var edges [][2]image.Point
		for _, l := range clip.planned().Script.Scenes[0].Layers {
			if _, isType := l.Content.(*script.Type); isType {
				edges = append(edges, edgesOf(l)...)
			}
		}
		for i, m := range everyNth(t, clip, 9) {
			if got := leastContrast(m, edges); got < 4.5 {
				t.Fatalf("%v, %v, in %v: frame %d has a contrast of %.2f", c.Style, c.Occasion, o.Palette.Colors(), 9*i, got)
			}
		}
	}
	for _, c := range livingCards() {
		check(c, Options{})
		check(c, Options{Palette: must(palette.Parse("#202050,#303030"))(t)})
		check(c, Options{Palette: palette.Palette{}.WithBackground(color.White)})
		check(c, Options{Gradient: []color.Color{color.White, color.Black}})
		check(c, Options{Background: photograph(90, 60)})
	}
	for _, occasion := range slices.DeleteFunc(Occasions(), func(o Occasion) bool { return o == OccasionThanks }) {
		check(Card{Text: "Happy 40th", Occasion: occasion}, Options{})
	}
}

func TestGivenColoursRuleTheWholeCard(t *testing.T) {
	grey := must(palette.Parse("#ffffff,#b0b0b0"))(t).WithBackground(color.Black)
	for _, occasion := range Occasions() {
		for _, o := range []Options{{Palette: grey}, {Ink: color.White, Palette: palette.Palette{}.WithBackground(color.Black)}} {
			o.Size, o.Formats = image.Pt(300, 300), []Format{PNG}
			m := firstImage(t, planCard(t, Card{Text: "Hi", From: "Jo", Occasion: occasion}, o))
			for p := m.Pix; len(p) > 0; p = p[4:] {
				if max(p[0], p[1], p[2])-min(p[0], p[1], p[2]) > 6 {
					t.Fatalf("%v has a pixel of %v", occasion, p[:3])
				}
			}
		}
	}
}

func TestDefaultCardsAreLargeLongAndLight(t *testing.T) {
	for _, c := range append(livingCards(), Card{Text: "Happy New Year 2027", From: "Ada & Tom"}) {
		t.Run(c.Style.String(), func(t *testing.T) {
			t.Parallel()
			clip := planCard(t, c, Options{})
			info, cell := clip.Info(), clip.planned().Script.Lead().Look.Cell
			if size := len(encode(t, clip, GIF)); size > 2_500_000 || info.Size.X < 800 || info.Duration < 4*time.Second || len(info.Notes) > 0 {
				t.Errorf("%d bytes: %+v", size, info)
			}
			if c.Style == 0 && (cell < 4 || info.Step > 8) || c.Style != 0 && 150*cell < info.Size.Y {
				t.Errorf("its cells have %d pixels, and move %d generations", cell, info.Step)
			}
			clip = planCard(t, c, Options{Target: TargetEmail})
			file := encode(t, clip, GIF)
			shown, still := codectest.PlayGIF(t, file).Screens, firstImage(t, planCard(t, c, Options{Size: clip.Info().Size, Formats: []Format{PNG}}))
			if len(file) >= 1_000_000 || len(shown) < 24 || clip.Info().Size.X != 600 {
				t.Errorf("for e-mail it has %d bytes and %d frames: %+v", len(file), len(shown), clip.Info())
			}
			if got, want := strong(shown[0]), strong(still); 10*got < 8*want {
				t.Errorf("its first frame has %d strong pixels, and the finished card %d", got, want)
			}
		})
	}
}

func TestTheMiddleOfAPhotographIsUntouched(t *testing.T) {
	for _, size := range []image.Point{{400, 400}, {640, 360}, {360, 640}} {
		clip := planCard(t, Card{Text: "Hi", Photo: photograph(300, 400)}, Options{Size: size, Formats: []Format{RGBA}})
		layer := clip.planned().Script.Scenes[0].Layers[1]
		want, r := layer.Content.(*script.Picture).Pixels, layer.Box
		for _, m := range images(t, clip) {
			for y := r.Dy() / 4; y < r.Dy()*2/3; y++ {
				if from, to := r.Dx()/4, r.Dx()*2/3; !bytes.Equal(m.Pix[m.PixOffset(from, y):m.PixOffset(to, y)], want.Pix[want.PixOffset(from, y):want.PixOffset(to, y)]) {
					t.Fatalf("%v: row %d is not the photograph's", size, y)
				}
			}
		}
	}
}

// The later cards of a set take most of their frames from the first.
func TestASharedGIFShowsItsOwnCard(t *testing.T) {
	for _, first := range livingCards() {
		var cards []Card
		for _, name := range []string{"Jo", "Gwendolyn", "Ёлка"} {
			first.Text = fmt.Sprint("Hello, ", name)
			cards = append(cards, first)
		}
		set := NewCardSet(cards)
		for _, c := range cards {
			c.Set = set
			clip := planCard(t, c, Options{Size: image.Pt(240, 240), Frames: 24, FPS: 5})
			shown := codectest.PlayGIF(t, encode(t, clip, GIF)).Screens
			for i, want := range images(t, clip) {
				if d := difference(shown[i], want, 90); d != "" {
					t.Fatalf("%v, %q, frame %d: %s", c.Style, c.Text, i, d)
				}
			}
		}
	}
}

func TestAWrittenCardMayOpenDark(t *testing.T) {
	card, size := Card{Text: "Hi", From: "Jo"}, image.Pt(300, 300)
	usual := images(t, planCard(t, card, Options{Size: size, Formats: []Format{RGBA}}))
	for name, o := range map[string]Options{"no hold": {Hold: new(time.Duration), Plays: 1}, "reveal": {Camera: CameraReveal, Plays: 1}} {
		o.Size, o.Formats = size, []Format{RGBA}
		clip := planCard(t, card, o)
		all := images(t, clip)
		copy(all[0].Pix, usual[0].Pix[:4]) // a glider may cross the corner
		if first, last := strong(all[0]), strong(all[len(all)-1]); 2*first > last || 20*last < 19*strong(usual[0]) {
			t.Errorf("%s: it goes from %d strong pixels to %d, of %d", name, first, last, strong(usual[0]))
		}
		for f, err := range clip.Frames(t.Context()) {
			if live := len(maps.Collect(must(f, err)(t).Cells())); o.Camera == CameraReveal && live != 10 {
				t.Errorf("it opens on %d cells, and not two gliders", live)
			}
			break
		}
	}
	// It must stop on its greeting.
	held := images(t, planCard(t, card, Options{Size: size, HoldEnd: new(3 * time.Second), Plays: 1, Formats: []Format{RGBA}}))
	if d := difference(held[len(held)-1], usual[0], 0); d != "" {
		t.Error(d)
	}
}

func TestAnEmojiAloneIsAGreeting(t *testing.T) {
	for _, style := range []Style{StyleWrite, StyleIgnite, StyleDissolve} {
		if cells := planCard(t, Card{Text: "🎂", Style: style}, Options{Size: image.Pt(300, 300), Formats: []Format{RLE}}).Seed().Info().Population; cells < 40 {
			t.Errorf("%v has %d cells", style, cells)
		}
	}
}

func TestGlowFadesBeforeTheEdgeOfItsLayer(t *testing.T) {
	for _, style := range []Style{StyleFireworks, StyleSnow, StyleWreath} {
		boxOf := func(glow float64) image.Rectangle {
			s := planCard(t, Card{Text: "Hi", Style: style}, Options{Size: image.Pt(240, 240), Glow: glow, Formats: []Format{PNG}}).planned().Script
			var box image.Rectangle
			for _, l := range s.Scenes[0].Layers {
				if _, isLife := l.Content.(*script.Life); isLife {
					box = l.Box
				}
			}
			return box
		}
		if plain, lit := boxOf(0), boxOf(0.6); !plain.Inset(-36).In(lit) {
			t.Errorf("%v: cells in %v have only %v for their light", style, plain, lit)
		}
	}
}
