//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/liferender/liferender/internal/base/testenv"
)

const (
	onAlternateScreen = `\x1b\[\?1049h`
	onNormalScreen    = `\x1b\[\?25h\x1b\[\?1049l`
)

// startPlay runs a line of shell, which then tells its exit code and whether the
// terminal's modes are as they were. In it, play tells its process ID.
func startPlay(t *testing.T, line string, env ...string) *ptyUser {
	t.Helper()
	const frame = `play() { sh -c 'echo "pid $$."; exec liferender play "$@"' - "$@"; }
		before=$(stty -g); %s; code=$?; [ "$before" = "$(stty -g)" ] && echo "exit $code." || echo "exit raw."`
	return startInPty(t, exec.Command("sh", "-c", fmt.Sprintf(frame, line)), env...)
}

func (u *ptyUser) awaitExit(want int) {
	u.t.Helper()
	u.await(onNormalScreen)
	if got := string(u.await(`exit (\w+)\.`)[1]); got != strconv.Itoa(want) {
		u.t.Errorf("exit %s, want %d", got, want)
	}
}

func (u *ptyUser) awaitNumber(pattern string) int {
	u.t.Helper()
	n, _ := strconv.Atoi(string(u.await(pattern)[1]))
	return n
}

func TestPlayRestoresTheTerminal(t *testing.T) {
	for name, c := range map[string]struct {
		line, shows, keys string
		signal            syscall.Signal
		exit              int
	}{
		"q":             {line: "play acorn", shows: "generation 2 ", keys: "q"},
		"Ctrl-C":        {line: "play acorn", shows: "generation", keys: "\x03", exit: 130},
		"SIGTERM":       {line: "play acorn", shows: "generation", signal: syscall.SIGTERM, exit: 143},
		"SIGQUIT":       {line: "play acorn", shows: "generation", signal: syscall.SIGQUIT, exit: 131},
		"a counter":     {line: "play glider --counter", shows: `generation \d+, population 5 `, keys: "q"},
		"while it runs": {line: "play --soup 500x500 --start 900000", shows: "looking ahead", keys: "q"},
		"piped seed":    {line: `echo 'b2o$2o$bo!' | play -`, shows: "generation", keys: "q"},
		"a length":      {line: "play acorn --frames 3", shows: "frame 3 of 3"},
		"plays":         {line: "play blinker --plays 2 --fps 50", shows: "(?s)frame 2 of 2.*frame 1 of 2.*frame 2 of 2"},
		"a loop":        {line: "play blinker --fps 50", shows: "(?s)(frame 1 of 2.*){4}", keys: "q"},
		"a card":        {line: "play --text Hi --style dissolve --frames 2 --plays 0", shows: "(?s)(frame 1 of 2.*){3}", keys: "q"},
		"a failure":     {line: "play diehard --loop", exit: 1},
		"a bad flag":    {line: "play acorn --fps 999", exit: 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := startPlay(t, c.line)
			pid := u.awaitNumber(`pid (\d+)\.`)
			u.await(onAlternateScreen)
			u.await(c.shows)
			if c.keys != "" {
				u.press(c.keys)
			}
			if c.signal != 0 {
				if err := syscall.Kill(pid, c.signal); err != nil {
					t.Fatal(err)
				}
			}
			u.awaitExit(c.exit)
		})
	}
}

func TestPlayPausesStepsAndFollowsAResize(t *testing.T) {
	const paused = `generation (\d+) +\[space\] resume`
	u := startPlay(t, "play acorn --hold 0")
	u.await("generation 3 ")
	u.press(" ")
	at := u.awaitNumber(paused)
	u.press("nn")
	for step := 1; step <= 2; step++ {
		if got := u.awaitNumber(paused); got != at+step {
			t.Fatalf("stepped from generation %d to %d, want %d", at, got, at+step)
		}
	}
	if err := pty.Setsize(u.pty, &pty.Winsize{Cols: 120, Rows: 40}); err != nil {
		t.Fatal(err)
	}
	u.await(`\x1b\[40;1H`)
	if got := u.awaitNumber(paused); got != at+2 {
		t.Errorf("a resize at generation %d went to %d", at+2, got)
	}
	u.press(" ")
	u.await(fmt.Sprintf(`generation %d +\[space\] pause`, at+5))
	u.press("q")
	u.awaitExit(0)
}

func TestPlayIsAJob(t *testing.T) {
	u := startInPty(t, exec.Command(testenv.Program(t, "bash"), "--norc"), "HISTFILE=")
	suspend := func() {
		u.await(onAlternateScreen)
		u.await(`\[q\] quit`)
		u.press("\x1a")
		u.await(onNormalScreen)
		u.await("Stopped")
	}
	u.press("set -b; liferender play acorn\r")
	suspend()
	u.press("fg\r")
	suspend()
	u.press("bg; sleep 0.2; fg\r")
	suspend()
	// Bash keeps quiet about a job that ends just as it prompts, so it must wait for the end.
	u.press("kill %1; while kill -0 %1 2>/dev/null; do sleep 0.05; done\r")
	u.await("Exit 143")
}

func TestPlayColorsSuitTheTerminal(t *testing.T) {
	for env, want := range map[string]string{
		"COLORTERM=truecolor": `\x1b\[38;2;255;0;0m(\x1b\[48;2;0;0;255m)?▄`,
		"COLORTERM=":          `\x1b\[38;5;196m(\x1b\[48;5;21m)?▄`,
		"NO_COLOR=1":          `H\*\*`,
	} {
		u := startPlay(t, "play r-pentomino --frames 1 --cell 1 --palette red --background blue", env)
		u.await(want)
		u.awaitExit(0)
	}
}

func TestPlayNeedsATerminal(t *testing.T) {
	cmd := exec.Command(binary(t), "play", "acorn")
	out, _ := cmd.CombinedOutput()
	if code := cmd.ProcessState.ExitCode(); code != exitUsage || !strings.Contains(string(out), "--format text") {
		t.Errorf("exit %d: %s", code, out)
	}
}

// After many partial redraws, a real terminal shows what the text format has.
func TestPlayInTmuxMatchesText(t *testing.T) {
	program := testenv.Program(t, "tmux")
	folder, err := os.MkdirTemp("", "tmux") // a socket needs a short path
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(folder)
	tmux := func(args ...string) string {
		out, err := exec.Command(program, append([]string{"-S", filepath.Join(folder, "s"), "-f", os.DevNull}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("tmux %s: %v: %s", args[0], err, out)
		}
		return string(out)
	}
	capture := func(status string) string {
		for late := time.Now().Add(ptyPatience); ; time.Sleep(10 * time.Millisecond) {
			screen := tmux("capture-pane", "-p")
			if picture, _, ok := strings.Cut(screen, status); ok {
				return picture
			}
			if time.Now().After(late) {
				t.Fatalf("no %q came:\n%s", status, screen)
			}
		}
	}

	const seed = "--soup 60x20 --board 60x20 --wrap"
	tmux("new-session", "-d", "-x", "60", "-y", "21", "env NO_COLOR=1 "+binary(t)+" play --hold 1h "+seed)
	defer tmux("kill-server")
	capture(" generation 0 ")
	tmux("send-keys", strings.Repeat("n", 40))
	got := capture(" generation 40 ")

	text, err := exec.Command(binary(t), strings.Fields(seed+" --start 40 --frames 1 --format text -o -")...).Output()
	if err != nil {
		t.Fatal(err)
	}
	want := ""
	for line := range strings.Lines(string(text)) {
		want += strings.TrimRight(line, " \n") + "\n"
	}
	if got != want || !strings.Contains(got, "*") {
		t.Errorf("the screen is\n%s\nwant\n%s", got, want)
	}
}
