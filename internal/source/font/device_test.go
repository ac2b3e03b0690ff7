package font

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"codeberg.org/go-fonts/latin-modern/lmroman10regular"
	"github.com/fogleman/gg"
	"golang.org/x/image/draw"
)

func TestTracedCurvesCoverWhatWasPainted(t *testing.T) {
	line := newLine(shaped(t, "g%8i", "serif").words)
	pen := Pen{Size: paintedCapital}
	want := line.Mask(pen, line.Bounds(pen).Inset(-2))
	painted := image.NewNRGBA(want.Rect)
	draw.DrawMask(painted, painted.Rect, image.White, image.Point{}, want, want.Rect.Min, draw.Src)

	dc := gg.NewContext(want.Rect.Dx(), want.Rect.Dy())
	shape{segments: traced(painted, 1)}.fill(dc, func(p gg.Point) gg.Point {
		return gg.Point{X: p.X - float64(want.Rect.Min.X), Y: p.Y - float64(want.Rect.Min.Y)}
	})
	off, ink := 0, 0
	for i, got := range coverage(dc).Pix {
		off, ink = off+int(max(got, want.Pix[i])-min(got, want.Pix[i])), ink+int(want.Pix[i])
	}
	if ink == 0 || off*50 > ink {
		t.Errorf("%d of %d is off", off, ink)
	}
}

func TestADevicePaintsWholeWordsAndEmoji(t *testing.T) {
	var words []string
	install(t, nil)
	t.Cleanup(func() { device = nil })
	device = func(l lettering) (*image.NRGBA, float64) {
		if l.em == paintedEm {
			words = append(words, l.text)
		}
		m := image.NewNRGBA(image.Rect(0, -l.em, l.em, 0))
		draw.Draw(m, m.Rect.Inset(2), image.NewUniform(color.NRGBA{R: 0xff, A: 0xff}), image.Point{}, draw.Src)
		return m, float64(l.em)
	}
	text := paragraphs("Hi عيد سعيد 你好🤣")
	if _, err := (chooser{purpose: forType, main: builtin("serif")}).choose(text); err != nil {
		t.Fatal(err)
	}
	pieces, err := text[0].pieces()
	if err != nil || !slices.Equal(words, []string{"عيد", "سعيد", "你", "好"}) || pieces[len(pieces)-1].picture == nil {
		t.Errorf("it painted %q: %v", words, err)
	}
}

func TestOthersStandInForAFontFileInASeed(t *testing.T) {
	install(t, nil)
	o := Options{Font: parse(t, lmroman10regular.TTF, "")}
	if both, latin := render(t, "Hi Жук", o), render(t, "Hi", o); both.Bounds().Dx() < 2*latin.Bounds().Dx() {
		t.Errorf("got %v", both)
	}
}
