// Liferender runs Conway's Game of Life, colours each cell by its age, and
// writes animations, pictures and video. Run liferender --help for its use.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"
	"unicode"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/internal/base/fault"
)

func main() { os.Exit(run(os.Args[1:])) }

// The exit codes. A signal gives 128 plus its number.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// patience is how long a signal waits for a command that is stuck on a pipe.
const patience = time.Second

func run(args []string) int {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A closed pipe must be an error from Write, so that drafts are removed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	drafts := new(output.Set)
	defer drafts.Discard()
	done := make(chan error, 1)
	go func() { done <- dispatch(ctx, args, drafts) }()

	select {
	case err := <-done:
		return report(err)
	case received := <-signals:
		cancel()
		select {
		case err := <-done:
			if err == nil {
				return exitOK // it had finished, or ends that way
			}
		case <-time.After(patience):
		}
		fmt.Fprintln(os.Stderr, "liferender: interrupted")
		number, _ := received.(syscall.Signal)
		return 128 + int(number)
	}
}

// report prints an error, and returns the exit code for it.
func report(err error) int {
	if errors.Is(err, context.Canceled) { // Ctrl-C, read as a key
		return 128 + int(syscall.SIGINT)
	}
	if err == nil || errors.Is(err, output.ErrUnwanted) || output.IsBrokenPipe(err) {
		return exitOK
	}
	fmt.Fprintln(os.Stderr, "liferender:", oneLine(err.Error()))
	if fault.IsUsage(err) {
		return exitUsage
	}
	return exitFailure
}

// oneLine makes text from a file or a name harmless to a terminal.
func oneLine(s string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, s)
}
