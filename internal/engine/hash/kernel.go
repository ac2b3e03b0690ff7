package hash

import (
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine/tiles"
	"github.com/liferender/liferender/internal/rule"
)

// A kernel runs four leaves for up to 8 generations, and gives the leaf at their
// middle. It is all that this package knows of a rule.
type kernel struct {
	patch *tiles.Patch
	work  int64
}

func newKernel(r rule.Rule) kernel { return kernel{tiles.NewPatch(r), 2 + 3*tiles.Weight(r)} }

func (k kernel) run(s *quad.Store, leaves *quad.Quad, span int64) quad.ID {
	const side = quad.LeafSide
	k.patch.Begin(0)
	if span == oddStep {
		k.patch.Begin(1)
		span = 1
	}
	for half := range 2 {
		west, east := s.Leaf(leaves[2*half]), s.Leaf(leaves[2*half+1])
		for plane := range west {
			rows := k.patch.Plane(0, plane)[half*side:][:side]
			for y := range rows {
				rows[y] = uint64(west[plane].Row(y)) | uint64(east[plane].Row(y))<<side
			}
		}
	}
	for range span {
		k.patch.StepCorner(2 * side)
	}
	var room [quad.MaxPlanes]quad.Plane
	middle := room[:s.Planes()]
	for plane := range middle {
		for y, row := range k.patch.Plane(0, plane)[side/2:][:side] {
			middle[plane].AddRow(y, uint16(row>>(side/2)))
		}
	}
	return s.AddLeaf(middle)
}
