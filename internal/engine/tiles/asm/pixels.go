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
	slideAVX2()
	toneAVX2()
	widenAVX2()
	shineAVX2()
	settleAVX2()
}

// mixAVX2 takes the shares of a and b as a pair of bytes. The instruction that weighs them needs signed levels.
func mixAVX2() {
	build.TEXT("mixAVX2", build.NOSPLIT, "func(dst, a, b *byte, count int, shares uint64)")
	dst, a, b, shares := param("dst"), param("a"), param("b"), everywhere(param("shares"))
	sign, by256 := constant(0x80*eachByte), constant(128*each16)
	loop(8, func(i reg.Register) {
		p, q := xor(item(a, i, 4, 0), sign), xor(item(b, i, 4, 0), sign)
		mix := func(unpack func(...operand.Op)) vector {
			return apply(build.VPMULHRSW, by256, apply(build.VPMADDUBSW, apply(unpack, q, p), shares))
		}
		build.VMOVDQU(xor(sign, apply(build.VPACKSSWB, mix(build.VPUNPCKHBW), mix(build.VPUNPCKLBW))), item(dst, i, 4, 0))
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

func slideAVX2() {
	build.TEXT("slideAVX2", build.NOSPLIT, "func(dst, sums, oldest, src *uint64, count int, bits uint)")
	dst, sums, oldest, src, bits := param("dst"), param("sums"), param("oldest"), param("src"), param("bits")
	shift := everywhere(bits).AsX()
	loop(4, func(i reg.Register) {
		along := load(item(src, i, 8, 0))
		for n := range 3 {
			for ahead := 1 << n; ahead < 2<<n; ahead++ {
				build.VPADDW(item(src, i, 8, ahead), along, along)
			}
			build.CMPQ(bits, operand.U8(n+1))
			build.JE(operand.LabelRef("summed"))
		}
		build.Label("summed")
		mean := apply(build.VPSRLW, shift, along)
		total := sum16(item(sums, i, 8, 0), apply(build.VPSUBW, item(oldest, i, 8, 0), mean))
		build.VMOVDQU(mean, item(oldest, i, 8, 0))
		build.VMOVDQU(total, item(sums, i, 8, 0))
		build.VMOVDQU(apply(build.VPSRLW, shift, total), item(dst, i, 8, 0))
	})
}

// toneAVX2 takes the fields of a glowColors.
func toneAVX2() {
	build.TEXT("toneAVX2", build.NOSPLIT, "func(halo, bloom *uint64, colors *[4]float32, count int)")
	halo, bloom, colors := param("halo"), param("bloom"), param("colors")
	field := func(n int) vector {
		v := build.YMM()
		build.VBROADCASTSS(operand.Mem{Base: colors, Disp: 16 + 4*n}, v)
		return v
	}
	page, thinness, crowding, lift, span, drop := twice(operand.Mem{Base: colors}), field(0), field(1), field(2), field(3), field(4)
	zero, opaque := cleared(), build.YMM()
	build.VPBROADCASTQ(operand.Mem{Base: colors, Disp: 40}, opaque)
	loop(4, func(i reg.Register) {
		light := sum16(item(bloom, i, 8, 0), load(item(halo, i, 8, 0)))
		levels := func(unpack func(...operand.Op)) vector {
			v := apply(unpack, zero, light)
			build.VCVTDQ2PS(v, v)
			amount := apply(build.VPERMILPS, operand.U8(0xff), v)
			divisor := apply(build.VADDPS, thinness, apply(build.VMULPS, crowding, amount))
			v = apply(build.VDIVPS, divisor, apply(build.VSUBPS, apply(build.VMULPS, page, amount), v))
			v = apply(build.VADDPS, lift, apply(build.VADDPS, page, v))
			build.VSQRTPS(v, v)
			v = apply(build.VSUBPS, drop, apply(build.VMULPS, span, v))
			build.VCVTTPS2DQ(v, v)
			return v
		}
		color := apply(build.VPACKUSDW, levels(build.VPUNPCKHWD), levels(build.VPUNPCKLWD))
		up := func(lanes int) vector { return apply(build.VPSLLQ, operand.U8(16*lanes), color) }
		build.VPBLENDW(operand.U8(0x88), apply(build.VPMAXUW, apply(build.VPMAXUW, opaque, up(1)), apply(build.VPMAXUW, up(2), up(3))), color, color)
		build.VMOVDQU(color, item(halo, i, 8, 0))
	})
}

func widenAVX2() {
	build.TEXT("widenAVX2", build.NOSPLIT, "func(dst *byte, patches, weights *uint64, count, side int)")
	dst, patches, weights, side, half := param("dst"), param("patches"), param("weights"), param("side"), constant(128*each16)
	highBytes := constant(0x0f_0b_0d_09_07_03_05_01) // lanes have blue before green
	loop(1, func(i reg.Register) {
		from, to, x := build.YMM(), build.YMM(), build.GP64()
		build.VPBROADCASTQ(item(patches, i, 8, 0), from)
		build.VPBROADCASTQ(item(patches, i, 8, 1), to)
		slope, start := apply(build.VPSUBW, from, to), sum16(apply(build.VPSLLW, operand.U8(6), from), half)
		build.XORQ(x, x)
		build.Label("pixels")
		build.VMOVDQU(inOrder(apply(build.VPSHUFB, highBytes, sum16(product16(item(weights, x, 8, 0), slope), start))).AsX(), item(dst, x, 4, 0))
		build.ADDQ(operand.U8(4), x)
		build.CMPQ(x, side)
		build.JB(operand.LabelRef("pixels"))
		build.LEAQ(item(dst, side, 4, 0), dst)
	})
}

// shineAVX2 takes blocks of 32 bytes of pixels, and then their place in 4.
func shineAVX2() {
	build.TEXT("shineAVX2", build.NOSPLIT, "func(row, blocks *byte, count int, plain, opaque uint64)")
	row, blocks, zero, opaque := param("row"), param("blocks"), cleared(), everywhere(param("opaque"))
	plain, whole := apply(build.VPUNPCKLBW, zero, everywhere(param("plain"))), constant(256*each16)
	alphas := repeated("alphas", 0x07_06_07_06_07_06_07_06, 0x0f_0e_0f_0e_0f_0e_0f_0e)
	loop(1, func(reg.Register) {
		x := build.GP64()
		build.MOVLQZX(operand.Mem{Base: blocks, Disp: 32}, x)
		cells, glow := load(operand.Mem{Base: blocks}), load(item(row, x, 4, 0))
		lifted := func(unpack func(...operand.Op)) vector {
			pixels := apply(unpack, zero, cells)
			through := down16(apply(build.VPSUBW, apply(build.VPSHUFB, alphas, pixels), whole), 1)
			return sum16(pixels, apply(build.VPSRAW, operand.U8(7), product16(apply(build.VPSUBW, plain, apply(unpack, zero, glow)), through)))
		}
		build.VMOVDQU(or(opaque, apply(build.VPACKUSWB, lifted(build.VPUNPCKHBW), lifted(build.VPUNPCKLBW))), item(row, x, 4, 0))
		build.ADDQ(operand.U8(36), blocks)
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
