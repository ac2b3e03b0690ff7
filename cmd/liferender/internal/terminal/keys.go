package terminal

import (
	"errors"
	"io"
	"time"
)

// An Event is a key, as the byte that it sends, or else [Changed].
type Event int

// The events that are not plain characters.
const (
	// Changed means that the window was resized, or that another program has
	// used it. Answer with [Terminal.Refresh].
	Changed Event = -1
	// Interrupt is Ctrl-C, Ctrl-\ or the loss of the keyboard.
	Interrupt Event = 'C' & control
	// Stop is Ctrl-Z. No more keys are read until [Terminal.Suspend] returns.
	Stop Event = 'Z' & control

	abort   Event = '\\' & control
	control       = 0x1f
)

// Events returns what happens to the terminal, in order.
func (t *Terminal) Events() <-chan Event { return t.events }

// send reports whether the event was taken before the terminal was closed.
func (t *Terminal) send(e Event) bool {
	select {
	case t.events <- e:
		return true
	case <-t.closed:
		return false
	}
}

// readKeys turns keys into events. If endIsKey, the end of the file is passed over.
func (t *Terminal) readKeys(keyboard io.Reader, endIsKey bool) {
	var key [1]byte
	for {
		_, err := keyboard.Read(key[:])
		if endIsKey && errors.Is(err, io.EOF) {
			time.Sleep(10 * time.Millisecond) // in case it really has ended
			continue
		}
		e := Event(key[0])
		if err != nil || e == abort {
			e = Interrupt
		}
		if !t.send(e) || err != nil {
			return
		}
		if e == Stop {
			// A read from the background would stop the job again, even as it
			// is being told to end.
			select {
			case <-t.resumed:
			case <-t.closed:
				return
			}
		}
	}
}
