//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/testenv"
)

// stalledPipe returns the end of a pipe that is full, and that nobody reads.
func stalledPipe(t *testing.T) *os.File {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close(); w.Close() })
	_ = w.SetWriteDeadline(time.Now().Add(50 * time.Millisecond))
	_, _ = w.Write(make([]byte, 4<<20))
	return w
}

func TestASignalBehindAStalledReaderLeavesNothing(t *testing.T) {
	for stage, c := range map[string]struct{ args, ffmpeg string }{
		"delivering a video": {"glider --format mp4 -o -", `for out; do :; done; cat >"${out#file:}"; touch "$0.pid.ready"`},
		"beside a video":     {endless + "-o new.mp4 -o -", `head -c 1 >/dev/null; touch "$0.pid.ready"; exec cat >/dev/null`},
	} {
		t.Run(stage, func(t *testing.T) {
			t.Parallel()
			program, pidFile := fakeFFmpeg(t, c.ffmpeg)
			d := newDesk(t)
			cmd := d.command(strings.Fields(c.args + " --ffmpeg " + program)...)
			cmd.Stdout = stalledPipe(t)
			cmd.Stderr = cmd.Stdout
			d.start(cmd)
			waitFor(t, "ffmpeg", func() bool { _, err := os.Stat(pidFile + ".ready"); return err == nil })
			time.Sleep(200 * time.Millisecond) // to reach the write that sticks
			_ = cmd.Process.Signal(syscall.SIGTERM)
			if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 143 {
				t.Errorf("got %v", cmd.ProcessState)
			}
			d.wantOnly()
		})
	}
}

func TestQuitLeavesNothingAndNohupIsHeeded(t *testing.T) {
	d := newDesk(t)
	cmd := d.command(strings.Fields(endless + "-o old.gif")...)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `trap "" HUP; exec "$@"`, "sh"}, cmd.Args...)
	d.start(cmd)
	var size int64
	grown := func() bool { _, now := d.drafted(); return now > size }
	waitFor(t, "a draft", grown)
	_ = cmd.Process.Signal(syscall.SIGHUP)
	_, size = d.drafted()
	waitFor(t, "more of it", grown)
	_ = cmd.Process.Signal(syscall.SIGQUIT)
	d.wantExit(cmd, 131, "interrupted")
	d.wantOnly()
}

func TestASignalDuringTheRenamesIsTooLate(t *testing.T) {
	d, drafts := newDesk(t), new(output.Set)
	if _, err := drafts.Open(output.Place{Path: d.path("new.gif"), Format: frames.GIF}); err != nil {
		t.Fatal(err)
	}
	// The command only ends after the patience that a stuck one gets.
	done := make(chan error, 1)
	err := drafts.Publish()
	time.AfterFunc(patience*11/10, func() { done <- err })
	if code := interrupted(syscall.SIGINT, done, drafts); code != exitOK {
		t.Errorf("exit %d, although the file is there", code)
	}
}

func TestExploreListsACommandThatIsHarmlessAndRuns(t *testing.T) {
	const name = "a\x1b]0;title\a'\u009b2J\u202e\n.rle"
	d := newDesk(t)
	d.run(0, "", "r-pentomino", "--frames", "1", "-o", name)
	list, err := d.command("explore", name, "--boards", "9x9", "--top", "1").Output()
	_, command, _ := bytes.Cut(bytes.TrimSpace(list), []byte("liferender "))
	if err != nil || len(command) == 0 || bytes.ContainsFunc(command, func(c rune) bool { return c < ' ' || c > '~' }) {
		t.Fatalf("got %q, %v", list, err)
	}
	again := exec.Command(testenv.Program(t, "bash"), "-c", "liferender "+string(command)+" -o new.gif")
	again.Dir = d.dir
	if out, err := again.CombinedOutput(); err != nil {
		t.Errorf("%s: %v: %s", command, err, out)
	}
}
