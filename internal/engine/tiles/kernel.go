package tiles

import (
	"math/bits"

	"github.com/liferender/liferender/internal/cells"
)

// A kernel steps the centre tile of a block from the given phase. It writes
// the given rows, at least one, to next, but only the cells that are inside,
// and returns how next changed. It may do other rows too: by the invariant in
// the package comment they come out as they were.
//
// This file has the portable kernels; asm/ generates those for amd64.

// kernels names the instructions to use. Each set includes those before it.
type kernels int

const (
	portable kernels = iota
	avx2
	avx512
)

// A block is the live cells of a tile and its neighbours, by place.
type block [places]*phases

// A change has a bit for each row, and each column, in which a cell changed.
type change struct{ rows, columns uint64 }

// write sets row y of t, and notes the difference.
func (c *change) write(t *cells.Tile, y int, row uint64) {
	y &= cells.Side - 1
	diff := t[y] ^ row
	t[y] = row
	c.columns |= diff
	c.rows |= (diff | -diff) >> 63 << y
}

// writeInside is write for only the cells that are inside.
func (c *change) writeInside(t, inside *cells.Tile, y int, row uint64) {
	y &= cells.Side - 1
	c.write(t, y, choose(inside[y], t[y], row))
}

// choose takes each bit from ifSet or ifClear, as that bit of mask says.
func choose(mask, ifClear, ifSet uint64) uint64 { return ifClear ^ (ifClear^ifSet)&mask }

// shifted takes a row of three tiles. It returns the middle one, between the
// rows of its cells' left neighbours and of their right ones.
func shifted(western, own, eastern uint64) (left, middle, right uint64) {
	return own<<1 | western>>63, own, own>>1 | eastern<<63
}

// row returns row y of the centre tile, from -1 to 64, as [shifted] does.
func (b *block) row(phase, y int) (left, middle, right uint64) {
	band := (*[3]*phases)(b[west+3*(y>>6):])
	phase, y = phase&1, y&63
	return shifted(band[0][phase][y], band[1][phase][y], band[2][phase][y])
}

// add sums three bits, in each of 64 places.
func add(a, b, c uint64) (ones, twos uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// stepConway is the kernel for B3/S23. It sums each row with its two shifts,
// once, and slides a window of three such sums down each run of rows.
func stepConway(b *block, phase int, rows uint64, inside, next *cells.Tile) (c change) {
	phase &= 1
	western, own, eastern := &b[west][phase], &b[centre][phase], &b[east][phase]
	for rows != 0 {
		y := bits.TrailingZeros64(rows)
		end := bits.TrailingZeros64(rows + rows&-rows)
		rows &= rows + rows&-rows
		above1, above2 := add(b.row(phase, y-1))
		left, live, right := b.row(phase, y)
		here1, here2 := add(left, live, right)
		for ; y < end; y++ {
			var liveBelow uint64
			if below := uint(y + 1); below < cells.Side {
				left, liveBelow, right = shifted(western[below], own[below], eastern[below])
			} else {
				left, liveBelow, right = b.row(phase, cells.Side)
			}
			below1, below2 := add(left, liveBelow, right)
			// Take the cell itself out of its row's sum, to count only neighbours.
			ones, carry := add(above1, below1, here1^live)
			beside2 := here2 & (here1 | ^live)
			// There are 2 or 3 neighbours if just one of the four twos is set.
			oneTwo := (above2 ^ below2 ^ beside2 ^ carry) & ((above2 | below2) ^ (beside2 | carry))
			c.writeInside(next, inside, y, oneTwo&(ones|live))
			above1, above2, here1, here2, live = here1, here2, below1, below2, liveBelow
		}
	}
	return c
}

// groupSize is how many rows go through a circuit together, to share the cost
// of decoding each gate.
const groupSize = 4

// stepCircuit is the kernel for any rule.
func stepCircuit(gates circuit, b *block, phase int, rows uint64, inside, next *cells.Tile) (c change) {
	var wires [256][groupSize]uint64
	wires[liveWire] = [groupSize]uint64(wholeTile[:])
	for rows != 0 {
		top := bits.TrailingZeros64(rows) &^ (groupSize - 1)
		rows &^= (1<<groupSize - 1) << top
		var window [3][groupSize + 2]uint64 // right, middle and left, as in an arrangement
		for i := range groupSize + 2 {
			window[2][i], window[1][i], window[0][i] = b.row(phase, top-1+i)
		}
		for i := range window {
			wires[i] = [groupSize]uint64(window[i][2:])
			wires[3+i] = [groupSize]uint64(window[i][1:])
			wires[6+i] = [groupSize]uint64(window[i][:])
		}
		for i, g := range gates {
			in, ifDead, ifLive, out := &wires[g.input], &wires[g.ifDead], &wires[g.ifLive], &wires[wire(firstGate+i)]
			out[0] = choose(in[0], ifDead[0], ifLive[0])
			out[1] = choose(in[1], ifDead[1], ifLive[1])
			out[2] = choose(in[2], ifDead[2], ifLive[2])
			out[3] = choose(in[3], ifDead[3], ifLive[3])
		}
		for i, row := range &wires[firstGate+len(gates)-1] {
			c.writeInside(next, inside, top+i, row)
		}
	}
	return c
}

// stepPortable runs the portable kernel that suits the program.
func (p *program) stepPortable(b *block, phase int, rows uint64, inside, next *cells.Tile) change {
	if p.conway {
		return stepConway(b, phase, rows, inside, next)
	}
	return stepCircuit(p.circuits[phase], b, phase, rows, inside, next)
}

// countPortable returns the number of live cells that are inside, and a bit
// for each row and each column that has one.
func countPortable(live, inside *cells.Tile) (population int, rows, columns uint64) {
	for y, row := range live {
		if row &= inside[y]; row != 0 {
			population += bits.OnesCount64(row)
			rows |= 1 << y
			columns |= row
		}
	}
	return population, rows, columns
}
