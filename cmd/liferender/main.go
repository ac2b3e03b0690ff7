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
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	// A closed pipe must be an error from Write, so that drafts are removed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	drafts := new(output.Set)
	done := make(chan error, 1)
	go func() { done <- dispatch(ctx, args, drafts) }()

	select {
	case err := <-done:
		drafts.Discard()
		signal.Stop(signals) // there is nothing left to tidy, and stderr may be stalled
		return report(err)
	case received := <-signals:
		cancel()
		return interrupted(received, done, drafts)
	}
}

// interrupted ends a run whose command has been cancelled, and returns its exit code.
func interrupted(by os.Signal, done <-chan error, drafts *output.Set) int {
	ended, err := await(done)
	drafts.Discard() // waits for renames that have begun
	message := "liferender: interrupted"
	if drafts.Published() {
		if message += ", after the files were written"; !ended {
			ended, err = await(done)
		}
	}
	if ended && err == nil {
		return exitOK // it had finished, or ends that way
	}
	said := make(chan error, 1)
	go func() {
		_, err := fmt.Fprintln(os.Stderr, message)
		said <- err
	}()
	_, _ = await(said)
	number, _ := by.(syscall.Signal)
	return 128 + int(number)
}

// await returns the outcome of something that may be stuck, if it comes in time.
func await(outcome <-chan error) (ended bool, err error) {
	select {
	case err := <-outcome:
		return true, err
	case <-time.After(patience):
		return false, nil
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
	fmt.Fprintln(os.Stderr, "liferender:", oneLine(fault.WithFlags(err.Error())))
	if fault.IsUsage(err) {
		return exitUsage
	}
	return exitFailure
}

// commandsTerminal reports whether c could move the cursor, start an escape
// sequence or reorder what follows it.
func commandsTerminal(c rune) bool {
	return unicode.IsControl(c) || unicode.In(c, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// oneLine makes text from a file or a name harmless to a terminal.
func oneLine(s string) string {
	return strings.Map(func(c rune) rune {
		if commandsTerminal(c) {
			return ' '
		}
		return c
	}, s)
}
