package frames

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/liferender/liferender/internal/bytesize"
	"github.com/liferender/liferender/internal/paint"
)

// An economy is what a clip gives up to be smaller. The zero value is nothing.
type economy struct {
	quality int     // of video, if not 0
	trail   int     // generations taken off the default
	bands   int     // the most age colours, if not 0
	plain   bool    // square cells
	shrink  float64 // the share taken off the cell size
	takes   int     // the most takes, if not 0
}

// cap returns takes, or fewer if the economy demands it.
func (e economy) cap(takes int) int { return min(takes, cmp.Or(e.takes, takes)) }

// ladder returns ever greater economies in what the options leave open, from
// those that are least missed. c is the clip with none.
func (d *director) ladder(c *Clip) []economy {
	o := &d.o
	var e economy
	rungs := []economy{e}
	rung := func(open bool, change func()) {
		if open {
			change()
			rungs = append(rungs, e)
		}
	}
	for _, quality := range []int{65, 55, 45, 35} {
		rung(o.Quality == 0 && o.makes(lossy), func() { e.quality = quality })
	}
	// Under a glow the bytes are in the glow, and plainer cells save next to none.
	sharp := o.Glow == 0
	trail, bands := sharp && o.Trail == nil && c.look.Trail > 0, sharp && o.MaxAge == 0
	rung(trail, func() { e.trail = defaultTrail / 2 })
	rung(bands, func() { e.bands = 12 })
	rung(trail, func() { e.trail = defaultTrail - 1 })
	rung(bands, func() { e.bands = 6 })
	rung(trail, func() { e.trail = defaultTrail })
	rung(bands, func() { e.bands = 3 })
	rung(sharp && o.Shape == 0 && c.look.Shape != paint.Square, func() { e.plain = true })

	// Neither the cells nor the frames go all the way while the other has much
	// left to give.
	const less = 0.88
	resizable := o.Cell == 0 && o.Size == image.Point{} && d.limits.canvas == image.Point{}
	// Cells are whole pixels for as long as they can be, so the canvas shrinks in jumps.
	dot := func(shrink float64) float64 {
		if exact := c.view.Dot * (1 - shrink); exact < 1 || c.view.Span > 1 || o.Camera == CameraFollow {
			return exact
		}
		return math.Floor(c.view.Dot * (1 - shrink))
	}
	shrinkTo := func(width float64) {
		for next := e.shrink; resizable; {
			next = 1 - (1-next)*less
			if float64(c.size.X)*dot(next)/c.view.Dot < width || or(o.Gap, 0) > 0 && dot(next) < float64(*o.Gap+2) {
				return
			}
			rung(dot(next) < dot(e.shrink), func() { e.shrink = next })
		}
	}
	thinTo := func(takes float64) {
		open := !o.hasLength() && (o.Step == 0 || d.story.loop == nil && d.story.card == nil)
		for open && float64(e.cap(c.line.Takes))*less >= takes {
			rung(true, func() { e.takes = int(float64(e.cap(c.line.Takes)) * less) })
		}
	}
	if cmp.Or(o.MaxSize, d.limits.bytes) == 0 {
		// Nobody asked for a small file, so keep it large enough to enjoy.
		shrinkTo(560)
		thinTo(80)
	}
	shrinkTo(320)
	thinTo(48)
	if o.Caption == "" && !o.Counter {
		shrinkTo(96)
	}
	thinTo(3)
	return rungs
}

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

// givenUp lists what small lacks of full.
func givenUp(full, small *Clip) string {
	var lost []string
	note := func(changed bool, format string, args ...any) {
		if changed {
			lost = append(lost, fmt.Sprintf(format, args...))
		}
	}
	a, b, from, to := full.look, small.look, full.scene.Size(), small.scene.Size()
	note(small.o.Quality != full.o.Quality, "quality %d", small.o.Quality)
	note(b.Trail != a.Trail, "trail %d instead of %d", b.Trail, a.Trail)
	note(b.Bands != a.Bands, "%d age colours instead of %d", b.Bands, cmp.Or(a.Bands, a.MaxAge))
	note(b.Shape != a.Shape, "square cells")
	note(to != from, "%dx%d instead of %dx%d", to.X, to.Y, from.X, from.Y)
	note(small.shots != full.shots, "%d frames instead of %d", small.shots, full.shots)
	return strings.Join(lost, ", ")
}
