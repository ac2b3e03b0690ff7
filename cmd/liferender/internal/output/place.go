// Package output turns the paths that a user gives into files that appear whole
// or not at all: each is written under a temporary name, and renamed at the end.
package output

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/target"
)

// Stdout is the path of standard output.
const Stdout = "-"

// A Place is where an output goes, and in what format.
type Place struct {
	// Path is a file, or for a sequence its folder.
	Path   string
	Format frames.Format
	Clash  Clash
	// names is a sequence's file name, with one verb for the frame's number.
	names string
}

// A Clash is what an output does when a file has its name.
type Clash uint8

const (
	// Replace takes the place of the file.
	Replace Clash = iota
	// Number puts a number in the name. It is not for sequences.
	Number
	// NumberIfDifferent is like Number, but a file with the same bytes will do.
	NumberIfDifferent
	// FailIfDifferent is for a part of a sequence, whose other parts could not
	// know of a number.
	FailIfDifferent
)

// withNumber returns the nth name to try for a file, counted from 1.
func withNumber(path string, n int) string {
	if n == 1 {
		return path
	}
	extension := filepath.Ext(path)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension)
}

// Extension returns the file extension by which a destination, if any, knows a format.
func Extension(t frames.Target, f frames.Format) string {
	return target.All[t].Extension(format.Format(f))
}

// FormatOf returns the format that the extension of path stands for.
func FormatOf(path string) (frames.Format, bool) {
	f, ok := format.OfExtension(filepath.Ext(path))
	return frames.Format(f), ok
}

// Choose returns the place for each path. format is the one asked for, if any;
// among several paths it only serves those that do not tell their own. piped is
// the format for a pipe or a device otherwise.
func Choose(paths []string, format *frames.Format, piped frames.Format) ([]Place, error) {
	var places []Place
	for _, path := range paths {
		if path == "" {
			return nil, fault.Errorf("output", "is empty")
		}
		p, told := sequencePlace(path)
		if !told {
			p.Format, told = FormatOf(path)
		}
		switch {
		case p.Format == frames.PNGSequence:
			if format != nil && *format != frames.PNG && len(paths) == 1 {
				return nil, fault.Errorf("format", "%v cannot go to %s, which takes PNG frames; name a file", *format, path)
			}
		case format != nil && (!told || len(paths) == 1):
			p.Format = *format
		case told:
		case IsStream(path):
			p.Format = piped
		default:
			return nil, fault.Errorf("output", "%s has no known extension; end it in .gif, .webp, .mp4 or the like, in / for PNG frames, or set --format", path)
		}
		places = append(places, p)
	}
	return places, nil
}

// numbered splits a name with one verb into what comes before, its width, and what follows.
var numbered = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([^%]*)%(0[1-9]|01[0-9]|[1-9])?d([^%]*)$`) })

// Doubt returns a note if a % in path was probably meant otherwise, or else "".
func Doubt(path string) string {
	if path == "" {
		return ""
	}
	p, isSequence := sequencePlace(path)
	parts := numbered().FindStringSubmatch(filepath.Base(path))
	switch {
	case p.numberedByChance():
		return fmt.Sprintf("in %s, %%d stands for a frame's number, so that makes a file for each, from %s on; for one picture, leave out the %%", path, filepath.Clean(p.frame(0)))
	case !isSequence && parts != nil && parts[2] != "" && parts[3] == filepath.Ext(path):
		return fmt.Sprintf("%s is one file of that very name, as only a name that ends in .png makes a file for each frame", path)
	}
	return ""
}

// numberedByChance reports whether a sequence's %d is the start of a word, as in 100%done.png.
func (p Place) numberedByChance() bool {
	_, rest, found := strings.Cut(p.names, "%d")
	next, _ := utf8.DecodeRuneInString(rest)
	return found && unicode.IsLetter(next)
}

// frame returns the path of one file of a sequence.
func (p Place) frame(n int) string { return inside(p.Path, fmt.Sprintf(p.names, n)) }

// plainNames are those of the frames in a folder that is named alone.
const plainNames = "%05d.png"

// sequencePlace reports whether path asks for a PNG sequence.
func sequencePlace(path string) (Place, bool) {
	_, hasFormat := FormatOf(path)
	if info, err := os.Stat(path); os.IsPathSeparator(path[len(path)-1]) || path != Stdout && err == nil && info.IsDir() && !hasFormat {
		return Place{Path: path, Format: frames.PNGSequence, names: plainNames}, true
	}
	folder, name := filepath.Split(path)
	parts := numbered().FindStringSubmatch(name)
	if parts == nil || !strings.EqualFold(filepath.Ext(name), ".png") {
		return Place{Path: path}, false
	}
	// As in ffmpeg, a width pads with zeros.
	names := name
	if width := parts[2]; width != "" && width[0] != '0' {
		names = fmt.Sprintf("%s%%0%sd%s", parts[1], width, parts[3])
	}
	if folder == "" {
		folder = "." + string(filepath.Separator)
	}
	return Place{Path: folder, Format: frames.PNGSequence, names: names}, true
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

// IsPattern reports whether a format is a pattern file.
func IsPattern(f frames.Format) bool { return format.Format(f).Is(format.Pattern) }
