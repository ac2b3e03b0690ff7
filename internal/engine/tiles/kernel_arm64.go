//go:build !purego

package tiles

import "github.com/liferender/liferender/internal/cells"

// neon takes the first place after portable. Every arm64 processor has it.
const neon = avx2

func bestKernels() kernels { return neon }

// step runs the best kernel for the program.
func (p *program) step(b *block, phase int, rows uint64, inside, next *cells.Tile) (c change) {
	if p.kernels == portable || !p.conway {
		return p.stepPortable(b, phase, rows, inside, next)
	}
	c.rows, c.columns = conwayNEON(b, phase, rows, inside, next)
	return c
}

func (p *program) count(live, inside *cells.Tile) (population int, rows, columns uint64) {
	return countPortable(live, inside)
}

//go:noescape
func conwayNEON(b *block, phase int, rows uint64, inside, next *cells.Tile) (changedRows, changedColumns uint64)
