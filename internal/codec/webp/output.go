package webp

import (
	"fmt"
	"io"
	"os"
)

// An output takes the frames of a file first and its header last.
type output interface {
	add(frame []byte) error
	finish(header []byte) error
	// release frees what the output holds, whether or not it is finished.
	release()
}

type file interface {
	io.Writer
	io.WriterAt
	io.Seeker
}

func newOutput(w io.Writer) output {
	if f, ok := w.(file); ok {
		// A pipe refuses to seek. A file in append mode seeks, but would add
		// the header at its end; os.File refuses every WriteAt on one.
		if start, err := f.Seek(0, io.SeekCurrent); err == nil {
			if _, err := f.WriteAt(nil, start); err == nil {
				return &inPlace{file: f, start: start}
			}
		}
	}
	return &spool{w: w}
}

// inPlace leaves room for the header in a file, and fills it in at the end.
type inPlace struct {
	file  file
	start int64
	begun bool
}

func (o *inPlace) add(frame []byte) error {
	if !o.begun {
		o.begun = true
		if _, err := o.file.Write(make([]byte, headerSize)); err != nil {
			return err
		}
	}
	_, err := o.file.Write(frame)
	return err
}

func (o *inPlace) finish(header []byte) error {
	_, err := o.file.WriteAt(header, o.start)
	return err
}

func (o *inPlace) release() {}

// spoolMemory is how many bytes a spool gathers before it needs a file.
const spoolMemory = 4 << 20

// A spool keeps the frames until the header has been written.
type spool struct {
	w      io.Writer
	older  *os.File // nil until memory has overflowed
	newer  []byte
	linked bool // whether older still has a name
}

func (s *spool) add(frame []byte) error {
	if s.newer = append(s.newer, frame...); len(s.newer) < spoolMemory {
		return nil
	}
	if err := s.overflow(); err != nil {
		return fmt.Errorf("a large WebP waits in a temporary file until its size is known: %w; name an output file instead", err)
	}
	return nil
}

func (s *spool) overflow() (err error) {
	if s.older == nil {
		if s.older, err = os.CreateTemp("", "liferender-*.webp"); err != nil {
			return err
		}
		// Without a name, the file goes even if the process is killed.
		// Windows will not remove it while it is open.
		s.linked = os.Remove(s.older.Name()) != nil
	}
	_, err = s.older.Write(s.newer)
	s.newer = s.newer[:0]
	return err
}

func (s *spool) finish(header []byte) error {
	if _, err := s.w.Write(header); err != nil {
		return err
	}
	if s.older != nil {
		if _, err := io.Copy(s.w, io.NewSectionReader(s.older, 0, maxFileSize)); err != nil {
			return err
		}
	}
	_, err := s.w.Write(s.newer)
	return err
}

func (s *spool) release() {
	if s.older == nil {
		return
	}
	s.older.Close()
	if s.linked {
		os.Remove(s.older.Name())
	}
}
