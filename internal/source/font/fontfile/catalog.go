package fontfile

import (
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/fontscan"
)

// A Catalog is the fonts in some folders. It lists them when it is first asked,
// and opens only as many as an answer takes.
//
// The index of package fontscan would read every font and write a cache file,
// and fails as a whole if one file cannot be opened.
type Catalog struct{ files func() []installed }

type installed struct {
	name  string // of the file, in lower case
	faces func() []*Face
}

// System has the fonts that are installed.
var System = NewCatalog(systemFolders)

type silent struct{}

func (silent) Printf(string, ...any) {}

func systemFolders() []string {
	folders, _ := fontscan.DefaultFontDirectories(silent{}) // without any there are no fonts
	if runtime.GOOS == "darwin" {
		// This is where PingFang is, since macOS 15.
		assets, _ := filepath.Glob("/System/Library/AssetsV2/com_apple_MobileAsset_Font*")
		folders = append(folders, assets...)
	}
	return folders
}

// NewCatalog returns the fonts in and below some folders.
func NewCatalog(folders func() []string) *Catalog {
	return &Catalog{sync.OnceValue(func() (files []installed) {
		seen := map[string]bool{}
		for _, folder := range folders() {
			// The separator makes the walk follow a folder that is a link. What
			// cannot be read holds no font for us, so errors are passed over.
			_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
				name := strings.ToLower(filepath.Base(path))
				// The font of last resort has a mere placeholder for every character.
				if !seen[path] && slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, filepath.Ext(name)) && !strings.Contains(name, "lastresort") {
					seen[path] = true
					files = append(files, installed{name, sync.OnceValue(func() []*Face { return open(path) })})
				}
				return nil
			})
		}
		// Plain styles stay legible in few cells.
		slices.SortStableFunc(files, func(a, b installed) int { return fanciness(a.name) - fanciness(b.name) })
		return files
	})}
}

// fanciness counts the words in the name of a file or a style that mark it as less plain.
func fanciness(name string) (n int) {
	for _, word := range []string{"bold", "black", "medium", "italic", "oblique", "light", "thin", "condensed", "serif", "mono", "unifont"} {
		n += strings.Count(name, word)
	}
	return n
}

func open(path string) []*Face {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	const directory = 1024 // enough for most fonts
	file := &onDisk{path: path}
	file.head = readAt(file, 0, directory)
	faces, _ := facesOf(io.NewSectionReader(file, 0, info.Size())) // a damaged file has none
	// A collection of all weights starts with the thinnest.
	if len(faces) > 1 {
		slices.SortStableFunc(faces, func(a, b *Face) int { return fanciness(fold(a.styleName())) - fanciness(fold(b.styleName())) })
	}
	return faces
}

// An onDisk is a file that is open only while it is read, since a catalog may
// have thousands.
type onDisk struct {
	path string
	head []byte // its start, which is read in many small pieces
}

func (d *onDisk) ReadAt(p []byte, offset int64) (int, error) {
	if offset+int64(len(p)) <= int64(len(d.head)) {
		return copy(p, d.head[offset:]), nil
	}
	file, err := os.Open(d.path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(p, offset)
}

// Files yields the faces of each file, in an order that depends only on their
// paths. Files whose names start with one of favourites, in lower case, come first.
func (c *Catalog) Files(favourites ...string) iter.Seq[[]*Face] {
	return func(yield func([]*Face) bool) {
		files := c.files()
		seen := make([]bool, len(files))
		for _, prefix := range append(slices.Clip(favourites), "") {
			for i, file := range files {
				if seen[i] || !strings.HasPrefix(file.name, prefix) {
					continue
				}
				if seen[i] = true; len(file.faces()) > 0 && !yield(file.faces()) {
					return
				}
			}
		}
	}
}

// Named returns the face with a name such as "Noto Serif" or "Noto Serif Bold", or nil.
func (c *Catalog) Named(name string) *Face {
	var styles []style
	for faces := range c.Files() {
		for _, f := range faces {
			styles = append(styles, f.styles()...)
		}
	}
	return named(styles, name)
}

// Families returns the names of the families in c, in order.
func (c *Catalog) Families() (names []string) {
	for faces := range c.Files() {
		for _, f := range faces {
			names = append(names, f.Family())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
