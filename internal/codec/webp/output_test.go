package webp

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/codec/codectest"
)

func TestFilesGetTheSameBytesAfterWhatTheyHold(t *testing.T) {
	s := codectest.Noise("noise", 20, 20, 9, 3)
	want := append([]byte("before"), encode(t, s)...)
	for name, mode := range map[string]int{"in place": 0, "appending": os.O_APPEND} {
		path := filepath.Join(t.TempDir(), "out")
		f, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|mode, 0o600)
		if err != nil {
			t.Fatal(err)
		}
		_, err = f.WriteString("before")
		if _, spools := newOutput(f).(*spool); spools != (mode == os.O_APPEND) {
			t.Errorf("%s: spooling is %v", name, spools)
		}
		err = errors.Join(err, s.Encode(NewCompressor(s.Stream), NewWriter(f, s.Stream)), f.Close())
		got, readErr := os.ReadFile(path)
		if err := errors.Join(err, readErr); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: %d bytes that differ from the %d wanted: %v", name, len(got), len(want), err)
		}
	}
}

// setTemporaryFolder makes dir the place for temporary files on every system.
func setTemporaryFolder(t *testing.T, dir string) {
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
}

// writeLarge writes an animation too large to be spooled in memory.
func writeLarge(w io.Writer) error {
	s := codectest.Noise("noise", 100, 100, 255, 1)
	frame := s.Compress(NewCompressor(s.Stream), nil, 0)
	s.Stream.Frames = 5 * spoolMemory / 2 / len(frame)
	out := NewWriter(w, s.Stream)
	var err error
	for i := 0; i < s.Stream.Frames && err == nil; i++ {
		err = out.WriteFrame(frame, 1+i)
	}
	return errors.Join(err, out.Close())
}

func TestLargeAnimationGoesThroughAPipe(t *testing.T) {
	dir := t.TempDir()
	setTemporaryFolder(t, dir)
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	written := make(chan error)
	go func() { written <- errors.Join(writeLarge(w), w.Close()) }()
	file, err := io.ReadAll(r)
	if err := errors.Join(err, <-written); err != nil {
		t.Fatal(err)
	}
	frames := codectest.SplitWebP(t, file)
	for i, f := range frames {
		if f.Delay != 40*(1+i) || !bytes.Equal(f.VP8L, frames[0].VP8L) {
			t.Fatalf("frame %d is damaged or out of order", i)
		}
	}
	expectEmpty(t, dir)
}

func TestFailureLeavesNoTemporaryFile(t *testing.T) {
	dir := t.TempDir()
	setTemporaryFolder(t, dir)
	r, w := io.Pipe()
	r.Close()
	if err := writeLarge(w); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want %v", err, io.ErrClosedPipe)
	}
	expectEmpty(t, dir)
}

func expectEmpty(t *testing.T, dir string) {
	t.Helper()
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("the temporary folder holds %v: %v", left, err)
	}
}

func TestOnlyALargeAnimationNeedsATemporaryFolder(t *testing.T) {
	setTemporaryFolder(t, filepath.Join(t.TempDir(), "missing"))
	encode(t, codectest.Noise("noise", 20, 20, 9, 3))
	if err := writeLarge(io.Discard); err == nil || !strings.Contains(err.Error(), "temporary file") {
		t.Errorf("got %v, want an error about the temporary file", err)
	}
}

func TestFileEndsAt4GiB(t *testing.T) {
	s := codectest.Noise("noise", 20, 20, 9, 3)
	w := NewWriter(io.Discard, s.Stream)
	w.(*writer).size = maxFileSize - 100
	if err := s.Encode(NewCompressor(s.Stream), w); err == nil || !strings.Contains(err.Error(), "4 GiB") {
		t.Errorf("got %v, want an error about the size", err)
	}
}
