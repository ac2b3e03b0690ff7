// Package output turns the paths that a user gives into files that appear whole
// or not at all: each is written under a temporary name, and renamed at the end.
package output

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/usage"
)

// Stdout is the path of standard output.
const Stdout = "-"

// A Place is where an output goes, and in what format.
type Place struct {
	// Path is a file, or for a sequence its folder.
	Path   string
	Format frames.Format
	// Fresh is true if the file must not replace another, but take a number.
	Fresh bool
	// names is a sequence's file name, with one verb for the frame's number.
	names string
}

// Extension returns the usual file extension for a format.
func Extension(f frames.Format) string {
	switch f {
	case frames.Text:
		return ".txt"
	case frames.Life105, frames.Life106:
		return ".lif"
	}
	return "." + f.String()
}

// FormatOf returns the format that the extension of path stands for.
func FormatOf(path string) (frames.Format, bool) {
	extension := strings.ToLower(filepath.Ext(path))
	switch extension {
	case ".txt":
		return frames.Text, true
	case ".lif", ".life":
		return frames.Life106, true
	}
	f, err := frames.ParseFormat(strings.TrimPrefix(extension, "."))
	return f, err == nil && f != frames.PNGSequence
}

// Choose returns the place for each path. format is the one asked for, if any;
// among several paths it only serves those that do not tell their own. piped is
// the format for a pipe or a device otherwise.
func Choose(paths []string, format *frames.Format, piped frames.Format) ([]Place, error) {
	var places []Place
	for _, path := range paths {
		p, told := sequencePlace(path)
		if !told {
			p.Format, told = FormatOf(path)
		}
		switch {
		case p.Format == frames.PNGSequence:
			if format != nil && *format != frames.PNG && len(paths) == 1 {
				return nil, usage.Errorf("format", "%v cannot go to %s, which takes PNG frames; name a file", *format, path)
			}
		case format != nil && (!told || len(paths) == 1):
			p.Format = *format
		case told:
		case IsStream(path):
			p.Format = piped
		default:
			return nil, usage.Errorf("output", "%s has no known extension; end it in .gif, .webp, .mp4 or the like, in / for PNG frames, or set --format", path)
		}
		places = append(places, p)
	}
	return places, nil
}

// sequencePlace reports whether path asks for a PNG sequence.
func sequencePlace(path string) (Place, bool) {
	if info, err := os.Stat(path); os.IsPathSeparator(path[len(path)-1]) || path != Stdout && err == nil && info.IsDir() && !hasFormat(path) {
		return Place{Path: path, Format: frames.PNGSequence, names: "%05d.png"}, true
	}
	folder, name := filepath.Split(path)
	if !strings.Contains(name, "%") || !strings.EqualFold(filepath.Ext(name), ".png") {
		return Place{Path: path}, false
	}
	parts := regexp.MustCompile(`^([^%]*)%(0[1-9]|01[0-9]|[1-9])?d([^%]*)$`).FindStringSubmatch(name)
	if parts == nil {
		return Place{Path: path}, false
	}
	// As in ffmpeg, a width pads with zeros.
	names := fmt.Sprintf("%s%%0%sd%s", parts[1], strings.TrimPrefix(parts[2], "0"), parts[3])
	if folder == "" {
		folder = "." + string(filepath.Separator)
	}
	return Place{Path: folder, Format: frames.PNGSequence, names: names}, true
}

func hasFormat(path string) bool {
	_, ok := FormatOf(path)
	return ok
}

// IsStream reports whether path is something that cannot be replaced by a
// rename: standard output, a device or a named pipe.
func IsStream(path string) bool {
	if path == Stdout || path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/") {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// String returns the place as a user would name it.
func (p Place) String() string {
	switch {
	case p.Path == Stdout:
		return "standard output"
	case p.names != "":
		return filepath.Join(p.Path, p.names)
	}
	return p.Path
}

// CheckDistinct refuses places that would overwrite an input or one another.
func CheckDistinct(places []Place, inputs []string) error {
	for i, p := range places {
		if p.Fresh || p.Path == os.DevNull {
			continue
		}
		for _, other := range places[:i] {
			if !other.Fresh && p.names == other.names && same(p.Path, other.Path) {
				return usage.Errorf("", "%v is named as an output twice; give each its own name", p)
			}
		}
		for _, input := range inputs {
			if p.overwrites(input) {
				return usage.Errorf("", "%v is also the input; choose another name for the output", p)
			}
		}
	}
	return nil
}

func (p Place) overwrites(input string) bool {
	source, err := os.Stat(input)
	if input == "-" {
		source, err = os.Stdin.Stat()
	}
	if err != nil || !source.Mode().IsRegular() {
		return false
	}
	if p.names != "" {
		_, numbered := p.number(filepath.Base(input))
		return numbered && same(filepath.Dir(input), p.Path)
	}
	target, err := os.Stat(p.Path)
	if p.Path == Stdout {
		target, err = os.Stdout.Stat()
	}
	return err == nil && os.SameFile(source, target)
}

func same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	a, _ = filepath.Abs(followLinks(a))
	b, _ = filepath.Abs(followLinks(b))
	return a == b
}

// followLinks returns the file that a write to path would reach, which may not
// exist yet.
func followLinks(path string) string {
	for range 40 {
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(folder, filepath.Base(path))
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}

// CheckInside refuses a path that leads out of the current folder, or to a
// hidden file or folder, where configuration lives.
func CheckInside(path string) error {
	if path == Stdout {
		return nil
	}
	here, err := filepath.Abs(".")
	if err != nil {
		return err
	}
	if real, err := filepath.EvalSymlinks(here); err == nil {
		here = real
	}
	// Folders that do not exist yet cannot be links, so resolve up to them.
	known, rest := path, ""
	if !filepath.IsAbs(known) {
		known = filepath.Join(here, known)
	}
	for known = filepath.Clean(known); ; known, rest = filepath.Dir(known), filepath.Join(filepath.Base(known), rest) {
		if _, err := os.Lstat(known); err == nil || known == filepath.Dir(known) {
			break
		}
	}
	relative, err := filepath.Rel(here, filepath.Join(followLinks(known), rest))
	hidden := relative != "." && strings.Contains(string(filepath.Separator)+relative, string(filepath.Separator)+".")
	if err != nil || !filepath.IsLocal(relative) || hidden {
		return fmt.Errorf("%s is outside the current folder, or hidden", path)
	}
	return nil
}
