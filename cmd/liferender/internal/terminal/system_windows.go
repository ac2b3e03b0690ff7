package terminal

import (
	"context"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

const (
	keyboardDevice = "CONIN$"
	// usualDepth is that of every console that knows escape sequences.
	usualDepth = trueColor
	// endIsKey is true, as Go reads Ctrl-Z from a console as the end of the file.
	endIsKey = true
)

// enableEscapes has the console obey escape sequences.
func enableEscapes() (restore func()) {
	console := windows.Handle(os.Stdout.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return func() {}
	}
	_ = windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	return func() { _ = windows.SetConsoleMode(console, mode) }
}

// watchWindow starts to poll the window's size, as no signal tells of it.
func (t *Terminal) watchWindow() {
	size := windowSize()
	go func() {
		for {
			select {
			case <-t.closed:
				return
			case <-time.After(200 * time.Millisecond):
			}
			if now := windowSize(); now != size {
				size = now
				t.send(Changed)
			}
		}
	}()
}

// stopJob returns at once, as Windows has no job control.
func stopJob(context.Context, *os.File) error { return nil }
