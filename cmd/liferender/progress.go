package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/liferender/liferender/internal/engine"
)

// A progress is a line that says how the work goes, drawn only on a terminal: a bar
// while frames are counted, and otherwise how far the world has run.
type progress struct {
	mu      sync.Mutex
	enabled bool
	// began is when the work did, and started the pass of which done is counted.
	began, started, counted time.Time
	done, total, width      int
	generation, goal        atomic.Int64
	stop                    func()
}

// newProgress starts one, which follows the worlds that run under the context returned.
func (j *job) newProgress(ctx context.Context) (context.Context, *progress) {
	const pause = 100 * time.Millisecond
	p := &progress{enabled: !j.Quiet && isTerminal(os.Stderr), began: time.Now()}
	if !p.enabled {
		return ctx, p
	}
	drawing, stop := context.WithCancel(ctx)
	p.stop, j.progress = stop, p
	go func() {
		for ticks := time.Tick(pause); ; {
			select {
			case <-drawing.Done():
				return
			case now := <-ticks:
				p.draw(now)
			}
		}
	}()
	return engine.WithWatcher(ctx, func(generation, goal int64) {
		p.generation.Store(generation)
		p.goal.Store(goal)
	}), p
}

func (p *progress) update(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.counted = time.Now(); done < p.done || p.done == 0 { // a new pass
		p.started = p.counted
	}
	p.done, p.total = done, total
}

func (p *progress) draw(now time.Time) {
	const cells, patience = 24, 500 * time.Millisecond
	p.mu.Lock()
	defer p.mu.Unlock()
	var line string
	switch generation, goal := p.generation.Load(), p.goal.Load(); {
	case !p.enabled:
		return
	case p.done > 0 && p.done < p.total && now.Sub(p.counted) < 4*patience:
		left := time.Duration(float64(now.Sub(p.started)) * float64(p.total-p.done) / float64(p.done))
		full := cells * p.done / p.total
		line = fmt.Sprintf("[%s%s] %3d%%  %d/%d  ETA %v", strings.Repeat("#", full), strings.Repeat("-", cells-full),
			100*p.done/p.total, p.done, p.total, left.Round(time.Second))
	case now.Sub(p.began) < patience:
		return
	case generation == 0:
		line = fmt.Sprintf("working, %v so far", now.Sub(p.began).Round(time.Second))
	default:
		if line = fmt.Sprintf("running: generation %d", generation); goal > generation+1 {
			line += fmt.Sprintf(" of %d", goal)
		}
		line += fmt.Sprintf(", %v so far", now.Sub(p.began).Round(time.Second))
	}
	fmt.Fprintf(os.Stderr, "\r%-*s", p.width, line)
	p.width = max(p.width, len(line))
}

// print writes a line in the place of p's, if there is a p.
func (p *progress) print(line string) {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.erase()
	}
	fmt.Fprintln(os.Stderr, line)
}

func (p *progress) erase() {
	if p.width > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", p.width, "")
		p.width = 0
	}
}

// clear takes the line off the screen for good.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.enabled {
		p.stop()
		p.erase()
		p.enabled = false
	}
}
