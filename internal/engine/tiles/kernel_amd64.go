//go:build !purego

package tiles

import (
	"golang.org/x/sys/cpu"

	"github.com/liferender/liferender/internal/cells"
)

//go:generate go run -C asm . -out ../kernel_amd64.s tiles

func bestKernels() kernels {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX2 || !x86.HasBMI1 || !x86.HasBMI2:
		return portable
	case !x86.HasAVX512F || !x86.HasAVX512VBMI2:
		return avx2
	}
	return avx512
}

// step runs the best kernel for the program.
func (p *program) step(b *block, phase int, rows uint64, inside, next *cells.Tile) (c change) {
	switch {
	case p.kernels == portable:
		return p.stepPortable(b, phase, rows, inside, next)
	case p.conway && p.kernels == avx512:
		c.rows, c.columns = conwayAVX512(b, phase, rows, inside, next)
	case p.conway:
		c.rows, c.columns = conwayAVX2(b, phase, rows, inside, next)
	default:
		gates := p.circuits[phase]
		c.rows, c.columns = circuitAVX2(&gates[0], len(gates), b, phase, rows, inside, next)
	}
	return c
}

// count runs the best kernel for [countPortable].
func (p *program) count(live, inside *cells.Tile) (population int, rows, columns uint64) {
	if p.kernels == portable {
		return countPortable(live, inside)
	}
	return countAVX2(live, inside)
}

//go:noescape
func countAVX2(live, inside *cells.Tile) (population int, rows, columns uint64)

//go:noescape
func conwayAVX2(b *block, phase int, rows uint64, inside, next *cells.Tile) (changedRows, changedColumns uint64)

//go:noescape
func conwayAVX512(b *block, phase int, rows uint64, inside, next *cells.Tile) (changedRows, changedColumns uint64)

//go:noescape
func circuitAVX2(gates *gate, count int, b *block, phase int, rows uint64, inside, next *cells.Tile) (changedRows, changedColumns uint64)
