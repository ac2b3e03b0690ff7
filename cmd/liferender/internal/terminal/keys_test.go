package terminal

import (
	"io"
	"os"
	"slices"
	"testing"
)

// A console reads as Go's does on Windows: Ctrl-Z is the end of the file, once.
type console []byte

func (c *console) Read(p []byte) (int, error) {
	if len(*c) == 0 {
		return 0, os.ErrClosed
	}
	if p[0], *c = (*c)[0], (*c)[1:]; Event(p[0]) == Stop {
		return 0, io.EOF
	}
	return 1, nil
}

func TestCtrlZDoesNotEndAConsole(t *testing.T) {
	for endIsKey, want := range map[bool][]Event{true: {'n', ' ', Interrupt}, false: {'n', Interrupt}} {
		terminal := &Terminal{events: make(chan Event, 9)}
		terminal.readKeys(new(console("n\x1a\x1a ")), endIsKey)
		close(terminal.events)
		var got []Event
		for e := range terminal.events {
			got = append(got, e)
		}
		if !slices.Equal(got, want) {
			t.Errorf("endIsKey %v: got %v, want %v", endIsKey, got, want)
		}
	}
}
