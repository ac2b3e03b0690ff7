package tiles

import (
	"math/bits"

	"github.com/liferender/liferender/internal/cells"
)

// Under a Generations rule each cell has a counter, its state minus 1 while it
// is dying and otherwise 0. Plane k of tile.dying holds bit k of the counters.

// lastCount returns the counter of the last dying state.
func (p *program) lastCount() uint64 { return uint64(p.rule.States() - 2) }

// stepDying steps the given rows of t under a Generations rule.
func (p *program) stepDying(t *tile, phase int, rows uint64) (c change) {
	var proposed cells.Tile // the live cells, were none of them dying
	inside, last := t.inside(), p.lastCount()
	p.step(&t.block, phase, rows, inside, &proposed)
	now, next := phase&1, phase&1^1
	var counters change
	for ; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows) & (cells.Side - 1)
		var dying, notLast uint64
		for k := range t.dying {
			plane := t.dying[k][now][y]
			dying |= plane
			notLast |= plane ^ -(last >> (k & 63) & 1)
		}
		live := proposed[y] &^ dying
		c.writeInside(&t.live[next], inside, y, live)
		// Add 1 for the cells that are dying or start to, and clear the last state.
		carry := dying | t.live[now][y]&inside[y]&^live
		for k := range t.dying {
			plane := t.dying[k][now][y]
			counters.write(&t.dying[k][next], y, (plane^carry)&notLast)
			carry &= plane
		}
	}
	c.rows |= counters.rows
	return c
}

// seedDying copies into t the dying cells of start that are on the board and
// in a state that the rule has. It returns their rows.
func (p *program) seedDying(t *tile, phase int, start *cells.Field) (rows uint64) {
	var planes [len(start.Dying)]*cells.Tile
	for k := range planes {
		if planes[k] = start.Dying[k].Tile(t.key); planes[k] == nil {
			planes[k] = &noCells[0]
		}
	}
	var c change
	last := p.lastCount()
	for y, inside := range t.inside() {
		var beyond uint64 // counters above the last, judged by their low k bits
		for k, plane := range planes {
			if last>>k&1 == 0 {
				beyond |= plane[y]
			} else {
				beyond &= plane[y]
			}
		}
		for k := range t.dying {
			c.write(&t.dying[k][phase], y, planes[k][y]&inside&^beyond)
		}
	}
	return c.rows
}
