package patfile

import (
	"cmp"
	"errors"
	"image"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/tiles"
)

// trialTiles is how many tiles, 16 MiB of them, are drawn without counting first.
const trialTiles = 1 << 15

var errTooFar = fault.TooLarge.Errorf("", "a cell lies more than 2^60 from the origin, which is the limit")

// maxTiles returns the number of tiles that can run within the memory limit.
func (r *reader) maxTiles() int {
	const beyondAnyMemory = 1 << 40
	return sort.Search(beyondAnyMemory, func(n int) bool {
		return tiles.Footprint(n+1, r.pattern.Rule) > r.options.maxMemory()
	})
}

func (r *reader) tooLarge() error {
	return fault.Memory.Errorf("max-memory", "the pattern needs more than %s of memory; raise --max-memory if there is more", bytesize.FormatBinary(r.options.maxMemory()))
}

// draw sets the pattern's cells to what paint draws. Most patterns are done in
// one trial. One that outgrows it is counted, and painted again if it fits.
func (r *reader) draw(paint func(*canvas) error) error {
	limit := r.maxTiles()
	c := &canvas{field: new(cells.Field), limit: min(limit, trialTiles)}
	err := paint(c)
	if errors.Is(err, errFull) {
		c = &canvas{limit: limit}
		if err = paint(c); errors.Is(err, errFull) || err == nil && c.tally.merge() > limit {
			return r.tooLarge()
		}
		if err == nil {
			c = &canvas{field: new(cells.Field), limit: math.MaxInt}
			err = paint(c)
		}
	}
	r.pattern.Cells = c.field
	return err
}

// A canvas takes the cells of a pattern, in any order, up to a number of tiles.
type canvas struct {
	field *cells.Field // nil if the tiles are only counted, in tally
	tally tally
	limit int
}

var errFull = errors.New("too many tiles")

// run gives a state to p and the n-1 cells to its right.
func (c *canvas) run(p image.Point, n int, state uint8) error {
	if state == 0 {
		return nil
	}
	err := c.count(p, n)
	if err == nil && c.field != nil {
		c.field.AddRun(p, n, state)
	}
	return err
}

// word makes the cell (p.X+i, p.Y) live for each bit i of word.
func (c *canvas) word(p image.Point, word uint64) error { return c.stateWord(p, word, 1) }

// stateWord gives those cells any state but 0.
func (c *canvas) stateWord(p image.Point, word uint64, state uint8) error {
	if word == 0 {
		return nil
	}
	first := bits.TrailingZeros64(word)
	err := c.count(image.Pt(p.X+first, p.Y), bits.Len64(word)-first)
	if err != nil || c.field == nil {
		return err
	}
	if state == 1 {
		c.field.Live.AddWord(p, word)
	}
	for planes := state - 1; planes != 0; planes &= planes - 1 {
		c.field.Dying[bits.TrailingZeros8(planes)].AddWord(p, word)
	}
	return nil
}

// count checks that there is room for p and the n-1 cells to its right.
func (c *canvas) count(p image.Point, n int) error {
	last := image.Pt(p.X+n-1, p.Y)
	if !cells.InRange(p) || !cells.InRange(last) {
		return errTooFar
	}
	s := span{y: cells.Key(p).Y, first: cells.Key(p).X, last: cells.Key(last).X}
	if c.field == nil && c.tally.add(s) > c.limit || c.field != nil && c.drawn()+s.tiles() > c.limit {
		return errFull
	}
	return nil
}

// drawn returns the number of tiles in all planes of the field.
func (c *canvas) drawn() int {
	n := c.field.Live.TileCount()
	for k := range c.field.Dying {
		n += c.field.Dying[k].TileCount()
	}
	return n
}

// A span is a row of tiles, by their keys.
type span struct{ y, first, last int }

func (s span) tiles() int { return s.last - s.first + 1 }

// A tally counts distinct tiles. It keeps them as spans, so that the longest
// run costs no more than a single cell.
type tally struct {
	spans  []span
	merged int // len(spans) after the last merge
	total  int // the tiles at that time
}

// add counts s, and returns a number of tiles that has been reached for sure.
func (t *tally) add(s span) int {
	t.spans = join(t.spans, s)
	reached := t.spans[len(t.spans)-1].tiles()
	if len(t.spans) > 2*t.merged+1024 {
		t.merge()
	}
	return max(reached, t.total)
}

// merge removes the overlaps, and returns the exact number of tiles.
func (t *tally) merge() int {
	slices.SortFunc(t.spans, func(a, b span) int {
		return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.first, b.first))
	})
	merged := t.spans[:0]
	for _, s := range t.spans {
		merged = join(merged, s)
	}
	t.spans, t.merged, t.total = merged, len(merged), 0
	for _, s := range merged {
		t.total = min(t.total+s.tiles(), cells.MaxCoordinate)
	}
	return t.total
}

// join appends s, as part of the last span if it starts in or just after it.
func join(spans []span, s span) []span {
	if n := len(spans); n > 0 {
		if last := &spans[n-1]; last.y == s.y && last.first <= s.first && s.first <= last.last+1 {
			last.last = max(last.last, s.last)
			return spans
		}
	}
	return append(spans, s)
}
