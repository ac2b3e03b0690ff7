package lookup

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomList(rng *rand.Rand, states, transitions int) *List {
	l := &List{States: states, Cells: [][]image.Point{Moore, VonNeumann, Hexagonal, Line}[rng.IntN(4)], Sets: make([]Set, 6)}
	for i := range l.Sets {
		for state := range states {
			if i == 0 || rng.IntN(3) > 0 {
				l.Sets[i].Add(uint8(state))
			}
		}
	}
	for range transitions {
		t := Transition{Output: uint8(rng.IntN(states))}
		for i := range l.Cells {
			t.Inputs[i] = uint32(rng.IntN(len(l.Sets)))
		}
		l.Transitions = append(l.Transitions, t)
	}
	return l
}

func TestTheFirstMatchCountsInTreeAndSieve(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 19))
	for round := range 24 {
		l := randomList(rng, []int{2, 3, 5, 70}[round%4], []int{150, 70, 12, 2}[round%4])
		tree, sieve := l.tree(patience), l.sieve()
		for range 500 {
			var in Inputs
			for i := range l.Cells {
				in[i] = uint8(rng.IntN(l.States))
			}
			want := in[0]
			for _, transition := range slices.Backward(l.Transitions) {
				matches := true
				for i := range l.Cells {
					matches = matches && l.Sets[transition.Inputs[i]].Has(in[i])
				}
				if matches {
					want = transition.Output
				}
			}
			if tree.Next(&in) != want || sieve.Next(&in) != want {
				t.Fatalf("round %d: %v gives %d in the tree and %d in the sieve, want %d", round, in, tree.Next(&in), sieve.Next(&in), want)
			}
		}
	}
}

func TestATreeIsGivenUpInTime(t *testing.T) {
	l := randomList(rand.New(rand.NewPCG(2, 19)), 200, 300)
	if l.Cells = Moore; l.tree(1<<16) != nil {
		t.Error("a tree was built with next to no work")
	}
}
