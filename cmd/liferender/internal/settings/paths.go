package settings

import (
	"os"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/source/rulefile"
	"github.com/liferender/liferender/seeds"
)

// withPaths returns a value of s in which each path is what change makes of it. It
// is told the setting whose value a path would be by itself.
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
		read := panelValues
		if s.Name == "shot" {
			read = shotValues
		}
		v, err := read(value)
		if err != nil {
			return value
		}
		before := v.Args()
		for _, own := range All() {
			for i := range v[own.Name] {
				v[own.Name][i] = own.withPaths(v[own.Name][i], change)
			}
		}
		if !slices.Equal(before, v.Args()) {
			return shellLine(v.Args())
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

// Inputs returns the paths that r may read.
func (r *Request) Inputs() (paths []string) {
	for _, s := range All() {
		for _, value := range r.Values[s.Name] {
			s.withPaths(value, func(as Setting, path string) string {
				if as.Kind == Input {
					paths = append(paths, path)
				}
				return path
			})
		}
	}
	return paths
}
