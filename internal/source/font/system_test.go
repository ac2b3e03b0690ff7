package font

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/liferender/liferender/internal/base/testenv"
)

func TestLibraryPrefersPlainFontsAndSkipsBrokenOnes(t *testing.T) {
	// Not t.TempDir, which fails on Windows while a font that was found is open.
	dir, err := os.MkdirTemp("", "fonts")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	for name, data := range map[string][]byte{
		"A-Bold.ttf": gobold.TTF, "b/broken.otf": []byte("OTTO"), "c/Plain.TTF": goregular.TTF, "LastResort.otf": gobold.TTF, "notes.txt": nil,
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	folders := []string{filepath.Join(dir, "absent"), dir, dir}
	var names []string
	for _, path := range fontFiles(folders) {
		names = append(names, filepath.Base(path))
	}
	if want := []string{"broken.otf", "Plain.TTF", "A-Bold.ttf"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
	l := newLibrary(folders)
	if f := l.find([]character{"я", "新"}); f != nil {
		t.Errorf("found %s, which has no Chinese", f.name)
	}
	f := l.find([]character{"я"})
	if f == nil {
		t.Fatal("found no font")
	}
	if !render(t, "я", Options{Font: f, Size: goFontSize}).Equal(render(t, "я", in("sans"))) {
		t.Error("the font found is not the plain one")
	}
}

func TestFontFolders(t *testing.T) {
	env := map[string]string{"HOME": "/home/a", "WINDIR": "/win", "XDG_DATA_DIRS": "/x:/y"}
	for goos, want := range map[string][]string{
		"linux":   {"/usr/share/fonts", "/y/fonts", "/home/a/.local/share/fonts"},
		"darwin":  {"/System/Library/Fonts", "/Library/Fonts", "/home/a/Library/Fonts"},
		"windows": {"/win/Fonts"},
	} {
		got := fontFolders(goos, func(key string) string { return env[key] })
		for _, folder := range want {
			if !slices.Contains(got, filepath.FromSlash(folder)) {
				t.Errorf("%s: %v lacks %s", goos, got, folder)
			}
		}
	}
}

func TestFontsMixWhenNoneHasEverything(t *testing.T) {
	want := render(t, "Я", in("sans")).Len() + render(t, "🎂", in("pixel")).Len()
	if got := render(t, "Я🎂", Options{NoSystemFonts: true}).Len(); got != want {
		t.Errorf("got %d cells, want %d", got, want)
	}
}

func TestInstalledFontsDrawChineseJapaneseAndKorean(t *testing.T) {
	if systemLibrary().find([]character{"新", "あ", "새"}) == nil {
		testenv.Missing(t, "no font for Chinese, Japanese and Korean is installed")
	}
	for text, want := range map[string]int{"一二三": 6, "い": 2, "이": 2} {
		if s := render(t, text, Options{}); pieces(s) != want {
			t.Errorf("%s is not in %d pieces: %v", text, want, s)
		}
	}
	for region, chars := range map[string][]character{" SC": {"直"}, " JP": {"直", "す"}, " KR": {"새"}} {
		if name := systemLibrary().find(chars).name; strings.HasPrefix(name, "Noto Sans CJK") && !strings.HasSuffix(name, region) {
			t.Errorf("%v is set in %s", chars, name)
		}
	}
}
