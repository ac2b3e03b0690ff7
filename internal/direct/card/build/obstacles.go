package build

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
)

// obstacles tells at once how many live cells a rectangle has. It holds, for each
// point of a box, how many are above it and to its left.
type obstacles struct {
	box    image.Rectangle
	counts []int32
}

func newObstacles(live *cells.Set, box image.Rectangle) *obstacles {
	o := &obstacles{box, make([]int32, (box.Dx()+1)*(box.Dy()+1))}
	for p := range live.Cropped(box).All() {
		*o.at(p.X+1, p.Y+1) = 1
	}
	for y := box.Min.Y + 1; y <= box.Max.Y; y++ {
		for x := box.Min.X + 1; x <= box.Max.X; x++ {
			*o.at(x, y) += *o.at(x-1, y) + *o.at(x, y-1) - *o.at(x-1, y-1)
		}
	}
	return o
}

func (o *obstacles) at(x, y int) *int32 {
	return &o.counts[(y-o.box.Min.Y)*(o.box.Dx()+1)+x-o.box.Min.X]
}

// count returns the live cells of r that are within the box.
func (o *obstacles) count(r image.Rectangle) int {
	if r = r.Intersect(o.box); r.Empty() {
		return 0
	}
	return int(*o.at(r.Max.X, r.Max.Y) + *o.at(r.Min.X, r.Min.Y) - *o.at(r.Min.X, r.Max.Y) - *o.at(r.Max.X, r.Min.Y))
}
