package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A vector is four rows of 64 cells, the top one in the lowest lane.
type vector = reg.VecVirtual

const vectorBytes = 32

// apply emits an instruction and returns its result, in a new register.
func apply(instruction func(...operand.Op), a, b operand.Op) vector {
	result := build.YMM()
	instruction(a, b, result)
	return result
}

// logic is apply for the instructions that avo gives a fixed signature.
func logic(instruction func(a, b, result operand.Op), a, b operand.Op) vector {
	return apply(func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }, a, b)
}

func and(a, b operand.Op) vector { return logic(build.VPAND, a, b) }
func or(a, b operand.Op) vector  { return logic(build.VPOR, a, b) }
func xor(a, b operand.Op) vector { return logic(build.VPXOR, a, b) }

func load(m operand.Mem) vector {
	v := build.YMM()
	build.VMOVDQU(m, v)
	return v
}

// blend takes the 32-bit halves of rows from b where mask has a bit, and otherwise from a.
func blend(mask uint8, a vector, b operand.Op) vector {
	v := build.YMM()
	build.VPBLENDD(operand.U8(mask), b, a, v)
	return v
}

// add sums three bits, in each of 256 places.
func add(a, b, c vector) (ones, twos vector) {
	either := xor(a, b)
	return xor(either, c), or(and(a, b), and(either, c))
}

// fromLeft gives each cell the bit of its left neighbour. Of the tiles on
// either side only one column each matters, so they share one vector: bit 63
// of sides is from the western tile, and bit 0 from the eastern one.
func fromLeft(own, sides vector) vector {
	return or(apply(build.VPADDQ, own, own), apply(build.VPSRLQ, operand.U8(63), sides))
}

// fromRight gives each cell the bit of its right neighbour.
func fromRight(own, sides vector) vector {
	return or(apply(build.VPSRLQ, operand.U8(1), own), apply(build.VPSLLQ, operand.U8(63), sides))
}
