package hash

import "github.com/liferender/liferender/internal/cells/quad"

func (r *runner) bytes() int64 {
	size := r.store.Bytes() + r.short.bytes()
	if f := r.kernel.fine; f != nil {
		size += f.bytes()
	}
	return size
}

// makeRoom collects garbage if that is due, and reports whether the budget has
// room for what is left. When to collect depends on this runner alone, never on
// what others hold of the budget, so that its work does not either.
func (r *runner) makeRoom(level int) bool {
	if r.bytes() > r.allowance {
		// Results that have proved useful stay, unless they leave too little room for new ones.
		if r.collect(level, true); r.bytes() > r.allowance/8*5 {
			r.collect(level, false)
		}
		r.allowance = max(r.usual, 2*r.bytes())
	}
	return r.allowance <= r.most && r.account.Hold(r.bytes())
}

// collect keeps the world and the frames from level up. If spare is set, it also
// keeps the squares whose results were wanted since last time. Any result stays
// known if it and its square are both kept.
func (r *runner) collect(level int, spare bool) {
	s, c := r.store, r.store.Collect()
	r.work += int64(s.Len() / 4)
	clear(r.frames[:level])
	r.eachHeld(func(id *quad.ID) { c.Keep(*id) })
	if spare {
		r.keepWanted(c)
	}
	c.Sweep()
	if f := r.kernel.fine; f != nil {
		f.forget(r.allowance / 4)
	}
	r.eachHeld(func(id *quad.ID) { *id = c.Moved(*id) })

	moved := func(memo uint32) uint32 {
		if result := quad.ID(memo & idMask); memo != 0 && c.Kept(result) {
			return known | uint32(c.Moved(result))
		}
		return 0
	}
	for id := range quad.ID(s.Nodes()) {
		s.Node(id).Memo = moved(s.Node(id).Memo)
	}
	old := r.short.entries
	r.short = table{}
	for _, e := range old {
		if memo := moved(e.memo); memo != 0 && c.Kept(e.square) {
			r.short.put(entry{c.Moved(e.square), memo, e.span})
		}
	}
}

func (r *runner) keepWanted(c *quad.Collection) {
	keep := func(square quad.ID, memo uint32) {
		if memo&wanted != 0 || memo != 0 && c.Kept(square) {
			c.Keep(square)
			c.Keep(quad.ID(memo & idMask))
		}
	}
	for _, e := range r.short.entries {
		keep(e.square, e.memo)
	}
	for id := quad.ID(r.store.Nodes() - 1); id > 0; id-- {
		keep(id, r.store.Node(id).Memo)
	}
}

// eachHeld visits the IDs that the leap cannot do without.
func (r *runner) eachHeld(visit func(*quad.ID)) {
	visit(r.root)
	for level := range r.frames {
		f := &r.frames[level]
		visit(&f.square)
		for i := range f.ninths {
			visit(&f.ninths[i])
		}
		for i := range f.fourths {
			visit(&f.fourths[i])
		}
	}
}
