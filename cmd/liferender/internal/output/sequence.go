package output

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/liferender/liferender/frames"
)

// A sequence is the draft of a folder of frames. They gather in a hidden folder
// inside it, so that a run which fails leaves an older sequence whole.
type sequence struct {
	record
	drafted string // the names of the frames in staging
	staging string
	first   int
	count   int
}

func openSequence(p Place, set *Set) (Draft, error) {
	s := &sequence{record: record{place: p}, drafted: p.names, staging: tempName(p.Path)}
	return s, set.makeFolder(s.staging)
}

func (s *sequence) Output() frames.Output {
	return frames.Output{Format: frames.PNGSequence, Create: s.create}
}

func (s *sequence) Name() string {
	switch {
	case s.count == 0 || !s.place.numberedByChance():
		return s.place.String()
	case s.count == 1:
		return filepath.Clean(s.place.frame(s.first))
	}
	return filepath.Clean(s.place.frame(s.first)) + " to " + filepath.Clean(s.place.frame(s.first+s.count-1))
}

func (s *sequence) create(frame int) (io.WriteCloser, error) {
	f, err := os.Create(s.draft(frame))
	if err != nil {
		return nil, failure(s.Name(), err)
	}
	if s.count++; s.count == 1 {
		s.first = frame
	}
	return frameFile{f, s}, nil
}

type frameFile struct {
	file *os.File
	of   *sequence
}

func (f frameFile) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	f.of.size += int64(n)
	return n, failure(f.of.Name(), err)
}

func (f frameFile) Close() error { return failure(f.of.Name(), f.file.Close()) }

func (s *sequence) draft(frame int) string { return inside(s.staging, fmt.Sprintf(s.drafted, frame)) }

func (s *sequence) finish() error { return nil }

func (s *sequence) publish(m *moves) error {
	put := m.replace
	if s.place.Clash != Replace {
		put = m.add
		for wanted, n := s.place, 2; !s.fits(); n++ {
			if wanted.Clash == FailIfDifferent {
				return errors.New("other frames are there; give -o to replace them, or to name another folder")
			}
			if next := wanted.numbered(n); next.Path == wanted.Path || isFolderOrFree(next.Path) {
				s.place = next
			}
		}
		if err := m.addFolder(s.place.Path); err != nil {
			return err
		}
	}
	for frame := s.first; frame < s.first+s.count; frame++ {
		path := s.place.frame(frame)
		if err := put(s.draft(frame), path); err != nil && (s.place.Clash == Replace || !identical(s.draft(frame), path)) {
			return err
		}
	}
	os.RemoveAll(s.staging)
	return nil
}

// fits reports whether the frames can go to their place, and replace no different file.
func (s *sequence) fits() bool {
	for frame := s.first; frame < s.first+s.count; frame++ {
		if _, err := os.Lstat(s.place.frame(frame)); err == nil && !identical(s.draft(frame), s.place.frame(frame)) {
			return false
		}
	}
	return true
}

// isFolderOrFree is false of a link too, which could lead anywhere.
func isFolderOrFree(path string) bool {
	info, err := os.Lstat(path)
	return err != nil || info.IsDir()
}

// numbered returns the nth place to try for a sequence. The number goes to its
// folder, unless that is the current one or the frames have names of their own.
func (p Place) numbered(n int) Place {
	numbered := fmt.Sprintf("%s-%d", filepath.Clean(p.Path), n)
	if p.names == plainNames && !same(p.Path, ".") && Within(".", filepath.Dir(numbered)) {
		p.Path = numbered
	} else {
		p.names = withNumber(p.names, n)
	}
	return p
}

func (s *sequence) discard() { os.RemoveAll(s.staging) }

// number returns the frame that a file name stands for in a sequence.
func (p Place) number(name string) (int, bool) {
	prefix, verb, _ := strings.Cut(p.names, "%")
	_, suffix, _ := strings.Cut(verb, "d")
	n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(name, prefix), suffix))
	return n, err == nil && name == fmt.Sprintf(p.names, n)
}

// Leftovers returns the files of a sequence that lie beyond its given length.
func (p Place) Leftovers(length int) []string {
	entries, _ := os.ReadDir(p.Path) // a folder that cannot be listed gets no warning
	var names []string
	for _, entry := range entries {
		if n, ok := p.number(entry.Name()); ok && n >= length {
			names = append(names, inside(p.Path, entry.Name()))
		}
	}
	return names
}
