package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// convertAVX2 takes 16 pixels of each of two rows a step. A pixel is split into
// red with blue, and green with alpha, and each pair is weighed in one instruction.
func convertAVX2() {
	build.TEXT("convertAVX2", build.NOSPLIT, "func(lumaTop, lumaBottom, cb, cr, top, bottom *byte, count int, weights *[9][8]uint32)")
	const lumaBits, chromaBits = 15, 16
	lumas, cb, cr := [2]reg.Register{param("lumaTop"), param("lumaBottom")}, param("cb"), param("cr")
	rows, weights := [2]reg.Register{param("top"), param("bottom")}, param("weights")
	low, order := constant(0xff*each16), interleaving()
	weigh := func(plane int, redBlue, green vector, bits int) vector {
		weight := func(n int) operand.Mem { return operand.Mem{Base: weights, Disp: 32 * (3*plane + n)} }
		total := apply(build.VPADDD, apply(build.VPMADDWD, weight(0), redBlue), apply(build.VPMADDWD, weight(1), green))
		return apply(build.VPSRLD, operand.U8(bits), apply(build.VPADDD, weight(2), total))
	}
	gathered := func(v vector) vector { return apply(build.VPERMD, v, order) }
	pairs := repeated("chromaPairs", 0x07_06_03_02_05_04_01_00, 0x0f_0e_0b_0a_0d_0c_09_08)
	loop(8, func(i reg.Register) { // i counts blocks of 2x2 pixels
		var redBlues, greens, words [2]vector
		for y, row := range rows {
			var luma [2]vector
			for k := range luma {
				pixels := load(item(row, i, 8, 4*k))
				redBlue, green := and(pixels, low), down16(pixels, 8)
				if luma[k] = weigh(0, redBlue, green, lumaBits); y > 0 {
					redBlue, green = sum16(redBlues[k], redBlue), sum16(greens[k], green)
				}
				redBlues[k], greens[k] = redBlue, green
			}
			words[y] = apply(build.VPACKUSDW, luma[1], luma[0])
		}
		both := gathered(apply(build.VPACKUSWB, words[1], words[0]))
		build.VMOVDQU(both.AsX(), item(lumas[0], i, 2, 0))
		build.VEXTRACTI128(operand.U8(1), both, item(lumas[1], i, 2, 0))

		redBlue, green := applyFixed(build.VPHADDD, redBlues[1], redBlues[0]), applyFixed(build.VPHADDD, greens[1], greens[0])
		chroma := apply(build.VPACKUSDW, weigh(2, redBlue, green, chromaBits), weigh(1, redBlue, green, chromaBits))
		chroma = apply(build.VPSHUFB, pairs, gathered(apply(build.VPACKUSWB, chroma, chroma)))
		build.VMOVQ(chroma.AsX(), item(cb, i, 1, 0))
		build.VPEXTRQ(operand.U8(1), chroma.AsX(), item(cr, i, 1, 0))
	})
}
