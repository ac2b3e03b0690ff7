package main

import (
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/internal/base/fault"
)

// say prints a line for the user, unless they asked for quiet.
func (j *job) say(format string, args ...any) {
	if !j.Quiet {
		j.progress.print(oneLine(fault.WithFlags(fmt.Sprintf(format, args...))))
	}
}

func (j *job) warn(format string, args ...any) { j.say("liferender: warning: "+format, args...) }

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// note tells of a surprise, unless the text is empty.
func (j *job) note(text string) {
	if text != "" {
		j.say("liferender: note: %s", text)
	}
}

// noteDoubts says, before the work, how each ambiguous value was read.
func (j *job) noteDoubts() {
	for _, doubt := range j.Values.Doubts() {
		j.note(doubt)
	}
	for _, path := range j.Outputs {
		j.note(output.Doubt(path))
	}
}
