package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels for pixels take a count that is a whole number of steps, at least one.

// steps emits body for i from 0 to the parameter count.
func steps(step int, body func(i reg.Register)) {
	i, count := build.GP64(), param("count")
	build.XORQ(i, i)
	build.Label("step")
	body(i)
	build.ADDQ(operand.U8(step), i)
	build.CMPQ(i, count)
	build.JB(operand.LabelRef("step"))
}

// loop is steps, and ends the function.
func loop(step int, body func(i reg.Register)) {
	steps(step, body)
	build.VZEROUPPER()
	build.RET()
}

// item returns the address of the item ahead of the one at i, in an array of those of a size.
func item(array, i reg.Register, size, ahead int) operand.Mem {
	return operand.Mem{Base: array, Index: i, Scale: uint8(size), Disp: ahead * size}
}

// everywhere returns a vector with a word in each of its four lanes.
func everywhere(word reg.Register) vector {
	v := build.YMM()
	build.VMOVQ(word, v.AsX())
	build.VPBROADCASTQ(v.AsX(), v)
	return v
}

func constant(word uint64) vector {
	r := build.GP64()
	build.MOVQ(operand.U64(word), r)
	return everywhere(r)
}

const each16, each32 = 0x0001_0001_0001_0001, 0x0000_0001_0000_0001

func sum16(a, b operand.Op) vector     { return apply(build.VPADDW, a, b) }
func product16(a, b operand.Op) vector { return apply(build.VPMULLW, a, b) }
func down16(v vector, bits int) vector { return apply(build.VPSRLW, operand.U8(bits), v) }

// inOrder mends the order of what was packed in each half of a vector.
func inOrder(v vector) vector { return apply(build.VPERMQ, operand.U8(0b11_01_10_00), v) }

func paintKernels() {
	mixAVX2()
	opaqueAVX2()
	addLightAVX2()
	boxAVX2()
	widenAVX2()
	shineAVX2()
	settleAVX2()
}

func mixAVX2() {
	build.TEXT("mixAVX2", build.NOSPLIT, "func(dst, a, b *byte, count int, share uint64)")
	dst, a, b, share := param("dst"), param("a"), param("b"), everywhere(param("share"))
	rest, half, zero := apply(build.VPSUBW, share, constant(256*each16)), constant(128*each16), cleared()
	loop(8, func(i reg.Register) {
		p, q := load(item(a, i, 4, 0)), load(item(b, i, 4, 0))
		mix := func(unpack func(...operand.Op)) vector {
			return down16(sum16(sum16(product16(apply(unpack, zero, p), rest), product16(apply(unpack, zero, q), share)), half), 8)
		}
		build.VMOVDQU(apply(build.VPACKUSWB, mix(build.VPUNPCKHBW), mix(build.VPUNPCKLBW)), item(dst, i, 4, 0))
	})
}

func opaqueAVX2() {
	build.TEXT("opaqueAVX2", build.NOSPLIT, "func(dst, layer *byte, count int)")
	dst, layer, alpha := param("dst"), param("layer"), constant(0xff000000*each32)
	loop(8, func(i reg.Register) { build.VMOVDQU(or(item(layer, i, 4, 0), alpha), item(dst, i, 4, 0)) })
}

// addLightAVX2 takes a share in 16,384ths.
func addLightAVX2() {
	build.TEXT("addLightAVX2", build.NOSPLIT, "func(dst, src *uint64, count int, share uint64)")
	dst, src, share := param("dst"), param("src"), everywhere(param("share"))
	loop(4, func(i reg.Register) {
		part := apply(build.VPMULHUW, share, apply(build.VPSLLW, operand.U8(2), load(item(src, i, 8, 0))))
		build.VMOVDQU(sum16(item(dst, i, 8, 0), part), item(dst, i, 8, 0))
	})
}

func boxAVX2() {
	build.TEXT("boxAVX2", build.NOSPLIT, "func(dst, src *uint64, count, stride int, bits uint)")
	dst, src, stride, bits := param("dst"), param("src"), param("stride"), param("bits")
	shift, pairs := build.XMM(), build.GP64()
	build.VMOVQ(bits, shift)
	build.SHLQ(operand.U8(3), stride)
	build.XORQ(pairs, pairs)
	build.BTSQ(bits, pairs)
	loop(8, func(i reg.Register) {
		at, left, sums := build.GP64(), build.GP64(), [2]vector{cleared(), cleared()}
		build.LEAQ(item(src, i, 8, 0), at)
		build.MOVQ(pairs, left)
		build.Label("pair")
		for k, s := range sums {
			build.VPADDW(operand.Mem{Base: at, Disp: 32 * k}, s, s)
			build.VPADDW(operand.Mem{Base: at, Index: stride, Scale: 1, Disp: 32 * k}, s, s)
		}
		build.LEAQ(operand.Mem{Base: at, Index: stride, Scale: 2}, at)
		build.SUBQ(operand.U8(2), left)
		build.JNZ(operand.LabelRef("pair"))
		for k, s := range sums {
			build.VMOVDQU(apply(build.VPSRLW, shift, s), item(dst, i, 8, 4*k))
		}
	})
}

func widenAVX2() {
	build.TEXT("widenAVX2", build.NOSPLIT, "func(dst, patches, weights *uint64, count, side int)")
	dst, patches, weights, side, half := param("dst"), param("patches"), param("weights"), param("side"), constant(32*each16)
	loop(1, func(i reg.Register) {
		from, to, x := build.YMM(), build.YMM(), build.GP64()
		build.VPBROADCASTQ(item(patches, i, 8, 0), from)
		build.VPBROADCASTQ(item(patches, i, 8, 1), to)
		slope, start := apply(build.VPSUBW, from, to), sum16(apply(build.VPSLLW, operand.U8(6), from), half)
		build.XORQ(x, x)
		build.Label("pixels")
		build.VMOVDQU(down16(sum16(product16(item(weights, x, 8, 0), slope), start), 6), item(dst, x, 8, 0))
		build.ADDQ(operand.U8(4), x)
		build.CMPQ(x, side)
		build.JB(operand.LabelRef("pixels"))
		build.LEAQ(item(dst, side, 8, 0), dst)
	})
}

func shineAVX2() {
	build.TEXT("shineAVX2", build.NOSPLIT, "func(dst, layer *byte, above, below *uint64, count int, weight, plain, opaque uint64)")
	dst, layer, above, below := param("dst"), param("layer"), param("above"), param("below")
	weight, plain, opaque := everywhere(param("weight")), everywhere(param("plain")), everywhere(param("opaque"))
	rest, half, whole := apply(build.VPSUBW, weight, constant(64*each16)), constant(128*each16), constant(256*each16)
	// Lanes have blue before green.
	swap := repeated("swapGreenBlue", 0x07_05_06_04_03_01_02_00, 0x0f_0d_0e_0c_0b_09_0a_08)
	toLanes := repeated("toLanes", 0x07_06_03_02_05_04_01_00, 0x0f_0e_0b_0a_0d_0c_09_08)
	alphas := repeated("alphas", 0x07_06_07_06_07_06_07_06, 0x0f_0e_0f_0e_0f_0e_0f_0e)
	loop(8, func(i reg.Register) {
		four := func(ahead int) vector {
			pixels := build.YMM()
			build.VPMOVZXBW(item(layer, i, 4, ahead), pixels)
			through := down16(apply(build.VPSUBW, apply(build.VPSHUFB, alphas, pixels), whole), 1)
			glow := down16(sum16(sum16(product16(item(above, i, 8, ahead), rest), product16(item(below, i, 8, ahead), weight)), half), 8)
			lift := apply(build.VPSRAW, operand.U8(7), product16(apply(build.VPSUBW, plain, glow), through))
			return sum16(apply(build.VPSHUFB, toLanes, pixels), lift)
		}
		first := four(0)
		build.VMOVDQU(or(apply(build.VPSHUFB, swap, inOrder(apply(build.VPACKUSWB, four(4), first))), opaque), item(dst, i, 4, 0))
	})
}

func settleAVX2() {
	build.TEXT("settleAVX2", build.NOSPLIT, "func(dst *byte, sums, start *[4]float32, count int)")
	dst, sums, start, zero, order := param("dst"), param("sums"), twice(operand.Mem{Base: param("start")}), cleared(), interleaving()
	loop(8, func(i reg.Register) {
		two := func(n int) vector {
			at := operand.Mem{Base: sums, Disp: 32 * n}
			v := apply(build.VADDPS, at, start)
			build.VCVTTPS2DQ(v, v)
			build.VMOVDQU(zero, at)
			return v
		}
		four := func(n int) vector { return apply(build.VPACKSSDW, two(n+1), two(n)) }
		build.VMOVDQU(apply(build.VPERMD, apply(build.VPACKUSWB, four(2), four(0)), order), item(dst, i, 4, 0))
		build.ADDQ(operand.U32(8*16), sums)
	})
}

// interleaving is the order that takes 32 bits from each half of a vector in turn.
func interleaving() vector {
	order := build.YMM()
	build.VPMOVZXBD(constant(0x07_03_06_02_05_01_04_00).AsX(), order)
	return order
}
