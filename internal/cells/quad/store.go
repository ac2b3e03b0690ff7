// Package quad keeps cells in quadtrees whose equal squares are stored once, so
// that the cost of a pattern follows its variety and not its size.
package quad

import (
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/liferender/liferender/internal/cells"
)

// An ID names a square of cells in a [Store]. Its level is the logarithm of its
// side. ID 0 is the empty square of every level; any other has just one level,
// and two squares of a store are equal only if their IDs are.
type ID uint32

// IDBits is how many low bits an ID uses. The highest of them marks a leaf.
const IDBits = 30

const leafBit ID = 1 << (IDBits - 1)

// Number returns the place of a leaf among those of its store, from 0.
func (id ID) Number() int { return int(id &^ leafBit) }

// MaxBytes is the most that a store may grow to before it risks running out of IDs.
const MaxBytes = 8 << 30

// A Quad is four squares of one level: NW, NE, SW and SE.
type Quad [4]ID

// A Node is a square above the leaves.
type Node struct {
	Parts Quad
	// Memo starts as 0, and is the owner's to use. It shares the cache line
	// that finding the node has just loaded.
	Memo uint32
}

// Nodes and leaves lie in chunks, so that growing copies nothing.
const (
	nodesPerChunk  = 1 << 12
	leavesPerChunk = 1 << 10
)

// A Store holds squares. They are numbered in the order of their making, so
// the parts of a node come before it. Node 0 has four empty parts, and leaf 0
// no cells, which lets readers treat the empty square like any other.
//
// Many goroutines may read a store while none adds to it.
type Store struct {
	planes               int
	nodes                []*[nodesPerChunk]Node
	leaves               [][]Plane // each leaf is so many planes in a row
	nodeIndex, leafIndex index
	edition              uint64
}

var editions atomic.Uint64

// NewStore returns an empty store for cells with so many states.
func NewStore(states int) *Store { return newStore(cells.Depth(states)) }

func newStore(planes int) *Store {
	s := &Store{planes: planes, edition: editions.Add(1)}
	s.nodes, s.leaves = append(s.nodes, new([nodesPerChunk]Node)), append(s.leaves, make([]Plane, leavesPerChunk*planes))
	s.nodeIndex.reset(1)
	s.leafIndex.reset(1)
	return s
}

// Planes returns the length of each [Leaf].
func (s *Store) Planes() int { return s.planes }

// Edition is the same for two calls only if every ID still means what it did.
// No two stores share one.
func (s *Store) Edition() uint64 { return s.edition }

// Nodes returns the number of nodes. Their IDs run from 0 to one less.
func (s *Store) Nodes() int { return int(s.nodeIndex.count) }

// Len returns the number of nodes and leaves.
func (s *Store) Len() int { return s.Nodes() + int(s.leafIndex.count) }

// Bytes returns the memory that s holds.
func (s *Store) Bytes() int64 {
	return int64(len(s.nodes))*int64(unsafe.Sizeof(*s.nodes[0])) +
		int64(len(s.leaves)*len(s.leaves[0]))*int64(unsafe.Sizeof(Plane{})) +
		4*int64(len(s.nodeIndex.slots)+len(s.leafIndex.slots))
}

// Node returns the node id, which is no leaf.
func (s *Store) Node(id ID) *Node { return &s.nodes[id/nodesPerChunk][id%nodesPerChunk] }

// Leaf returns the cells of the leaf id. Do not change them.
func (s *Store) Leaf(id ID) Leaf {
	id &^= leafBit
	return s.leaves[id/leavesPerChunk][int(id%leavesPerChunk)*s.planes:][:s.planes]
}

// Join returns the square that has the given parts.
func (s *Store) Join(nw, ne, sw, se ID) ID {
	if nw|ne|sw|se == 0 {
		return 0
	}
	x, hash := &s.nodeIndex, hashParts(nw, ne, sw, se)
	mask := uint32(len(x.slots) - 1)
	i, tag := uint32(hash>>32)&mask, uint32(hash)&^mask
	for ; x.slots[i] != 0; i = (i + 1) & mask {
		if id := x.slots[i] ^ tag; id <= mask {
			if p := &s.Node(ID(id)).Parts; (p[0]^nw)|(p[1]^ne)|(p[2]^sw)|(p[3]^se) == 0 {
				return ID(id)
			}
		}
	}
	id := ID(x.count)
	if int(id/nodesPerChunk) == len(s.nodes) {
		s.nodes = append(s.nodes, new([nodesPerChunk]Node))
	}
	n := s.Node(id)
	n.Parts[0], n.Parts[1], n.Parts[2], n.Parts[3], n.Memo = nw, ne, sw, se, 0
	if x.add(i, tag) {
		s.indexNodes(x.count)
	}
	return id
}

// JoinQuad is Join for parts that are held together.
func (s *Store) JoinQuad(q Quad) ID { return s.Join(q[0], q[1], q[2], q[3]) }

// AddLeaf returns the leaf with the given cells. It does not keep them.
func (s *Store) AddLeaf(leaf Leaf) ID {
	hash := leaf.hash()
	if hash == 0 {
		return 0
	}
	x := &s.leafIndex
	mask := uint32(len(x.slots) - 1)
	i, tag := uint32(hash>>32)&mask, uint32(hash)&^mask
	for ; x.slots[i] != 0; i = (i + 1) & mask {
		if id := x.slots[i] ^ tag; id <= mask && slices.Equal(s.Leaf(ID(id)), leaf) {
			return ID(id) | leafBit
		}
	}
	id := ID(x.count)
	if int(id/leavesPerChunk) == len(s.leaves) {
		s.leaves = append(s.leaves, make([]Plane, leavesPerChunk*s.planes))
	}
	copy(s.Leaf(id), leaf)
	if x.add(i, tag) {
		s.indexLeaves(x.count)
	}
	return id | leafBit
}

func (s *Store) indexNodes(count uint32) {
	s.nodeIndex.reset(count)
	for id := uint32(1); id < count; id++ {
		p := &s.Node(ID(id)).Parts
		s.nodeIndex.insert(hashParts(p[0], p[1], p[2], p[3]), id)
	}
}

func (s *Store) indexLeaves(count uint32) {
	s.leafIndex.reset(count)
	for id := uint32(1); id < count; id++ {
		s.leafIndex.insert(s.Leaf(ID(id)).hash(), id)
	}
}

// An index finds a number by its hash, with linear probing. The numbers are
// fewer than the slots, so a slot has bits to spare above its number. They hold
// more of the hash, and few wrong guesses cost a look at a node. 0 is a free slot.
type index struct {
	slots []uint32
	count uint32 // the next number
}

func crowded(count uint32, slots int) bool { return int(count) > slots/8*5 }

// reset empties x, and makes room for the numbers below count.
func (x *index) reset(count uint32) {
	size := 256
	for crowded(count, size) {
		size *= 2
	}
	if size == len(x.slots) {
		clear(x.slots)
	} else {
		x.slots = make([]uint32, size)
	}
	x.count = count
}

// add puts the next number in the free slot i, and reports whether x must grow.
func (x *index) add(i, tag uint32) bool {
	x.slots[i] = tag | x.count
	x.count++
	return crowded(x.count, len(x.slots))
}

func (x *index) insert(hash uint64, number uint32) {
	mask := uint32(len(x.slots) - 1)
	i := uint32(hash>>32) & mask
	for x.slots[i] != 0 {
		i = (i + 1) & mask
	}
	x.slots[i] = uint32(hash)&^mask | number
}

func hashParts(nw, ne, sw, se ID) uint64 {
	return mix(uint64(nw)<<32|uint64(ne), uint64(sw)<<32|uint64(se))
}

// mix hashes two words by folding a product. The constants are arbitrary and odd.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low + a + b // the sum is for a factor of 0
}
