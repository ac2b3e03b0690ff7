// Command asm generates the AVX2 kernels of package life; run go generate there.
// It is a module of its own so that liferender does not depend on avo.
//
// Layout: a vector is a group of four rows of a tile, and a tile is 16 groups.
// Each group is computed on its own, from loads one row up, level and one row
// down, so a kernel pays only for the groups that have a row due. The contract
// is that of the portable kernels in kernel.go.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.ConstraintExpr("!purego")
	conway()
	circuit()
	build.Generate()
}

// conway counts down each column first, so that only the two bits of that sum
// need shifting sideways, and not each of the three rows.
func conway() {
	k := newKernel("conwayAVX2", "")
	k.eachGroup(func(own, sides [3]vector) vector {
		beside1, beside2 := xor(own[0], own[2]), and(own[0], own[2])
		column1, column2 := xor(beside1, own[1]), or(beside2, and(beside1, own[1]))
		sides1, sides2 := add(sides[0], sides[1], sides[2])
		left2, right2 := fromLeft(column2, sides2), fromRight(column2, sides2)
		ones, carry := add(fromLeft(column1, sides1), fromRight(column1, sides1), beside1)
		// There are 2 or 3 neighbours if just one of the four twos is set.
		odd := xor(xor(xor(left2, right2), beside2), carry)
		onePair := xor(or(left2, right2), or(beside2, carry))
		return and(and(odd, or(ones, own[1])), onePair)
	})
}

// circuit keeps a vector for each wire on the stack, numbered as in program.go.
func circuit() {
	const (
		deadWire, liveWire, firstGate = 9, 10, 11
		mostGates                     = 141
		gateBytes                     = 3
	)
	k := newKernel("circuitAVX2", "gates *byte, count int, ")
	wires := build.GP64()
	build.LEAQ(build.AllocLocal((firstGate+mostGates+1)*vectorBytes).Offset(vectorBytes-1), wires)
	build.ANDQ(operand.I8(-vectorBytes), wires)
	wire := func(n int) operand.Mem { return operand.Mem{Base: wires, Disp: n * vectorBytes} }
	build.VMOVDQA(k.zero, wire(deadWire))
	build.VMOVDQA(apply(build.VPCMPEQQ, k.zero, k.zero), wire(liveWire))

	k.eachGroup(func(own, sides [3]vector) vector {
		for row := range 3 {
			right := 3 * (2 - row)
			build.VMOVDQA(fromRight(own[row], sides[row]), wire(right))
			build.VMOVDQA(own[row], wire(right+1))
			build.VMOVDQA(fromLeft(own[row], sides[row]), wire(right+2))
		}
		gate, left, out := param("gates"), param("count"), build.GP64()
		build.LEAQ(wire(firstGate), out)
		field := func(i int) operand.Mem {
			n := build.GP64()
			build.MOVBQZX(operand.Mem{Base: gate, Disp: i}, n)
			build.SHLQ(operand.U8(2), n)
			return operand.Mem{Base: wires, Index: n, Scale: vectorBytes / 4}
		}
		build.Label("gate")
		ifDead := load(field(1))
		result := xor(and(field(0), xor(field(2), ifDead)), ifDead)
		build.VMOVDQA(result, operand.Mem{Base: out})
		build.ADDQ(operand.U8(vectorBytes), out)
		build.ADDQ(operand.U8(gateBytes), gate)
		build.DECQ(left)
		build.JNZ(operand.LabelRef("gate"))
		return result
	})
}

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
