package output

import (
	"errors"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/term"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
)

// ErrUnwanted ends a run whose only outputs were pipes that have been closed,
// as by head. It is no failure.
var ErrUnwanted = errors.New("the reader has gone")

// A stream is standard output, a device or a named pipe, written directly.
type stream struct {
	record
	set    *Set
	file   *os.File
	broken bool
}

func openStream(p Place, set *Set) (*stream, error) {
	s := &stream{record: record{place: p}, set: set, file: os.Stdout}
	if p.Path != Stdout && p.Path != "/dev/stdout" {
		var err error
		if s.file, err = os.OpenFile(p.Path, os.O_WRONLY|os.O_APPEND, 0); err != nil {
			return nil, err
		}
	}
	if (format.Format(p.Format).Is(format.Pictorial) || p.Format == frames.WAV) && term.IsTerminal(int(s.file.Fd())) {
		s.discard()
		return nil, fault.Errorf("", "it is a terminal, and %v is binary; pipe it to a program, name a file with -o, or watch with liferender play", p.Format)
	}
	return s, nil
}

func (s *stream) Output() frames.Output { return frames.Output{Format: s.place.Format, Writer: s} }

func (s *stream) Write(p []byte) (int, error) {
	if s.broken {
		return len(p), nil
	}
	n, err := s.file.Write(p)
	s.size += int64(n)
	if !IsBrokenPipe(err) {
		return n, failure(s.Name(), err)
	}
	// The other outputs are still owed in full.
	if s.broken = true; s.set.wanted() {
		return len(p), nil
	}
	return n, ErrUnwanted
}

// IsBrokenPipe reports whether err comes of writing to a pipe with no reader.
func IsBrokenPipe(err error) bool {
	const windowsBroken, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, windowsBroken) || errors.Is(err, windowsNoData))
}

func (s *stream) finish() error {
	if s.file == os.Stdout {
		return nil
	}
	return s.file.Close()
}

func (s *stream) publish(*moves) error { return nil }
func (s *stream) discard()             { _ = s.finish() }
