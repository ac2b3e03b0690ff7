package font

import (
	"image"
	"image/color"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fogleman/gg"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/source/font/fonttest"
)

var greetings = []struct{ text, file string }{
	{"كل عام وأنتم بخير", "NotoSansArabic-Regular.ttf"},
	{"שנה טובה ומתוקה", "NotoSansHebrew-Regular.ttf"},
	{"दीपावली की हार्दिक शुभकामनाएँ", "NotoSansDevanagari-Regular.ttf"},
	{"জন্মদিনের শুভেচ্ছা", "NotoSansBengali-Regular.ttf"},
	{"பொங்கல் வாழ்த்துக்கள்", "NotoSansTamil-Regular.ttf"},
	{"สุขสันต์วันเกิด", "NotoSansThai-Regular.ttf"},
	{"ఉగాది శుభాకాంక్షలు", "NotoSansTelugu-Regular.ttf"},
	{"あけましておめでとう", "NotoSansCJK-Regular.ttc"},
}

// judged runs a program that draws black text into a PNG file, and returns the ink.
func judged(t *testing.T, program string, args ...string) *cells.Set {
	t.Helper()
	path := filepath.Join(t.TempDir(), "text.png")
	if out, err := exec.Command(testenv.Program(t, program), append(args, "-o", path)...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", program, err, out)
	}
	m, err := gg.LoadPNG(path)
	if err != nil {
		t.Fatal(err)
	}
	return inkOf(m.Bounds(), func(x, y int) bool { return color.GrayModel.Convert(m.At(x, y)).(color.Gray).Y < 0x80 })
}

func inkOf(r image.Rectangle, inked func(x, y int) bool) *cells.Set {
	s := new(cells.Set)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if inked(x, y) {
				s.Add(image.Pt(x, y))
			}
		}
	}
	return s
}

// astray stretches a over b, and returns the share of its ink that is further
// than reach from any of b's, in heights of b.
func astray(a, b *cells.Set, reach float64) float64 {
	from, to := a.Bounds(), b.Bounds()
	far, r := 0, int(math.Ceil(reach*float64(to.Dy())))
	for p := range a.All() {
		p = p.Sub(from.Min)
		at := to.Min.Add(image.Pt((2*p.X+1)*to.Dx()/(2*from.Dx()), (2*p.Y+1)*to.Dy()/(2*from.Dy())))
		if !b.Has(at) && b.Cropped(image.Rect(at.X-r, at.Y-r, at.X+r+1, at.Y+r+1)).Len() == 0 {
			far++
		}
	}
	return float64(far) / float64(a.Len())
}

func wantAlike(t *testing.T, what string, got, want *cells.Set, reach, most float64) {
	t.Helper()
	if share := max(astray(got, want, reach), astray(want, got, reach)); share > most {
		t.Errorf("%s: %.1f%% of the ink is out of place", what, 100*share)
	}
}

func TestGreetingsMatchHarfBuzz(t *testing.T) {
	for _, g := range greetings {
		want := judged(t, "hb-view", "--font-size=48", fonttest.Path(t, g.file), g.text)
		m := label(t, g.text, 48)
		wantAlike(t, "the label "+g.text, inkOf(m.Rect, func(x, y int) bool { return m.AlphaAt(x, y).A >= 0x80 }), want, 0.03, 0.005)
		wantAlike(t, "the large seed "+g.text, render(t, g.text, Options{Size: 48, Width: 9999}), want, 0.05, 0.01)
		// On a card the gaps are rounded, which adds up along a line. So a word is judged alone.
		for word := range strings.FieldsSeq(g.text) {
			want := judged(t, "hb-view", "--font-size=48", fonttest.Path(t, g.file), word)
			wantAlike(t, "the card "+word, blocks(t, word, Options{Prefer: builtin("pixel")})[0].Cells, want, 0.1, 0.03)
		}
	}
}

func TestMixedDirectionsMatchPango(t *testing.T) {
	f := parse(t, fonttest.Installed(t, "DejaVuSans.ttf"), "")
	for _, text := range []string{
		"سنة سعيدة 2027 (Ada Lee)!", "Happy Eid, محمد علي (2027) and all!", "Dear נועה 12.5% off", "שלום, Tom & Ada?", "Room ١٢٣ سلام ok",
	} {
		want := judged(t, "pango-view", "-q", "--hinting=none", "--subpixel-positions", "--font=DejaVu Sans 48px", "--text="+text)
		wantAlike(t, text, render(t, text, Options{Font: f, Size: 70, Width: 9999}), want, 0.14, 0.01)
	}
}

func TestOrderOfALine(t *testing.T) {
	for text, want := range map[string]string{
		"ab אב 12 cd": "ab 12 בא cd", "אב 1.5 cd!": "!cd 1.5 בא", "ab ١٢ אב": "ab בא ١٢", "אב ab 12 גד": "דג ab 12 בא",
		"\u200fab!": "!ab", "\u202eab": "ab",
	} {
		text, _ = clean(text)
		got := ""
		for _, t := range asSeen(paragraphs(text)[0], func(t token) level { return t.level }) {
			got += string(t.char)
		}
		if got != want {
			t.Errorf("%+q is seen as %+q, want %+q", text, got, want)
		}
	}
}

func TestJoinedWordsStayWholeAtEverySize(t *testing.T) {
	for text, want := range map[string]int{"محمد": 1, "سعيد": 3, "شكر": 4, "कमल": 1} {
		needFonts(t, text)
		for _, size := range []int{0, 11, 12, 14, 17, 25} {
			if s := render(t, text, Options{Size: size}); pieces(s) != want {
				t.Errorf("%s at size %d is not in %d pieces: %v", text, size, want, s)
			}
		}
	}
}

func TestRightToLeftLinesWrapInReadingOrder(t *testing.T) {
	needFonts(t, "שלום")
	all := blocks(t, "שנה טובה (Ada)", Options{Prefer: builtin("pixel")})
	letters := all[0].Letters
	if first, second := letters[0].Ink.Bounds(), letters[1].Ink.Bounds(); first.Max.X != all[0].Cells.Bounds().Max.X || second.Max.X > first.Min.X {
		t.Errorf("the first letters are at %v and %v", first, second)
	}
	if !atOrigin(letters[7].Ink).Equal(render(t, ")", in("pixel"))) {
		t.Errorf("the opening bracket is not mirrored: %v", letters[7].Ink)
	}
	if !atOrigin(lineOf(all[len(all)-1], 0)).Equal(render(t, "שנה", Options{})) {
		t.Error("the first line is not the first word")
	}
}

func TestInstalledFontsDrawChineseJapaneseAndKorean(t *testing.T) {
	fonttest.Path(t, "NotoSansCJK-Regular.ttc")
	for text, want := range map[string]int{"一二三": 6, "い": 2, "이": 2} {
		if s := render(t, text, Options{}); pieces(s) != want {
			t.Errorf("%s is not in %d pieces: %v", text, want, s)
		}
	}
	for text, want := range map[string]string{"直": "SC", "直す": "JP", "새": "KR"} {
		if name := findFont(tokensOf(paragraphs(text)), cut{}).name; name != "Noto Sans CJK "+want {
			t.Errorf("%s is set in %s", text, name)
		}
	}
}

func TestTallLabelsAreNotCutOff(t *testing.T) {
	for _, text := range []string{"ที่น้ำ", "جميعٍ", "ក្ដី"} {
		needFonts(t, text)
		f := findFont(tokensOf(paragraphs(text)), cut{})
		m, whole := label(t, text, 60), render(t, text, Options{Font: f, Size: 43})
		wantAlike(t, text, inkOf(m.Rect, func(x, y int) bool { return m.AlphaAt(x, y).A >= 0x80 }), whole, 0.03, 0.01)
	}
}
