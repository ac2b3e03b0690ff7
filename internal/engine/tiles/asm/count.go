package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// countAVX2 counts the cells of a tile that are inside, and finds their rows
// and columns. It looks up the count of each half byte in a table; the sums
// for one byte of all 16 groups come to at most 128, and so fit in that byte.
func countAVX2() {
	build.TEXT("countAVX2", 0, "func(live, inside *byte) (population int, rows, columns uint64)")
	table := repeated("nibbleCounts", 0x03_02_02_01_02_01_01_00, 0x04_03_03_02_03_02_02_01)
	nibble := repeated("lowNibbles", 0x0f_0f_0f_0f_0f_0f_0f_0f, 0x0f_0f_0f_0f_0f_0f_0f_0f)
	live, inside, y, emptyRows := param("live"), param("inside"), build.GP64(), build.GP64()
	zero, sums, columns := cleared(), cleared(), cleared()
	build.XORQ(y, y)
	build.XORQ(emptyRows, emptyRows)

	build.Label("group")
	cells := and(operand.Mem{Base: inside, Index: y, Scale: rowBytes}, load(operand.Mem{Base: live, Index: y, Scale: rowBytes}))
	build.VPOR(cells, columns, columns)
	for _, half := range []vector{cells, apply(build.VPSRLQ, operand.U8(4), cells)} {
		build.VPADDB(apply(build.VPSHUFB, and(half, nibble), table), sums, sums)
	}
	empty := build.GP64()
	build.VMOVMSKPD(apply(build.VPCMPEQQ, cells, zero), empty.As32())
	build.SHLXQ(y, empty, empty)
	build.ORQ(empty, emptyRows)
	build.ADDQ(operand.U8(groupBytes/rowBytes), y)
	build.CMPQ(y, operand.U8(tileRows))
	build.JB(operand.LabelRef("group"))

	build.NOTQ(emptyRows)
	build.Store(emptyRows, build.Return("rows"))
	build.Store(fold(or, columns), build.Return("columns"))
	build.Store(fold(sum, applyFixed(build.VPSADBW, zero, sums)), build.Return("population"))
	build.VZEROUPPER()
	build.RET()
}

// repeated loads a vector with the same 16 constant bytes in each half.
func repeated(name string, low, high uint64) vector {
	data, v := build.GLOBL(name, build.RODATA|build.NOPTR), build.YMM()
	build.DATA(0, operand.U64(low))
	build.DATA(8, operand.U64(high))
	build.VBROADCASTI128(data, v)
	return v
}
