package font

import (
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/source/font/fontfile"
	"github.com/liferender/liferender/internal/source/font/fonttest"
)

func parse(tb testing.TB, data []byte, face string) *Font {
	tb.Helper()
	f, err := ParseFace(data, face)
	if err != nil {
		tb.Fatalf("%q: %v", face, err)
	}
	return f
}

// install makes the given files the only installed fonts, for one test.
func install(t testing.TB, files map[string][]byte) {
	dir, before := fonttest.Folder(t, files), installed
	installed = fontfile.NewCatalog(func() []string { return []string{dir} })
	t.Cleanup(func() { installed = before })
}

// needFonts skips a test unless installed fonts can set text.
func needFonts(tb testing.TB, text string) {
	tb.Helper()
	if _, err := Blocks(text, Options{}); err != nil {
		testenv.Missing(tb, err.Error())
	}
}

func TestEveryContainerGivesTheSameCells(t *testing.T) {
	install(t, nil)
	both := fonttest.Collection(0, goregular.TTF, gobold.TTF)
	for _, c := range []struct {
		name       string
		data       []byte
		face, want string
	}{
		{"TTF", goregular.TTF, "", "sans"},
		{"WOFF", fonttest.WOFF(goregular.TTF), "", "sans"},
		{"TTC", both, "", "sans"},
		{"unaligned TTC", fonttest.Collection(1, goregular.TTF), "", "sans"},
		{"face by number", both, "1", "bold"},
		{"face by name", both, "go bold", "bold"},
		{"face by style", both, "Bold", "bold"},
		{"face by family", fonttest.Collection(0, gobold.TTF, goregular.TTF), "Go", "sans"},
	} {
		f := parse(t, c.data, c.face)
		if got := render(t, "Яg", Options{Font: f, Size: goFontSize}); !got.Equal(render(t, "Яg", in(c.want))) {
			t.Errorf("%s: got %v, which is not %s", c.name, got, c.want)
		}
		_, err := Render("新", Options{Font: f})
		wantError(t, err, `no built-in or installed font has "新" (U+65B0)`)
	}
}

func TestParseRefusals(t *testing.T) {
	woff, ttf := string(fonttest.WOFF(goregular.TTF)), string(goregular.TTF)
	for _, c := range []struct{ data, face, want string }{
		{"", "", "not a font"}, {"<html>", "", "not a font"}, {"wOF2....", "", "WOFF2"},
		{"ttcf", "", "damaged"}, {"true story", "", "not a font"}, {"OTTO\x00\xff\xff\xff\xff\xff\xff\xff\xff", "", "damaged"}, {"wOFF", "", "damaged"},
		{ttf[:len(ttf)-1000], "", "damaged"}, {woff[:len(woff)/2], "", "damaged"},
		{woff[:56] + "\xff\xff\xff\xff" + woff[60:], "", "damaged"}, // a table of 4 GB
		{ttf, "Italic", `no face "Italic"; it has "Go Regular"`}, {ttf, "1", `no face "1"`}, {ttf, "wght=700", "not variable"},
	} {
		_, err := ParseFace([]byte(c.data), c.face)
		wantError(t, err, c.want)
	}
}

func TestVariableFonts(t *testing.T) {
	data := fonttest.Installed(t, "Inter.var.ttf")
	ink := func(face string) int { return render(t, "Hello", Options{Font: parse(t, data, face), Size: 30}).Len() }
	if thin, plain, bold, heavier := ink("Thin"), ink(""), ink("Bold"), ink("wght=850"); thin >= plain || plain >= bold || bold >= heavier {
		t.Errorf("got %d, %d, %d and %d cells, want ever more", thin, plain, bold, heavier)
	}
	if ink("wght=700, slnt=0") != ink("Inter Bold") {
		t.Error("Bold is not the weight 700")
	}
	for _, face := range []string{"wght=9000", "wght=NaN", "wght=", "size=3"} {
		_, err := ParseFace(data, face)
		wantError(t, err, `"wght" from 100 to 900`)
	}
}

func TestCurvesThatOnlyTheShaperReads(t *testing.T) {
	f := parse(t, fonttest.Installed(t, "texgyrepagella-regular.otf"), "")
	if s := render(t, "H", Options{Font: f, Size: 20}); pieces(s) != 1 || s.Bounds().Dy() != 20 {
		t.Errorf("got %v", s)
	}
}

func TestAnUnreadableGlyphIsNotCalledAbsent(t *testing.T) {
	for tag, want := range map[string]string{"glyf": "damaged", "loca": `lists "H" (U+0048), but it has no shape that can be read`} {
		f, err := ParseFace(fonttest.With(goregular.TTF, map[string][]byte{tag: make([]byte, len(fonttest.Tables(goregular.TTF)["loca"]))}), "")
		if err == nil {
			_, err = Render("H", Options{Font: f})
		}
		wantError(t, err, want)
	}
}

func TestInstalledFontsByName(t *testing.T) {
	install(t, map[string][]byte{"a.ttf": gobold.TTF, "b.ttf": goregular.TTF})
	for name, want := range map[string]string{"Go": "sans", "GO-bold": "bold"} {
		f, err := Installed(name)
		if err != nil || !render(t, "Яg", Options{Font: f, Size: goFontSize}).Equal(render(t, "Яg", in(want))) {
			t.Errorf("%s is not %s: %v", name, want, err)
		}
	}
	for name, want := range map[string]string{"Goo": `did you mean "Go"?`, "pixle": `"pixel"`, "Helvetica": "an installed font", "": "unknown"} {
		_, err := Installed(name)
		wantError(t, err, want)
	}
}

func TestAMissingScriptNamesWhatToInstall(t *testing.T) {
	install(t, nil)
	for text, want := range map[string]string{
		"Hi سلام": "Noto Sans Arabic (fonts-noto-core", "Hi தமிழ்": "Noto Sans Tamil", "Hi 李": "fonts-noto-cjk",
		"Hi 🦄": "fonts-noto-color-emoji", "🇧🇷": "fonts-noto-color-emoji", "\U0010fffd": "leave it out",
	} {
		_, err := Render(text, Options{})
		wantError(t, err, want)
		_, _, err = ColorLabel(text, nil, 20)
		wantError(t, err, want)
	}
}

func TestBuiltInFontsScanNoFolders(t *testing.T) {
	defer func(before *fontfile.Catalog) { installed = before }(installed)
	installed = fontfile.NewCatalog(func() []string { t.Error("fonts were scanned"); return nil })
	for _, text := range []string{"HAPPY 2027 ❤️", "Grüße 🎅🏿 🥂 🎆 💐 🥳 🙏", "С Новым годом, Ada! ⭐"} {
		render(t, text, Options{})
		blocks(t, text, Options{})
		blocks(t, text, Options{Prefer: builtin("pixel")})
	}
	label(t, "generation 12 🎅", 20)
}

// setDamaged sets text in a font that may be damaged, which must give cells or an error.
func setDamaged(t *testing.T, data []byte, text string) {
	f, err := ParseFace(data, "")
	if err != nil {
		return
	}
	o := Options{Font: f, Size: MinSize}
	if s, err := Render(text, o); err == nil && (s.Len() == 0 || s.Bounds().Dx() > 8*maxReach*MinSize*len(text)) {
		t.Errorf("got %v", s)
	}
	if all, err := Blocks(text, o); err == nil && all[0].Cells.Len() == 0 {
		t.Error("got no cells")
	}
}

func mangle(t *testing.T, sound []byte, text string) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		data := slices.Clone(sound)
		reach := min([]int{400, 8000, 30000, len(data)}[random.IntN(4)], len(data)) // the directory, the small tables, the glyphs
		for range min(reach/100, 300) {
			data[random.IntN(reach)] = byte(random.Uint32())
		}
		setDamaged(t, data, text)
	}
}

func TestDamagedFontsGiveCellsOrAnError(t *testing.T) {
	install(t, nil)
	mangle(t, goregular.TTF, "A!")
	mangle(t, fonttest.WOFF(goregular.TTF), "A!")
	mangle(t, fonttest.Installed(t, "NotoSansDevanagari-Regular.ttf"), "श्री कृष्ण")
}

func FuzzFont(f *testing.F) {
	install(f, nil)
	f.Add(goregular.TTF, "A!")
	f.Fuzz(setDamaged)
}
