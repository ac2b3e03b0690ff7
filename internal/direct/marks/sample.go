package marks

import (
	"image"
	"iter"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/script/camera"
)

// A Sample is what lies on each patch of the stage in one frame, so that no label has to ask the others.
type Sample struct {
	Generation int64
	View       camera.View
	// live is 1 where there are cells. The others count parts of labels.
	live, texts, arrows, targets *raster.Grid
}

// NewSample returns an empty one, for labels with type of some size.
func NewSample(generation int64, v camera.View, stage image.Point, size float64) *Sample {
	const mostPatches = 160
	grid := func() *raster.Grid {
		return raster.NewGrid(image.Rectangle{Max: stage}, max(int(size/2), max(stage.X, stage.Y)/mostPatches))
	}
	return &Sample{generation, v, grid(), grid(), grid(), grid()}
}

// Add marks some cells as live.
func (g *Sample) Add(cells image.Rectangle) {
	for patch := range under(g.live, boxOf(cells, g.View).grown(float64(g.live.Side)/2)) {
		*patch = 1
	}
}

// under yields the patches under a box, but for any that it only grazes.
func under(g *raster.Grid, b box) iter.Seq[*float32] {
	return func(yield func(*float32) bool) {
		rx, ry := max(b.rx-float64(g.Side)/2, 0), max(b.ry-float64(g.Side)/2, 0)
		first, last := g.Index(int(b.x-rx), int(b.y-ry)), g.Index(int(b.x+rx), int(b.y+ry))
		for row, across := first, last%g.Columns-first%g.Columns+1; row <= last; row += g.Columns {
			for i := range across {
				if !yield(&g.Values[row+i]) {
					return
				}
			}
		}
	}
}

func add(g *raster.Grid, b box, n float32) {
	for patch := range under(g, b) {
		*patch += n
	}
}

// share returns the mean of the counts under a box, beyond some that are allowed.
func share(g *raster.Grid, b box, allowed float32) float64 {
	var sum, patches float32
	for patch := range under(g, b) {
		if patches++; *patch > allowed {
			sum += *patch - allowed
		}
	}
	return float64(sum / patches)
}
