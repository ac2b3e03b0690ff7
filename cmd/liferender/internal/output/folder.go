package output

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/liferender/liferender/frames"
)

// A madeFolder is the folders that were made for a path, the deepest first. As a
// draft, it only sees to it that they go again if the run fails.
type madeFolder []string

// missing returns the folders that making one would make.
func missing(folder string) (all madeFolder) {
	for folder = filepath.Clean(folder); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(folder); err == nil {
			break
		}
		all = append(all, folder)
	}
	return all
}

func (madeFolder) Output() frames.Output { return frames.Output{} }
func (madeFolder) Place() Place          { return Place{} }
func (madeFolder) Name() string          { return "" }
func (madeFolder) Size() int64           { return 0 }
func (madeFolder) finish() error         { return nil }
func (madeFolder) publish(*moves) error  { return nil }

func (m madeFolder) discard() {
	for _, folder := range m {
		os.Remove(folder) // fails, rightly, if another run has put files there
	}
}

// MakeFolder makes the one that a path lies in, unless it is there.
func (s *Set) MakeFolder(path string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended {
		return fs.ErrClosed
	}
	if made := missing(filepath.Dir(path)); made != nil {
		s.drafts = append(s.drafts, made)
		return failure(path, os.MkdirAll(made[0], 0o777))
	}
	return nil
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
