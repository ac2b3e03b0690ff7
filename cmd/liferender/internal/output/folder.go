package output

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// MakeFolder makes the one that a path lies in, unless it is there. It goes again if the run fails.
func (s *Set) MakeFolder(path string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended {
		return fs.ErrClosed
	}
	return failure(path, s.makeFolder(filepath.Dir(path)))
}

func (s *Set) makeFolder(folder string) error {
	var missing []string
	for above := filepath.Clean(folder); above != filepath.Dir(above); above = filepath.Dir(above) {
		if _, err := os.Lstat(above); err == nil {
			break
		}
		missing = append(missing, above)
	}
	slices.Reverse(missing)
	s.folders = append(s.folders, missing...)
	return os.MkdirAll(folder, 0o777)
}

// CheckFilled refuses a path, made from a template, in which a name from a list
// meets a link or a device: that could lead out of the template's folder.
func CheckFilled(path, template string) error {
	_, filled, _ := strings.Cut(filepath.ToSlash(template), "{")
	path = filepath.Clean(path)
	for range strings.Count(strings.TrimRight(filled, "/"), "/") + 1 {
		if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			return fmt.Errorf("%s is a link or a device; move it away, or choose another folder", path)
		}
		path = filepath.Dir(path)
	}
	return nil
}
