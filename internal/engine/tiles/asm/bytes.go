package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const eachByte = 0x0101_0101_0101_0101

// twice loads 16 bytes into both halves of a vector.
func twice(m operand.Mem) vector {
	v := build.YMM()
	build.VBROADCASTI128(m, v)
	return v
}

// lookUp finds each byte of indices, which it spoils, in 16 entries of the table at a
// time. One that is outside them is made negative, which gives 0.
func lookUp(label string, indices vector, table, entries reg.Register) vector {
	sixteen, nearlyNegative, found, first := constant(16*eachByte), constant(0x70*eachByte), cleared(), build.GP64()
	build.XORQ(first, first)
	build.Label(label)
	build.VPOR(apply(build.VPSHUFB, apply(build.VPADDUSB, nearlyNegative, indices), twice(item(table, first, 1, 0))), found, found)
	build.VPSUBB(sixteen, indices, indices)
	build.ADDQ(operand.U8(16), first)
	build.CMPQ(first, entries)
	build.JB(operand.LabelRef(label))
	return found
}

func translateAVX2() {
	build.TEXT("translateAVX2", build.NOSPLIT, "func(dst, src, table *byte, count, entries int)")
	dst, src, table, entries := param("dst"), param("src"), param("table"), param("entries")
	loop(32, func(i reg.Register) {
		build.VMOVDQU(lookUp("part", load(item(src, i, 1, 0)), table, entries), item(dst, i, 1, 0))
	})
}

// stretchAVX2 turns each 16 bytes into so many, as the bytes of picks say.
func stretchAVX2() {
	build.TEXT("stretchAVX2", build.NOSPLIT, "func(dst, src, picks *byte, count, stretched int)")
	dst, src, picks, stretched := param("dst"), param("src"), param("picks"), param("stretched")
	loop(16, func(i reg.Register) {
		source, x := twice(item(src, i, 1, 0)), build.GP64()
		build.XORQ(x, x)
		build.Label("part")
		build.VMOVDQU(apply(build.VPSHUFB, item(picks, x, 1, 0), source), item(dst, x, 1, 0))
		build.ADDQ(operand.U8(32), x)
		build.CMPQ(x, stretched)
		build.JB(operand.LabelRef("part"))
		build.ADDQ(stretched, dst)
	})
}

func differAVX2() {
	build.TEXT("differAVX2", build.NOSPLIT, "func(mask *uint64, a, b *byte, count int)")
	mask, a, b := param("mask"), param("a"), param("b")
	loop(64, func(i reg.Register) {
		for half := range 2 {
			same := build.GP32()
			build.VPMOVMSKB(apply(build.VPCMPEQB, item(a, i, 1, 32*half), load(item(b, i, 1, 32*half))), same)
			build.NOTL(same)
			build.MOVL(same, operand.Mem{Base: mask, Disp: 4 * half})
		}
		build.ADDQ(operand.U8(8), mask)
	})
}

func sumsAVX2() {
	build.TEXT("sumsAVX2", build.NOSPLIT, "func(p, weights *byte, count int) (bytes, running int)")
	p, weights, words := param("p"), load(operand.Mem{Base: param("weights")}), constant(each16)
	zero, bytes, earlier, within := cleared(), cleared(), cleared(), cleared()
	steps(32, func(i reg.Register) {
		v := load(item(p, i, 1, 0))
		build.VPADDQ(bytes, earlier, earlier)
		build.VPADDQ(applyFixed(build.VPSADBW, zero, v), bytes, bytes)
		pairs := apply(build.VPMADDWD, words, apply(build.VPMADDUBSW, weights, v))
		build.VPADDQ(sum(apply(build.VPUNPCKLDQ, zero, pairs), apply(build.VPUNPCKHDQ, zero, pairs)), within, within)
	})
	build.Store(fold(sum, bytes), build.Return("bytes"))
	build.Store(fold(sum, sum(apply(build.VPSLLQ, operand.U8(5), earlier), within)), build.Return("running"))
	build.VZEROUPPER()
	build.RET()
}
