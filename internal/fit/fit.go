// Package fit finds the best clip that stays within a limit of size, by a loop
// around the two steps: direct a Script, render it, and weigh the file.
package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/render"
	"github.com/liferender/liferender/internal/script"
)

// A Clip is a Script that can be played, and is small enough.
type Clip struct {
	Script   *script.Script
	Renderer *render.Renderer
	Notes    []string
	// Files holds those that were made to weigh them, unless they were large.
	Files map[format.Format][]byte
}

type fitter struct {
	*direct.Director
	config   render.Config
	progress render.Progress
}

// Best returns the clip with the least economy that is small enough. progress is
// told of each file that is tried.
func Best(ctx context.Context, d *direct.Director, c render.Config, progress render.Progress) (*Clip, error) {
	f := fitter{d, c, progress}
	full, err := f.clip(d.Full)
	if err != nil {
		return nil, err
	}
	best, fits, err := f.descend(ctx, full)
	if err != nil {
		return nil, err
	}
	if !fits {
		return f.overLimit(ctx, full, best)
	}
	if lost := direct.GivenUp(full.Script, best.Script); lost != "" {
		best.Notes = append(best.Notes, fmt.Sprintf("to stay under %s: %s", bytesize.Format(f.tightestLimit()), lost))
	}
	return best, nil
}

func (f fitter) clip(s *script.Script) (*Clip, error) {
	r, err := render.New(s, f.config)
	if err != nil {
		return nil, err
	}
	return &Clip{Script: s, Renderer: r, Notes: slices.Concat(s.Notes, r.Notes())}, nil
}

func (f fitter) smaller(ctx context.Context, e direct.Economy) (*Clip, error) {
	s, err := f.Write(ctx, e)
	if err != nil {
		return nil, err
	}
	return f.clip(s)
}

// descend returns the clip on the highest rung that fits, or else on the lowest.
func (f fitter) descend(ctx context.Context, full *Clip) (best *Clip, fits bool, err error) {
	rungs := f.Economies()
	// The rungs up to above are too big, and those from below on need no trial.
	// Most clips are near the top, so stride down from there, and then bisect.
	for above, below := -1, len(rungs); above+1 < below; {
		i := (above + below) / 2
		if below == len(rungs) {
			i = min(2*above+2, below-1)
		}
		c := full
		if i > 0 {
			c, err = f.smaller(ctx, rungs[i])
		}
		if err == nil {
			err = f.measure(ctx, c)
		}
		switch {
		case err == nil:
			best, fits, below = c, true, i
		case errors.Is(err, errTooBig):
			if above = i; !fits {
				best = c
			}
		case fault.IsUsage(err) && i > 0: // too small for its caption, say
			below = i
		default:
			return nil, false, err
		}
		err = nil
	}
	return best, fits, nil
}

func (f fitter) tightestLimit() int64 {
	least := int64(math.MaxInt64)
	for _, kind := range f.config.Formats {
		if limit, _ := f.SizeLimit(kind); limit > 0 {
			least = min(least, limit)
		}
	}
	return least
}

// overLimit explains that not even the smallest clip fits: as an error, or for
// a limit that nobody asked for, as a note on the full clip.
func (f fitter) overLimit(ctx context.Context, full, smallest *Clip) (*Clip, error) {
	for _, kind := range f.config.Formats {
		limit, strict := f.SizeLimit(kind)
		if !strict {
			continue
		}
		file := &cappedWriter{limit: math.MaxInt64}
		if err := smallest.Renderer.Encode(ctx, f.progress, render.Output{Format: kind, Writer: file}); err != nil {
			return nil, err
		}
		if file.size > limit {
			return nil, fault.TooLarge.Errorf("max-size", "the %v cannot fit in %s: the smallest is %s; allow more with --max-size, or leave more to be chosen, such as --cell, --trail or --frames",
				kind, bytesize.Format(limit), bytesize.Format(file.size))
		}
	}
	full.Notes = append(full.Notes, "the flags leave no way to stay under "+bytesize.Format(f.tightestLimit()))
	return full, nil
}

// measure encodes c in each format that has a limit, and keeps the files.
func (f fitter) measure(ctx context.Context, c *Clip) error {
	files := map[format.Format]*cappedWriter{}
	var outputs []render.Output
	for _, kind := range f.config.Formats {
		if limit, _ := f.SizeLimit(kind); limit > 0 && files[kind] == nil {
			files[kind] = &cappedWriter{limit: limit, keep: true}
			outputs = append(outputs, render.Output{Format: kind, Writer: files[kind]})
		}
	}
	if err := c.Renderer.Encode(ctx, f.progress, outputs...); err != nil {
		return err
	}
	c.Files = map[format.Format][]byte{}
	for kind, file := range files {
		if file.keep {
			c.Files[kind] = file.data
		}
	}
	return nil
}

var errTooBig = errors.New("file too big")

// A cappedWriter counts what is written to it, and fails as soon as that is too much.
type cappedWriter struct {
	size, limit int64
	keep        bool
	data        []byte
}

func (s *cappedWriter) Write(p []byte) (int, error) {
	if s.size += int64(len(p)); s.size > s.limit {
		return 0, errTooBig
	}
	if s.size > 32<<20 { // cheaper to make again than to hold
		s.keep, s.data = false, nil
	}
	if s.keep {
		s.data = append(s.data, p...)
	}
	return len(p), nil
}
