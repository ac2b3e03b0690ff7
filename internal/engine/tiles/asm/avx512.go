package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The truth tables of the three operands of a ternary instruction. Any
// expression in them is the table of that function.
const (
	bitA, bitB, bitC = 0xf0, 0xcc, 0xaa

	parity   = bitA ^ bitB ^ bitC
	majority = bitA&bitB | bitA&bitC | bitB&bitC
)

// conwayAVX512 works on groups of eight rows. Any function of three bits is one
// instruction here, as is a shift that draws on a second register, so it simply
// sums all nine cells of each square: down the columns, and then across.
func conwayAVX512() {
	k := newKernel("conwayAVX512", "", 8)
	changedColumns := build.ZMM()
	build.VPXORQ(changedColumns, changedColumns, changedColumns)
	k.eachGroup("group", func() {
		tiles := k.surroundings512()
		var ones, twos [3]vector
		for i, rows := range tiles {
			ones[i], twos[i] = add512(rows)
		}
		total1, carry := add512(besideEachOther(ones))
		total2, total4 := add512(besideEachOther(twos))
		// The total is total1 + 2*(carry+total2) + 4*total4. A cell is live
		// next if that is 3, or if it is 4 and the cell is live now.
		twoOrThree := ternary((bitA^bitB)&^bitC, carry, total2, total4)
		fourOrFive := ternary(bitA&bitB&^bitC|bitC&^(bitA|bitB), carry, total2, total4)
		survives := ternary(bitA&bitB&^bitC, fourOrFive, tiles[1][1], total1)
		result := ternary(bitA|bitB&bitC, survives, twoOrThree, total1)

		old, changed, rows := load512(k.at(k.next, 0)), build.K(), build.GP64()
		diff := ternary((bitA^bitB)&bitC, result, old, k.at(k.inside, 0))
		build.VPXORQ(diff, old, old)
		build.VMOVDQU64(old, k.at(k.next, 0))
		build.VPORQ(diff, changedColumns, changedColumns)
		build.VPTESTMQ(diff, diff, changed)
		build.KMOVW(changed, rows.As32())
		k.noteRows(rows)
	})
	half := build.YMM()
	build.VEXTRACTI64X4(operand.U8(1), changedColumns, half)
	k.finish(or(half, changedColumns.AsY()))
}

// surroundings512 loads, of the western, own and eastern tile, the rows above,
// at and below those of the group.
func (k *kernel) surroundings512() (tiles [3][3]vector) {
	for i := range tiles {
		tiles[i] = [3]vector{build.ZMM(), build.ZMM(), build.ZMM()}
	}
	k.loadAround(func(dy int) {
		for i, tile := range []reg.Register{k.own.west, k.own.middle, k.own.east} {
			build.VMOVDQU64(k.at(tile, dy), tiles[i][1+dy])
		}
	}, func(dy int, beyond band, row int) {
		for i, tile := range []reg.Register{beyond.west, beyond.middle, beyond.east} {
			level, moved := tiles[i][1], tiles[i][1+dy]
			build.VPBROADCASTQ(operand.Mem{Base: tile, Disp: row * rowBytes}, moved)
			if dy < 0 {
				build.VALIGNQ(operand.U8(k.groupRows-1), moved, level, moved)
			} else {
				build.VALIGNQ(operand.U8(1), level, moved, moved)
			}
		}
	})
	return tiles
}

// besideEachOther takes a bit of each cell of the western, own and eastern tile.
// It returns that bit of each own cell's left neighbour, self and right neighbour.
func besideEachOther(tiles [3]vector) [3]vector {
	left, right := build.ZMM(), build.ZMM()
	build.VPSHLDQ(operand.U8(1), tiles[0], tiles[1], left)
	build.VPSHRDQ(operand.U8(1), tiles[2], tiles[1], right)
	return [3]vector{left, tiles[1], right}
}

func add512(v [3]vector) (ones, twos vector) {
	return ternary(parity, v[0], v[1], v[2]), ternary(majority, v[0], v[1], v[2])
}

// ternary returns the function of three bits that has the given truth table.
func ternary(table operand.U8, a, b vector, c operand.Op) vector {
	result := build.ZMM()
	build.VMOVDQA64(a, result)
	build.VPTERNLOGQ(table, c, b, result)
	return result
}

func load512(m operand.Mem) vector {
	v := build.ZMM()
	build.VMOVDQU64(m, v)
	return v
}
