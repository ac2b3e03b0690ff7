package tiles

import (
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

// A Patch is two by two tiles cut out of a larger world, to be run for a few
// generations without allocating. It knows nothing of what lies around it, so
// with each step one more cell along its rim may be wrong.
type Patch struct {
	program *program
	tiles   [4]tile // NW, NE, SW, SE
	phase   int
	steps   int
}

// NewPatch returns a patch for use by one goroutine.
func NewPatch(r rule.Rule) *Patch {
	p := &Patch{program: compiled(r)}
	for i := range p.tiles {
		planes := make([]phases, 1+p.program.planes)
		p.tiles[i].live, p.tiles[i].dying = &planes[0], planes[1:]
	}
	for i := range p.tiles {
		for place := range places {
			p.tiles[i].block[place] = &noCells
			if d := offset(place); (i&1+d.X)&^1 == 0 && (i>>1+d.Y)&^1 == 0 {
				p.tiles[i].block[place] = p.tiles[i+d.X+2*d.Y].live
			}
		}
	}
	return p
}

// Begin says which generation the cells will be. Fill each Plane after it.
func (p *Patch) Begin(generation int64) { p.phase, p.steps = int(generation&1), 0 }

// Plane returns the current cells of tile i: plane 0 is the live ones, and the
// others are those of cells.Field.Dying.
func (p *Patch) Plane(i, plane int) *cells.Tile {
	if plane == 0 {
		return &p.tiles[i].live[p.phase]
	}
	return &p.tiles[i].dying[plane-1][p.phase]
}

func (p *Patch) compute(t *tile, rows uint64) change {
	if p.program.planes == 0 {
		return p.program.step(&t.block, p.phase, rows, &wholeTile, &t.live[p.phase^1])
	}
	return p.program.stepDying(t, p.phase, rows)
}

// StepCorner moves on by one generation, but only a square of the given side at
// the top left, which then counts as the whole patch.
func (p *Patch) StepCorner(side int) {
	p.steps++
	p.compute(&p.tiles[0], cells.Columns(p.steps, side-p.steps))
	p.phase ^= 1
}

// Step moves on by one generation. As in a World, only the rows near a change are computed.
func (p *Patch) Step() {
	const last = cells.Side - 1
	if p.steps++; p.steps == 1 {
		p.seed()
	}
	var due [4]uint64
	for i := range p.tiles {
		t := &p.tiles[i]
		rows := t.due & cells.Columns(p.steps-i>>1*cells.Side, (2-i>>1)*cells.Side-p.steps)
		if rows == 0 {
			continue
		}
		c := p.compute(t, rows)
		if p.steps == 1 {
			due[i] |= rows // the seed is no successor, and must be overwritten in full
		}
		beside, beyond := c.rows|c.rows<<1|c.rows>>1, c.rows>>last
		if i >= 2 {
			beyond = c.rows << last
		}
		across := -(c.columns >> (last * (1 - i&1)) & 1)
		due[i] |= beside
		due[i^1] |= beside & across
		due[i^2] |= beyond
		due[i^3] |= beyond & across
	}
	for i := range p.tiles {
		p.tiles[i].due = due[i]
	}
	p.phase ^= 1
}

// seed empties the other phase, and makes due the rows near any cell.
func (p *Patch) seed() {
	var occupied [2]uint64
	for i := range p.tiles {
		t := &p.tiles[i]
		clear(t.live[p.phase^1][:])
		_, rows, _ := p.program.count(&t.live[p.phase], &wholeTile)
		for k := range t.dying {
			clear(t.dying[k][p.phase^1][:])
			_, dying, _ := p.program.count(&t.dying[k][p.phase], &wholeTile)
			rows |= dying
		}
		occupied[i>>1] |= rows
	}
	upper, lower := occupied[0], occupied[1]
	upper, lower = upper|upper<<1|upper>>1|lower<<63, lower|lower<<1|lower>>1|upper>>63
	p.tiles[0].due, p.tiles[1].due, p.tiles[2].due, p.tiles[3].due = upper, upper, lower, lower
}
