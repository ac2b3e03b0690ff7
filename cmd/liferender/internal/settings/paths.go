package settings

import (
	"os"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/source/rulefile"
	"github.com/liferender/liferender/seeds"
)

// withPaths returns a copy of v in which each path is what change makes of it. It
// is told the setting whose value a path would be by itself.
func (v Values) withPaths(change func(as Setting, path string) string) Values {
	changed := Values{}
	for _, s := range All() {
		for _, value := range v[s.Name] {
			changed[s.Name] = append(changed[s.Name], s.withPaths(value, change))
		}
	}
	return changed
}

func (s Setting) withPaths(value string, change func(as Setting, path string) string) string {
	switch {
	case s.Kind == Input || s.Kind == Output || s.Kind == Folder:
		return change(s, value)
	case s.Name == "rule":
		if path, board, ok := rulefile.CutPath(value); ok {
			s.Kind = Input
			return strings.TrimSuffix(change(s, path)+":"+board, ":")
		}
	case s.Name == "add":
		if name, rest, ok := cutAt(value); ok {
			seed, _ := Find("seed")
			return change(seed, name) + " at " + rest
		}
	case s.Name == "panel" || s.Name == "shot":
		own, _ := OwnValues(s.Name, value) // its fault is told when it is used
		if changed := own.withPaths(change).Args(); !slices.Equal(changed, own.Args()) {
			return shellLine(changed)
		}
	}
	return value
}

// isBuiltIn reports whether an input's value means a built-in thing rather than
// the file at path.
func (s Setting) isBuiltIn(value, path string) bool {
	if s.Name == "font" {
		_, err := seeds.NamedFont(value)
		_, absent := os.Stat(path)
		return err == nil || absent != nil && isFamily(value)
	}
	info, err := os.Stat(path)
	return s.isWord != nil && s.isWord(value) && (s.Name == "sound" || err != nil || info.IsDir())
}

func isNamedSeed(value string) bool {
	_, err := seeds.Named(value)
	return err == nil
}

// Inputs returns the paths that v may read.
func (v Values) Inputs() (paths []string) {
	v.withPaths(func(as Setting, path string) string {
		if as.Kind == Input {
			paths = append(paths, path)
		}
		return path
	})
	return paths
}
