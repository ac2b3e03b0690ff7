// Package terminal takes over the user's terminal to draw pictures and read
// keys, and gives it back as it was.
package terminal

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"

	"golang.org/x/term"
)

// The alternate screen keeps the shell's scrollback. Without line wrap, neither
// a long status line nor a window that has just shrunk can scroll the picture.
// It is cleared on leaving, or after a resize tmux spills it into the shell's.
const (
	enterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l"
	leaveScreen = "\x1b[0m\x1b[2J\x1b[?7h\x1b[?25h\x1b[?1049l"
)

// A Terminal is standard output in full-screen use, with its keyboard. Its
// methods are for one goroutine.
type Terminal struct {
	// keyboard is never closed, as on Windows that would wait for another key.
	keyboard *os.File
	cooked   *term.State
	// restoreOutput is nil while the terminal is not ours.
	restoreOutput func()
	screen        screen

	events  chan Event
	resumed chan struct{}
	closed  chan struct{}
}

// Available reports whether standard output is a terminal that can be drawn on.
func Available() bool {
	return term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("TERM") != "dumb"
}

// Open takes over the terminal until Close. It finds the keyboard even if
// standard input is a pipe.
func Open() (*Terminal, error) {
	t := &Terminal{
		keyboard: os.Stdin, screen: screen{depth: depthOf(os.Getenv)},
		events: make(chan Event), resumed: make(chan struct{}, 1), closed: make(chan struct{}),
	}
	var err error
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		t.keyboard, err = os.OpenFile(keyboardDevice, os.O_RDWR, 0)
	}
	if err == nil {
		t.cooked, err = term.GetState(int(t.keyboard.Fd()))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the terminal's keys: %w", err)
	}
	t.watchWindow()
	if err := t.Refresh(); err != nil {
		t.Close()
		return nil, err
	}
	go t.readKeys(t.keyboard, endIsKey)
	return t, nil
}

// Close gives the terminal back. It reports nothing, as it only fails once the
// terminal has gone.
func (t *Terminal) Close() {
	close(t.closed)
	t.leave()
}

// Refresh answers [Changed]. It measures the window and sets raw mode
// again, and has the next Draw repaint everything.
func (t *Terminal) Refresh() error {
	if _, err := term.MakeRaw(int(t.keyboard.Fd())); err != nil {
		return fmt.Errorf("cannot read the terminal's keys: %w", err)
	}
	t.screen.reset(windowSize())
	if t.restoreOutput != nil {
		return nil // entering twice makes some terminals forget the shell's cursor
	}
	t.restoreOutput = enableEscapes()
	_, err := os.Stdout.WriteString(enterScreen)
	return err
}

func (t *Terminal) leave() {
	if t.restoreOutput == nil {
		return
	}
	_, _ = os.Stdout.WriteString(leaveScreen)
	_ = term.Restore(int(t.keyboard.Fd()), t.cooked)
	t.restoreOutput()
	t.restoreOutput = nil
}

// Suspend answers [Stop]. It hands the terminal to the shell, and returns
// when the job is in the foreground again, after a Refresh.
func (t *Terminal) Suspend(ctx context.Context) error {
	t.leave()
	if err := stopJob(ctx, t.keyboard); err != nil {
		return err
	}
	err := t.Refresh()
	t.resumed <- struct{}{}
	return err
}

// windowSize returns the columns and rows. A serial line does not know its own.
func windowSize() image.Point {
	columns, rows, _ := term.GetSize(int(os.Stdout.Fd()))
	return image.Pt(cmp.Or(max(columns, 0), 80), cmp.Or(max(rows, 0), 24))
}

// Canvas returns the pixels that fit above the status line.
func (t *Terminal) Canvas() image.Point { return t.screen.canvas() }

// HasColor reports whether pixels have colours. If not, each is a character: *
// where it is opaque, and a space where it is transparent.
func (t *Terminal) HasColor() bool { return t.screen.depth != noColor }

// Draw shows m, which may be nil, in the middle of the canvas, and a line of
// status below it. Only what differs from the last Draw is sent.
func (t *Terminal) Draw(m image.Image, status string) error {
	_, err := os.Stdout.Write(t.screen.update(m, status))
	return err
}
