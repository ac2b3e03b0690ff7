package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// A command is words with spaces between them. No shell reads it: all that is
// special is double quotes around a word, and NAME=VALUE before the program.
type command string

func commandf(format string, args ...any) command { return command(fmt.Sprintf(format, args...)) }

func (c command) split() (env, args []string) {
	for _, word := range regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(string(c), -1) {
		if len(args) == 0 && strings.Contains(word, "=") {
			env = append(env, word)
		} else {
			args = append(args, strings.Trim(word, `"`))
		}
	}
	return env, args
}

// A sample is what running a command cost and gave.
type sample struct {
	time   time.Duration
	memory int64   // peak resident bytes; 0 if not measured
	size   int64   // of the files written
	psnr   float64 // of a GIF, in decibels; 0 if not measured
	output string
}

var errMissing = errors.New("not installed")

// A lab runs commands in a scratch folder.
type lab struct {
	dir        string
	liferender string
	gnuTime    string // "" if there is none
	runs       int
}

// newLab builds liferender in dir.
func newLab(ctx context.Context, dir string, runs int) (*lab, error) {
	build := exec.CommandContext(ctx, "go", "build", "-o", dir, "github.com/liferender/liferender/cmd/liferender")
	if out, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building liferender: %w\n%s", err, out)
	}
	return &lab{dir: dir, liferender: filepath.Join(dir, "liferender"), gnuTime: findGNUTime(ctx), runs: runs}, nil
}

// findGNUTime looks for the program that reports peak memory. We cannot ask the
// kernel ourselves: a child of a Go program shares its parent's memory until
// exec, so that its ru_maxrss is never less than the parent's peak.
func findGNUTime(ctx context.Context) string {
	for _, name := range []string{"time", "gtime"} {
		if out, _ := exec.CommandContext(ctx, name, "--version").CombinedOutput(); strings.Contains(string(out), "GNU") {
			return name
		}
	}
	return ""
}

// find returns the path of a command's program.
func (l *lab) find(program string) (string, error) {
	if program == "liferender" {
		return exec.LookPath(l.liferender)
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return "", fmt.Errorf("%s is %w", program, errMissing)
	}
	return path, nil
}

// A gauge is what a run is for. GNU time would add its own start-up to a time.
type gauge int

const (
	forTime gauge = iota
	forMemory
)

// run runs c to its end in dir.
func (l *lab) run(ctx context.Context, dir string, c command, g gauge) (sample, error) {
	env, args := c.split()
	name := args[0]
	var err error
	if args[0], err = l.find(name); err != nil {
		return sample{}, err
	}
	watched := g == forMemory && l.gnuTime != ""
	if watched {
		args = append([]string{l.gnuTime, "-f", "peak %M KiB"}, args...)
	}
	process := exec.CommandContext(ctx, args[0], args[1:]...)
	process.Dir, process.Env = dir, append(os.Environ(), env...)
	started := time.Now()
	out, err := process.CombinedOutput()
	s := sample{time: time.Since(started), output: string(out)}
	if err != nil {
		return s, fmt.Errorf("%s: %w\n%s", name, err, out)
	}
	if watched {
		s.memory = int64(lastCount(`peak (\d+) KiB`, s.output)) << 10
	}
	return s, nil
}
