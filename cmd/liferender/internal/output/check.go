package output

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/liferender/liferender/internal/usage"
)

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
		// Cleaning link/.. before following the link would reach another folder.
		folder, name := filepath.Split(path)
		if real, err := filepath.EvalSymlinks(folder + "."); err == nil {
			path = filepath.Join(real, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ = filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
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
