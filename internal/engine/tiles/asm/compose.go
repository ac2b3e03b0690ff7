package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// layAVX2 works on the even and the odd bytes of eight pixels apart. With no mask it ignores the opacity.
func layAVX2() {
	build.TEXT("layAVX2", build.NOSPLIT, "func(dst, src, mask *byte, count int, opacity uint64)")
	dst, src, mask, opacity := param("dst"), param("src"), param("mask"), everywhere(param("opacity"))
	low, half, by255 := constant(0xff*each16), constant(0x80*each16), constant(0x101*each16)
	alphas := repeated("alphas", 0x80_07_80_07_80_03_80_03, 0x80_0f_80_0f_80_0b_80_0b)
	each := func(p vector, change func(vector) vector) vector {
		return or(change(and(low, p)), apply(build.VPSLLW, operand.U8(8), change(down16(p, 8))))
	}
	loop(8, func(i reg.Register) {
		p := load(item(src, i, 4, 0))
		build.TESTQ(mask, mask)
		build.JZ(operand.LabelRef("whole"))
		cover := build.YMM()
		build.VPMOVZXBD(item(mask, i, 1, 0), cover)
		share := apply(build.VPSRLD, operand.U8(8), apply(build.VPMADDWD, opacity, sum16(cover, down16(cover, 7))))
		share = or(share, apply(build.VPSLLD, operand.U8(16), share))
		build.VMOVDQA(each(p, func(v vector) vector { return down16(sum16(product16(v, share), half), 8) }), p)
		build.Label("whole")
		rest := xor(low, apply(build.VPSHUFB, alphas, p))
		under := each(load(item(dst, i, 4, 0)), func(v vector) vector { return apply(build.VPMULHUW, by255, sum16(product16(v, rest), half)) })
		build.VMOVDQU(apply(build.VPADDD, p, under), item(dst, i, 4, 0))
	})
}
