package frames

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/liferender/liferender/internal/bytesize"
)

// sizeLimit returns the most bytes in a file of format f, or 0; and whether a
// larger file is an error, rather than just a pity.
func (d *director) sizeLimit(f Format) (limit int64, strict bool) {
	o := &d.o
	if limit = cmp.Or(o.MaxSize, d.limits.bytes); limit > 0 && f.is(sized) {
		return limit, true
	}
	if f != GIF || o.hasLength() || o.Loop || o.Cell > 0 || o.Size != (image.Point{}) {
		return 0, false
	}
	if d.story.card != nil {
		return d.story.card.bytes, false
	}
	return usualBytes, false
}

// fit returns the clip with the least economy that is small enough.
func (d *director) fit(ctx context.Context) (*Clip, error) {
	full, err := d.clip(ctx, economy{})
	if errors.Is(err, ErrNoLoop) && !d.o.Loop && d.story.card == nil {
		// The engine repeats, but what it leaves behind does not.
		d.story, d.subject = d.runStory(d.story.fate), image.Rectangle{}
		full, err = d.clip(ctx, economy{})
	}
	if err != nil {
		return nil, err
	}
	best, fits, err := d.descend(ctx, full)
	if err != nil {
		return nil, err
	}
	if !fits {
		return d.overLimit(ctx, full, best)
	}
	if lost := givenUp(full, best); lost != "" {
		best.notes = append(best.notes, fmt.Sprintf("to stay under %s: %s", bytesize.Format(d.tightestLimit()), lost))
	}
	return best, nil
}

// descend returns the clip on the highest rung that fits, or else on the lowest.
func (d *director) descend(ctx context.Context, full *Clip) (best *Clip, fits bool, err error) {
	rungs := d.ladder(full)
	// The rungs up to above are too big, and those from below on need no trial.
	// Most clips are near the top, so stride down from there, and then bisect.
	for above, below := -1, len(rungs); above+1 < below; {
		i := (above + below) / 2
		if below == len(rungs) {
			i = min(2*above+2, below-1)
		}
		c := full
		if i > 0 {
			c, err = d.clip(ctx, rungs[i])
		}
		if err == nil {
			err = d.measure(ctx, c)
		}
		switch {
		case err == nil:
			best, fits, below = c, true, i
		case errors.Is(err, errTooBig):
			if above = i; !fits {
				best = c
			}
		case errors.Is(err, ErrOptions) && i > 0: // too small for its caption, say
			below = i
		default:
			return nil, false, err
		}
		err = nil
	}
	return best, fits, nil
}

func (d *director) tightestLimit() int64 {
	least := int64(math.MaxInt64)
	for _, f := range d.o.Formats {
		if limit, _ := d.sizeLimit(f); limit > 0 {
			least = min(least, limit)
		}
	}
	return least
}

// overLimit explains that not even the smallest clip fits: as an error, or for
// a limit that nobody asked for, as a note on the full clip.
func (d *director) overLimit(ctx context.Context, full, smallest *Clip) (*Clip, error) {
	for _, f := range d.o.Formats {
		limit, strict := d.sizeLimit(f)
		if !strict {
			continue
		}
		file := &cappedWriter{limit: math.MaxInt64}
		if err := smallest.Encode(ctx, file, f); err != nil {
			return nil, err
		}
		if file.size > limit {
			return nil, fmt.Errorf("the %v cannot fit in %s: the smallest is %s; allow more with --max-size, or leave more to be chosen, such as --cell, --trail or --frames",
				f, bytesize.Format(limit), bytesize.Format(file.size))
		}
	}
	full.notes = append(full.notes, "the flags leave no way to stay under "+bytesize.Format(d.tightestLimit()))
	return full, nil
}

// measure encodes c in each format that has a limit, and keeps the files.
func (d *director) measure(ctx context.Context, c *Clip) error {
	// A larger file is cheaper to make again than to hold.
	const keep = 32 << 20
	files := map[Format]*cappedWriter{}
	var outputs []Output
	for _, f := range d.o.Formats {
		if limit, _ := d.sizeLimit(f); limit > 0 && files[f] == nil {
			files[f] = &cappedWriter{limit: limit, keep: limit <= keep}
			outputs = append(outputs, Output{Format: f, Writer: files[f]})
		}
	}
	if err := c.EncodeAll(ctx, outputs...); err != nil {
		return err
	}
	c.encoded = map[Format][]byte{}
	for f, file := range files {
		if file.keep {
			c.encoded[f] = file.data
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
	if s.keep {
		s.data = append(s.data, p...)
	}
	return len(p), nil
}
