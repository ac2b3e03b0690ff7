package hash

import (
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine/states"
	"github.com/liferender/liferender/internal/engine/tiles"
	"github.com/liferender/liferender/internal/rule"
)

// A kernel runs four leaves for up to 8 generations, and gives the leaf at their
// middle. It is all that this package knows of a rule. It has a patch for a rule on
// bits. For a table it has a fine, and a corner for fewer than 8 generations.
type kernel struct {
	patch  *tiles.Patch
	work   int64 // of a run on the patch
	corner *states.Corner
	fine   *fine
}

func newKernel(r rule.Rule) kernel {
	if r.Stateful() {
		return kernel{corner: states.NewCorner(r), fine: newFine(r)}
	}
	return kernel{patch: tiles.NewPatch(r), work: 2 + 3*tiles.Weight(r)}
}

func (k *kernel) plane(i int) *cells.Tile {
	if k.corner != nil {
		return &k.corner.Stack[i]
	}
	return k.patch.Plane(0, i)
}

func (k *kernel) run(s *quad.Store, leaves *quad.Quad, span int64) (result quad.ID, work int64) {
	const side = quad.LeafSide
	if k.fine != nil && span == side/2 {
		return k.fine.run(s, leaves)
	}
	if k.patch != nil {
		k.patch.Begin(0)
	}
	if span == oddStep {
		k.patch.Begin(1)
		span = 1
	}
	for half := range 2 {
		west, east := s.Leaf(leaves[2*half]), s.Leaf(leaves[2*half+1])
		for plane := range west {
			rows := k.plane(plane)[half*side:][:side]
			for y := range rows {
				rows[y] = uint64(west[plane].Row(y)) | uint64(east[plane].Row(y))<<side
			}
		}
	}
	if work = k.work; k.corner != nil {
		work, span = k.corner.Run(2*side, int(span)), 0
	}
	for range span {
		k.patch.StepCorner(2 * side)
	}
	var room [quad.MaxPlanes]quad.Plane
	middle := room[:s.Planes()]
	for plane := range middle {
		for y, row := range k.plane(plane)[side/2:][:side] {
			middle[plane].AddRow(y, uint16(row>>(side/2)))
		}
	}
	return s.AddLeaf(middle), work
}
