//go:build !(amd64 || arm64) || purego

package tiles

import "github.com/liferender/liferender/internal/cells"

func bestKernels() kernels { return portable }

// step runs the best kernel for the program.
func (p *program) step(b *block, phase int, rows uint64, inside, next *cells.Tile) change {
	return p.stepPortable(b, phase, rows, inside, next)
}

func (p *program) count(live, inside *cells.Tile) (population int, rows, columns uint64) {
	return countPortable(live, inside)
}
