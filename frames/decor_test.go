package frames

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/script"
)

var (
	night = []color.Color{color.NRGBA{0x1c, 0x23, 0x58, 0xff}, color.NRGBA{5, 6, 15, 0xff}}
	green = color.NRGBA{0, 0xff, 0, 0xff}
)

// extentOf returns the box of the pixels of one colour, and their number.
func extentOf(m *image.NRGBA, c color.NRGBA) (r image.Rectangle, n int) {
	for i := range len(m.Pix) / 4 {
		if [4]uint8(m.Pix[4*i:]) == [4]uint8{c.R, c.G, c.B, c.A} {
			p := image.Pt(i%m.Rect.Dx(), i/m.Rect.Dx())
			r, n = r.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))}), n+1
		}
	}
	return r, n
}

func TestATitleAtASideMovesTheCellsOver(t *testing.T) {
	for _, at := range []Place{PlaceLeft, PlaceRight} {
		c := plan(t, named(t, "gosper-gun"), Options{Size: image.Pt(800, 200), Gradient: night, Ink: green, Titles: []Title{{Text: "Emergence", At: at}}})
		for f, err := range c.Frames(t.Context()) {
			words, n := extentOf(toNRGBA(must(f, err)(t).Image), green)
			if n < 1500 || words.Min.X < 400 != (at == PlaceLeft) {
				t.Fatalf("%v: the title has %d pixels in %v", at, n, words)
			}
			for cell := range f.Cells() {
				if r := f.CellBounds(cell); r.Min.X < words.Max.X && r.Max.X > words.Min.X {
					t.Fatalf("%v: a cell is at %v, and the title in %v", at, r, words)
				}
			}
		}
	}
}

func TestATitleReadsOverBusyCellsAndKeepsOffTheCaption(t *testing.T) {
	c := plan(t, torus(t, 120, 70), Options{Cell: 5, Frames: 3, Caption: "A caption", Logo: photograph(20, 20), Titles: []Title{{Text: "A quiet universe that runs by four rules"}}})
	for _, l := range c.planned().Script.Scenes[0].Layers {
		if words, ok := l.Content.(*script.Type); ok {
			if got := leastContrast(firstImage(t, c), edgesOf(l)); got < 7 || l.Box.Max.Y > 350 || len(words.Lines) != 2 {
				t.Errorf("it has a contrast of %.1f, and %d lines in %v", got, len(words.Lines), l.Box)
			}
			return
		}
	}
	t.Error("there is no title")
}

func TestAFigureMakesRoomForTitlesAndALogo(t *testing.T) {
	for _, size := range []image.Point{{}, {800, 450}} {
		o := Options{Size: size, Frames: 4, Strip: StripNumbered, Logo: photograph(20, 20), Titles: []Title{{Text: "Phases", At: PlaceTop}, {Text: "of a glider"}}}
		c, found := plan(t, named(t, "glider"), o), 0
		for _, l := range c.planned().Script.Scenes[0].Layers {
			switch l.Content.(type) {
			case *script.Type, *script.Picture:
				if found++; slices.ContainsFunc(tilesOf(c), func(tile script.Layer) bool { return tile.Box.Overlaps(l.Box) }) {
					t.Errorf("%v: %v covers cells", size, l.Box)
				}
			}
		}
		if found != 3 || size.X > 0 && c.Info().Size != size {
			t.Errorf("%v: it has %d of them, in %v", size, found, c.Info().Size)
		}
	}
}

func TestATitleFadesInAndOut(t *testing.T) {
	title := Title{Text: "Hello", At: PlaceTop, From: time.Second, To: 3 * time.Second}
	all := images(t, plan(t, named(t, "block"), Options{Size: image.Pt(300, 300), Frames: 40, FPS: 10, Ink: green, Titles: []Title{title}}))
	_, whole := extentOf(all[20], green)
	for frame, want := range map[int]int{9: 0, 11: 0, 16: whole, 24: whole, 28: 0, 30: 0} {
		if _, got := extentOf(all[frame], green); got != want || whole < 150 {
			t.Errorf("frame %d has %d pixels of it in full, want %d", frame, got, want)
		}
	}
	if top := all[0].Pix[:len(all[0].Pix)/4]; bytes.HasPrefix(all[11].Pix, top) || bytes.HasPrefix(all[28].Pix, top) || !bytes.HasPrefix(all[30].Pix, top) {
		t.Error("it does not fade, or it stays")
	}
}

func TestALogoKeepsItsShapeAndItsColour(t *testing.T) {
	logo := image.NewNRGBA(image.Rect(0, 0, 300, 300))
	for i := range 200 * 100 {
		logo.SetNRGBA(50+i%200, 70+i/200, green)
	}
	r, n := extentOf(firstImage(t, plan(t, torus(t, 90, 60), Options{Cell: 8, Frames: 1, Logo: logo})), green)
	if n != r.Dx()*r.Dy() || r.Dx() < 60 || math.Abs(float64(r.Dx())/float64(r.Dy())-2) > 0.1 {
		t.Errorf("it has %d pixels in %v", n, r)
	}
}

func TestAGIFHasNoBandsAndWhatStandsStillCostsNothing(t *testing.T) {
	const side = 8 // of a square of pixels that the eye takes as one
	size := image.Pt(480, 320)
	for name, o := range map[string]Options{"gradient": {Gradient: night}, "photograph": {Background: photograph(480, 320)}} {
		o.Size, o.Cell, o.Titles = size, 10, []Title{{Text: "Blinker"}}
		c := plan(t, named(t, "blinker"), o)
		file, want := encode(t, c, GIF), firstImage(t, c)
		got := codectest.PlayGIF(t, file).Screens[0]
		for square := range size.X / side * 12 {
			var miss [4]float64
			for i := range side * side * 3 {
				at := got.PixOffset(square%(size.X/side)*side+i/3%side, square/(size.X/side)*side+i/3/side) + i%3
				miss[i%3] += (float64(got.Pix[at]) - float64(want.Pix[at])) / (side * side)
			}
			if worst := max(math.Abs(miss[0]), math.Abs(miss[1]), math.Abs(miss[2])); worst > 4 {
				t.Fatalf("%s: square %d is off by %.1f levels", name, square, worst)
			}
		}
		if second := must(gif.DecodeAll(bytes.NewReader(file)))(t).Image[1]; second.Rect.Dx() > 30 || second.Rect.Dy() > 30 {
			t.Errorf("%s: the second frame has %v", name, second.Rect)
		}
	}
}

func TestLayersGiveTheSameBytesWithAnyWorkers(t *testing.T) {
	cards := append(livingCards(), Card{Text: "Hi", From: "Jo"}, Card{Text: "Hi", Style: StyleIgnite})
	for i := range len(cards) + 1 {
		clip := func(workers int) *Clip {
			o := Options{Size: image.Pt(180, 150), Frames: 16, FPS: 5, Workers: workers, Formats: []Format{GIF, WebP}}
			if i < len(cards) {
				return planCard(t, cards[i], o)
			}
			o.Background, o.Titles = photograph(90, 60), []Title{{Text: "Hi", From: 200 * time.Millisecond}}
			return plan(t, torus(t, 60, 50), o)
		}
		alone, crowd := clip(1), clip(3)
		for _, f := range []Format{GIF, WebP} {
			if !bytes.Equal(encode(t, alone, f), encode(t, crowd, f)) {
				t.Errorf("%v: clip %d differs", f, i)
			}
		}
	}
}

func TestErrorsAndNotesNameOptions(t *testing.T) {
	for want, got := range map[string]string{
		"Options.MaxAge must be":                 second(Plan(t.Context(), named(t, "glider"), Options{MaxAge: -1})).Error(),
		"Card.Then can only go with Card.Style ": second(Card{Text: "a", Then: []string{"b"}, Style: StyleBanner}.Plan(t.Context(), Options{})).Error(),
		"too small for Options.Grid":             strings.Join(plan(t, named(t, "glider"), Options{Cell: 1, Grid: new(true)}).Info().Notes, ""),
	} {
		if !strings.Contains(got, want) || strings.Contains(got, "--") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
