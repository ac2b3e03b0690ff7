package hash

import (
	"context"
	"errors"
	"math"
	"math/bits"

	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/rule"
)

const (
	// baseLevel is that of four leaves, which the kernel runs.
	baseLevel = quad.LeafLevel + 1
	// A tree has up to 62 levels, and a leap pads it.
	levels = 66

	never = math.MaxInt64
	// nodeWork is the work of one result above baseLevel, without those of its parts.
	nodeWork = 8
	// pauseEvery is the work between looks at the context and the memory.
	pauseEvery = 1 << 10
)

// A runner works out results, and remembers them. The result of a square is its
// middle half, so many generations on: at most a quarter of its side. That full
// result is the memo of its node, and the shorter ones are in a table.
type runner struct {
	store  *quad.Store
	short  table
	kernel kernel
	// overhead is the part of work that went into short results.
	work, overhead int64

	// A collection changes IDs, and can come at any pause. So the recursion holds
	// none across a call, except in its frame, of which each level has one.
	frames [levels]frame
	root   *quad.ID

	account *memory.Account
	// allowance is the bytes at which to collect. It is never below usual.
	allowance, usual, most int64

	ctx             context.Context
	pauseAt, giveUp int64 // figures of work
	err             error // why the leap is being given up
}

// A frame is a result in the making.
type frame struct {
	square  quad.ID
	ninths  [9]quad.ID
	fourths quad.Quad
}

// errAbandoned is for a leap that ran out of patience or of memory.
var errAbandoned = errors.New("the leap was abandoned")

// oddStep stands for a span of 1 from an odd generation of a rule with a beat.
// Every other span starts at an even one, as its odd part is run last.
const oddStep = -1

func newRunner(r rule.Rule, b *memory.Budget) *runner {
	// A few worlds run at once, and others rest.
	most := min(b.Limit(), quad.MaxBytes)
	usual := min(b.Limit()/3, most/2)
	return &runner{store: quad.NewStore(r.States()), kernel: newKernel(r), account: b.Open(), allowance: usual, usual: usual, most: most}
}

// leap returns t, n generations on. It keeps t valid through any collection.
func (r *runner) leap(ctx context.Context, t *quad.Tree, n int64, odd bool, patience int64) (quad.Tree, error) {
	r.ctx, r.root, r.err, r.giveUp = ctx, &t.Root, nil, r.work+min(patience, never-r.work)
	defer func() { r.ctx = nil }()
	r.work++
	r.overhead++
	if !r.pause(levels) {
		return *t, r.err
	}
	// The cells now fill at most a quarter of the side. Growing by an eighth at
	// each end, they stay within the result.
	padded := t.Padded()
	for padded.Level < bits.Len64(uint64(n-1))+3 {
		padded = padded.Padded()
	}
	if odd {
		n = oddStep
	}
	root := r.result(padded.Root, padded.Level, n)
	if r.err != nil {
		return *t, r.err
	}
	next, _ := quad.NewTree(r.store, root, padded.Level-1)
	return next, nil
}

// result returns the middle half of a square, span generations on.
func (r *runner) result(square quad.ID, level int, span int64) quad.ID {
	if square == 0 {
		return 0
	}
	if span == 1<<(level-2) {
		return r.fullResult(square, level)
	}
	if id, ok := r.short.find(square, span); ok {
		return id
	}
	r.overhead += nodeWork
	square, id := r.compute(square, level, span)
	if r.err == nil {
		r.short.add(square, span, id)
	}
	return id
}

func (r *runner) fullResult(square quad.ID, level int) quad.ID {
	if square == 0 {
		return 0
	}
	if n := r.store.Node(square); n.Memo != 0 {
		n.Memo |= wanted
		return quad.ID(n.Memo & idMask)
	}
	square, id := r.compute(square, level, 1<<(level-2))
	if r.err == nil {
		r.store.Node(square).Memo = known | uint32(id)
	}
	return id
}

// compute works out a result. It also returns the square, by the ID that it has now.
//
// Nine overlapping squares of half the side give a 3x3 grid of quarters. Four
// overlapping squares of those give the result. Each stage can take half the
// full span; a shorter one leaves out the first.
func (r *runner) compute(square quad.ID, level int, span int64) (same, result quad.ID) {
	s := r.store
	if level == baseLevel {
		result, work := r.kernel.run(s, &s.Node(square).Parts, span)
		r.work += work
		return square, result
	}
	f := &r.frames[level]
	f.square = square
	if r.work += nodeWork; r.work >= r.pauseAt && !r.pause(level) {
		return 0, 0
	}
	parts, n := &s.Node(f.square).Parts, &f.ninths
	a, b, c, d := &s.Node(parts[0]).Parts, &s.Node(parts[1]).Parts, &s.Node(parts[2]).Parts, &s.Node(parts[3]).Parts
	if half := int64(1) << min(level-3, 62); span > half {
		span -= half
		n[0], n[2], n[6], n[8] = parts[0], parts[1], parts[2], parts[3]
		n[1] = s.Join(a[1], b[0], a[3], b[2])
		n[3] = s.Join(a[2], a[3], c[0], c[1])
		n[4] = s.Join(a[3], b[2], c[1], d[0])
		n[5] = s.Join(b[2], b[3], d[0], d[1])
		n[7] = s.Join(c[1], d[0], c[3], d[2])
		for i := range n {
			n[i] = r.fullResult(n[i], level-1)
		}
	} else {
		n[0], n[1], n[2] = s.Centre(a[0], a[1], a[2], a[3]), s.Centre(a[1], b[0], a[3], b[2]), s.Centre(b[0], b[1], b[2], b[3])
		n[3], n[4], n[5] = s.Centre(a[2], a[3], c[0], c[1]), s.Centre(a[3], b[2], c[1], d[0]), s.Centre(b[2], b[3], d[0], d[1])
		n[6], n[7], n[8] = s.Centre(c[0], c[1], c[2], c[3]), s.Centre(c[1], d[0], c[3], d[2]), s.Centre(d[0], d[1], d[2], d[3])
	}
	q := &f.fourths
	q[0], q[1] = s.Join(n[0], n[1], n[3], n[4]), s.Join(n[1], n[2], n[4], n[5])
	q[2], q[3] = s.Join(n[3], n[4], n[6], n[7]), s.Join(n[4], n[5], n[7], n[8])
	for i := range q {
		q[i] = r.result(q[i], level-1, span)
	}
	return f.square, s.Join(q[0], q[1], q[2], q[3])
}

// pause reports whether to go on. The frames from level up are in use.
func (r *runner) pause(level int) bool {
	switch {
	case r.err != nil:
	case r.ctx.Err() != nil:
		r.err = r.ctx.Err()
	case r.work > r.giveUp || !r.makeRoom(level):
		r.err = errAbandoned
	default:
		r.pauseAt = r.work + pauseEvery
		return true
	}
	r.pauseAt = 0 // so that every level gives up
	return false
}
