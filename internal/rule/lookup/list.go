package lookup

import (
	"encoding/binary"
	"image"
	"math/bits"
)

// A Set is some of the 256 states.
type Set [4]uint64

// Add puts a state in the set.
func (s *Set) Add(state uint8) { s[state/64] |= 1 << (state % 64) }

// Has reports whether a state is in the set.
func (s *Set) Has(state uint8) bool { return s[state/64]>>(state%64)&1 != 0 }

// A Transition gives Output to a cell whose inputs are each in a set. It names
// the sets by their places in List.Sets.
type Transition struct {
	Inputs [MostInputs]uint32
	Output uint8
}

// A List is transitions, of which the first that matches counts. With none, a cell stays.
type List struct {
	States      int
	Cells       []image.Point // the centre first
	Sets        []Set
	Transitions []Transition
}

// patience is how many transitions are looked at in building a tree: a fraction of a second.
const patience = 1 << 25

// Compile returns the table that does as l does.
func (l *List) Compile() *Table {
	if t := l.tree(patience); t != nil {
		return t
	}
	return l.sieve()
}

// A tail is the end of a transition, from some input on. Transitions that end alike
// share theirs, so that those which are left after some inputs soon look the same.
// The tails below 256 are the outputs.
type tail struct {
	set  Set
	rest uint32
	sure bool // it matches any inputs
}

// tree returns nil if that takes too much work.
func (l *List) tree(work int) *Table {
	var all Set
	tails, ids := make([]tail, 256), map[[2]uint32]uint32{}
	for state := range l.States {
		all.Add(uint8(state))
		tails[state].sure = true
	}
	sets := append(l.Sets[:len(l.Sets):len(l.Sets)], all)
	var start []byte
	add := func(t Transition) {
		id := uint32(t.Output)
		for i := len(l.Cells) - 1; i >= 0; i-- {
			key := [2]uint32{t.Inputs[i], id}
			if _, ok := ids[key]; !ok {
				ids[key], tails = uint32(len(tails)), append(tails, tail{sets[key[0]], id, tails[id].sure && sets[key[0]] == all})
			}
			id = ids[key]
		}
		start = binary.LittleEndian.AppendUint32(start, id)
	}
	for _, t := range l.Transitions {
		if add(t); len(tails) > work/64 {
			return nil
		}
	}
	for state := range l.States {
		stays := Transition{Output: uint8(state)}
		for i := range stays.Inputs {
			stays.Inputs[i] = uint32(len(l.Sets))
		}
		stays.Inputs[0], sets = uint32(len(sets)), append(sets, Set{})
		sets[len(sets)-1].Add(uint8(state))
		add(stays)
	}

	// The memory is the tails that still match, in their order.
	met, reading := make([]int, len(tails)), 0
	var left []byte
	return Reader[string]{
		Start: string(start),
		Read: func(matching string, _ int, state uint8) string {
			left, reading, work = left[:0], reading+1, work-len(matching)/4-16
			for ; matching != ""; matching = matching[4:] {
				if t := &tails[firstOf(matching)]; t.set.Has(state) && met[t.rest] != reading {
					met[t.rest], left = reading, binary.LittleEndian.AppendUint32(left, t.rest)
					if tails[t.rest].sure {
						break
					}
				}
			}
			return string(left)
		},
		Result: func(matching string) uint8 { return uint8(firstOf(matching)) },
	}.buildUntil(l.States, l.Cells, func() bool { return work < 0 })
}

func firstOf(tails string) uint32 { return binary.LittleEndian.Uint32([]byte(tails[:4])) }

// sieve returns a table that tries 64 transitions at a time. For each 64, each input
// and each state it has a word with the bits of those that match.
func (l *List) sieve() *Table {
	states, inputs := l.States, len(l.Cells)
	block := inputs * states
	words, outputs := make([]uint64, (len(l.Transitions)+63)/64*block), make([]uint8, len(l.Transitions))
	for n, t := range l.Transitions {
		outputs[n] = t.Output
		for i, set := range t.Inputs[:inputs] {
			for part, word := range l.Sets[set] {
				for ; word != 0; word &= word - 1 {
					words[n/64*block+i*states+64*part+bits.TrailingZeros64(word)] |= 1 << (n % 64)
				}
			}
		}
	}
	return &Table{States: states, Cells: l.Cells, Func: func(in *Inputs) uint8 {
		for at := 0; at < len(words); at += block {
			matches := ^uint64(0)
			for i := 0; i < inputs && matches != 0; i++ {
				matches &= words[at+i*states+int(in[i])]
			}
			if matches != 0 {
				return outputs[at/block*64+bits.TrailingZeros64(matches)]
			}
		}
		return in[0]
	}}
}
