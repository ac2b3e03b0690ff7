package output

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/liferender/liferender/internal/base/fault"
)

// CheckDistinct refuses places that would overwrite an input or one another.
func CheckDistinct(places []Place, inputs []string) error {
	seen := map[likeness][]os.FileInfo{}
	for _, p := range places {
		if p.Clash == Number || p.Path == os.DevNull {
			continue
		}
		key, file := p.likeness()
		if slices.ContainsFunc(seen[key], func(other os.FileInfo) bool { return file == nil || os.SameFile(file, other) }) {
			return fault.Errorf("", "%v is named as an output twice; give each its own name", p)
		}
		seen[key] = append(seen[key], file)
		for _, input := range inputs {
			if p.overwrites(input) {
				return fault.Errorf("", "%v is also the input; choose another name for the output", p)
			}
		}
	}
	return nil
}

// A likeness is equal for places that are the same, and for few others.
type likeness struct {
	names         string
	path          string // if nothing is there yet
	size, changed int64  // of a regular file, which may have many paths
}

// likeness also returns what is at p, or nil.
func (p Place) likeness() (likeness, os.FileInfo) {
	info, err := os.Stat(p.Path)
	switch {
	case err != nil:
		path, _ := filepath.Abs(followLinks(p.Path))
		return likeness{names: p.names, path: path}, nil
	case info.Mode().IsRegular():
		return likeness{size: info.Size(), changed: info.ModTime().UnixNano()}, info
	}
	return likeness{names: p.names}, info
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

// CheckInside refuses a path that leads out of the current folder, or to a
// hidden file or folder, where configuration lives. It is for recipes, and also
// refuses the control characters that a backslash makes there.
func CheckInside(path string) error {
	if path == Stdout {
		return nil
	}
	if strings.ContainsFunc(path, unicode.IsControl) {
		return fmt.Errorf(`%q has a control character, which a backslash makes between double quotes; write the path with /`, path)
	}
	if !Visible(".", path) {
		return fmt.Errorf("%s is outside the current folder, or hidden", path)
	}
	return nil
}
