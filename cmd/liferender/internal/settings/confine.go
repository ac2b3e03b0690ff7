package settings

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
)

// Strays returns the settings of v that a recipe in a folder may not hold, and the
// first path that is the reason. Only the user may give those, as flags.
func (v Values) Strays(folder string) (strays Values, first string) {
	strays = Values{}
	for _, s := range Of(films) {
		for i, value := range v[s.Name] {
			where := ""
			if s.Name == "shot" {
				where = fmt.Sprintf("shot %d: ", i+1)
			}
			s.withPaths(value, func(as Setting, path string) string {
				if !s.Local && as.Kind != Output && as.strays(folder, path) {
					strays[s.Name], first = v[s.Name], cmp.Or(first, where+path)
				}
				return path
			})
		}
	}
	return strays, first
}

func (s Setting) strays(folder, path string) bool {
	switch {
	case output.Remote(folder, path):
		return true
	case !s.Confined || path == "-" || s.isBuiltIn(path, path) || s.Name == "seed" && isPatternFile(path):
		return false
	}
	return !output.Visible(folder, path)
}

// isPatternFile goes by the name at the end of any links. Such a file holds only
// cells, and collections of them are kept in folders of their own.
func isPatternFile(path string) bool {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
	return slices.Contains([]string{".rle", ".cells", ".lif", ".life", ".life105", ".life106", ".mc", ".mcl", ".l", ".hex"}, extension)
}
