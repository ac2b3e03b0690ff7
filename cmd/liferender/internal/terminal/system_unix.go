//go:build unix

package terminal

import (
	"context"
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

const (
	keyboardDevice = "/dev/tty"
	// usualDepth is what a terminal has if the environment does not say.
	usualDepth = indexedColor
	// endIsKey is false, as a raw terminal ends only when it has gone.
	endIsKey = false
)

// enableEscapes has nothing to do, as they are always on.
func enableEscapes() (restore func()) { return func() {} }

// watchWindow starts to turn signals into events.
func (t *Terminal) watchWindow() {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, unix.SIGWINCH, unix.SIGCONT)
	go func() {
		defer signal.Stop(signals)
		for {
			select {
			case <-t.closed:
				return
			case <-signals:
				t.send(Changed)
			}
		}
	}()
}

// stopJob does what Ctrl-Z does outside raw mode, and waits to be in the
// foreground. Where no shell could resume the job, the system does not stop it.
func stopJob(ctx context.Context, keyboard *os.File) error {
	if err := unix.Kill(0, unix.SIGTSTP); err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
		if inForeground(keyboard) {
			return nil
		}
	}
}

// inForeground is also true of a terminal that has no job control.
func inForeground(keyboard *os.File) bool {
	foreground, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPGRP)
	ours, _ := unix.Getpgid(0)
	return err != nil || foreground == ours
}
