package fit

import (
	"context"

	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/render/flash"
	"github.com/liferender/liferender/internal/script"
)

// paces are takes a second that a GIF plays evenly, after none. At the last nothing can strobe.
var paces = [...]float64{0, 20, 12.5, 10, 100.0 / 12, 5}

// Calmed returns a director that slows the Scripts of d until they do not strobe. Where the options
// leave it no way to, they get a note.
func Calmed(d direct.Director, formats format.Set, set *Set) direct.Director {
	if !formats.Any(format.Moving) || !formats.Any(format.Pictorial) {
		return d
	}
	return &calmed{Director: d, replays: formats.Any(format.Timed), set: set, shares: map[direct.Economy]float64{}}
}

type calmed struct {
	direct.Director
	replays bool
	set     *Set
	// first is the pace that the full clip needs, and no economy makes cells flash less.
	first int
	// shares has what was measured, by the economies that bear on it.
	shares map[direct.Economy]float64
}

func (c *calmed) Write(ctx context.Context, e direct.Economy) (*script.Script, error) {
	const safe = 0.94 * flash.Limit // as the measure is from samples
	var given *script.Script
	strobes := false
	for i := c.first; i < len(paces); i++ {
		slowed := e
		slowed.Pace = paces[i]
		s, err := c.Director.Write(ctx, slowed)
		if err != nil || s.Common && c.set != nil && c.set.settled { // it moves as the first card did
			return s, err
		}
		if given != nil && s.Rate == given.Rate && s.Ticks() == given.Ticks() && s.Lead().Timeline.Takes == given.Lead().Timeline.Takes {
			continue
		}
		share, err := c.worst(ctx, s, slowed)
		if err != nil || share <= safe {
			if e == (direct.Economy{}) {
				c.first = i
			}
			if i > 0 {
				s.Summary += "; slowed so that it does not strobe"
			}
			return s, err
		}
		if given == nil {
			given, strobes = s, share > flash.Limit
		}
	}
	given.Notes.AddIf(strobes, "it strobes by the measure of WCAG, which can cause seizures; lower --fps, or leave the pace to be chosen")
	return given, nil
}

// worst returns the share of the screen that flashes, which does not depend on trails, colours or quality.
func (c *calmed) worst(ctx context.Context, s *script.Script, e direct.Economy) (share float64, err error) {
	key := direct.Economy{Plain: e.Plain, Shrink: e.Shrink, Takes: e.Takes, Pace: e.Pace}
	share, known := c.shares[key]
	if !known {
		share, err = flash.Worst(ctx, s, c.replays, flash.Limit)
		c.shares[key] = share
	}
	return share, err
}
