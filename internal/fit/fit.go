// Package fit finds the best clip that stays within a limit of size, by a loop
// around the two steps: direct a Script, render it, and weigh the file.
package fit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/render"
	"github.com/liferender/liferender/internal/script"
)

// A Clip is a Script that can be played, and is small enough.
type Clip struct {
	Script   *script.Script
	Renderer *render.Renderer
	Notes    []string
	// Files holds those that were made to weigh them, unless they were large.
	Files map[format.Format]*File

	shared *render.Shared
}

// A Job is what to fit.
type Job struct {
	direct.Director
	Options option.Clip
	Config  render.Config
	// Progress is told of each file that is tried.
	Progress render.Progress
	// Set, if not nil, is what the first card of one has settled, or is to.
	Set *Set
}

// A Set is what the cards of one have in common: the economy from which they start, so
// that they look alike, and the work that they share.
type Set struct {
	settled bool
	economy direct.Economy
	shared  *render.Shared
}

// Settled reports whether a first card has been fitted.
func (s *Set) Settled() bool { return s.settled }

// Unshared returns s for a card that differs from the first in more than its words.
func (s *Set) Unshared() *Set { return &Set{settled: true, economy: s.economy} }

// Best returns the clip with the least economy that is small enough.
func (j Job) Best(ctx context.Context) (*Clip, error) {
	full, err := j.write(ctx, direct.Economy{})
	if err != nil {
		return nil, err
	}
	rungs := direct.Ladder(j.Economies())
	rungs.LastResorts(&j.Options.Output)
	if j.Set != nil && j.Set.settled {
		rungs = rungs[max(slices.Index(rungs, j.Set.economy), 0):]
	}
	best, e, fits, err := j.descend(ctx, full, rungs)
	if err == nil && !fits {
		best, err = j.overLimit(ctx, full, best)
		e = direct.Economy{}
	}
	if err != nil {
		return nil, err
	}
	if lost := direct.GivenUp(full, best.Script, e); lost != "" {
		best.Notes = append(best.Notes, fmt.Sprintf("to stay under %s: %s", bytesize.Format(j.tightestLimit(best.Script)), lost))
	}
	if j.Set != nil && !j.Set.settled {
		err = best.Renderer.Prepare(ctx)
		*j.Set = Set{err == nil, e, best.shared}
	}
	return best, err
}

func (j Job) clip(s *script.Script, e direct.Economy) (*Clip, error) {
	switch {
	case j.Set == nil:
	case !j.Set.settled:
		j.Config.Shared = new(render.Shared)
	case e == j.Set.economy:
		j.Config.Shared = j.Set.shared
	}
	r, err := render.New(s, j.Config)
	if err != nil {
		return nil, err
	}
	c := &Clip{Script: s, Renderer: r, Notes: slices.Concat(s.Notes, j.Options.Notes(s), r.Notes())}
	if s.Common {
		c.shared = j.Config.Shared
	}
	return c, nil
}

// sizeLimit returns the most bytes in a file of format f, or 0; and whether a
// larger file is an error, rather than just a pity.
func (j Job) sizeLimit(s *script.Script, f format.Format) (limit int64, strict bool) {
	o := &j.Options
	if limit = cmp.Or(o.MaxSize, o.Target.BytesOf(s, f)); limit > 0 && f.Is(format.Sized) {
		// What is asked of a still wins over a destination.
		return limit, o.MaxSize > 0 || f.Is(format.Moving)
	}
	if f != format.GIF {
		return 0, false
	}
	return j.UsualBytes(), false
}

func (j Job) tightestLimit(s *script.Script) int64 {
	least := int64(math.MaxInt64)
	for _, kind := range j.Config.Formats {
		if limit, _ := j.sizeLimit(s, kind); limit > 0 {
			least = min(least, limit)
		}
	}
	return least
}

// overLimit explains that not even the smallest clip fits: as an error, or for
// a limit that is not strict, as a note on the full clip.
func (j Job) overLimit(ctx context.Context, full *script.Script, smallest *Clip) (*Clip, error) {
	for _, kind := range j.Config.Formats {
		limit, strict := j.sizeLimit(smallest.Script, kind)
		if !strict {
			continue
		}
		file := &File{limit: math.MaxInt64}
		if err := smallest.Renderer.Encode(ctx, j.Progress, render.Output{Format: kind, Writer: file}); err != nil {
			return nil, err
		}
		if file.size > limit {
			return nil, fault.TooLarge.Errorf("max-size", "the %v cannot fit in %s: the smallest is %s; allow more with --max-size, or leave more to be chosen, such as --cell, --trail or --frames",
				kind, bytesize.Format(limit), bytesize.Format(file.size))
		}
	}
	c, err := j.clip(full, direct.Economy{})
	if err == nil {
		c.Notes = append(c.Notes, "the options leave no way to stay under "+bytesize.Format(j.tightestLimit(full)))
	}
	return c, err
}
