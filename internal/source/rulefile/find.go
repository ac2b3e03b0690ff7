package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/rule"
)

// A Finder reads rules that may be in files. The zero value knows of those that Golly has installed.
type Finder struct {
	// Open, if not nil, opens the user's files: those in Folders, and any that is named.
	Open    func(path string) (io.ReadCloser, error)
	Folders []string
	// Embedded is what a pattern file has from a line with Opening on, and EmbeddedAt
	// the number of that line.
	Embedded   string
	EmbeddedAt int
}

var extensions = []string{".rule", ".table", ".tree"}

// CutPath splits the text of a rule that names a file, which may be followed by a board.
func CutPath(text string) (path, board string, ok bool) {
	path = strings.TrimSpace(text)
	if colon := strings.LastIndexByte(path, ':'); colon >= 0 && !strings.Contains(path[colon:], ".") {
		path, board = path[:colon], path[colon+1:]
	}
	return path, board, slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// MayName reports whether text, which [rule.Parse] refuses, could be the name of a table.
func MayName(text string) bool {
	name, _, _ := strings.Cut(strings.TrimSpace(text), ":")
	return name != "" && len(name) <= longestName && utf8.ValidString(name) &&
		!strings.ContainsFunc(name, func(c rune) bool { return c == ' ' || printable(c) < 0 })
}

// Given is Named for a rule that the user gives, and so may be a path.
func (f Finder) Given(text string) (rule.Rule, rule.Board, error) {
	path, board, isPath := CutPath(text)
	if !isPath || f.Open == nil {
		return f.Named(text)
	}
	s := search{Finder: f, name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))}
	s.Folders = append([]string{filepath.Dir(path)}, f.Folders...)
	content, err := read(f.Open, path)
	if err == nil {
		s.name = cmp.Or(NameOf(content), strings.Join(strings.Fields(s.name), "_"))
		err = s.take(content, 1, true)
	}
	switch {
	case err != nil:
	case s.table.Lookup == nil:
		err = errNoBody
	case !MayName(s.name) || strings.ContainsAny(s.name, ":=$!"):
		err = fmt.Errorf("%.30q cannot be the name of a rule", s.name)
	default:
		return s.finish(board)
	}
	return rule.Rule{}, rule.Board{}, fmt.Errorf("%s: %w", path, err)
}

// Named is [rule.Parse], but also finds a table by its name. It looks in the pattern file,
// in Folders, among those that are built in, and where Golly is installed.
func (f Finder) Named(text string) (rule.Rule, rule.Board, error) {
	name, board, _ := strings.Cut(strings.TrimSpace(text), ":")
	known, _, refusal := rule.Parse(name)
	s := search{Finder: f, name: strings.NewReplacer("/", "_", `\`, "_").Replace(name)}
	if embedded := NameOf(f.Embedded); embedded != "" && embedded == name {
		if err := s.take(f.Embedded, f.EmbeddedAt, true); err != nil {
			return rule.Rule{}, rule.Board{}, err
		}
	}
	if s.table.Lookup == nil && (!MayName(name) || refusal == nil && known.Table() == nil) {
		return rule.Parse(text)
	}
	err := s.visit(f.Open, f.Folders, true)
	if built := known.Table(); built != nil && s.table.Lookup == nil && err == nil {
		if len(s.styles) == 0 {
			return rule.Parse(text)
		}
		s.name, s.table.Lookup, s.fallback = built.Name, built.Lookup, built.Style
	}
	if err == nil {
		err = s.visit(openInstalled, installed(), false)
	}
	if unknown, ok := errors.AsType[*rule.UnknownError](refusal); err == nil && s.table.Lookup == nil {
		if !ok {
			return rule.Parse(text)
		}
		err = fault.Input.Errorf("", "rule %q: unknown, and there is no %s.rule in %s; give its folder with --rule-path, or else: %s",
			name, s.name, s.places(), unknown.Hint())
	}
	if err != nil {
		return rule.Rule{}, rule.Board{}, err
	}
	return s.finish(board)
}

// A search gathers a rule from the files that have its name.
type search struct {
	Finder
	name  string
	table rule.Table
	// styles are the files so far, and fallback is for what none of them has.
	styles   []file
	fallback rule.Style
}

// take adds a file. One with no table or tree only gives colours and names.
func (s *search) take(text string, firstLine int, own bool) (err error) {
	f := split(text, firstLine)
	if s.styles = append(s.styles, f); f.body == nil {
		return nil
	}
	if s.table.Lookup, err = f.compile(); own {
		s.table.Text = f.portable(text, s.name)
	}
	return err
}

// portable returns a file as it can be embedded in a pattern.
func (f file) portable(text, name string) string {
	first, _, _ := strings.Cut(text, "\n")
	switch opening := Opening + " " + name + "\n"; {
	case strings.TrimRight(first, " \t")+"\n" == opening:
		return text
	case f.body.text != text:
		return opening + text
	case f.tree:
		return opening + "@TREE\n" + text
	default:
		return opening + "@TABLE\n" + text
	}
}

// visit takes the files in some folders, until it has the rule.
func (s *search) visit(open func(string) (io.ReadCloser, error), folders []string, own bool) error {
	for _, folder := range folders {
		for _, extension := range extensions {
			if open == nil || s.table.Lookup != nil {
				return nil
			}
			path := filepath.Join(folder, s.name+extension)
			text, err := read(open, path)
			if err == nil {
				err = s.take(text, 1, own)
			}
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	return nil
}

func (s *search) finish(suffix string) (r rule.Rule, b rule.Board, err error) {
	// What Foo-x lacks comes from Foo-shared, which is only for looks and so may fail.
	if dash := strings.LastIndexByte(s.name, '-'); dash > 0 {
		shared := search{name: s.name[:dash] + "-shared"}
		_, _ = shared.visit(s.Open, s.Folders, false), shared.visit(openInstalled, installed(), false)
		s.styles = append(s.styles, shared.styles...)
	}
	t := s.table
	for _, f := range s.styles {
		f.restyle(&t.Style, t.Lookup.States)
	}
	if t.Name = s.name; t.Colors == nil {
		t.Colors = s.fallback.Colors
	}
	if t.Names == nil {
		t.Names = s.fallback.Names
	}
	if r, err = t.Rule(); err == nil {
		b, err = r.ParseBoard(suffix)
	}
	if err != nil {
		err = fmt.Errorf("rule %q: %w", s.name, err)
	}
	return r, b, err
}

// places says where a search has looked.
func (s *search) places() string {
	var all []string
	if s.Embedded != "" {
		all = append(all, "the pattern file")
	}
	for _, folder := range s.Folders {
		if folder == "." {
			folder = "the current folder"
		}
		all = append(all, folder)
	}
	all = slices.Compact(append(all, installed()...))
	if len(all) < 2 {
		return cmp.Or(strings.Join(all, ""), "any folder")
	}
	return strings.Join(all[:len(all)-1], ", ") + " or " + all[len(all)-1]
}

func read(open func(string) (io.ReadCloser, error), path string) (string, error) {
	f, err := open(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return "", err
	}
	defer f.Close()
	return load(f)
}

// openInstalled takes a file that cannot be opened for one that is not there.
func openInstalled(path string) (io.ReadCloser, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fs.ErrNotExist
	}
	return f, nil
}

// installed returns the folders in which Golly keeps rules: the user's, and then its own.
func installed() (folders []string) {
	home, _ := os.UserHomeDir()
	config, _ := os.UserConfigDir()
	under := func(root, pattern string) {
		if found, _ := filepath.Glob(filepath.Join(root, pattern)); root != "" {
			folders = append(folders, found...)
		}
	}
	switch runtime.GOOS {
	case "js":
	case "windows":
		under(config, "Golly/Rules")
		under(os.Getenv("ProgramFiles"), "[Gg]olly*/Rules")
		under(home, "[Gg]olly*/Rules")
	case "darwin":
		under(config, "Golly/Rules")
		under("/Applications", "[Gg]olly*/Rules")
	default:
		under(home, ".golly/Rules")
		under("/usr/local/share", "golly/Rules")
		folders = append(folders, "/usr/share/golly/Rules")
	}
	return folders
}
