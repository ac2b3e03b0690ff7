package quad

import (
	"cmp"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// The levels between which a tree's root lies.
const (
	leastLevel = TileLevel + 2
	topLevel   = 62
)

// A Tree is the cells of the plane: a square whose SE part starts at 0,0, so
// that the squares of TileLevel are tiles.
//
// The root is the smallest that leaves a tile's width empty all round, up to
// twice the size needed. Equal cells give trees of equal level.
type Tree struct {
	Store *Store
	Root  ID
	Level int
}

// NewTree returns the tree whose middle is that of a square above the leaves.
// It reports false if a cell lies more than 2^61 from there.
func NewTree(s *Store, root ID, level int) (Tree, bool) {
	t := Tree{s, root, level}
	if root == 0 {
		t.Level = leastLevel
		return t, true
	}
	for t.Level < leastLevel-1 {
		t = t.Padded()
	}
	for t.Level >= leastLevel {
		p := s.Node(t.Root).Parts
		inner := Tree{s, s.Centre(p[0], p[1], p[2], p[3]), t.Level - 1}
		if inner.Padded().Root != t.Root {
			break
		}
		t = inner
	}
	if t.Level < topLevel {
		return t.Padded(), true
	}
	return t, t.Level == topLevel
}

// Padded returns t with a root of twice the side. It adds to the store.
func (t Tree) Padded() Tree {
	s, p := t.Store, t.Store.Node(t.Root).Parts
	return Tree{s, s.Join(s.Join(0, 0, 0, p[0]), s.Join(0, 0, p[1], 0), s.Join(0, p[2], 0, 0), s.Join(p[3], 0, 0, 0)), t.Level + 1}
}

// corner returns the top left cell of the root.
func (t Tree) corner() image.Point { return image.Pt(-1<<(t.Level-1), -1<<(t.Level-1)) }

// partAt returns the top left cell of part i of a square.
func partAt(square image.Point, level, i int) image.Point {
	return square.Add(image.Pt(i&1<<(level-1), i>>1<<(level-1)))
}

func squareAt(at image.Point, level int) image.Rectangle {
	return image.Rectangle{at, at.Add(image.Pt(1<<level, 1<<level))}
}

// FromField returns the cells of f, which has no more states than s, as a tree in s.
func FromField(s *Store, f *cells.Field) Tree {
	keys := f.Keys()
	// A fixed order makes the IDs, and all that is counted from them, the same in every run.
	slices.SortFunc(keys, zOrder)
	t, _ := NewTree(s, s.addKeys(f, keys, topLevel), topLevel)
	return t
}

// fromCorner counts a key from the top left tile of the largest tree.
func fromCorner(key image.Point) (x, y uint64) {
	const half = 1 << (topLevel - 1 - TileLevel)
	return uint64(key.X + half), uint64(key.Y + half)
}

// zOrder orders tiles as a walk down the tree meets them.
func zOrder(a, b image.Point) int {
	ax, ay := fromCorner(a)
	bx, by := fromCorner(b)
	if dx, dy := ax^bx, ay^by; dy < dx && dy < dx^dy {
		return cmp.Compare(ax, bx)
	}
	return cmp.Compare(ay, by)
}

// addKeys returns the square that holds just the given tiles of f.
func (s *Store) addKeys(f *cells.Field, keys []image.Point, level int) ID {
	if len(keys) == 0 {
		return 0
	}
	if level == TileLevel {
		var planes [MaxPlanes]*cells.Tile
		for k := range s.planes {
			planes[k] = f.Plane(k).Tile(keys[0])
		}
		return s.addTile(planes[:s.planes])
	}
	var parts Quad
	for i := range parts {
		n, _ := slices.BinarySearchFunc(keys, i+1, func(key image.Point, part int) int {
			x, y := fromCorner(key)
			bit := level - 1 - TileLevel
			return int(y>>bit&1<<1|x>>bit&1) - part
		})
		parts[i], keys = s.addKeys(f, keys[:n], level-1), keys[n:]
	}
	return s.JoinQuad(parts)
}

// walk calls visit with each square of TileLevel that overlaps r and has cells,
// until it returns false.
func (t Tree) walk(r image.Rectangle, visit func(key image.Point, id ID) bool) {
	var descend func(id ID, at image.Point, level int) bool
	descend = func(id ID, at image.Point, level int) bool {
		if id == 0 || !squareAt(at, level).Overlaps(r) {
			return true
		}
		if level == TileLevel {
			return visit(cells.Key(at), id)
		}
		for i, part := range t.Store.Node(id).Parts {
			if !descend(part, partAt(at, level, i), level-1) {
				return false
			}
		}
		return true
	}
	descend(t.Root, t.corner(), t.Level)
}

// EachTile yields the key and the live cells of each tile that overlaps r and
// has any. They are valid until yield returns.
func (t Tree) EachTile(r image.Rectangle, yield func(image.Point, *cells.Tile) bool) {
	var live cells.Tile
	t.walk(r, func(key image.Point, id ID) bool {
		t.Store.ReadTile(&live, id, 0)
		return live == cells.Tile{} || yield(key, &live)
	})
}

// TilesIn returns the number of tiles that overlap r and have cells. Past enough
// of them it may stop counting.
func (t Tree) TilesIn(r image.Rectangle, enough int) (n int) {
	if t.Rect().In(r) {
		return t.Tiles()
	}
	t.walk(r, func(image.Point, ID) bool {
		n++
		return n <= enough
	})
	return n
}

// Field returns the cells of the tiles that overlap r. It reports false if
// there are more than so many of those.
func (t Tree) Field(r image.Rectangle, mostTiles int) (*cells.Field, bool) {
	if t.TilesIn(r, mostTiles) > mostTiles {
		return nil, false
	}
	f := new(cells.Field)
	t.walk(r, func(key image.Point, id ID) bool {
		t.Store.addToField(f, key, id)
		return true
	})
	return f, true
}

func (s *Store) addToField(f *cells.Field, key image.Point, id ID) {
	var tile cells.Tile
	for k := range s.planes {
		s.ReadTile(&tile, id, k)
		f.Plane(k).AddTile(key, &tile)
	}
}

// Rect returns the square of the root.
func (t Tree) Rect() image.Rectangle { return squareAt(t.corner(), t.Level) }

// Equal reports whether every cell has the same state in t and other.
func (t Tree) Equal(other Tree) bool {
	twins := map[ID]ID{0: 0}
	var same func(a, b ID) bool
	same = func(a, b ID) bool {
		if twin, met := twins[a]; met || b == 0 {
			return met && twin == b
		}
		twins[a] = b
		if a&leafBit != 0 {
			return widened(t.Store.Leaf(a)) == widened(other.Store.Leaf(b))
		}
		return slices.EqualFunc(t.Store.Node(a).Parts[:], other.Store.Node(b).Parts[:], same)
	}
	return t.Level == other.Level && same(t.Root, other.Root)
}

func widened(l Leaf) (all [MaxPlanes]Plane) {
	copy(all[:], l)
	return all
}

// EachStack is EachTile for all the planes, and for each tile with a cell in any.
func (t Tree) EachStack(r image.Rectangle, yield func(image.Point, cells.Stack) bool) {
	stack := make(cells.Stack, t.Store.planes)
	t.walk(r, func(key image.Point, id ID) bool {
		for k := range stack {
			t.Store.ReadTile(&stack[k], id, k)
		}
		return yield(key, stack)
	})
}
