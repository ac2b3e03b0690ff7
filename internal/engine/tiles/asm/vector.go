package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The expressions here emit AVX2, and each returns its result in a new register.

// add sums three bits, in each of 256 places.
func add(a, b, c vector) (ones, twos vector) {
	either := xor(a, b)
	return xor(either, c), or(and(a, b), and(either, c))
}

func and(a, b operand.Op) vector { return applyFixed(build.VPAND, a, b) }
func or(a, b operand.Op) vector  { return applyFixed(build.VPOR, a, b) }
func xor(a, b operand.Op) vector { return applyFixed(build.VPXOR, a, b) }

func sum(a, b operand.Op) vector { return apply(build.VPADDQ, a, b) }

// fold combines the four lanes of v into one word.
func fold(combine func(a, b operand.Op) vector, v vector) reg.Register {
	v = combine(v, apply(build.VPERMQ, operand.U8(0b01_00_11_10), v))
	v = combine(v, apply(build.VPUNPCKHQDQ, v, v))
	word := build.GP64()
	build.VMOVQ(v.AsX(), word)
	return word
}

func apply(instruction func(...operand.Op), a, b operand.Op) vector {
	result := build.YMM()
	instruction(a, b, result)
	return result
}

// applyFixed is apply for the instructions that avo gives a fixed signature.
func applyFixed(instruction func(a, b, result operand.Op), a, b operand.Op) vector {
	return apply(func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }, a, b)
}

func cleared() vector {
	v := build.YMM()
	build.VPXOR(v, v, v)
	return v
}

func load(m operand.Mem) vector {
	v := build.YMM()
	build.VMOVDQU(m, v)
	return v
}
