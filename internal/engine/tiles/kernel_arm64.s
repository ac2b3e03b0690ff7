//go:build !purego

#include "textflag.h"

// conwayNEON is stepConway for two rows at a time, the upper one in the lower lane. It sums
// each pair of rows that straddles a pair to be done, once, and slides down each run of those.
//
//	R0, R1    the block, and the offset of the phase in each of its tiles
//	R2        a bit for the upper row of each pair that is due
//	R3, R4    inside and next
//	R5, V3    the rows and the columns that changed
//	R6        the upper row of the pair
//	R7        that of the straddling pair to load, from -1 to 63
//	R10-R12   the western tile, its own and the eastern
//	V0-V2     a pair of rows of each of those
//	V4-V6     the straddling pair above: its cells, and the ones and twos of their sums
//	V7-V9     the same for that below

// ADD3 sums three bits, in each of 128 places. Where a and b differ c decides the twos.
#define ADD3(a, b, c, ones, twos) \
	VEOR a.B16, b.B16, twos.B16;    \
	VEOR twos.B16, c.B16, ones.B16; \
	VBSL a.B16, c.B16, twos.B16

// LOAD reads rows R7 and R7+1 of a tile.
#define LOAD(tile, v) \
	ADD  R7<<3, tile, R9; \
	VLD1 (R9), [v.D2]

// LOADTOP is LOAD for row -1, which is in the tile at a place of the block.
#define LOADTOP(place, tile, v) \
	MOVD (8*place)(R0), R9; \
	ADD  R1, R9;            \
	MOVD 504(R9), R9;       \
	VMOV R9, v.D[0];        \
	MOVD (tile), R9;        \
	VMOV R9, v.D[1]

// LOADBOTTOM is the same for row 64.
#define LOADBOTTOM(place, tile, v) \
	MOVD (8*place)(R0), R9; \
	ADD  R1, R9;            \
	MOVD (R9), R9;          \
	VMOV R9, v.D[1];        \
	MOVD 504(tile), R9;     \
	VMOV R9, v.D[0]

// SUMS adds each cell of V1 to those beside it.
#define SUMS(live, ones, twos) \
	VUSHR $63, V0.D2, V10.D2;       \
	VSLI  $1, V1.D2, V10.D2;        \
	VSHL  $63, V2.D2, V11.D2;       \
	VSRI  $1, V1.D2, V11.D2;        \
	ADD3(V10, V1, V11, ones, twos); \
	VMOV  V1.B16, live.B16

TEXT ·conwayNEON(SB), NOSPLIT, $0-56
	MOVD b+0(FP), R0
	MOVD phase+8(FP), R1
	MOVD rows+16(FP), R2
	MOVD inside+24(FP), R3
	MOVD next+32(FP), R4
	LSL  $9, R1
	MOVD 24(R0), R10
	ADD  R1, R10
	MOVD 32(R0), R11
	ADD  R1, R11
	MOVD 40(R0), R12
	ADD  R1, R12
	ORR  R2>>1, R2, R2
	AND  $0x5555555555555555, R2
	MOVD ZR, R5
	VEOR V3.B16, V3.B16, V3.B16

run:
	RBIT R2, R6
	CLZ  R6, R6
	SUB  $1, R6, R7
	CBZ  R6, top
	LOAD(R10, V0)
	LOAD(R11, V1)
	LOAD(R12, V2)
	B    above

top:
	LOADTOP(0, R10, V0)
	LOADTOP(1, R11, V1)
	LOADTOP(2, R12, V2)

above:
	SUMS(V4, V5, V6)

pair:
	ADD $1, R6, R7
	CMP $63, R7
	BEQ bottom
	LOAD(R10, V0)
	LOAD(R11, V1)
	LOAD(R12, V2)
	B   below

bottom:
	LOADBOTTOM(6, R10, V0)
	LOADBOTTOM(7, R11, V1)
	LOADBOTTOM(8, R12, V2)

below:
	SUMS(V7, V8, V9)

	// The pair itself lies between the two: its cells are V14, its ones V15 and its twos V16.
	VEXT $8, V7.B16, V4.B16, V14.B16
	VEXT $8, V8.B16, V5.B16, V15.B16
	VEXT $8, V9.B16, V6.B16, V16.B16

	// The square of nine must have 3 cells, or 4 with the cell itself.
	// Its ones are V18, its twos V20 and its fours V19.
	ADD3(V5, V15, V8, V18, V17)
	ADD3(V6, V16, V9, V20, V19)
	VAND V20.B16, V17.B16, V21.B16
	VEOR V17.B16, V20.B16, V20.B16
	VEOR V21.B16, V19.B16, V19.B16 // 8 or 9 comes out as 0 or 1, which is as dead
	VEOR V20.B16, V19.B16, V19.B16 // set for 2, 3, 4 and 5
	VAND V19.B16, V14.B16, V14.B16
	VAND V20.B16, V19.B16, V19.B16 // set for 2 and 3
	VORR V18.B16, V20.B16, V20.B16 // clear for 0 and 4, where the cell decides
	VAND V18.B16, V19.B16, V19.B16 // set for 3
	VBIT V20.B16, V19.B16, V14.B16

	// Write the cells that are inside, and note those that differ, which are V23.
	ADD    R6<<3, R3, R8
	ADD    R6<<3, R4, R9
	VLD1   (R8), [V23.D2]
	VLD1   (R9), [V22.D2]
	VEOR   V22.B16, V14.B16, V14.B16
	VAND   V14.B16, V23.B16, V23.B16
	VEOR   V23.B16, V22.B16, V22.B16
	VST1   [V22.D2], (R9)
	VORR   V23.B16, V3.B16, V3.B16
	VCMTST V23.D2, V23.D2, V23.D2
	VMOV   V23.D[0], R8
	VMOV   V23.D[1], R9
	AND    $1, R8
	BFI    $1, R9, $1, R8
	LSL    R6, R8
	ORR    R8, R5

	// If the next pair that is due is the one below, the sums slide down to it.
	SUB  $1, R2, R8
	ANDS R8, R2
	BEQ  done
	ADD  $2, R6
	LSR  R6, R2, R8
	TBZ  $0, R8, run
	VMOV V7.B16, V4.B16
	VMOV V8.B16, V5.B16
	VMOV V9.B16, V6.B16
	B    pair

done:
	MOVD R5, changedRows+40(FP)
	VMOV V3.D[0], R8
	VMOV V3.D[1], R9
	ORR  R8, R9
	MOVD R9, changedColumns+48(FP)
	RET
