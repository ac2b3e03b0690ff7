package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	rowBytes  = 8
	lastGroup = 60 // its top row

	// The first place of each band of a block.
	northBand, ownBand, southBand = 0, 3, 6
)

// A kernel emits what the kernels share: finding the groups that are due,
// loading their surroundings, and storing the result with what it changed.
type kernel struct {
	west, own, east reg.Register // the current phase of the tiles in the middle band
	y               reg.Register // the top row of the group
	zero            vector
}

func newKernel(name, firstParams string) *kernel {
	build.TEXT(name, 0, "func("+firstParams+"b *[9]*byte, phase int, rows uint64, inside, next *byte) (changedRows, changedColumns uint64)")
	k := &kernel{y: build.GP64(), zero: build.YMM()}
	build.VPXOR(k.zero, k.zero, k.zero)
	k.west, k.own, k.east = band(ownBand)
	return k
}

// band returns the addresses of the current phase of three tiles side by side.
func band(first int) (west, middle, east reg.Register) {
	block := param("b")
	var tiles [3]reg.Register
	for i := range tiles {
		tiles[i] = param("phase")
		build.SHLQ(operand.U8(9), tiles[i]) // a phase is 512 bytes
		build.ADDQ(operand.Mem{Base: block, Disp: (first + i) * 8}, tiles[i])
	}
	return tiles[0], tiles[1], tiles[2]
}

// eachGroup emits the loop and the return. step is given the rows above, at and
// below the group's, of the tile itself and of the tiles at its sides.
func (k *kernel) eachGroup(step func(own, sides [3]vector) vector) {
	groups, changedRows, changedColumns := groupsDue(), build.GP64(), build.YMM()
	inside, next := param("inside"), param("next")
	build.XORQ(changedRows, changedRows)
	build.VPXOR(changedColumns, changedColumns, changedColumns)
	build.TESTQ(groups, groups)
	build.JZ(operand.LabelRef("done"))

	build.Label("group")
	build.TZCNTQ(groups, k.y)
	result := step(k.surroundings())
	build.Comment("Store the cells that are inside, and note which changed.")
	old := load(k.at(next, 0))
	diff := and(k.at(inside, 0), xor(result, old))
	build.VMOVDQU(xor(diff, old), k.at(next, 0))
	build.VPOR(diff, changedColumns, changedColumns)
	rows := build.GP64()
	build.VMOVMSKPD(apply(build.VPCMPEQQ, diff, k.zero), rows.As32())
	build.XORQ(operand.U8(0b1111), rows)
	build.SHLXQ(k.y, rows, rows)
	build.ORQ(rows, changedRows)
	build.BLSRQ(groups, groups)
	build.JNZ(operand.LabelRef("group"))

	build.Label("done")
	build.Store(changedRows, build.Return("changedRows"))
	build.Store(orLanes(changedColumns), build.Return("changedColumns"))
	build.VZEROUPPER()
	build.RET()
}

// groupsDue returns a mask of the top rows of the groups with any row due.
func groupsDue() reg.Register {
	rows, other := param("rows"), build.GP64()
	for _, shift := range []operand.U8{1, 2} {
		build.RORXQ(shift, rows, other)
		build.ORQ(other, rows)
	}
	build.MOVQ(operand.U64(0x1111111111111111), other)
	build.ANDQ(other, rows)
	return rows
}

func orLanes(v vector) reg.Register {
	half, all := build.XMM(), build.GP64()
	build.VEXTRACTI128(operand.U8(1), v, half)
	build.VPOR(v.AsX(), half, half)
	quarter := build.XMM()
	build.VPUNPCKHQDQ(half, half, quarter)
	build.VPOR(quarter, half, half)
	build.VMOVQ(half, all)
	return all
}

// at returns the address of the group in a tile, moved down by dy rows.
func (k *kernel) at(tile reg.Register, dy int) operand.Mem {
	return operand.Mem{Base: tile, Index: k.y, Scale: rowBytes, Disp: dy * rowBytes}
}

// upperHalves picks bits 32 to 63 of each row in a blend.
const upperHalves = 0b10101010

// surroundings loads the rows above, at and below those of the group.
func (k *kernel) surroundings() (own, sides [3]vector) {
	for i := range own {
		own[i], sides[i] = build.YMM(), build.YMM()
	}
	within := func(i int) {
		build.VMOVDQU(k.at(k.own, i-1), own[i])
		build.VPBLENDD(operand.U8(upperHalves), k.at(k.west, i-1), load(k.at(k.east, i-1)), sides[i])
	}
	// across slides the middle rows by one lane, and fills the lane left open
	// with a row of the band beyond.
	across := func(i, beyond, row int, slide, open uint8) {
		west, middle, east := band(beyond)
		broadcast := func(tile reg.Register) vector {
			v := build.YMM()
			build.VPBROADCASTQ(operand.Mem{Base: tile, Disp: row * rowBytes}, v)
			return v
		}
		fill := func(rows *[3]vector, with vector) {
			build.VPBLENDD(operand.U8(open), with, apply(build.VPERMQ, operand.U8(slide), rows[1]), rows[i])
		}
		fill(&own, broadcast(middle))
		fill(&sides, blend(upperHalves, broadcast(east), broadcast(west)))
	}
	within(1)
	build.TESTQ(k.y, k.y)
	build.JZ(operand.LabelRef("top"))
	within(0)
	build.CMPQ(k.y, operand.U8(lastGroup))
	build.JNE(operand.LabelRef("below"))
	across(2, southBand, 0, 0b00_11_10_01, 0b11000000)
	build.JMP(operand.LabelRef("loaded"))
	build.Label("top")
	across(0, northBand, 63, 0b10_01_00_00, 0b00000011)
	build.Label("below")
	within(2)
	build.Label("loaded")
	return own, sides
}
