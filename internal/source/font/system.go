package font

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A library finds installed fonts by the characters that they have.
type library struct {
	paths func() []string // the font files, best first

	mu    sync.Mutex
	found map[string]*Font // recent answers, since a caption asks on every frame
}

func newLibrary(folders []string) *library {
	return &library{paths: sync.OnceValue(func() []string { return fontFiles(folders) }), found: map[string]*Font{}}
}

var systemLibrary = sync.OnceValue(func() *library { return newLibrary(fontFolders(runtime.GOOS, os.Getenv)) })

// fontFolders returns the usual places for fonts on an operating system.
func fontFolders(goos string, getenv func(string) string) []string {
	var folders []string
	add := func(parent, child string) {
		if parent != "" {
			folders = append(folders, filepath.Join(parent, child))
		}
	}
	switch goos {
	case "windows":
		add(cmp.Or(getenv("WINDIR"), `C:\Windows`), "Fonts")
		add(getenv("LOCALAPPDATA"), "Microsoft/Windows/Fonts")
	case "darwin":
		for _, parent := range []string{"/System", "/", getenv("HOME")} {
			add(parent, "Library/Fonts")
		}
	default:
		for _, parent := range append([]string{"/usr/share", "/usr/local/share", getenv("XDG_DATA_HOME")}, strings.Split(getenv("XDG_DATA_DIRS"), ":")...) {
			add(parent, "fonts")
		}
		add(getenv("HOME"), ".local/share/fonts")
		add(getenv("HOME"), ".fonts")
	}
	return folders
}

// fontFiles lists the fonts in and below folders, in an order that depends
// only on their paths.
func fontFiles(folders []string) []string {
	var paths []string
	ranks := map[string]int{}
	for _, folder := range folders {
		// The separator makes the walk follow a folder that is a link. What
		// cannot be read holds no font for us, so errors are passed over.
		_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
			name := strings.ToLower(filepath.Base(path))
			_, seen := ranks[path]
			// The font of last resort has a mere placeholder for every character.
			if !seen && slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, filepath.Ext(name)) && !strings.Contains(name, "lastresort") {
				paths, ranks[path] = append(paths, path), rank(name)
			}
			return nil
		})
	}
	slices.SortStableFunc(paths, func(a, b string) int { return ranks[a] - ranks[b] })
	return paths
}

// rank orders fonts by the lower-case name of their file. Upright sans-serif
// faces of wide coverage come first: they stay legible in few cells.
func rank(name string) int {
	favourites := []string{
		"dejavusans.", "notosans-regular", "segoeui.", // alphabets and symbols
		"notosanscjk-regular", "notosanscjk", "sourcehansans", "wqy-microhei", "wqy-zenhei", "droidsansfallback",
		"pingfang", "hiragino sans", "applesdgothicneo", "arial unicode", "msyh.", "yugothm", "meiryo.", "malgun.", "seguisym",
	}
	rank := slices.IndexFunc(favourites, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	if rank < 0 {
		rank = len(favourites)
	}
	for _, style := range []string{"bold", "black", "italic", "oblique", "light", "thin", "condensed", "serif", "mono"} {
		if strings.Contains(name, style) {
			rank += len(favourites) + 1
		}
	}
	return rank
}

// find returns the best installed font that has all of chars, or nil. A nil
// library has no fonts.
func (l *library) find(chars []character) *Font {
	const remembered = 64
	if l == nil {
		return nil
	}
	var key strings.Builder
	for _, c := range chars {
		key.WriteString(string(c))
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	f, known := l.found[key.String()]
	if known {
		return f
	}
	for _, path := range l.paths() {
		if f = openIfHas(path, chars); f != nil {
			break
		}
	}
	if len(l.found) == remembered {
		clear(l.found)
	}
	l.found[key.String()] = f
	return f
}

// openIfHas returns the font at path if it has all of chars. Such files run to
// tens of megabytes, so glyphs are read as needed, and the file stays open
// until the font is collected.
func openIfHas(path string, chars []character) *Font {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	data := io.NewSectionReader(file, 0, info.Size())
	first, err := load(data, 0)
	if err != nil || len(lacking(first, chars)) > 0 {
		file.Close()
		return nil
	}
	// Some collections hold a variant for each region's way of writing Han.
	if region := regionOf(chars); strings.HasSuffix(first.name, " JP") && region != " JP" {
		for i := 1; ; i++ {
			f, err := load(data, i)
			if err != nil {
				break
			}
			if strings.HasSuffix(f.name, region) && len(lacking(f, chars)) == 0 {
				return f
			}
		}
	}
	return first
}

// regionOf guesses whether chars are Japanese, Korean or Chinese, and returns
// the ending of the name of a font made for that.
func regionOf(chars []character) string {
	for _, c := range chars {
		switch r := c.base(); {
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			return " JP"
		case unicode.Is(unicode.Hangul, r):
			return " KR"
		}
	}
	return " SC"
}
