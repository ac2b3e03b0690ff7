// Package heat counts how often each cell changes.
package heat

import (
	"context"
	"image"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/liferender/liferender/internal/base/spare"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/render/age"
)

// A Meter follows the cells of a region from one generation on.
type Meter struct {
	origin, world engine.World
	region        image.Rectangle
	tiles         map[image.Point]*tile
	active        []*tile // those with live cells
	account       *memory.Account
	sums          []uint32
}

type tile struct {
	stack   cells.Stack
	seen    int64 // the generation at which it last had live cells
	changes [cells.Side][cells.Side]uint32
}

// NewMeter returns one that starts at origin, which it never changes.
func NewMeter(origin engine.World, region image.Rectangle) *Meter {
	return &Meter{origin: origin, region: region, account: engine.Budget(origin).Open()}
}

// Seek counts the changes up to a generation. To go back, it starts again.
func (m *Meter) Seek(ctx context.Context, generation int64) error {
	if m.world == nil || m.world.Generation() > generation {
		m.world, m.tiles, m.active = m.origin.Clone(), map[image.Point]*tile{}, nil
		m.read(0)
	}
	for m.world.Generation() < generation {
		if !m.account.Hold(int64(len(m.tiles)) * int64(int(unsafe.Sizeof(tile{}))+engine.Depth(m.origin)*int(unsafe.Sizeof(cells.Tile{})))) {
			return engine.Budget(m.origin).Exceeded(m.world.Generation())
		}
		if err := m.world.Advance(ctx, 1); err != nil {
			return err
		}
		m.read(1)
	}
	return nil
}

// read adds a weight for each cell that differs from the last generation read.
func (m *Meter) read(weight uint32) {
	now, before := m.world.Generation(), len(m.active)
	engine.EachStack(m.world, m.region, func(key image.Point, stack cells.Stack) bool {
		t := m.tiles[key]
		if t == nil {
			t = &tile{stack: make(cells.Stack, len(stack))}
			m.tiles[key] = t
		}
		t.become(stack, weight)
		t.seen, m.active = now, append(m.active, t)
		return true
	})
	for _, t := range m.active[:before] {
		if t.seen != now {
			t.become(make(cells.Stack, len(t.stack)), weight)
		}
	}
	m.active = slices.Delete(m.active, 0, before)
}

func (t *tile) become(stack cells.Stack, weight uint32) {
	for y := range t.changes {
		for changed := stack.Differences(t.stack, y); changed != 0; changed &= changed - 1 {
			t.changes[y][bits.TrailingZeros64(changed)] += weight
		}
	}
	copy(t.stack, stack)
}

// Shade gives each bin of s, which only tells live from dead, the shade for its most
// changed cell: on a scale of logarithms, up to the most changed in the region.
func (m *Meter) Shade(s *age.Snapshot, dead, live []uint8) {
	m.sums = spare.Zeroed(m.sums, len(s.Shades))
	most := uint32(8) // so that the first few generations do not start at full heat
	for key, t := range m.tiles {
		for y := range t.changes {
			for x, n := range &t.changes[y] {
				if cell := cells.Origin(key).Add(image.Pt(x, y)); n > 0 && cell.In(m.region) {
					if most = max(most, n); cell.In(s.Rect()) {
						m.sums[s.Index(cell)] = max(m.sums[s.Index(cell)], n)
					}
				}
			}
		}
	}
	scale := float64(len(dead)-1) / math.Log(float64(most))
	for i, n := range m.sums {
		level := int(math.Log(float64(max(n, 1)))*scale + 0.5)
		if s.Shades[i] != 0 {
			s.Shades[i] = live[level]
		} else if n > 0 {
			s.Shades[i] = dead[level]
		}
		if i < len(s.Density) && s.Shades[i] != 0 {
			// Its shade says all, so it counts as one newborn cell.
			s.Density[i], s.Activity[i] = 1/(float32(s.Bin)*float32(s.Bin)), math.MaxUint8
		}
	}
}
