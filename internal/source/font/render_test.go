package font

import (
	"image"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
)

func render(tb testing.TB, text string, o Options) *cells.Set {
	tb.Helper()
	s, err := Render(text, o)
	if err != nil {
		tb.Fatalf("%q: %v", text, err)
	}
	return s
}

func in(name string) Options { return Options{Font: builtin(name)} }

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(fault.WithFlags(err.Error()), part) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got error %v, want one line with %q", err, part)
		}
	}
}

func Test2021IsTheKnownBitmap(t *testing.T) {
	number, _ := new(big.Int).SetString("77762a25d5ca2a17777", 16)
	want := new(cells.Set)
	for i := range 75 {
		if number.Bit(74-i) == 1 {
			want.Add(image.Pt(i%15, i/15))
		}
	}
	if got := render(t, "2021", Options{}); !got.Equal(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheSmallestFontIsChosen(t *testing.T) {
	for text, name := range map[string]string{
		"HELLO, 2021!": "tiny", "I ❤️ U": "tiny", "Hello": "pixel", "CAFÉ": "pixel", "IT’S": "pixel",
		"★": "pixel", "Привет": "sans", "Γειά": "sans",
	} {
		if !render(t, text, Options{}).Equal(render(t, text, in(name))) {
			t.Errorf("%q is not set in %s", text, name)
		}
	}
}

func TestSpellingsOfOneTextAgree(t *testing.T) {
	for _, pair := range [][2]string{
		{"cafe\u0301 Vie\u0323\u0302t", "café Việt"}, {"и\u0306", "й"},
		{"a ❤\ufe0f 💖 ⭐ 🙂 ❄\ufe0f", "a ♥ ♥ ★ ☺ ❄"}, {"1\ufe0f\u20e3", "1"},
		{"\ufeffa\u200bb\u00adc", "abc"}, {"a\tb\u00a0c", "a b c"},
		{"a\r\nb\rc\u2028d", "a\nb\nc\nd"}, {"\n a  \n", "a"},
	} {
		if !render(t, pair[0], Options{}).Equal(render(t, pair[1], Options{})) {
			t.Errorf("%+q differs from %+q", pair[0], pair[1])
		}
	}
	if !render(t, "it’s me", in("tiny")).Equal(render(t, "IT'S ME", in("tiny"))) {
		t.Error("tiny does not draw small letters as capitals")
	}
}

func TestAlignment(t *testing.T) {
	for align, x := range map[Align]int{Left: 0, Center: 4, Right: 8} {
		second := render(t, "888\n8", Options{Align: align}).Cropped(image.Rect(0, 5, 99, 99))
		if want := image.Rect(x, 7, x+3, 12); second.Bounds() != want {
			t.Errorf("alignment %d: the second line is at %v, want %v", align, second.Bounds(), want)
		}
	}
}

func TestAccentsPushLinesApart(t *testing.T) {
	upper, lower := render(t, "g", in("pixel")), render(t, "Ấ", in("pixel"))
	want := upper.Bounds().Dy() + 1 + lower.Bounds().Dy()
	if got := render(t, "g\nẤ", in("pixel")).Bounds().Dy(); got != want {
		t.Errorf("got %d rows, want %d", got, want)
	}
}

func TestWrapping(t *testing.T) {
	for _, c := range []struct {
		text  string
		width int
		want  string
	}{
		{"88 88  88", 17, "88 88\n88"},
		{"88 88  88", 16, "88\n88\n88"},
		{"8 8\u00a08", 12, "8\n8 8"},
		{"88888", 8, "88\n88\n8"},
		{"Merry Christmas!", 0, "Merry Christmas!"},
		{"Happy Birthday, Anna!", 0, "Happy Birthday,\nAnna!"},
		{"Happy Birthday, dear Anna\nfrom all of us", 0, "Happy Birthday, dear Anna\nfrom all of us"},
	} {
		got, want := render(t, c.text, Options{Width: c.width}), render(t, c.want, Options{Width: 1000})
		if !got.Equal(want) {
			t.Errorf("%q at width %d is not %q:\n%v", c.text, c.width, c.want, got)
		}
	}
}

func TestWrappingKeepsEveryCellAndAGoodShape(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("a to the year happy wishes wonderful everyone, Christmas!")
	for range 12 {
		var text string
		for range 12 + random.IntN(150) {
			text += words[random.IntN(len(words))] + " "
		}
		width := 10 + random.IntN(200)
		whole, fitted, free := render(t, text, Options{Width: 1e5}), render(t, text, Options{Width: width}), render(t, text, Options{})
		if fitted.Len() != whole.Len() || free.Len() != whole.Len() || fitted.Bounds().Dx() > width {
			t.Fatalf("%q at width %d: %d cells became %v and %v", text, width, whole.Len(), fitted, free)
		}
		if size := free.Bounds().Size(); float64(size.X) < 1.6*float64(size.Y) || size.X > 4*size.Y {
			t.Errorf("%q is wrapped to %v", text, size)
		}
	}
}

func TestRefusals(t *testing.T) {
	install(t, nil)
	for _, c := range []struct {
		text string
		o    Options
		want string
	}{
		{"", Options{}, "blank"},
		{" \n\u200b\u00a0", Options{}, "blank"},
		{"caf\xe9", Options{}, "UTF-8"},
		{"a\x1b", Options{}, `"\x1b" (U+001B)`},
		{"שלום", in("sans"), `the font "sans" has no "ש" (U+05E9)`},
		{"a 新", Options{}, `no built-in or installed font has "新" (U+65B0)`},
		{"\u0301", Options{}, "U+0301"},
		{"é", in("tiny"), `"é" (U+00E9); use the font pixel`},
		{"я", in("pixel"), "(U+044F); use the font sans"},
		{"я\u0301", in("sans"), "(U+044F U+0301)"},
		{"a" + strings.Repeat("\u0316", 99), Options{}, "too many marks"},
		{"🦄", Options{}, "U+1F984"},
		{strings.Repeat("é", MaxLength+1), Options{}, "2000 characters"},
		{strings.Repeat("a", 1000), Options{Size: 101}, "at most 100"},
		{"a", Options{Size: 501}, "5 to 500"},
		{"a", Options{Size: -1}, "5 to 500"},
		{"a", Options{Width: -1}, "text-width"},
		{"a", Options{Align: 3}, "align"},
		{"W", Options{Width: 4}, "5 cells wide"},
	} {
		_, err := Render(c.text, c.o)
		wantError(t, err, c.want)
	}
}

func TestNamed(t *testing.T) {
	for _, info := range Builtin() {
		if f, err := Named(strings.ToUpper(info.Name)); err != nil || f.name != info.Name {
			t.Errorf("%s: got %v, %v", info.Name, f, err)
		}
	}
	_, err := Named("pixle")
	wantError(t, err, `did you mean "pixel"?`)
	_, err = Named("Helvetica")
	wantError(t, err, "tiny, pixel, heavy, hand, sans, bold, mono")
}

func BenchmarkRender(b *testing.B) {
	for _, name := range []string{"pixel", "sans"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				render(b, "Happy New Year 2027!", in(name))
			}
		})
	}
}
