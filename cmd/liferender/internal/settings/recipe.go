package settings

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/internal/base/suggest"
)

// recipeVersion is the newest form of recipe that this release reads, and the
// one that it writes.
const recipeVersion = 1

// LargestRecipe has room for a large pattern that came from standard input.
const LargestRecipe = 64 << 20

// ReadRecipe returns the settings in a recipe file, with its paths made relative
// to the current folder. The caller must still check its [Values.Strays], and where
// its outputs lead.
func ReadRecipe(path string) (Values, error) {
	text, err := readFile(OpenFile, path, LargestRecipe, "too large for a recipe")
	if err != nil {
		return nil, about(path, err)
	}
	v, err := ParseRecipe(text)
	if err == nil {
		v, err = v.resolvePaths(filepath.Dir(path))
	}
	return v, about(path, err)
}

// ParseRecipe is like [ReadRecipe], but leaves paths as they are written.
func ParseRecipe(text []byte) (Values, error) {
	// Notepad adds a byte order mark, and PowerShell writes UTF-16.
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, err
	}
	table, err := parseTOML(text)
	if err != nil {
		return nil, err
	}
	version, err := strconv.Atoi(fmt.Sprint(table["version"]))
	switch {
	case err != nil || version < 1:
		return nil, fmt.Errorf("a recipe needs the line version = %d", recipeVersion)
	case version > recipeVersion:
		return nil, fmt.Errorf("this is a version %d recipe, and this liferender reads up to version %d; use a newer one", version, recipeVersion)
	}
	delete(table, "version")

	v := Values{}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if v[key], err = recipeValues(key, table[key]); err != nil {
			return nil, err
		}
	}
	return v, nil
}

// recipeValues returns a TOML value as it would be typed after its flag.
func recipeValues(key string, value any) ([]string, error) {
	s, ok := find(new(Request).table(), key)
	if !ok || s.For&films == 0 {
		return nil, fmt.Errorf("unknown key %q; %s", key, suggest.Hint(key, names(Of(films)), "the keys are the long flags"))
	}
	if s.Local {
		return nil, fmt.Errorf("a recipe cannot set %s; give --%s on the command line", key, key)
	}
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	var values []string
	for _, item := range items {
		switch item := item.(type) {
		case float64:
			values = append(values, strconv.FormatFloat(item, 'f', -1, 64))
		case string, int64, bool, toml.LocalTime: // as in duration = 00:00:05
			values = append(values, fmt.Sprint(item))
		default:
			return nil, fmt.Errorf("%s must be text in quotes, a number, true or false", key)
		}
	}
	if isList && !s.Repeats {
		if len(items) > 1 && (s.Kind == Number || s.Arg == "D" || s.Arg == "SIZE") {
			return nil, fmt.Errorf("%s takes one value, not a list", key)
		}
		values = []string{strings.Join(values, ",")} // as in palette = ["gold", "red"]
	}
	for _, text := range values {
		if err := s.set(text); err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
	}
	return values, nil
}

// resolvePaths returns v with its paths, which count from a folder, counting from here.
func (v Values) resolvePaths(folder string) (_ Values, err error) {
	v = v.withPaths(func(s Setting, value string) string {
		path := filepath.FromSlash(value)
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
			if strings.HasSuffix(value, "/") {
				path += string(filepath.Separator)
			}
		}
		if output.Remote(folder, path) {
			return path
		}
		if value == "-" || s.Kind == Input && s.isBuiltIn(value, path) {
			return value
		}
		switch info, absent := os.Stat(path); {
		case s.Kind != Input:
		case absent != nil && strings.ContainsAny(value, "\b\t\n\f\r\x1b"):
			err = cmp.Or(err, fmt.Errorf("%s: there is no file %q; %s", s.Name, value, backslashHint))
		case absent == nil && !info.Mode().IsRegular():
			err = cmp.Or(err, fmt.Errorf("%s: %s is not a regular file", s.Name, path))
		}
		return path
	})
	return v, err
}

// RelativeTo returns v with its paths counting from a folder, as in a recipe there.
func (v Values) RelativeTo(folder string) Values {
	return v.withPaths(func(as Setting, path string) string {
		if as.Kind == Input && (path == "-" || as.isBuiltIn(path, path)) {
			return path
		}
		return relativeTo(folder, path)
	})
}

// Recipe returns v as a recipe. It looks at no files.
func (v Values) Recipe() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "# Render with: liferender --recipe FILE\nversion = %d\n", recipeVersion)
	for _, s := range All() {
		if s.Local || !v.Has(s.Name) {
			continue
		}
		var items []string
		for _, value := range v[s.Name] {
			items = append(items, s.literal(value))
		}
		if len(items) > 1 && s.Name == "shot" {
			items = []string{"[\n  " + strings.Join(items, ",\n  ") + ",\n]"}
		} else if len(items) > 1 {
			items = []string{"[" + strings.Join(items, ", ") + "]"}
		}
		fmt.Fprintf(&b, "%s = %s\n", s.Name, items[0])
	}
	return b.Bytes()
}

func relativeTo(folder, path string) string {
	from, errFrom := filepath.Abs(folder)
	to, errTo := filepath.Abs(path)
	if errFrom != nil || errTo != nil {
		return path
	}
	relative, err := filepath.Rel(from, to)
	if err != nil {
		relative = to // another drive
	}
	if os.IsPathSeparator(path[len(path)-1]) {
		relative += "/"
	}
	return filepath.ToSlash(relative)
}

// literal returns a value in TOML.
func (s Setting) literal(value string) string {
	if n, err := integer[int64](value); s.Kind == Number && err == nil {
		return strconv.FormatInt(n, 10)
	}
	if f, err := number(value); s.Kind == Number && err == nil && f < 1<<53 {
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	if on, err := truth(value); s.Kind == Switch && err == nil {
		return strconv.FormatBool(on)
	}
	quotes := `"`
	var b strings.Builder
	if s.Name == "pattern" && strings.Contains(value, "\n") {
		quotes = `"""`
		b.WriteByte('\n')
	}
	for _, c := range value {
		switch {
		case c == '\n' && len(quotes) > 1:
			b.WriteRune(c)
		case c == '\n':
			b.WriteString(`\n`)
		case c == '"' || c == '\\':
			b.WriteString(`\` + string(c))
		case c < ' ' || c == 0x7f:
			fmt.Fprintf(&b, `\u%04X`, c)
		default:
			b.WriteRune(c)
		}
	}
	return quotes + b.String() + quotes
}
