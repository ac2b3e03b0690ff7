package quad

import "math/bits"

// A Collection gives back the memory of the squares that are no longer wanted.
// Call Keep for those that are, then Sweep, and then Moved for their new IDs.
type Collection struct {
	store         *Store
	nodes, leaves survivors
}

// survivors has a bit for each number that is kept. A survivor's new number is
// the count of those before it, so the order stays.
type survivors struct {
	kept   []uint64
	before []uint32 // the count for each word of kept
}

func newSurvivors(count uint32) survivors {
	v := survivors{kept: make([]uint64, count/64+1)}
	v.kept[0] = 1 // the empty square
	return v
}

func (v *survivors) has(n ID) bool { return v.kept[n/64]>>(n%64)&1 != 0 }

func (v *survivors) moved(n ID) ID {
	return ID(v.before[n/64]) + ID(bits.OnesCount64(v.kept[n/64]&(1<<(n%64)-1)))
}

// slide calls move with the old and new number of each survivor, and returns how many there are.
func (v *survivors) slide(move func(from, to ID)) (count uint32) {
	v.before = make([]uint32, len(v.kept))
	for i, word := range v.kept {
		for v.before[i] = count; word != 0; word &= word - 1 {
			move(ID(64*i+bits.TrailingZeros64(word)), ID(count))
			count++
		}
	}
	return count
}

// Collect starts a collection. Nothing may be added to s until it is swept or dropped.
func (s *Store) Collect() *Collection {
	return &Collection{s, newSurvivors(s.nodeIndex.count), newSurvivors(s.leafIndex.count)}
}

func (c *Collection) kind(id ID) *survivors {
	if id&leafBit != 0 {
		return &c.leaves
	}
	return &c.nodes
}

// Keep keeps a square with all its parts.
func (c *Collection) Keep(id ID) {
	if c.Kept(id) {
		return
	}
	c.kind(id).kept[id&^leafBit/64] |= 1 << (id % 64)
	if id&leafBit == 0 {
		for _, part := range c.store.Node(id).Parts {
			c.Keep(part)
		}
	}
}

// Kept reports whether the square that had this ID at the start is kept.
func (c *Collection) Kept(id ID) bool { return c.kind(id).has(id &^ leafBit) }

// Moved returns the ID, after Sweep, of a square that was kept.
func (c *Collection) Moved(id ID) ID { return c.kind(id).moved(id&^leafBit) | id&leafBit }

// Sweep drops all that is not kept, and begins a new edition. Memos stay as they are.
func (c *Collection) Sweep() {
	s := c.store
	leaves := c.leaves.slide(func(from, to ID) { copy(s.Leaf(to), s.Leaf(from)) })
	nodes := c.nodes.slide(func(from, to ID) {
		n := *s.Node(from)
		for i, part := range n.Parts {
			n.Parts[i] = c.Moved(part)
		}
		*s.Node(to) = n
	})
	s.nodes, s.leaves = truncated(s.nodes, (nodes-1)/nodesPerChunk+1), truncated(s.leaves, (leaves-1)/leavesPerChunk+1)
	s.indexNodes(nodes)
	s.indexLeaves(leaves)
	s.edition = editions.Add(1)
}

func truncated[T any](chunks []T, n uint32) []T {
	clear(chunks[n:])
	return chunks[:n]
}
