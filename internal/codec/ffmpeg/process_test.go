//go:build unix

package ffmpeg

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
)

// large has frames that overflow every buffer and pipe; small fits in them.
func large() codectest.Scene { return codectest.Noise("large", 800, 600, 4, 2) }
func small() codectest.Scene { return codectest.Noise("small", 2, 2, 4, 2) }

// startFake starts a shell script in place of ffmpeg; $out is the file that it
// should write. The test fails if a temporary file or the child outlives it.
func startFake(ctx context.Context, t *testing.T, script string, s codectest.Scene, dst io.Writer) (codec.Compressor, codec.Writer) {
	t.Helper()
	j := Job{Program: filepath.Join(t.TempDir(), "ffmpeg"), Stream: s.Stream}
	script = "#!/bin/sh\nfor out; do :; done; [ \"$out\" = -encoders ] && exit; out=${out#file:}\n" + script + "\n"
	if err := os.WriteFile(j.Program, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	expectNoLitter(t)
	w, err := j.Start(ctx, dst)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if w.(*process).cmd.ProcessState == nil {
			t.Error("the child was not reaped")
		}
	})
	return j.NewCompressor(), w
}

func expectNoLitter(t *testing.T) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "-a: 100%d")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", dir)
	t.Cleanup(func() {
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
}

func TestOddTemporaryFolderWorks(t *testing.T) {
	expectNoLitter(t)
	if len(readFile(t, record(t, Job{}, small()))) == 0 {
		t.Error("the video is empty")
	}
}

func TestFailuresAreOneLine(t *testing.T) {
	for _, c := range []struct {
		name, script string
		scene        codectest.Scene
		want         string
	}{
		{"at once", `printf 'Unknown encoder\r\n\nUnknown encoder\n\033Giving up\n' >&2; exit 1`, large(),
			"ffmpeg failed (exit status 1): Unknown encoder; Giving up"},
		{"at the end", `cat >"$out"; echo No space left >&2; exit 3`, small(), "ffmpeg failed (exit status 3): No space left"},
		{"killed", `echo half >"$out"; kill -9 $$`, large(), "ffmpeg failed (signal: killed)"},
		{"early success", `echo half >"$out"`, large(), "ffmpeg stopped before the last frame"},
		{"no file", `cat >/dev/null`, small(), "ffmpeg wrote no video"},
		{"flood", `yes again | head -n 100000 >&2; exit 1`, large(), "ffmpeg failed (exit status 1): again..."},
	} {
		t.Run(c.name, func(t *testing.T) {
			var video bytes.Buffer
			err := c.scene.Encode(startFake(t.Context(), t, c.script, c.scene, &video))
			if err == nil || err.Error() != c.want || errors.Is(err, syscall.EPIPE) {
				t.Errorf("got %v, want %q", err, c.want)
			}
			if video.Len() > 0 {
				t.Errorf("%d bytes of a failed video were delivered", video.Len())
			}
		})
	}
}

func TestCancelKillsTheWholeGroup(t *testing.T) {
	// A large scene is cancelled while it feeds ffmpeg, and a small one in Close.
	for _, s := range []codectest.Scene{large(), small()} {
		t.Run(s.Name, func(t *testing.T) {
			// The script's child holds a named pipe open for as long as it lives.
			fifo := filepath.Join(t.TempDir(), "fifo")
			if err := syscall.Mkfifo(fifo, 0o600); err != nil {
				t.Fatal(err)
			}
			t.Setenv("FIFO", fifo)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			c, w := startFake(ctx, t, `echo half >"$out"; sleep 3600 >"$FIFO" & wait`, s, io.Discard)
			result := make(chan error)
			go func() { result <- s.Encode(c, w) }()

			alive, err := os.Open(fifo)
			if err != nil {
				t.Fatal(err)
			}
			defer alive.Close()
			cancel()
			if err := <-result; !errors.Is(err, context.Canceled) {
				t.Errorf("got %v, want the context's error", err)
			}
			if _, err := io.ReadAll(alive); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestCloseBeforeTheLastFrameKills(t *testing.T) {
	_, w := startFake(t.Context(), t, `exec sleep 3600`, small(), io.Discard)
	if err := w.Close(); err == nil || !strings.Contains(err.Error(), "before its last frame") {
		t.Errorf("got %v", err)
	}
}

func TestDestinationErrorIsReturned(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	if err := small().Encode(startFake(t.Context(), t, `cat >"$out"`, small(), w)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v, want the writer's error", err)
	}
}

func TestCancelTidiesUpBehindAStalledReader(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, w := io.Pipe()
	c, video := startFake(ctx, t, `cat >"$out"`, small(), w)
	result := make(chan error)
	go func() { result <- small().Encode(c, video) }()
	if _, err := r.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	cancel()
	for late := time.Now().Add(20 * time.Second); ; time.Sleep(time.Millisecond) {
		if left, _ := os.ReadDir(os.TempDir()); len(left) == 0 {
			break
		} else if time.Now().After(late) {
			t.Errorf("left behind: %v", left)
			break
		}
	}
	r.Close()
	if err := <-result; err == nil {
		t.Error("a video that was cut off counts as delivered")
	}
}

func TestALongVideoArrivesWhole(t *testing.T) {
	var got, want bytes.Buffer
	s := codectest.Noise("long", 800, 600, 4, 13)
	c, video := startFake(t.Context(), t, `cat >"$out"`, s, &got)
	if err := cmp.Or(s.Encode(c, video), s.Encode(c, Job{Stream: s.Stream}.newFeed(&want))); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got.Bytes(), want.Bytes()) {
		t.Errorf("%d bytes arrived, and differ from the %d written", got.Len(), want.Len())
	}
}

func TestStartFailureLeavesNothing(t *testing.T) {
	j := Job{Program: filepath.Join(t.TempDir(), "missing"), Stream: small().Stream}
	expectNoLitter(t)
	if _, err := j.Start(t.Context(), io.Discard); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
