package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sumKernels are for Larger than Life.
func sumKernels() {
	spreadAVX2()
	slideDownAVX2()
	slideAlongAVX2()
	addTapsAVX2()
}

func spreadAVX2() {
	bytes, bits := bitPlaces()
	build.TEXT("spreadAVX2", build.NOSPLIT, "func(dst *byte, stride int, words *uint64, count int, mask uint64, shift int)")
	dst, stride, words, mask, one := param("dst"), param("stride"), param("words"), param("mask"), constant(eachByte)
	build.Load(build.Param("shift"), reg.RCX)
	loop(1, func(i reg.Register) {
		word := build.GP64()
		build.MOVQ(item(words, i, 8, 0), word)
		build.ANDQ(mask, word)
		build.SHRQ(reg.CL, word)
		for half := range 2 {
			at := operand.Mem{Base: dst, Disp: 32 * half}
			build.VMOVDQU(or(at, apply(build.VPMINUB, one, and(bits, apply(build.VPSHUFB, bytes, everywhere(word))))), at)
			build.SHRQ(operand.U8(32), word)
		}
		build.ADDQ(stride, dst)
	})
}

func slideDownAVX2() {
	build.TEXT("slideDownAVX2", build.NOSPLIT, "func(columns, entering, leaving *byte, count int) (some uint64)")
	columns, entering, leaving, some := param("columns"), param("entering"), param("leaving"), cleared()
	steps(32, func(i reg.Register) {
		at := item(columns, i, 1, 0)
		v := apply(build.VPADDB, item(entering, i, 1, 0), apply(build.VPSUBB, item(leaving, i, 1, 0), load(at)))
		build.VMOVDQU(v, at)
		build.VPOR(v, some, some)
	})
	build.Store(fold(or, some), build.Return("some"))
	build.VZEROUPPER()
	build.RET()
}

// slideAlongAVX2 keeps its counts in 16 lanes of 16 bits.
func slideAlongAVX2() {
	build.TEXT("slideAlongAVX2", build.NOSPLIT, "func(words *uint64, centres, entering, leaving *byte, count int, before uint64, flips *uint64, flipBytes int)")
	words, centres, entering, leaving := param("words"), param("centres"), param("entering"), param("leaving")
	flips, flipBytes := param("flips"), param("flipBytes")
	before, lastLane, rest := each(build.VPBROADCASTW, param("before")), constant(0x0f0e*each16), constant(0x7fff*each16)
	fates := func(i reg.Register, ahead int, label string) vector {
		wide := func(bytes reg.Register) vector {
			v := build.YMM()
			build.VPMOVZXBW(item(bytes, i, 1, ahead), v)
			return v
		}
		counts := apply(build.VPSUBW, wide(leaving), wide(entering))
		for _, bytes := range []int{2, 4, 8} {
			counts = sum16(counts, applyFixed(build.VPSLLDQ, operand.U8(bytes), counts))
		}
		// Each half now has its own running sums. The upper also needs the total of the lower.
		totals, lower := apply(build.VPSHUFB, lastLane, counts), build.YMM()
		build.VPERM2I128(operand.U8(0x08), totals, totals, lower)
		counts = sum16(sum16(counts, lower), before)
		build.VPADDW(sum16(totals, apply(build.VPERMQ, operand.U8(0b01_00_11_10), totals)), before, before)

		live, low, fate, flip := wide(centres), and(rest, counts), cleared(), build.GP64()
		build.XORQ(flip, flip)
		build.Label(label)
		ofDead, ofLive := build.YMM(), build.YMM()
		build.VPBROADCASTW(item(flips, flip, 1, 0), ofDead)
		build.VPBROADCASTW(item(flips, flip, 1, 8), ofLive)
		build.VPXOR(sum16(sum16(low, ofDead), product16(live, ofLive)), fate, fate)
		build.ADDQ(operand.U8(16), flip)
		build.CMPQ(flip, flipBytes)
		build.JB(operand.LabelRef(label))
		return applyFixed(build.VPANDN, fate, counts)
	}
	loop(32, func(i reg.Register) {
		first, bits := fates(i, 0, "first"), build.GP32()
		build.VPMOVMSKB(inOrder(apply(build.VPACKSSWB, fates(i, 16, "second"), first)), bits)
		build.MOVL(bits, operand.Mem{Base: words})
		build.ADDQ(operand.U8(4), words)
	})
}

func addTapsAVX2() {
	build.TEXT("addTapsAVX2", build.NOSPLIT, "func(counts, weights, a, b, c, d *int32, count int)")
	counts, first := param("counts"), param("weights")
	var rows [4]reg.Register
	var weights [4]vector
	for k, name := range []string{"a", "b", "c", "d"} {
		rows[k], weights[k] = param(name), build.YMM()
		build.VPBROADCASTD(operand.Mem{Base: first, Disp: 4 * k}, weights[k])
	}
	loop(8, func(i reg.Register) {
		total := load(item(counts, i, 4, 0))
		for k, row := range rows {
			total = apply(build.VPADDD, total, apply(build.VPMULLD, item(row, i, 4, 0), weights[k]))
		}
		build.VMOVDQU(total, item(counts, i, 4, 0))
	})
}
