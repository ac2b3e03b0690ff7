package font

import (
	"bytes"
	"image"
	"math"
	"strings"
	"sync"
	"testing"

	"eliasnaur.com/font/roboto/robotomedium"
	"github.com/fogleman/gg"
	"golang.org/x/image/font/opentype"
)

func label(tb testing.TB, text string, pixels float64) *image.Alpha {
	tb.Helper()
	m, _, err := ColorLabel(text, nil, pixels)
	if err != nil {
		tb.Fatalf("%q: %v", text, err)
	}
	return m
}

func TestLabelMatchesPlainText(t *testing.T) {
	const text, pixels = "Generation 1,234 Ég", 40
	got := label(t, text, pixels)
	f, err := opentype.Parse(robotomedium.TTF)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(f, &opentype.FaceOptions{Size: pixels, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	dc := gg.NewContext(got.Rect.Dx(), got.Rect.Dy())
	dc.SetFontFace(face)
	dc.SetRGB(1, 1, 1)
	dc.DrawString(text, 0, pixels)
	var ink, wrong float64
	for i, v := range coverage(dc).Pix {
		ink, wrong = ink+float64(v), wrong+math.Abs(float64(v)-float64(got.Pix[i]))
	}
	if wrong > 0.05*ink {
		t.Errorf("%.0f%% of the ink is out of place", 100*wrong/ink)
	}
}

func TestLabelsKeepTheirSize(t *testing.T) {
	want := label(t, "000", 17.5).Rect
	for digit := '1'; digit <= '9'; digit++ {
		if got := label(t, strings.Repeat(string(digit), 3), 17.5).Rect; got != want {
			t.Errorf("%c: got %v, want %v", digit, got, want)
		}
	}
	for _, text := range []string{"", ".", "Ågjy", "two\nlines", "🎂"} {
		if got := label(t, text, 17.5).Rect; got.Min != want.Min || got.Dy() != want.Dy() {
			t.Errorf("%q: got %v, want the height of %v", text, got, want)
		}
	}
}

func TestLabelIsSafeForConcurrentUse(t *testing.T) {
	var masks [4]*image.Alpha
	var group sync.WaitGroup
	for i := range masks {
		group.Go(func() { masks[i], _, _ = ColorLabel("Год ★", nil, 20) })
	}
	group.Wait()
	for _, m := range masks {
		if m == nil || !bytes.Equal(m.Pix, label(t, "Год ★", 20).Pix) {
			t.Error("labels differ")
		}
	}
}

func TestLabelRefusals(t *testing.T) {
	for _, pixels := range []float64{0, math.NaN(), 2001} {
		_, _, err := ColorLabel("a", nil, pixels)
		wantError(t, err, "1 to 2000")
	}
	for text, want := range map[string]string{"\U0010fffd": "U+10FFFD", strings.Repeat("W", 99): "shorten"} {
		_, _, err := ColorLabel(text, nil, 2000)
		wantError(t, err, want)
	}
}

func BenchmarkLabel(b *testing.B) {
	for b.Loop() {
		label(b, "Generation 1,234 · population 5,678", 28)
	}
}
