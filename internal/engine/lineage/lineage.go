// Package lineage gives each cell a colour that it inherits: a newborn takes the
// mean of its live neighbours' in OkLab, and keeps it for life.
//
// Unlike an age, a colour may depend on any cell since the seed, so the whole
// world is followed through every generation.
package lineage

import (
	"context"
	"image"
	"image/color"
	"math/bits"
	"slices"
	"sync"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

// A Run is a seed whose colours are followed. Its trackers share what they have
// worked out, and may be used by different goroutines.
type Run struct {
	Seed *pattern.Pattern
	// First gives the colour of a cell of the seed, or of one with no parents.
	First func(cell image.Point) color.NRGBA
	// Remember is for how many generations a dead cell keeps its colour.
	Remember  int
	MaxMemory int64

	neighbours [3]uint64 // those that the rule counts, as three rows of bits
	exact      map[tint]uint32

	mu    sync.Mutex
	marks []*family // never changed, and in order; the first is the seed
}

// start returns the latest mark up to a generation.
func (r *Run) start(generation int64) (*family, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.marks == nil {
		seed, err := r.seed()
		if err != nil {
			return nil, err
		}
		r.marks = []*family{seed}
	}
	i := len(r.marks) - 1
	for r.marks[i].generation() > generation {
		i--
	}
	return r.marks[i], nil
}

// mark keeps a copy of f for later passes, which begin at the same few places.
func (r *Run) mark(f *family) {
	const most = 4
	r.mu.Lock()
	defer r.mu.Unlock()
	i, known := slices.BinarySearchFunc(r.marks, f.generation(), func(m *family, g int64) int { return int(m.generation() - g) })
	if !known && len(r.marks) < most {
		r.marks = slices.Insert(r.marks, i, f.clone())
	}
}

func (r *Run) seed() (*family, error) {
	world, err := engine.New(r.Seed, engine.Limits{MaxMemory: r.MaxMemory})
	if err != nil {
		return nil, err
	}
	counted := r.Seed.Rule.Neighbourhood()
	for i := range 9 {
		if counted&(rule.NW>>i) != 0 {
			r.neighbours[i/3] |= 1 << (i % 3)
		}
	}
	f, tints := newFamily(r, world), map[color.NRGBA]tint{}
	r.exact = map[tint]uint32{}
	field := world.Field()
	for _, set := range []*cells.Set{&field.Live, field.AllDying()} {
		for p := range set.All() {
			c := r.First(p)
			if _, ok := tints[c]; !ok {
				tints[c] = tintOf(c)
				r.exact[tints[c]] = packRGB(c.R, c.G, c.B)
			}
			t, x, y := f.tile(cells.Key(p)), p.X&(cells.Side-1), p.Y&(cells.Side-1)
			f.row(t, y)[x], t.ever[y] = tints[c], t.ever[y]|1<<x
		}
	}
	for key, live := range field.Live.Tiles() {
		f.tile(key).live = *live
	}
	return f, nil
}

// A Tracker gives the colours of any generation, most quickly in rising order.
// To go back it keeps a stack of earlier ones, each half as far back as the last.
type Tracker struct {
	run       *Run
	now       *family
	earlier   []*family
	converter converter
}

// NewTracker returns a tracker for one pass.
func (r *Run) NewTracker() *Tracker { return &Tracker{run: r} }

// Seek goes to a generation, counted from the seed.
func (t *Tracker) Seek(ctx context.Context, generation int64) error {
	const near = 8 // generations that are not worth a copy
	if t.now != nil && t.now.generation() <= generation {
		return t.now.advance(ctx, generation)
	}
	base, err := t.run.start(generation)
	if err != nil {
		return err
	}
	if t.now == nil {
		t.converter.exact, t.converter.rounded = t.run.exact, map[tint]uint32{}
		t.now = base.clone()
		if err := t.now.advance(ctx, generation); err != nil {
			return err
		}
		t.run.mark(t.now)
		return nil
	}
	t.earlier = slices.DeleteFunc(t.earlier, func(f *family) bool { return f.generation() > generation })
	if n := len(t.earlier); n > 0 && t.earlier[n-1].generation() > base.generation() {
		base = t.earlier[n-1]
	}
	for generation-base.generation() > near {
		base = base.clone()
		if err := base.advance(ctx, (base.generation()+generation)/2); err != nil {
			return err
		}
		t.earlier = append(t.earlier, base)
	}
	t.now = base.clone()
	return t.now.advance(ctx, generation)
}

// Mark keeps the current generation for the passes to come, if there is room.
func (t *Tracker) Mark() { t.run.mark(t.now) }

// Fill gives a colour, as the bytes R, G, B and 0 from the lowest, to each square
// of bin cells in r, row by row, that has a cell which is live or lately was. A
// square of many takes that of one, live if it has any.
func (t *Tracker) Fill(colors []uint32, r image.Rectangle, bin int) []uint32 {
	columns := r.Dx() / bin
	n := columns * (r.Dy() / bin)
	colors = slices.Grow(colors[:0], n)[:n]
	fill := func(tl *tile, which *cells.Tile) {
		if !cells.Rect(tl.key).Overlaps(r) {
			return
		}
		at := cells.Origin(tl.key).Sub(r.Min)
		for y, word := range which.Cropped(r.Sub(cells.Origin(tl.key))) {
			for row := (at.Y + y) / bin * columns; word != 0; word &= word - 1 {
				x := bits.TrailingZeros64(word)
				colors[row+(at.X+x)/bin] = t.converter.rgb(tl.rows[y][x])
			}
		}
	}
	for _, tl := range t.now.list {
		fill(tl, &tl.ever)
	}
	if bin > 1 {
		for _, tl := range t.now.list {
			fill(tl, &tl.live)
		}
	}
	return colors
}

// Live returns the colour of each live cell in r, by its place from the top left.
func (t *Tracker) Live(r image.Rectangle) map[image.Point]uint32 {
	colors := map[image.Point]uint32{}
	for _, tl := range t.now.list {
		origin := cells.Origin(tl.key)
		for y, word := range tl.live.Cropped(r.Sub(origin)) {
			for ; word != 0; word &= word - 1 {
				x := bits.TrailingZeros64(word)
				colors[origin.Add(image.Pt(x, y)).Sub(r.Min)] = t.converter.rgb(tl.rows[y][x])
			}
		}
	}
	return colors
}
