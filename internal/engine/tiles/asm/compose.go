package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// layAVX2 works on the even and the odd bytes of eight pixels apart.
func layAVX2() {
	build.TEXT("layAVX2", build.NOSPLIT, "func(dst, src, mask *byte, count int, opacity uint64)")
	dst, src, mask, opacity := param("dst"), param("src"), param("mask"), everywhere(param("opacity"))
	low, half := constant(0xff*each16), constant(0x80*each16)
	// twice copies the lower half of each pixel's place to the upper.
	twice := func(v vector) vector { return applyFixed(build.VPOR, v, apply(build.VPSLLD, operand.U8(16), v)) }
	loop(8, func(i reg.Register) {
		p := load(item(src, i, 4, 0))
		build.VPTEST(p, p)
		build.JZ(operand.LabelRef("clear"))
		cover := build.YMM()
		build.VPMOVZXBD(item(mask, i, 1, 0), cover)
		share := twice(apply(build.VPSRLD, operand.U8(8), apply(build.VPMADDWD, opacity, sum16(cover, down16(cover, 7)))))
		scaled := func(v vector) vector { return down16(sum16(product16(v, share), half), 8) }
		even, odd := scaled(applyFixed(build.VPAND, low, p)), scaled(down16(p, 8))
		rest, under := applyFixed(build.VPXOR, low, twice(apply(build.VPSRLD, operand.U8(16), odd))), load(item(dst, i, 4, 0))
		shown := func(v vector) vector {
			v = sum16(product16(v, rest), half)
			return down16(sum16(v, down16(v, 8)), 8)
		}
		joined := func(even, odd vector) vector {
			return applyFixed(build.VPOR, even, apply(build.VPSLLW, operand.U8(8), odd))
		}
		build.VMOVDQU(apply(build.VPADDD, joined(even, odd), joined(shown(applyFixed(build.VPAND, low, under)), shown(down16(under, 8)))), item(dst, i, 4, 0))
		build.Label("clear")
	})
}
