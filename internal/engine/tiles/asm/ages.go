package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels for ages each take one row of a tile, which is 64 cells.

// data returns the address of a vector of constants.
func data(name string, lanes ...uint64) operand.Mem {
	m := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i, lane := range lanes {
		build.DATA(8*i, operand.U64(lane))
	}
	return m
}

// each returns a vector that repeats the low byte or word of r.
func each(broadcast func(...operand.Op), r reg.Register) vector {
	v := build.YMM()
	build.VMOVQ(r, v.AsX())
	broadcast(v.AsX(), v)
	return v
}

// choose returns a vector with the bytes of yes where those of mask are set.
func choose(mask, yes, no operand.Op) vector {
	v := build.YMM()
	build.VPBLENDVB(mask, yes, no, v)
	return v
}

func stampAVX2() {
	bits := data("bitOfWord", 0x0008_0004_0002_0001, 0x0080_0040_0020_0010, 0x0800_0400_0200_0100, 0x8000_4000_2000_1000)
	build.TEXT("stampAVX2", build.NOSPLIT, "func(row *uint16, change, now uint64)")
	row, change, now, bit := param("row"), param("change"), each(build.VPBROADCASTW, param("now")), load(bits)
	for quarter := range 4 {
		at := operand.Mem{Base: row, Disp: 32 * quarter}
		changed := apply(build.VPCMPEQW, bit, and(bit, each(build.VPBROADCASTW, change)))
		build.VMOVDQU(choose(changed, now, load(at)), at)
		build.SHRQ(operand.U8(16), change)
	}
	build.VZEROUPPER()
	build.RET()
}

// bitPlaces returns, for each of 32 cells, the byte of a word that has its bit, and the bit in that.
func bitPlaces() (bytes, bits operand.Mem) {
	const eachBit = 0x8040_2010_0804_0201
	return data("byteOfCell", 0, eachByte, 2*eachByte, 3*eachByte), data("bitOfByte", eachBit, eachBit, eachBit, eachBit)
}

func shadeAVX2() {
	bytes, bits := bitPlaces()
	build.TEXT("shadeAVX2", build.NOSPLIT, "func(dst *byte, row *uint16, live, recent, now uint64, table *byte, lastLive, lastDead, entries int) (done uint64)")
	dst, row, live, recent, table, entries := param("dst"), param("row"), param("live"), param("recent"), param("table"), param("entries")
	now, lastLive, lastDead := each(build.VPBROADCASTW, param("now")), each(build.VPBROADCASTB, param("lastLive")), each(build.VPBROADCASTB, param("lastDead"))
	// unset returns a byte of ones for each of the low 32 bits that is 0.
	unset := func(word reg.Register) vector {
		return apply(build.VPCMPEQB, cleared(), and(bits, apply(build.VPSHUFB, bytes, everywhere(word))))
	}
	done := build.GP64()
	build.XORQ(done, done)
	for half, label := range []string{"low", "high"} {
		most := constant(255 * each16)
		since := func(part int) vector {
			return apply(build.VPMINUW, most, apply(build.VPSUBW, operand.Mem{Base: row, Disp: 64*half + 32*part}, now))
		}
		dead := unset(live)
		last := choose(dead, lastDead, lastLive)
		index := apply(build.VPMINUB, last, or(unset(recent), inOrder(apply(build.VPACKUSWB, since(1), since(0)))))
		ended := build.GP64()
		build.VPMOVMSKB(apply(build.VPCMPEQB, last, index), ended.As32())
		build.ORQ(ended, done)
		build.RORQ(operand.U8(32), done)
		// The shades of the dead follow those of the live. A mask of ones is -1.
		index = apply(build.VPSUBB, dead, apply(build.VPADDB, and(dead, lastLive), index))
		build.VMOVDQU(lookUp(label, index, table, entries), operand.Mem{Base: dst, Disp: 32 * half})
		build.SHRQ(operand.U8(32), live)
		build.SHRQ(operand.U8(32), recent)
	}
	build.Store(done, build.Return("done"))
	build.VZEROUPPER()
	build.RET()
}
