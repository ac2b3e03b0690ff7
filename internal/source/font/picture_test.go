package font

import (
	"image"
	"image/color"
	"testing"

	"github.com/liferender/liferender/internal/source/font/emoji"
	"github.com/liferender/liferender/internal/source/font/fonttest"
)

// share returns how much of a letter has a colour that is liked.
func share(b *Block, letter int, liked func(color.NRGBA) bool) float64 {
	n := 0
	for p := range b.Letters[letter].Ink.All() {
		if c, ok := b.Colors.At(p); ok && liked(c) {
			n++
		}
	}
	return float64(n) / float64(b.Letters[letter].Ink.Len())
}

func anyColor(color.NRGBA) bool { return true }
func isRed(c color.NRGBA) bool  { return c.R/2 > max(c.G, c.B) }
func isBlue(c color.NRGBA) bool { return c.B/2 > c.R }

func TestCardsShowThePixelArt(t *testing.T) {
	install(t, nil)
	for _, e := range emoji.All() {
		for size, k := range map[int]int{0: 1, 14: 2} {
			b, art := blocks(t, "H\nH "+e, Options{Prefer: builtin("pixel"), Size: size})[0], emoji.Art(e)
			capital, at := b.Letters[1].Ink.Bounds(), b.Letters[2].Ink.Bounds()
			if above, below := capital.Min.Y-at.Min.Y, at.Max.Y-capital.Max.Y; at.Size() != art.Rect.Size().Mul(k) || above < below || above > below+1 {
				t.Fatalf("%s is at %v, beside %v", e, at, capital)
			}
			for i := range at.Dx() * at.Dy() {
				p := image.Pt(i%at.Dx(), i/at.Dx())
				if got, ok := b.Colors.At(p.Add(at.Min)); got != art.NRGBAAt(p.X/k, p.Y/k) || ok != b.Cells.Has(p.Add(at.Min)) {
					t.Fatalf("%s has %v at %v", e, got, p)
				}
			}
			if share(b, 1, anyColor) > 0 {
				t.Fatalf("the letter beside %s is coloured", e)
			}
		}
	}
}

func TestOrnamentsKeepTheirCellsAndGainColor(t *testing.T) {
	want := render(t, "♥", in("pixel"))
	for _, text := range []string{"❤️💙 a", "❤️💙 🎅"} {
		b, err := Seed(text, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if !atOrigin(b.Letters[1].Ink).Equal(want) || share(b, 0, isRed) != 1 || share(b, 1, isBlue) != 1 {
			t.Errorf("%s: the hearts are not red and blue: %v", text, b.Cells)
		}
	}
	if b := blocks(t, "a ❤️", Options{Prefer: builtin("tiny")})[0]; b.Cells.Bounds().Dy() != 5 || share(b, 1, isRed) != 1 {
		t.Errorf("a small face does not keep its own heart: %v", b.Cells)
	}
}

func TestANamedFontBorrowsEmoji(t *testing.T) {
	if b := blocks(t, "Hi 🎅", in("bold"))[0]; share(b, 2, isRed) < 0.15 {
		t.Errorf("got %v", b.Cells)
	}
}

func TestColorFontsGiveOnePictureForASequence(t *testing.T) {
	data := fonttest.Installed(t, "NotoColorEmoji.ttf")
	sequences := []string{"🇯🇵", "🇪🇺", "🤗", "👨‍👩‍👧", "🤝🏻", "🤝🏿", "1️⃣", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "❤️‍🔥", "⚽"}
	text := ""
	for _, s := range sequences {
		text += s
	}
	b := onCard(t, text)[0]
	if len(b.Letters) != len(sequences) {
		t.Fatalf("got %d pictures, want %d", len(b.Letters), len(sequences))
	}
	for i, s := range sequences {
		if size := b.Letters[i].Ink.Bounds().Size(); max(size.X, size.Y) > 14 || min(size.X, size.Y) < 9 || share(b, i, anyColor) != 1 {
			t.Errorf("%s is %v, or lacks colour", s, size)
		}
	}
	isLight := func(c color.NRGBA) bool { return c.G > 0xa0 }
	if sun := share(b, 0, isRed); sun < 0.1 || sun > 0.3 || share(b, 1, isBlue) < 0.8 || share(b, 4, isLight) < 0.5 || share(b, 5, isLight) > 0.1 {
		t.Error("the flags or the skin tones have the wrong colours")
	}
	if named := blocks(t, "🎅", Options{Font: parse(t, data, "")})[0]; named.Cells.Bounds().Dy() <= emoji.Height {
		t.Errorf("a named colour font does not draw its own emoji: %v", named.Cells)
	}
}

func TestEmojiInLabels(t *testing.T) {
	mask, pictures, err := ColorLabel("Hi 🎈", nil, 40)
	if err != nil || pictures == nil || pictures.Rect != mask.Rect {
		t.Fatalf("got no picture like the mask: %v", err)
	}
	balloon := inkOf(mask.Rect, func(x, y int) bool { c := pictures.RGBAAt(x, y); return c.A == 0xff && isRed(color.NRGBA(c)) })
	if r := balloon.Bounds(); r.Min.X < label(t, "Hi", 40).Rect.Dx() || r.Dy() < 25 {
		t.Errorf("the balloon is at %v", r)
	}
	for p := range balloon.All() {
		if mask.AlphaAt(p.X, p.Y).A != 0 {
			t.Fatalf("at %v the balloon is in the mask", p)
		}
	}
	if _, pictures, _ := ColorLabel("Hi", nil, 40); pictures != nil {
		t.Error("plain text has a picture")
	}
}
