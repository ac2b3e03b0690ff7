package fontfile

import (
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/liferender/liferender/internal/source/font/fonttest"
)

func TestCatalogPrefersPlainFontsAndSkipsBrokenOnes(t *testing.T) {
	dir := fonttest.Folder(t, map[string][]byte{
		"A-Bold.ttf": gobold.TTF, "b/broken.otf": []byte("OTTO"), "b/cut.ttf": gomono.TTF[:9000], "c/Plain.TTF": goregular.TTF,
		"d-italic.ttf": goitalic.TTF, "LastResort.otf": gomono.TTF, "notes.txt": gomono.TTF,
	})
	c := NewCatalog(func() []string { return []string{filepath.Join(dir, "absent"), dir, dir} })
	for favourite, want := range map[string][]string{
		"none": {"Go Regular", "Go Bold", "Go Italic"}, "d-": {"Go Italic", "Go Regular", "Go Bold"},
	} {
		var got []string
		for faces := range c.Files(favourite) {
			got = append(got, faces[0].styles()[0].String())
		}
		if !slices.Equal(got, want) {
			t.Errorf("with the favourite %s: got %v, want %v", favourite, got, want)
		}
	}
}
