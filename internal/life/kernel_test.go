package life

import (
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

func TestVectorKernelsMatchPortable(t *testing.T) {
	if !hasVectorKernels() {
		t.Skip("this build or processor has only the portable kernels")
	}
	rng := seeded(4)
	noise := func() (tile cells.Tile) {
		for y := range tile {
			tile[y] = rng.Uint64() & (rng.Uint64() | rng.Uint64())
		}
		return tile
	}
	for n := range 50 * ruleFamilies {
		p := compile(configFor(t, randomRule(rng, n)).Rule)
		var b block
		for place := range b {
			b[place] = &phases{noise(), noise()}
		}
		// Whole groups, since a vector kernel rounds the rows up to them.
		rows := rng.Uint64() & 0x1111111111111111 * 0xf
		phase, inside, got := rng.IntN(2), noise(), noise()
		inside[rng.IntN(cells.Side)] = 0
		want := got
		gotChange := p.step(&b, phase, rows, &inside, &got)
		wantChange := p.stepPortable(&b, phase, rows, &inside, &want)
		if got != want || gotChange != wantChange {
			t.Fatalf("%v, rows %x:\ngot  %x %x\nwant %x %x", p.rule, rows, gotChange, got, wantChange, want)
		}
	}
}

// The vector kernel reserves room for this many gates, and no more.
func TestLargestCircuit(t *testing.T) {
	const mostGates = 141
	rng, largest := seeded(5), 0
	for range 2000 {
		table := tabulate(func(rule.Arrangement) bool { return rng.IntN(2) == 0 })
		largest = max(largest, len(circuitOf(&table)))
	}
	if largest != mostGates {
		t.Errorf("the largest circuit has %d gates, want %d", largest, mostGates)
	}
}

func TestLifeInDisguiseGetsItsKernel(t *testing.T) {
	for text, want := range map[string]bool{"B3/S23": true, "B0123478/S01234678": true, "23/3/5": true, "B36/S23": false} {
		if got := compile(configFor(t, text).Rule).conway; got != want {
			t.Errorf("%s: conway is %v, want %v", text, got, want)
		}
	}
}
