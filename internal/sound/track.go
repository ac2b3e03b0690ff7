package sound

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"

	"github.com/liferender/liferender/internal/codec/wav"
)

// A Track writes its samples from the start, until it ends or has written at least so many.
type Track func(ctx context.Context, w io.Writer, samples int) error

// ErrEmpty is the error for a track with no samples.
var ErrEmpty = errors.New("has no sound in it")

// Write gives w exactly so many samples of t, which is cut or repeated, and ends on a fade.
func (t Track) Write(ctx context.Context, w io.Writer, length int) error {
	c := &cutter{w: w, length: length}
	for c.done < length {
		var err error
		if c.seam = c.done; c.seam > 0 && len(c.opening) == c.lap*wav.SampleBytes {
			_, err = c.Write(c.opening)
		} else {
			err = t(ctx, c, length-c.done)
		}
		if c.lap, c.rest = cmp.Or(c.lap, c.done), nil; c.lap == 0 {
			err = cmp.Or(err, ErrEmpty)
		}
		if err := cmp.Or(ctx.Err(), c.err, err); err != nil {
			return err
		}
	}
	return nil
}

// A cutter takes the laps of a track.
type cutter struct {
	w            io.Writer
	err          error
	done, length int
	// seam is the sample at which this lap began, and lap the length of the first, once that is over.
	seam, lap int
	// opening is the first few megabytes, so that a short track is read only once.
	opening            []byte
	rest, data         []byte
	before, last, jump sample
}

func (c *cutter) Write(p []byte) (int, error) {
	const mostKept, healing = 4 << 20, wav.Rate / 200
	if c.lap == 0 && len(c.opening) < mostKept {
		c.opening = append(c.opening, p...)
	}
	in := append(c.rest, p...)
	for c.data = c.data[:0]; len(in) >= wav.SampleBytes && c.done < c.length; in = in[wav.SampleBytes:] {
		s := sample{float32(int16(binary.LittleEndian.Uint16(in))), float32(int16(binary.LittleEndian.Uint16(in[2:])))}
		// A lap sets out from where the last was heading, or the step would click.
		if c.done == c.seam && c.seam > 0 {
			c.jump = sample{2*c.last.left - c.before.left - s.left, 2*c.last.right - c.before.right - s.right}
		}
		share, level := 1-ease(c.done-c.seam, healing), fadeOut(c.done, c.length)
		c.before, c.last = c.last, sample{s.left + share*c.jump.left, s.right + share*c.jump.right}
		c.data = appendSample(c.data, level*c.last.left, level*c.last.right)
		c.done++
	}
	c.rest = append(c.rest[:0], in[:len(in)%wav.SampleBytes]...)
	_, c.err = c.w.Write(c.data)
	return len(p), c.err
}
