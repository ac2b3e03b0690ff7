package output

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/liferender/liferender/frames"
)

// A sequence is the draft of a folder of frames. They gather in a hidden folder
// inside it, so that a run which fails leaves an older sequence whole.
type sequence struct {
	place   Place
	staging string
	created madeFolder
	first   int
	count   int
	size    int64
}

func openSequence(p Place) (Draft, error) {
	s := &sequence{place: p, staging: tempName(p.Path), created: missing(p.Path)}
	if err := os.MkdirAll(s.staging, 0o777); err != nil {
		s.discard()
		return nil, err
	}
	return s, nil
}

func (s *sequence) Output() frames.Output {
	return frames.Output{Format: frames.PNGSequence, Create: s.create}
}

func (s *sequence) Name() string {
	switch {
	case s.count == 0 || !s.place.numberedByChance():
		return s.place.String()
	case s.count == 1:
		return s.place.frame(s.first)
	}
	return s.place.frame(s.first) + " to " + s.place.frame(s.first+s.count-1)
}

func (s *sequence) Size() int64 { return s.size }

func (s *sequence) create(frame int) (io.WriteCloser, error) {
	f, err := os.Create(inside(s.staging, fmt.Sprintf(s.place.names, frame)))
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

// finish checks that no rename will fail, once the first has replaced a frame.
func (s *sequence) finish() error {
	for frame := s.first; frame < s.first+s.count; frame++ {
		name := fmt.Sprintf(s.place.names, frame)
		if info, err := os.Lstat(inside(s.place.Path, name)); err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder", name)
		}
	}
	return nil
}

func (s *sequence) publish() error {
	for frame := s.first; frame < s.first+s.count; frame++ {
		name := fmt.Sprintf(s.place.names, frame)
		if err := os.Rename(inside(s.staging, name), inside(s.place.Path, name)); err != nil {
			return err
		}
	}
	return os.Remove(s.staging)
}

func (s *sequence) discard() {
	os.RemoveAll(s.staging)
	s.created.discard()
}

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
