package marks

import "image"

// A crowd is a sample, with how many parts of labels lie on each square of its stage.
type crowd struct {
	*Sample
	side                   float64
	cols, rows             int
	texts, arrows, targets []int16
}

// newCrowd returns an empty one, for labels with type of some size.
func newCrowd(g *Sample, stage image.Point, size float64) *crowd {
	c := &crowd{Sample: g, side: max(size/2, g.patch)}
	c.cols, c.rows = int(float64(stage.X)/c.side)+1, int(float64(stage.Y)/c.side)+1
	c.texts, c.arrows, c.targets = make([]int16, c.cols*c.rows), make([]int16, c.cols*c.rows), make([]int16, c.cols*c.rows)
	return c
}

// index returns that of the square nearest to a pixel.
func (c *crowd) index(x, y float64) int {
	return int(min(max(y/c.side, 0), float64(c.rows-1)))*c.cols + int(min(max(x/c.side, 0), float64(c.cols-1)))
}

// squares returns those under a box: the first of its first and last rows, and how many a row has.
// It leaves out any that the box only grazes.
func (c *crowd) squares(b box) (first, last, across int) {
	rx, ry := max(b.rx-c.side/2, 0), max(b.ry-c.side/2, 0)
	first = c.index(b.x-rx, b.y-ry)
	return first, c.index(b.x-rx, b.y+ry), c.index(b.x+rx, b.y-ry) - first + 1
}

func (c *crowd) add(counts []int16, b box, n int16) {
	for row, last, across := c.squares(b); row <= last; row += c.cols {
		for i := range across {
			counts[row+i] += n
		}
	}
}

// share returns the mean of the counts under a box, beyond some that are allowed.
func (c *crowd) share(counts []int16, b box, allowed int16) float64 {
	sum, squares := 0, 0
	for row, last, across := c.squares(b); row <= last; row, squares = row+c.cols, squares+across {
		for _, n := range counts[row:][:across] {
			sum += int(max(n-allowed, 0))
		}
	}
	return float64(sum) / float64(squares)
}
