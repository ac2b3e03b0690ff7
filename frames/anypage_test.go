package frames

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os/exec"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
)

// contrastOnPages returns that of a colour with white or with GitHub's dark page, whichever is less.
func contrastOnPages(c color.NRGBA) float64 {
	white, dark := ink.RGB(0xffffff), ink.RGB(0x0d1117)
	return min(ink.Contrast(script.Over(white, c), white), ink.Contrast(script.Over(dark, c), dark))
}

// wordsOf returns the texts of a clip's first frame, where they are on the canvas.
func wordsOf(c *Clip) (all []script.Mark) {
	for _, l := range c.planned().Script.Scenes[0].Layers {
		if m, ok := l.Content.(*script.Marks); ok {
			for _, mark := range m.Draw(script.Facts{View: c.planned().Script.Lead().Camera(0)}) {
				if mark.Kind == script.TextMark {
					all = append(all, mark.Moved(l.Box.Min))
				}
			}
		}
	}
	return all
}

func TestADiagramReadsOnWhiteAndDarkPages(t *testing.T) {
	for name, o := range map[string]Options{
		"marks":     {Labels: gunLabels[:2], Rulers: true, Caption: "A gun", Counter: true, Trail: new(6)},
		"a strip":   {ColorBy: ColorByFate, Strip: StripNumbered, Frames: 2},
		"inherited": {ColorBy: ColorByLineage, Graph: true},
	} {
		o.Palette, o.Start, o.Cell, o.Formats = must(palette.Parse("diagram"))(t), 40, 8, []Format{PNG, APNG, GIF, SVG}
		o.Frames = max(o.Frames, 1)
		c := plan(t, gunAndEater(t), o)
		for _, m := range wordsOf(c) {
			if got := contrastOnPages(m.Color); got < 4.25 && (got < 3 || !o.Graph) {
				t.Errorf("%s: %q has a contrast of %.2f", name, m.Text, got)
			}
		}
		for _, f := range o.Formats {
			t.Run(name+" as "+f.String(), func(t *testing.T) {
				var m *image.NRGBA
				switch file := encode(t, c, f); f {
				case GIF:
					m = codectest.PlayGIF(t, file).Screens[0]
				case SVG:
					cmd := exec.Command(testenv.Program(t, "rsvg-convert"))
					cmd.Stdin = bytes.NewReader(file)
					m = toNRGBA(must(png.Decode(bytes.NewReader(must(cmd.Output())(t))))(t))
				default:
					m = toNRGBA(must(png.Decode(bytes.NewReader(file)))(t))
				}
				solid := 0
				for p := range slices.Chunk(m.Pix, 4) {
					if c := (color.NRGBA{p[0], p[1], p[2], p[3]}); c.A == 0xff {
						if solid++; contrastOnPages(c) < 3 {
							t.Fatalf("%v has a contrast of %.2f", c, contrastOnPages(c))
						}
					}
				}
				if solid < 1000 || solid > len(m.Pix)/4/5 {
					t.Errorf("%d pixels of %v are solid", solid, m.Rect)
				}
			})
		}
	}
}

func TestNumbersAndTheCounterCanBeReadOnAPhone(t *testing.T) {
	const phone, least = 360, 9.8 // pixels
	for name, c := range map[string]*Clip{
		"a counter":     plan(t, named(t, "gosper-gun"), Options{Counter: true}),
		"one at 1080p":  plan(t, named(t, "glider"), Options{Counter: true, Size: image.Pt(1920, 1080)}),
		"a strip":       plan(t, named(t, "glider"), Options{Strip: StripNumbered}),
		"large cells":   plan(t, named(t, "glider"), Options{Strip: StripNumbered, Cell: 80, Columns: 5}),
		"a long row":    plan(t, named(t, "pi"), Options{Strip: StripNumbered, Frames: 40, Start: 100, Columns: 40}),
		"a gun's strip": plan(t, named(t, "gosper-gun"), Options{Strip: StripNumbered}),
	} {
		words := wordsOf(c)
		for i, m := range words {
			if got := m.Size * phone / float64(c.Info().Size.X); got < least {
				t.Errorf("%s: %q is %.1f pixels", name, m.Text, got)
			}
			if i > 0 && m.From.Y == words[i-1].From.Y && m.From.X-words[i-1].From.X < 0.6*m.Size*float64(len(m.Text)) {
				t.Errorf("%s: %q runs into %q", name, m.Text, words[i-1].Text)
			}
		}
		if len(words) < 2 {
			t.Errorf("%s has the words %v", name, words)
		}
	}
}

func TestTrailsDoNotHideALabelledShape(t *testing.T) {
	for _, o := range []Options{{}, {Trail: new(6)}, {Trail: new(6), ColorBy: ColorByLineage}} {
		o.Start, o.Frames, o.Cell, o.View = 9, 1, 20, image.Rect(-1, -1, 30, 8)
		o.Labels = []Label{{Text: "far", At: image.Pt(24, 3)}}
		f, full := allFrames(t, plan(t, named(t, "glider"), o))[0], 0
		for i := range 64 {
			if at := f.CellBounds(image.Pt(i%8, i/8)).Min.Add(image.Pt(3, 9)); toNRGBA(f.Image).NRGBAAt(at.X, at.Y) != o.Palette.Background() {
				full++
			}
		}
		if full != 5 {
			t.Errorf("%+v: the glider seems to have %d cells", o, full)
		}
	}
}
