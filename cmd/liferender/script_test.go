package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: *update,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "probe": probe, "files": files, "smaller": smaller, "write": write,
		},
		Setup: func(env *testscript.Env) error {
			examples, err := filepath.Abs("../../examples")
			env.Setenv("EXAMPLES", examples)
			return err
		},
	})
}

// exits CODE ARG... runs liferender, and wants that exit code and one line of error.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	var exit *exec.ExitError
	if err := ts.Exec("liferender", args[1:]...); !errors.As(err, &exit) || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
	if stderr := ts.ReadFile("stderr"); strings.Count(stderr, "\n") != 1 || !strings.HasPrefix(stderr, "liferender: ") {
		ts.Fatalf("the error is not one line: %q", stderr)
	}
}

// probe FILE decodes a GIF or PNG and describes it on stdout.
func probe(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(args[0]))
	if m, err := png.Decode(bytes.NewReader(data)); err == nil {
		fmt.Fprintf(ts.Stdout(), "png %dx%d\n", m.Bounds().Dx(), m.Bounds().Dy())
		return
	}
	g, err := gif.DecodeAll(bytes.NewReader(data))
	ts.Check(err)
	total := 0
	for _, delay := range g.Delay {
		total += delay
	}
	fmt.Fprintf(ts.Stdout(), "gif %dx%d frames=%d cs=%d least=%d loop=%d\n",
		g.Config.Width, g.Config.Height, len(g.Image), total, slices.Min(g.Delay), g.LoopCount)
}

// files DIR NAME... wants exactly those names in a folder, hidden ones included.
func files(ts *testscript.TestScript, _ bool, args []string) {
	entries, err := os.ReadDir(ts.MkAbs(args[0]))
	ts.Check(err)
	var names []string
	for _, entry := range entries {
		if entry.Name() != ".tmp" { // testscript's own
			names = append(names, entry.Name())
		}
	}
	if want := slices.Sorted(slices.Values(args[1:])); !slices.Equal(names, want) {
		ts.Fatalf("%s holds %q, want %q", args[0], names, want)
	}
}

// smaller FILE BYTES wants a file of at most so many bytes.
func smaller(ts *testscript.TestScript, negated bool, args []string) {
	limit, err := strconv.Atoi(args[1])
	ts.Check(err)
	if size := len(ts.ReadFile(args[0])); size <= limit == negated {
		ts.Fatalf("%s has %d bytes, against %d", args[0], size, limit)
	}
}

// write FILE TEXT makes a file of a text with Go's escapes, for bytes that a script cannot hold.
func write(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}
