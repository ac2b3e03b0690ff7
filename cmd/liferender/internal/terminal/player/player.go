// Package player plays clips in the terminal: it fits them to the window, keeps
// time and obeys the keys.
package player

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"runtime/debug"
	"time"

	"github.com/liferender/liferender/cmd/liferender/internal/terminal"
)

// Play shows s until it ends or the user quits. After Ctrl-C it returns
// context.Canceled. However it ends, the terminal is left as it was found.
func Play(ctx context.Context, s Show) error {
	t, err := terminal.Open()
	if err != nil {
		return err
	}
	defer t.Close()
	if !t.HasColor() {
		// A star is whatever is not transparent.
		s.Options.Palette = s.Options.Palette.WithBackground(color.NRGBA{})
		s.Options.Trail, s.Options.Glow, s.Options.Grid = new(0), 0, new(false)
	}
	p := &player{terminal: t, show: s.begun(), shown: frame{label: "looking ahead"}}
	p.load(ctx)
	defer func() { p.feed.stop() }()
	return p.run(ctx)
}

// A feed makes frames in the background, so that keys work while it plans.
type feed struct {
	canvas image.Point
	frames chan frame
	ended  chan error
	stop   context.CancelFunc
}

func newFeed(ctx context.Context, s Show, canvas image.Point, from position) *feed {
	f := &feed{canvas: canvas, frames: make(chan frame), ended: make(chan error, 1)}
	ctx, f.stop = context.WithCancel(ctx)
	go func() {
		defer func() {
			// Left alone, a panic here would skip the restoring of the terminal.
			if cause := recover(); cause != nil {
				f.ended <- fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		f.ended <- s.film(ctx, canvas, from, func(next frame) {
			select {
			case f.frames <- next:
			case <-ctx.Done():
			}
		})
	}()
	return f
}

type player struct {
	terminal *terminal.Terminal
	show     Show
	feed     *feed

	shown frame
	// stale is true until the feed's first frame, which replaces the one shown.
	stale  bool
	due    time.Time // of the next frame
	paused bool
	steps  int // asked for with n, and still to be taken
}

// load starts a feed for the window as it is now, from the frame that is shown.
func (p *player) load(ctx context.Context) {
	p.feed, p.stale = newFeed(ctx, p.show, p.terminal.Canvas(), p.shown.position), true
}

func (p *player) run(ctx context.Context) error {
	for dirty := true; ; {
		if dirty {
			if err := p.terminal.Draw(p.shown.image, p.status()); err != nil {
				return err
			}
		}
		dirty = true
		// A nil channel is one that we are not waiting for.
		var frames <-chan frame
		var ended <-chan error
		var alarm <-chan time.Time
		switch wait := time.Until(p.due); {
		case p.stale || p.steps > 0 || !p.paused && wait <= 0:
			frames, ended = p.feed.frames, p.feed.ended
		case !p.paused:
			alarm = time.After(wait)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-ended:
			return err
		case <-alarm:
			dirty = false
		case next := <-frames:
			p.advance(next)
		case e := <-p.terminal.Events():
			if e == 'q' {
				return nil
			}
			if err := p.handle(ctx, e); err != nil {
				return err
			}
		}
	}
}

func (p *player) advance(next frame) {
	if p.steps > 0 && !p.stale && !next.held {
		p.steps--
	}
	// Counting from when it was due keeps the rate exact, but time lost to a
	// pause or a slow terminal is not made up.
	if now := time.Now(); p.paused || p.stale || now.Sub(p.due) > next.stay {
		p.due = now
	}
	p.shown, p.stale, p.due = next, false, p.due.Add(next.stay)
}

func (p *player) handle(ctx context.Context, e terminal.Event) (err error) {
	switch e {
	case ' ':
		p.paused, p.steps = !p.paused, 0
	case 'n':
		p.paused = true
		p.steps++
	case terminal.Interrupt:
		return context.Canceled
	case terminal.Stop:
		err = p.terminal.Suspend(ctx)
	case terminal.Changed:
		err = p.terminal.Refresh()
	}
	if p.terminal.Canvas() != p.feed.canvas {
		p.feed.stop()
		p.load(ctx)
	}
	return err
}

func (p *player) status() string {
	space := "pause"
	if p.paused {
		space = "resume"
	}
	return fmt.Sprintf(" %s   [space] %-6s  [n] step  [q] quit   %s", p.shown.label, space, p.show.Title)
}
