package tiles

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

func noise(rng *rand.Rand) (tile cells.Tile) {
	for y := range tile {
		tile[y] = rng.Uint64() & (rng.Uint64() | rng.Uint64())
	}
	return tile
}

func noisyBlock(rng *rand.Rand) *block {
	var b block
	for place := range b {
		b[place] = &phases{noise(rng), noise(rng)}
	}
	return &b
}

func TestVectorKernelsMatchPortable(t *testing.T) {
	if bestKernels() == portable {
		t.Skip("this build or processor has only the portable kernels")
	}
	rng := seeded(4)
	for n := range 50 * ruleFamilies {
		p := compile(configFor(t, randomRule(rng, n)).Rule)
		b := noisyBlock(rng)
		// Whole groups, since a vector kernel rounds the rows up to them.
		rows := (rng.Uint64()&0x0101010101010101 | 1<<(8*rng.IntN(8))) * 0xff
		phase, inside, old := rng.IntN(2), noise(rng), noise(rng)
		inside[rng.IntN(cells.Side)] = 0
		want := old
		wantChange := p.stepPortable(b, phase, rows, &inside, &want)
		for p.kernels = avx2; p.kernels <= bestKernels(); p.kernels++ {
			got := old
			if gotChange := p.step(b, phase, rows, &inside, &got); got != want || gotChange != wantChange {
				t.Fatalf("%v, kernels %d, rows %x:\ngot  %x %x\nwant %x %x", p.rule, p.kernels, rows, gotChange, got, wantChange, want)
			}
		}
	}
}

func TestCountKernels(t *testing.T) {
	rng, p := seeded(10), compile(rule.Life)
	for range 500 {
		box := image.Rect(rng.IntN(90)-20, rng.IntN(90)-20, rng.IntN(90)-20, rng.IntN(90)-20)
		live, inside := noise(rng), wholeTile.Cropped(box)
		if rng.IntN(10) == 0 {
			box, live, inside = cells.Rect(image.Point{}), wholeTile, wholeTile
		}
		kept := live.Cropped(box)
		var want change
		for y, row := range kept {
			want.write(new(cells.Tile), y, row)
		}
		for p.kernels = range bestKernels() + 1 {
			if n, rows, columns := p.count(&live, &inside); n != kept.Len() || (change{rows, columns}) != want {
				t.Fatalf("kernels %d: got %d in %x, %x; want %d in %x", p.kernels, n, rows, columns, kept.Len(), want)
			}
		}
	}
}

// The vector kernel reserves room for this many gates, and no more.
func TestLargestCircuit(t *testing.T) {
	const mostGates = 141
	// Each run of eight arrangements gets a function of its own, and between
	// them they have every function of four. No level can be wider.
	table := tabulate(func(a rule.Arrangement) bool {
		run := a / 8
		low := run % 16
		high := (low + 1 + run/16) % 16
		return (high<<4|low)>>(a%8)&1 != 0
	})
	p := &program{circuits: [2]circuit{circuitOf(&table)}, kernels: bestKernels()}
	if got := len(p.circuits[0]); got != mostGates {
		t.Fatalf("the largest circuit has %d gates, want %d", got, mostGates)
	}
	b := noisyBlock(seeded(5))
	var got, want cells.Tile
	p.step(b, 0, allRows, &wholeTile, &got)
	p.stepPortable(b, 0, allRows, &wholeTile, &want)
	if got != want {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestLifeInDisguiseGetsItsKernel(t *testing.T) {
	for text, want := range map[string]bool{"B3/S23": true, "B0123478/S01234678": true, "23/3/5": true, "B36/S23": false} {
		if got := compile(configFor(t, text).Rule).conway; got != want {
			t.Errorf("%s: conway is %v, want %v", text, got, want)
		}
	}
}
