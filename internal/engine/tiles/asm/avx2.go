package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An avx2 kernel works on groups of four rows.
type avx2 struct {
	*kernel
	zero, changedColumns vector
}

const groupBytes = 4 * rowBytes

func newAVX2(name, firstParams string) avx2 {
	return avx2{newKernel(name, firstParams, 4), cleared(), cleared()}
}

// conwayAVX2 counts down each column first, so that only the two bits of that
// sum need shifting sideways, and not each of the three rows.
func conwayAVX2() {
	k := newAVX2("conwayAVX2", "")
	k.eachGroup("group", func() {
		own, sides := k.surroundings()
		ends1, ends2 := xor(own[0], own[2]), and(own[0], own[2])
		column1, column2 := xor(ends1, own[1]), or(ends2, and(ends1, own[1]))
		sides1, sides2 := add(sides[0], sides[1], sides[2])
		left2, right2 := fromLeft(column2, sides2), fromRight(column2, sides2)
		ones, carry := add(fromLeft(column1, sides1), fromRight(column1, sides1), ends1)
		// There are 2 or 3 neighbours if just one of the four twos is set.
		odd := xor(xor(xor(left2, right2), ends2), carry)
		onePair := xor(or(left2, right2), or(ends2, carry))
		k.store(and(and(odd, or(ones, own[1])), onePair))
	})
	k.finish(k.changedColumns)
}

// The wires of a circuit, as numbered in program.go.
const (
	deadWire, liveWire, firstGate = 9, 10, 11
	mostGates                     = 141
	gateBytes                     = 3
	wireBytes                     = 1 << phaseBits
)

// circuitAVX2 keeps the wires on the stack, each with the groups that are due
// packed at its start. A gate is decoded once, and then runs over all of them.
func circuitAVX2() {
	k := newAVX2("circuitAVX2", "gates *byte, count int, ")
	wires, packed := build.GP64(), build.GP64()
	build.LEAQ(build.AllocLocal((firstGate+mostGates)*wireBytes+groupBytes).Offset(groupBytes-1), wires)
	build.ANDQ(operand.I8(-groupBytes), wires)

	build.MOVQ(wires, packed)
	k.eachGroup("gather", func() {
		set := func(wire int, v vector) { build.VMOVDQA(v, operand.Mem{Base: packed, Disp: wire * wireBytes}) }
		own, sides := k.surroundings()
		for row := range own {
			right := 3 * (2 - row)
			set(right, fromRight(own[row], sides[row]))
			set(right+1, own[row])
			set(right+2, fromLeft(own[row], sides[row]))
		}
		set(deadWire, k.zero)
		set(liveWire, apply(build.VPCMPEQQ, k.zero, k.zero))
		build.ADDQ(operand.U8(groupBytes), packed)
	})
	build.SUBQ(wires, packed)

	result := runGates(wires, packed)
	k.eachGroup("scatter", func() {
		k.store(load(operand.Mem{Base: result}))
		build.ADDQ(operand.U8(groupBytes), result)
	})
	k.finish(k.changedColumns)
}

// runGates runs the circuit over the first size bytes of each wire, and
// returns the address of the last gate's.
func runGates(wires, size reg.Register) (out reg.Register) {
	gate, remaining, i := param("gates"), param("count"), build.GP64()
	group := func(wire reg.Register) operand.Mem { return operand.Mem{Base: wire, Index: i, Scale: 1} }
	field := func(n int) operand.Mem {
		wire := build.GP64()
		build.MOVBQZX(operand.Mem{Base: gate, Disp: n}, wire)
		build.SHLQ(operand.U8(phaseBits), wire)
		build.ADDQ(wires, wire)
		return group(wire)
	}
	out = build.GP64()
	build.LEAQ(operand.Mem{Base: wires, Disp: (firstGate - 1) * wireBytes}, out)
	build.Label("gate")
	input, ifDead, ifLive := field(0), field(1), field(2)
	build.ADDQ(operand.U32(wireBytes), out)
	build.XORQ(i, i)
	build.Label("choose")
	dead := load(ifDead)
	build.VMOVDQA(xor(and(input, xor(ifLive, dead)), dead), group(out))
	build.ADDQ(operand.U8(groupBytes), i)
	build.CMPQ(i, size)
	build.JB(operand.LabelRef("choose"))
	build.ADDQ(operand.U8(gateBytes), gate)
	build.DECQ(remaining)
	build.JNZ(operand.LabelRef("gate"))
	return out
}

// surroundings loads the rows above, at and below those of the group. Of the
// tiles on either side only one column each matters, so they share a vector:
// bit 63 of sides is from the western tile, and bit 0 from the eastern one.
func (k avx2) surroundings() (own, sides [3]vector) {
	const upperHalves = operand.U8(0b10101010)
	for i := range own {
		own[i], sides[i] = build.YMM(), build.YMM()
	}
	k.loadAround(func(dy int) {
		build.VMOVDQU(k.at(k.own.middle, dy), own[1+dy])
		build.VPBLENDD(upperHalves, k.at(k.own.west, dy), load(k.at(k.own.east, dy)), sides[1+dy])
	}, func(dy int, beyond band, row int) {
		// Slide the level rows by a lane, and fill the lane that this leaves open.
		slide, open := operand.U8(0b00_11_10_01), operand.U8(0b11000000)
		if dy < 0 {
			slide, open = 0b10_01_00_00, 0b00000011
		}
		broadcast := func(tile reg.Register) vector {
			v := build.YMM()
			build.VPBROADCASTQ(operand.Mem{Base: tile, Disp: row * rowBytes}, v)
			return v
		}
		both := broadcast(beyond.east)
		build.VPBLENDD(upperHalves, broadcast(beyond.west), both, both)
		build.VPBLENDD(open, both, apply(build.VPERMQ, slide, sides[1]), sides[1+dy])
		build.VPBLENDD(open, broadcast(beyond.middle), apply(build.VPERMQ, slide, own[1]), own[1+dy])
	})
	return own, sides
}

// store writes the cells of result that are inside, and notes which changed.
func (k avx2) store(result vector) {
	old := load(k.at(k.next, 0))
	diff := and(k.at(k.inside, 0), xor(result, old))
	build.VMOVDQU(xor(diff, old), k.at(k.next, 0))
	build.VPOR(diff, k.changedColumns, k.changedColumns)
	rows := build.GP64()
	build.VMOVMSKPD(apply(build.VPCMPEQQ, diff, k.zero), rows.As32())
	build.XORQ(operand.U8(0b1111), rows)
	k.noteRows(rows)
}

// fromLeft gives each cell the bit of its left neighbour.
func fromLeft(own, sides vector) vector {
	return or(sum(own, own), apply(build.VPSRLQ, operand.U8(63), sides))
}

// fromRight gives each cell the bit of its right neighbour.
func fromRight(own, sides vector) vector {
	return or(apply(build.VPSRLQ, operand.U8(1), own), apply(build.VPSLLQ, operand.U8(63), sides))
}
