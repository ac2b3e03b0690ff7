package fontfile

import (
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/liferender/liferender/internal/source/font/fonttest"
)

// A weight is a named setting of a variable font.
type weight struct {
	name  string
	value int
}

// variable returns a font of the family Vary, with axes for weight and slant. It
// calls itself own, and the lightest weight is its default.
func variable(own string, lightest, heaviest int, weights ...weight) []byte {
	const firstID = 256
	fvar := fonttest.Bytes(1, 0, 16, 2, 2, 20, len(weights), 12,
		"wght", lightest, 0, lightest, 0, heaviest, 0, 0, 0, "slnt", -10, 0, 0, 0, 0, 0, 0, 0)
	var records, texts []byte
	name := func(id int, text string) {
		records, texts = append(records, fonttest.Bytes(1, 0, 0, id, len(text), len(texts))...), append(texts, text...)
	}
	name(int(plainFamily), "Vary")
	name(int(plainStyle), own)
	for i, w := range weights {
		name(firstID+i, w.name)
		fvar = append(fvar, fonttest.Bytes(firstID+i, 0, w.value, 0, 0, 0)...)
	}
	return fonttest.With(goregular.TTF, map[string][]byte{"fvar": fvar, "name": fonttest.Bytes(0, 2+len(weights), 6+len(records), records, texts)})
}

// weightOf returns the weight at which the shaper has a face of [variable].
func weightOf(t *testing.T, f *Face, lightest, heaviest int) int {
	t.Helper()
	s, err := f.load()
	if err != nil {
		t.Fatal(err)
	}
	if len(s.face.Coords()) == 0 {
		return lightest
	}
	const one = 1 << 14
	return lightest + (int(s.face.Coords()[0])*(heaviest-lightest)+one/2)/one
}

func TestAVariableFontOpensInRegular(t *testing.T) {
	for _, c := range []struct {
		own                      string
		lightest, heaviest, want int
		weights                  []weight
	}{
		{"Thin", 100, 900, 400, []weight{{"Thin", 100}, {"Regular", 400}}},
		{"Thin", 20, 200, 80, []weight{{"Italic", 70}, {"Book", 80}}},
		{"Thin Italic", 100, 900, 380, []weight{{"Thin Italic", 100}, {"Italic", 380}}},
		{"Regular", 100, 900, 400, nil},
		{"Thin", 100, 300, 300, nil},
		{"Regular", 1, 3, 1, nil},
	} {
		data := variable(c.own, c.lightest, c.heaviest, c.weights...)
		dir := fonttest.Folder(t, map[string][]byte{"vary.ttf": data})
		catalog := NewCatalog(func() []string { return []string{dir} })
		faces := map[string]*Face{"installed": catalog.Named("Vary")}
		for file := range catalog.Files() {
			faces["a fallback"] = file[0]
		}
		for _, name := range []string{"", "0", "Vary", "slnt=-5"} {
			f, err := Parse(data, name)
			if err != nil {
				t.Fatal(err)
			}
			faces["a file#"+name] = f
		}
		for way, f := range faces {
			if got := weightOf(t, f, c.lightest, c.heaviest); got != c.want {
				t.Errorf("%v, as %s: got the weight %d", c, way, got)
			}
		}
	}
}

func TestAVariableFontStillHasItsOtherWeights(t *testing.T) {
	data := variable("Thin", 100, 900, weight{"Regular", 400}, weight{"Bold", 700})
	for name, want := range map[string]int{"Thin": 100, "Bold": 700, "wght=250": 250} {
		f, err := Parse(data, name)
		if err != nil {
			t.Fatal(err)
		}
		if got := weightOf(t, f, 100, 900); got != want {
			t.Errorf("%s has the weight %d, want %d", name, got, want)
		}
	}
}

func TestAnInstalledCollectionOffersItsPlainFaceFirst(t *testing.T) {
	dir := fonttest.Folder(t, map[string][]byte{"go.ttc": fonttest.Collection(0, gobold.TTF, goregular.TTF)})
	var got []string
	for faces := range NewCatalog(func() []string { return []string{dir} }).Files() {
		got = append(got, faces[0].styleName())
	}
	if len(got) != 1 || got[0] != "Regular" {
		t.Errorf("got %q", got)
	}
}
