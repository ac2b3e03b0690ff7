package main

import (
	"bytes"
	"cmp"
	"context"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// A desk is a folder to run in. It starts with old.gif, which a run that fails
// must leave as it was.
type desk struct {
	t         *testing.T
	dir, temp string
}

const older = "an older file"

func newDesk(t *testing.T) *desk {
	t.Helper()
	d := &desk{t, t.TempDir(), t.TempDir()}
	if err := os.WriteFile(d.path("old.gif"), []byte(older), 0o666); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) command(args ...string) *exec.Cmd {
	// The limit turns a hang into a failure. It is no test of speed.
	ctx, cancel := context.WithTimeout(d.t.Context(), 2*time.Minute)
	d.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, binary(d.t), args...)
	cmd.Dir, cmd.Stderr, cmd.Env = d.dir, new(bytes.Buffer), append(os.Environ(), "TMPDIR="+d.temp)
	return cmd
}

func (d *desk) start(cmd *exec.Cmd) {
	d.t.Helper()
	if err := cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
}

// wantExit waits for an exit code and a message, and returns all of stderr.
func (d *desk) wantExit(cmd *exec.Cmd, code int, message string) string {
	d.t.Helper()
	_ = cmd.Wait()
	stderr := cmd.Stderr.(*bytes.Buffer).String()
	if cmd.ProcessState.ExitCode() != code || !strings.Contains(stderr, message) || code != 0 && strings.Count(stderr, "\n") != 1 {
		d.t.Errorf("%.200q: %v, saying %.300q; want %d, saying %q", cmd.Args[1:], cmd.ProcessState, stderr, code, message)
	}
	return stderr
}

func (d *desk) run(code int, message string, args ...string) {
	d.t.Helper()
	cmd := d.command(args...)
	d.start(cmd)
	d.wantExit(cmd, code, message)
}

// sitAt returns a desk for a test that is not parallel, at which call may be used.
func sitAt(t *testing.T) *desk {
	d := newDesk(t)
	t.Chdir(d.dir)
	t.Setenv("TMPDIR", d.temp)
	return d
}

// call runs a command in this process, for tests that have hundreds. It returns the exit code and stderr.
func (d *desk) call(args ...string) (code int, said string) {
	log, err := os.CreateTemp(d.temp, "")
	if err != nil {
		d.t.Fatal(err)
	}
	defer os.Remove(log.Name())
	defer log.Close()
	// The command sets both for its own process.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	os.Stderr = log
	drafts := new(output.Set)
	err = dispatch(d.t.Context(), args, drafts)
	drafts.Discard()
	code = report(err)
	text, _ := os.ReadFile(log.Name())
	return code, string(text)
}

// wantOnly wants old.gif unchanged, the given names, and nothing else anywhere.
func (d *desk) wantOnly(names ...string) {
	d.t.Helper()
	if data, _ := os.ReadFile(d.path("old.gif")); string(data) != older {
		d.t.Error("the older file was harmed")
	}
	for _, folder := range []string{d.dir, d.temp} {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if entry.Name() != "old.gif" && !slices.Contains(names, entry.Name()) {
				d.t.Errorf("%s was left behind", entry.Name())
			}
		}
	}
}

func (d *desk) frames(name string) int {
	d.t.Helper()
	data, err := os.ReadFile(d.path(name))
	if err != nil {
		d.t.Fatal(err)
	}
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		d.t.Fatalf("%s: %v", name, err)
	}
	return len(g.Image)
}

func TestRunsThatShareAName(t *testing.T) {
	d := newDesk(t)
	var runs []*exec.Cmd
	for _, args := range []string{"gosper-gun -o one.gif", "pentadecathlon -o one.gif", "pulsar", "pulsar", "pulsar"} {
		runs = append(runs, d.command(strings.Fields(args)...))
		d.start(runs[len(runs)-1])
	}
	for _, cmd := range runs {
		d.wantExit(cmd, 0, "")
	}
	if n := d.frames("one.gif"); n != 30 && n != 15 {
		t.Errorf("the file has %d frames, so it is from neither run", n)
	}
	if n := d.frames("pulsar.gif") + d.frames("pulsar-2.gif") + d.frames("pulsar-3.gif"); n != 9 {
		t.Errorf("three pulsars have %d frames", n)
	}
	d.wantOnly("one.gif", "pulsar.gif", "pulsar-2.gif", "pulsar-3.gif")
}

func TestEveryNumberAtItsExtremes(t *testing.T) {
	zeroIsFine := []string{"random-seed", "turn", "start", "hold", "hold-end", "ramp", "tween", "plays", "margin", "trail", "gap", "glow"}
	seedFor := map[string]string{
		"font-size": "--text=A", "text-width": "--text=A", "density": "--soup=9x9", "random-seed": "--soup=9x9",
		"image-width": "--image=in.png", "threshold": "--image=in.png", "soup": "-q",
	}
	d := sitAt(t)
	d.run(0, "", "glider", "-o", "in.png")
	for _, s := range settings.Of(settings.Render) {
		form, known := map[string]string{"WxH": "#x#", "X,Y,WxH": "0,0,#x#", "D": "#", "SIZE": "#", "K/N": "#/2"}[s.Arg]
		if !known && s.Kind != settings.Number {
			continue
		}
		for _, n := range []string{"0", "-1", "NaN", "Inf", "1e999", "4000000000000000000", "99999999999999999999", ""} {
			code := 2
			if n == "0" && slices.Contains(zeroIsFine, s.Name) || s.Name == "random-seed" && len(n) == 19 {
				code = 0
			}
			value := strings.ReplaceAll(cmp.Or(form, "#"), "#", n)
			got, said := d.call(cmp.Or(seedFor[s.Name], "glider"), "--"+s.Name+"="+value, "-o", os.DevNull)
			if got != code || code != 0 && (!strings.Contains(said, "--"+s.Name) || strings.Count(said, "\n") != 1) {
				t.Errorf("--%s=%s: exit %d, saying %.300q; want %d", s.Name, value, got, said, code)
			}
		}
	}
	d.wantOnly("in.png")
}

func TestAbsurdSizesAreRefused(t *testing.T) {
	d := newDesk(t)
	for _, args := range []string{
		"--soup 60000x60000", "glider --size 16384x16384", "glider --size 8000x8000 --max-memory 100MB",
		"glider --board 1000000x1000000 --cell 1", "glider --view 0,0,100000x100000 --format text",
		"glider --duration 24h --fps 240", "glider --frames 1000000 --tween 60", "glider --frames 1000000 --step 10000000000",
		"glider --frames 1000 --plays 60000 --format y4m", "glider --at 4000000000000000000,0", "acorn --start 1000000000000001",
		"--text " + strings.Repeat("A", 20000), "--text " + strings.Repeat("A", 2000) + " --font sans --font-size 500",
		"card " + strings.Repeat("W", 2000), "glider --caption " + strings.Repeat("x", 400),
	} {
		d.run(2, "", strings.Fields(args)...)
	}
	d.wantOnly()
}
