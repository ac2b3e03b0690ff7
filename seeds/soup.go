package seeds

import (
	"cmp"
	"image"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/words"
	"github.com/liferender/liferender/internal/cells"
)

// A Symmetry is a way in which a soup matches itself. Life keeps it for ever.
type Symmetry int

// The symmetries. Those from SymmetryRotate4 on need a square soup. The last two are for
// hexagonal rules, and fill the largest hexagon in it that has a cell at its middle.
const (
	SymmetryNone    Symmetry = iota
	SymmetryMirror           // left and right
	SymmetryMirror2          // left and right, top and bottom
	SymmetryRotate2          // upside down
	SymmetryRotate4          // all four rotations
	SymmetryAll              // all eight rotations and reflections
	SymmetryRotate6          // all six rotations of a hexagon
	SymmetryMirror6          // those and its six reflections, as in a snowflake
)

var symmetryNames = words.List[Symmetry]{"none", "mirror", "mirror2", "rotate2", "rotate4", "all", "rotate6", "mirror6"}

// String returns the symmetry's name, such as "mirror".
func (s Symmetry) String() string { return symmetryNames.String(s) }

// SoupOptions adjust Soup. The zero value is a good soup.
type SoupOptions struct {
	// Density is the share of live cells, up to 1; 0 is 0.35.
	Density  float64
	Symmetry Symmetry
	// RandomSeed picks the soup. A number gives the same cells on every machine
	// and in every release.
	RandomSeed uint64
}

const (
	soupSide  = 65536
	soupCells = 1 << 28
)

// Soup returns a rectangle of random cells with its top left at 0,0. A side may
// be up to 65,536 cells, and the area up to that of 16384x16384.
func Soup(size image.Point, o SoupOptions) (*Seed, error) {
	if err := o.check(size); err != nil {
		return nil, err
	}
	p := drawn(o.stir(size), image.Rectangle{Max: size}, "soup")
	p.Name = "soup"
	return wrap(p), nil
}

func (o SoupOptions) check(size image.Point) error {
	switch {
	case min(size.X, size.Y) < 1 || max(size.X, size.Y) > soupSide || size.X*size.Y > soupCells:
		return fault.Errorf("soup", "must have sides from 1 to %d and at most 16384x16384 cells, not %dx%d", soupSide, size.X, size.Y)
	case o.Symmetry >= SymmetryRotate4 && size.X != size.Y:
		return fault.Errorf("symmetry", "%v needs a square soup, not %dx%d", o.Symmetry, size.X, size.Y)
	}
	return cmp.Or(fault.Range("density", o.Density, 0, 1), fault.Range("symmetry", o.Symmetry, SymmetryNone, SymmetryMirror6))
}

// stir decides each cell by a hash of the random seed and its position. Saved
// recipes depend on every detail of this, so it must never change.
func (o SoupOptions) stir(size image.Point) *cells.Set {
	const bits = 53
	threshold, key := uint64(cmp.Or(o.Density, 0.35)*(1<<bits)), scramble(o.RandomSeed)
	live := new(cells.Set)
	for y := range size.Y {
		for left := 0; left < size.X; left += cells.Side {
			var word uint64
			for i := range min(size.X-left, cells.Side) {
				p := image.Pt(left+i, y)
				if o.Symmetry >= SymmetryRotate6 {
					var inside bool
					if p, inside = o.Symmetry.inSector(p, (size.X-1)/2); !inside {
						continue
					}
				} else if o.Symmetry != SymmetryNone {
					p = o.Symmetry.original(p, size)
				}
				// The subtraction borrows into the top bit if the cell is live.
				word |= (scramble(key+uint64(p.Y*soupSide+p.X))>>(64-bits) - threshold) >> 63 << i
			}
			live.AddWord(image.Pt(left, y), word)
		}
	}
	return live
}

// scramble is the output function of the SplitMix64 generator.
func scramble(n uint64) uint64 {
	z := (n + 1) * 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// inSector is original for a hexagon of some radius, and reports whether that holds p.
// The cell returned counts from the middle, and lies between east and south-east.
func (s Symmetry) inSector(p image.Point, radius int) (_ image.Point, inside bool) {
	p = p.Sub(image.Pt(radius, radius))
	for p != (image.Point{}) && (p.Y < 0 || p.Y >= p.X) {
		p = cells.HexagonPose{Sixths: 1}.Point(p)
	}
	if s == SymmetryMirror6 {
		p.Y = min(p.Y, p.X-p.Y)
	}
	return p, p.X <= radius
}

// original returns the one cell that stands for p and all its images.
func (s Symmetry) original(p, size image.Point) image.Point {
	x, y, farX, farY := p.X, p.Y, size.X-1-p.X, size.Y-1-p.Y
	first := func(a, b image.Point) image.Point {
		if cells.Compare(a, b) < 0 {
			return a
		}
		return b
	}
	switch s {
	case SymmetryMirror:
		return image.Pt(min(x, farX), y)
	case SymmetryMirror2:
		return image.Pt(min(x, farX), min(y, farY))
	case SymmetryRotate2:
		return first(p, image.Pt(farX, farY))
	case SymmetryRotate4:
		return first(first(p, image.Pt(farX, farY)), first(image.Pt(farY, x), image.Pt(y, farX)))
	}
	x, y = min(x, farX), min(y, farY)
	return image.Pt(min(x, y), max(x, y))
}
