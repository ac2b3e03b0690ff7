package quad

import (
	"image"
	"math"

	"github.com/liferender/liferender/internal/cells"
)

// Sum adds two counts, and stops at the largest int.
func Sum(a, b int) int { return int(min(uint(a)+uint(b), math.MaxInt)) }

// A Census counts live cells. It remembers the squares that it has counted, so
// a tree that shares most with the one before costs little. The zero value is ready.
type Census struct {
	edition uint64
	counts  map[ID]int
	most    int // the entries at which to start again
}

// Population returns the number of live cells of t, or the largest int if there are more.
func (c *Census) Population(t Tree) int {
	fresh := c.edition != t.Store.edition || len(c.counts) > c.most
	if fresh {
		c.edition, c.counts = t.Store.edition, map[ID]int{}
	}
	n := t.total(c.counts, LeafLevel, func(id ID) int { return t.Store.Leaf(id)[0].count() })
	if fresh {
		c.most = 2*len(c.counts) + 1<<12
	}
	return n
}

// Population is that of a new [Census].
func (t Tree) Population() int { return new(Census).Population(t) }

// Tiles returns the number of tiles with live or dying cells, or the largest int.
func (t Tree) Tiles() int { return t.total(map[ID]int{}, TileLevel, func(ID) int { return 1 }) }

// total adds up the values of the squares of a level that have cells.
func (t Tree) total(known map[ID]int, floor int, value func(ID) int) int {
	var sum func(id ID, level int) int
	sum = func(id ID, level int) int {
		if id == 0 {
			return 0
		}
		if level == floor {
			return value(id)
		}
		n, ok := known[id]
		if !ok {
			for _, part := range t.Store.Node(id).Parts {
				n = Sum(n, sum(part, level-1))
			}
			known[id] = n
		}
		return n
	}
	return sum(t.Root, t.Level)
}

// Differences returns the number of tiles that differ between two trees in one
// store, or the largest int. It adds to the store.
func (t Tree) Differences(other Tree) int {
	for t.Level < other.Level {
		t = t.Padded()
	}
	for other.Level < t.Level {
		other = other.Padded()
	}
	known := map[[2]ID]int{}
	var count func(a, b ID, level int) int
	count = func(a, b ID, level int) int {
		if a == b {
			return 0
		}
		if level == TileLevel {
			return 1
		}
		n, ok := known[[2]ID{a, b}]
		if !ok {
			for i, part := range t.Store.Node(a).Parts {
				n = Sum(n, count(part, t.Store.Node(b).Parts[i], level-1))
			}
			known[[2]ID{a, b}] = n
		}
		return n
	}
	return count(t.Root, other.Root, t.Level)
}

// HighestState returns the highest state that a cell has.
func (t Tree) HighestState() (highest uint8) {
	t.total(map[ID]int{}, LeafLevel, func(id ID) int {
		leaf := t.Store.Leaf(id)
		for i := 0; i < LeafSide*LeafSide && (highest == 0 || len(leaf) > 1); i++ {
			highest = max(highest, leaf.State(i%LeafSide, i/LeafSide))
		}
		return 0
	})
	return highest
}

// Bounds returns the smallest rectangle that holds every live or dying cell.
func (t Tree) Bounds() image.Rectangle { return t.bounds(t.Store.planes) }

// LiveBounds returns the smallest rectangle that holds every live cell.
func (t Tree) LiveBounds() image.Rectangle { return t.bounds(1) }

func (t Tree) bounds(planes int) image.Rectangle {
	return search[ID]{
		floor: LeafLevel, seen: map[ID]image.Rectangle{},
		split: func(id ID) [4]ID { return t.Store.Node(id).Parts },
		bounds: func(id ID) (r image.Rectangle) {
			for _, plane := range t.Store.Leaf(id)[:planes] {
				r = r.Union(plane.bounds())
			}
			return r
		},
	}.extent(t.Root, t.corner(), t.Level)
}

// LiveBoundsIn is LiveBounds for the cells in r. Along a side of r, equal squares are cut alike, so its cost too follows their variety.
func (t Tree) LiveBoundsIn(r image.Rectangle) image.Rectangle {
	type piece struct {
		id     ID
		level  int
		within image.Rectangle // from its top left
	}
	cut := func(id ID, at image.Point, level int, r image.Rectangle) piece {
		if r = r.Intersect(squareAt(at, level)); id == 0 || r.Empty() {
			return piece{}
		}
		return piece{id, level, r.Sub(at)}
	}
	return search[piece]{
		floor: LeafLevel, seen: map[piece]image.Rectangle{},
		split: func(p piece) (parts [4]piece) {
			for i, id := range t.Store.Node(p.id).Parts {
				parts[i] = cut(id, partAt(image.Point{}, p.level, i), p.level-1, p.within)
			}
			return parts
		},
		bounds: func(p piece) image.Rectangle {
			var inside Plane
			for y := p.within.Min.Y; y < p.within.Max.Y; y++ {
				inside.AddRow(y, t.Store.Leaf(p.id)[0].Row(y)&uint16(cells.Columns(p.within.Min.X, p.within.Max.X)))
			}
			return inside.bounds()
		},
	}.extent(cut(t.Root, t.corner(), t.Level, r), t.corner(), t.Level)
}

// A search finds the bounds of something among squares of type S, whose zero
// value has none of it. From each side it looks only as deep as the first find.
type search[S comparable] struct {
	floor  int
	split  func(S) [4]S
	bounds func(S) image.Rectangle // of a square at the floor, from its top left
	seen   map[S]image.Rectangle   // what bounds has said
}

func (s search[S]) extent(root S, at image.Point, level int) image.Rectangle {
	const none = math.MaxInt
	var empty S
	var gaps [4]int // left, top, right and bottom
	// The parts of a square, first the two that lie on the side.
	for side, order := range [4][4]int{{0, 2, 1, 3}, {0, 1, 2, 3}, {1, 3, 0, 2}, {2, 3, 0, 1}} {
		known := map[S]int{}
		var gap func(square S, level int) int
		gap = func(square S, level int) int {
			if square == empty {
				return none
			}
			if level == s.floor {
				r, ok := s.seen[square]
				if !ok {
					r = s.bounds(square)
					s.seen[square] = r
				}
				if r.Empty() {
					return none
				}
				return [4]int{r.Min.X, r.Min.Y, 1<<level - r.Max.X, 1<<level - r.Max.Y}[side]
			}
			n, ok := known[square]
			if !ok {
				parts := s.split(square)
				if n = min(gap(parts[order[0]], level-1), gap(parts[order[1]], level-1)); n == none {
					n = Sum(1<<(level-1), min(gap(parts[order[2]], level-1), gap(parts[order[3]], level-1)))
				}
				known[square] = n
			}
			return n
		}
		if gaps[side] = gap(root, level); gaps[side] == none {
			return image.Rectangle{}
		}
	}
	return image.Rect(gaps[0], gaps[1], 1<<level-gaps[2], 1<<level-gaps[3]).Add(at)
}

// HasState reports whether any cell is in a state, which is not 0.
func (t Tree) HasState(state uint8) bool {
	return 0 < t.total(map[ID]int{}, LeafLevel, func(id ID) int {
		for i := range LeafSide * LeafSide {
			if t.Store.Leaf(id).State(i%LeafSide, i/LeafSide) == state {
				return 1
			}
		}
		return 0
	})
}
