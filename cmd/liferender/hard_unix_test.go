//go:build unix

package main

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// endless is a render that is still going when a test interrupts it.
const endless = "--soup 300x300 --board 300x300 --wrap --cell 2 --frames 1000000 "

func waitFor(t *testing.T, what string, ready func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !ready(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// drafted returns the files in the desk's drafts, and their bytes.
func (d *desk) drafted() (files int, size int64) {
	_ = filepath.Walk(d.dir, func(path string, info os.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() && strings.Contains(path, ".liferender-") {
			files, size = files+1, size+info.Size()
		}
		return nil
	})
	return files, size
}

func TestASignalAtAnyStageLosesNothing(t *testing.T) {
	for stage, c := range map[string]struct {
		args    string
		writing bool
	}{
		"reading":        {"- -o old.gif", false},
		"skipping":       {"--soup 2000x2000 --rule B3/S1234 --start 900000 --frames 1 -o old.gif", false},
		"surveying":      {"--soup 2000x2000 --loop -o old.gif", false},
		"planning":       {"card " + strings.Repeat("Hello", 40) + " -o old.gif", false},
		"measuring":      {endless + "--max-size 100GB -o old.gif", false},
		"opening a pipe": {"glider -o old.gif -o pipe.gif", false},
		"writing":        {endless + "-o old.gif -o new.webp --save-recipe new.toml", true},
		"writing frames": {endless + "-o new/frames/", true},
	} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
			t.Run(stage+"/"+signal.String(), func(t *testing.T) {
				t.Parallel()
				d := newDesk(t)
				if err := syscall.Mkfifo(d.path("pipe.gif"), 0o666); err != nil {
					t.Fatal(err)
				}
				cmd := d.command(strings.Fields(c.args)...)
				if _, err := cmd.StdinPipe(); err != nil {
					t.Fatal(err)
				}
				d.start(cmd)
				waitFor(t, "a draft", func() bool {
					files, size := d.drafted()
					return files > 0 && (size > 0 || !c.writing)
				})
				_ = cmd.Process.Signal(signal)
				d.wantExit(cmd, 128+int(signal), "interrupted")
				d.wantOnly("pipe.gif")
			})
		}
	}
}

// fakeFFmpeg returns a program that notes its process ID, and runs a script.
func fakeFFmpeg(t *testing.T, script string) (program, pidFile string) {
	t.Helper()
	program = filepath.Join(t.TempDir(), "ffmpeg")
	if err := os.WriteFile(program, []byte("#!/bin/sh\n[ \"$2\" = -encoders ] && exit\necho $$ > \"$0.pid\"\n"+script+"\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	return program, program + ".pid"
}

func TestAnFFmpegThatDiesMidway(t *testing.T) {
	program, _ := fakeFFmpeg(t, "head -c 3000000 >/dev/null; echo 'encoder on fire' >&2; exit 3")
	d := newDesk(t)
	d.run(1, "encoder on fire", strings.Fields(endless+"-o old.gif -o new.mp4 --ffmpeg "+program)...)
	d.run(1, "nstall", "glider", "-o", "new.mp4", "--ffmpeg", "no-such-ffmpeg")
	d.wantOnly()
}

func TestCtrlCLeavesNoFFmpeg(t *testing.T) {
	program, pidFile := fakeFFmpeg(t, "exec sleep 600")
	d := newDesk(t)
	cmd := d.command(strings.Fields(endless + "-o new.mp4 --ffmpeg " + program)...)
	d.start(cmd)
	var pid []byte
	waitFor(t, "ffmpeg", func() bool { pid, _ = os.ReadFile(pidFile); return bytes.HasSuffix(pid, []byte("\n")) })
	_ = cmd.Process.Signal(os.Interrupt)
	d.wantExit(cmd, 130, "interrupted")
	d.wantOnly()
	if exec.Command("sh", "-c", "kill -0 "+string(pid)).Run() == nil {
		t.Error("ffmpeg is still running")
	}
}

// A limit on the size of files fails a write just as a full disk does.
func TestAFullDisk(t *testing.T) {
	for _, out := range []string{"old.gif", "new.webp", "new.apng", "new.y4m", "new.txt", "new.rle", "frames/"} {
		d := newDesk(t)
		cmd := d.command("--soup", "300x300", "--frames", "40", "-o", out)
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `trap "" XFSZ; ulimit -f 4; exec "$@"`, "sh"}, cmd.Args...)
		d.start(cmd)
		d.wantExit(cmd, 1, "cannot write "+out)
		d.wantOnly()
	}
	if _, err := os.Stat("/dev/full"); err == nil {
		d := newDesk(t)
		d.run(1, "no space left", "glider", "-o", "old.gif", "-o", "/dev/full")
		d.wantOnly()
	}
}

func TestAReadOnlyPlace(t *testing.T) {
	d := newDesk(t)
	program := d.forAnyone()
	for _, c := range []struct {
		path, out string
		mode      os.FileMode
	}{{".", "new.gif", 0o555}, {".", "frames/", 0o555}, {"old.gif", "old.gif", 0o444}} {
		if err := cmp.Or(os.Chmod(d.dir, 0o777), os.Chmod(d.path(c.path), c.mode)); err != nil {
			t.Fatal(err)
		}
		cmd := d.command(strings.Fields(endless + "-o " + c.out)...)
		if cmd.Path = program; os.Geteuid() == 0 { // root may write anywhere
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		d.start(cmd)
		d.wantExit(cmd, 1, "permission denied")
		d.wantOnly()
	}
}

// forAnyone returns a copy of the program that any user can run in the desk.
func (d *desk) forAnyone() string {
	data, err := os.ReadFile(binary(d.t))
	program := filepath.Join(filepath.Dir(d.dir), "liferender")
	if err := cmp.Or(err, os.WriteFile(program, data, 0o755), os.Chmod(filepath.Dir(d.dir), 0o755)); err != nil {
		d.t.Fatal(err)
	}
	return program
}

func TestASymlinkIsWrittenThrough(t *testing.T) {
	d := newDesk(t)
	if err := cmp.Or(os.Symlink("old.gif", d.path("link.gif")), os.Symlink("new.gif", d.path("dangling.gif")), os.Chmod(d.path("old.gif"), 0o600)); err != nil {
		t.Fatal(err)
	}
	d.run(0, "", "glider", "-o", "link.gif", "-o", "dangling.gif")
	for link, file := range map[string]string{"link.gif": "old.gif", "dangling.gif": "new.gif"} {
		if target, _ := os.Readlink(d.path(link)); target != file || d.frames(file) != 4 {
			t.Errorf("%s leads to %q", link, target)
		}
	}
	if info, _ := os.Stat(d.path("old.gif")); info.Mode().Perm() != 0o600 {
		t.Errorf("a private file became %v", info.Mode())
	}
	d.run(2, "twice", "glider", "-o", "link.gif", "-o", "old.gif")
}

func TestDotDotAfterASymlinkIsNotTheCurrentFolder(t *testing.T) {
	d := newDesk(t)
	if err := cmp.Or(os.MkdirAll(d.path("real/sub"), 0o777), os.Symlink("real/sub", d.path("link"))); err != nil {
		t.Fatal(err)
	}
	d.run(0, "", "glider", "-o", "link/../old.gif", "-o", "link/../frames/")
	d.wantOnly("real", "link")
	if _, err := os.Stat(d.path("real/frames/00003.png")); err != nil || d.frames("real/old.gif") != 4 {
		t.Errorf("the outputs are not in real: %v", err)
	}
}

func TestARecipeCannotLeaveThroughASymlink(t *testing.T) {
	d, away := newDesk(t), t.TempDir()
	if err := cmp.Or(os.Mkdir(away+"/sub", 0o777), os.Symlink(away+"/sub", d.path("link"))); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		out  string
		code int
	}{{"link/../x.gif", 1}, {"link/../frames/", 1}, {"new/../link/frames/", 1}, {"link/x.gif", 1}, {"x.gif", 0}, {"new/frames/", 0}} {
		recipe := "version = 1\nseed = 'glider'\noutput = '" + d.dir + "/" + c.out + "'\n"
		if err := os.WriteFile(d.path("r.toml"), []byte(recipe), 0o666); err != nil {
			t.Fatal(err)
		}
		d.run(c.code, map[int]string{1: "outside the current folder"}[c.code], "--recipe", "r.toml")
	}
	if found, _ := filepath.Glob(away + "/*"); len(found) != 1 {
		t.Errorf("outside there is now %q", found)
	}
}

func TestPipesAndDevices(t *testing.T) {
	d := newDesk(t)
	d.run(0, "/dev/null", "glider", "-o", "/dev/null")

	if err := syscall.Mkfifo(d.path("pipe.gif"), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := d.command("glider", "-o", "pipe.gif")
	d.start(cmd)
	if n := d.frames("pipe.gif"); n != 4 {
		t.Errorf("%d frames came through the pipe", n)
	}
	d.wantExit(cmd, 0, "")

	// A reader that leaves ends the run quietly, unless a file is still owed.
	for _, args := range []string{endless + "-o -", "gosper-gun -q -o - -o new.gif"} {
		cmd = d.command(strings.Fields(args)...)
		stdout, _ := cmd.StdoutPipe()
		d.start(cmd)
		_, _ = io.CopyN(io.Discard, stdout, 100)
		stdout.Close()
		if stderr := d.wantExit(cmd, 0, ""); stderr != "" {
			t.Errorf("%s: %s", args, stderr)
		}
	}
	if n := d.frames("new.gif"); n != 30 {
		t.Errorf("the file has %d frames", n)
	}
}

func TestOnATerminal(t *testing.T) {
	screen, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer screen.Close()
	defer tty.Close()
	d := newDesk(t)
	cmd := d.command("glider", "-o", "-")
	cmd.Stdout = tty
	d.start(cmd)
	d.wantExit(cmd, 2, "terminal")

	startInPty(t, exec.Command(binary(t), strings.Fields(endless+"-o /dev/null")...)).await(`\d/1000000  ETA `)
}

func TestLongWaitsBeforeTheFirstFrameShowProgress(t *testing.T) {
	const soup = "--soup 999x999 --board 999x999 --wrap --rule seeds "
	var users []*ptyUser // all at once, as each waits by the clock
	for _, flags := range []string{soup + "--start 900000 -o /dev/null", soup + "--step 900000 --frames 9 -o /dev/null", "info " + soup + "--generations 1e6"} {
		users = append(users, startInPty(t, exec.Command(binary(t), strings.Fields(flags)...)))
	}
	for _, user := range users {
		user.await(`running: generation \d+.* so far`)
	}
}
