package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

// say prints a line for the user, unless they asked for quiet.
func (j *job) say(format string, args ...any) {
	if !j.Quiet {
		fmt.Fprintln(os.Stderr, oneLine(fmt.Sprintf(format, args...)))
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

// A progress is a bar with the time left, drawn only on a terminal.
type progress struct {
	enabled        bool
	started, drawn time.Time
	done, width    int
}

func (j *job) newProgress() *progress {
	return &progress{enabled: !j.Quiet && isTerminal(os.Stderr), started: time.Now(), drawn: time.Now()}
}

func (p *progress) update(done, total int) {
	const cells, pause = 24, 100 * time.Millisecond
	if !p.enabled {
		return
	}
	now := time.Now()
	if done < p.done || p.done == 0 { // a new pass
		p.started = now
	}
	if p.done = done; now.Sub(p.drawn) < pause || now.Sub(p.started) < pause || total == 0 {
		return
	}
	left := time.Duration(float64(now.Sub(p.started)) * float64(total-done) / float64(done))
	full := cells * done / total
	line := fmt.Sprintf("[%s%s] %3d%%  %d/%d  ETA %v", strings.Repeat("#", full), strings.Repeat("-", cells-full),
		100*done/total, done, total, left.Round(time.Second))
	fmt.Fprintf(os.Stderr, "\r%-*s", p.width, line)
	p.drawn, p.width = now, max(p.width, len(line))
}

// clear takes the bar off the screen.
func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", p.width, "")
		p.width = 0
	}
}
