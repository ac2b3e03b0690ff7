package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	tileRows  = 64
	rowBytes  = 8
	phaseBits = 9 // a phase is 512 bytes

	// The first place of each band of a block.
	northBand, ownBand, southBand = 0, 3, 6
)

type vector = reg.VecVirtual

// A band is the addresses of the current phase of three tiles side by side.
type band struct{ west, middle, east reg.Register }

// A kernel emits what the kernels for tiles share: the walk over the groups that
// are due, and the record of what changed.
//
// A vector is a group of rows of a tile, the top one in the lowest lane. Each group
// is computed on its own, from loads one row up, level and one row down, so a
// kernel pays only for the groups that have a row due.
type kernel struct {
	groupRows    int
	own          band
	inside, next reg.Register
	y            reg.Register // the top row of the group
	changedRows  reg.Register
}

func newKernel(name, firstParams string, groupRows int) *kernel {
	build.TEXT(name, 0, "func("+firstParams+
		"b *[9]*byte, phase int, rows uint64, inside, next *byte) (changedRows, changedColumns uint64)")
	k := &kernel{groupRows, bandAt(ownBand), param("inside"), param("next"), build.GP64(), build.GP64()}
	build.XORQ(k.changedRows, k.changedRows)
	return k
}

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func bandAt(first int) band {
	block, phase := param("b"), param("phase")
	build.SHLQ(operand.U8(phaseBits), phase)
	tile := func(place int) reg.Register {
		address := build.GP64()
		build.MOVQ(operand.Mem{Base: block, Disp: place * 8}, address)
		build.ADDQ(phase, address)
		return address
	}
	return band{tile(first), tile(first + 1), tile(first + 2)}
}

// at returns the address of the group in a tile, moved down by dy rows.
func (k *kernel) at(tile reg.Register, dy int) operand.Mem {
	return operand.Mem{Base: tile, Index: k.y, Scale: rowBytes, Disp: dy * rowBytes}
}

// eachGroup emits a loop that runs body with k.y at each group that has a row
// due. There must be one.
func (k *kernel) eachGroup(label string, body func()) {
	groups, other := param("rows"), build.GP64()
	for shift := 1; shift < k.groupRows; shift *= 2 {
		build.RORXQ(operand.U8(shift), groups, other)
		build.ORQ(other, groups)
	}
	topRows := math.MaxUint64 / (uint64(1)<<k.groupRows - 1)
	build.MOVQ(operand.U64(topRows), other)
	build.ANDQ(other, groups)
	build.Label(label)
	build.TZCNTQ(groups, k.y)
	body()
	build.BLSRQ(groups, groups)
	build.JNZ(operand.LabelRef(label))
}

// loadAround emits the loads of the group moved down by each dy from -1 to 1.
// At the top and bottom of the tile, across has to do it, with the given row of
// the band beyond. The load for dy 0 comes first.
func (k *kernel) loadAround(within func(dy int), across func(dy int, beyond band, row int)) {
	within(0)
	build.TESTQ(k.y, k.y)
	build.JZ(operand.LabelRef("top"))
	within(-1)
	build.CMPQ(k.y, operand.U8(tileRows-k.groupRows))
	build.JNE(operand.LabelRef("below"))
	across(1, bandAt(southBand), 0)
	build.JMP(operand.LabelRef("loaded"))
	build.Label("top")
	across(-1, bandAt(northBand), tileRows-1)
	build.Label("below")
	within(1)
	build.Label("loaded")
}

// noteRows records the rows of the group that changed, given as a bit each.
func (k *kernel) noteRows(changed reg.Register) {
	build.SHLXQ(k.y, changed, changed)
	build.ORQ(changed, k.changedRows)
}

// finish returns the changed rows, and the changed columns of any of four lanes.
func (k *kernel) finish(changedColumns vector) {
	build.Store(k.changedRows, build.Return("changedRows"))
	build.Store(fold(or, changedColumns), build.Return("changedColumns"))
	build.VZEROUPPER()
	build.RET()
}
