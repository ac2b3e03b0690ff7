package pattern

import (
	"image"
	"iter"

	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/cells/quad"
)

// A Tree is cells in a quadtree, to which nothing is added any more.
type Tree struct {
	Cells quad.Tree
	// Offset moves them all. Moving the tree itself takes time and memory, so
	// that is left until it is run.
	Offset image.Point
}

// fewTiles is the most that are as cheap to hold flat as in a tree.
const fewTiles = 256

// SetTree gives p, which is still being built, the cells of t moved by offset.
// If they are few it holds them in Cells, like any other pattern.
func (p *Pattern) SetTree(t quad.Tree, offset image.Point) {
	p.Cells, p.Tree = new(cells.Field), &Tree{t, offset}
	if f, few := t.Field(t.Rect(), fewTiles); few {
		p.Cells, p.Tree = f.Moved(offset), nil
	}
}

// Aligned returns the cells of t with the offset applied, within so many bytes.
func (t *Tree) Aligned(maxMemory int64) (quad.Tree, error) {
	if t.Offset == (image.Point{}) {
		return t.Cells, nil
	}
	moved, fits := t.Cells.Moved(t.Offset, maxMemory)
	if !fits {
		return moved, fault.Memory.Errorf("max-memory", "the pattern needs more than %s of memory; raise --max-memory if there is more", bytesize.FormatBinary(maxMemory))
	}
	return moved, nil
}

// Flat returns p with all its cells in Cells, or an error if they would take more
// than half of maxMemory there. Whatever can do with Bounds, Population or a
// world should not need it.
func (p *Pattern) Flat(maxMemory int64) (*Pattern, error) {
	if p.Tree == nil {
		return p, nil
	}
	t, err := p.Tree.Aligned(maxMemory / 2)
	if err != nil {
		return nil, err
	}
	const planeBytes = 640 // a tile, and its place in a map
	f, fits := t.Field(t.Rect(), int(maxMemory/2/planeBytes)/t.Store.Planes())
	if !fits {
		return nil, fault.Memory.Errorf("max-memory", "this needs the pattern spelled out, and its %d cells would then take more than %s of memory; as a macrocell (.mc) it can be run and written as it is",
			t.Population(), bytesize.FormatBinary(maxMemory))
	}
	flat := *p
	flat.Cells, flat.Tree = f, nil
	return &flat, nil
}

// Orient puts the cells of p, which is still being built, and all that goes with
// them, where o says.
func (p *Pattern) Orient(o cells.Orientation) {
	p.Cells, p.Colors, p.Box = p.Cells.Oriented(o), p.Colors.Oriented(o), o.Rect(p.Box)
	if t := p.Tree; t != nil {
		// A tree turns about a corner of the cell 0,0, and o about its middle.
		middle := image.Rect(-1, -1, 1, 1)
		p.Tree = &Tree{t.Cells.Oriented(o), o.Point(t.Offset).Add(o.Rect(middle).Min.Sub(middle.Min))}
	}
}

// Bounds returns the smallest rectangle that holds every live or dying cell.
func (p *Pattern) Bounds() image.Rectangle {
	if p.Tree != nil {
		return p.Tree.Cells.Bounds().Add(p.Tree.Offset)
	}
	return p.Cells.Bounds()
}

// LiveBounds returns the smallest rectangle that holds every live cell.
func (p *Pattern) LiveBounds() image.Rectangle {
	if p.Tree != nil {
		return p.Tree.Cells.LiveBounds().Add(p.Tree.Offset)
	}
	return p.Cells.Live.Bounds()
}

// Population returns the number of live cells, or the largest int if there are more.
func (p *Pattern) Population() int {
	if p.Tree != nil {
		return p.Tree.Cells.Population()
	}
	return p.Cells.Live.Len()
}

// HighestState returns the highest state that a cell has, or 1 if none is dying.
func (p *Pattern) HighestState() uint8 {
	highest := uint8(1)
	if p.Tree != nil {
		return max(highest, p.Tree.Cells.HighestState())
	}
	for cell := range p.Cells.AllDying().All() {
		highest = max(highest, p.Cells.State(cell))
	}
	return highest
}

// Live yields the live cells in reading order.
func (p *Pattern) Live() iter.Seq[image.Point] {
	if p.Tree == nil {
		return p.Cells.Live.All()
	}
	return func(yield func(image.Point) bool) {
		p.Tree.Cells.All()(func(cell image.Point) bool { return yield(cell.Add(p.Tree.Offset)) })
	}
}
