package pattern

import (
	"cmp"

	"github.com/liferender/liferender/internal/life"
)

// DefaultMemory is the most bytes that a world takes unless told otherwise.
const DefaultMemory = 2 << 30

// World returns a new world that holds p. Zero workers is one for each core,
// and zero memory is DefaultMemory.
func (p *Pattern) World(workers int, maxMemory int64) (*life.World, error) {
	return life.New(p.Cells, life.Config{
		Rule: p.Rule, Board: p.Board, Generation: p.Generation,
		Workers: workers, MaxMemory: cmp.Or(maxMemory, DefaultMemory),
	})
}
