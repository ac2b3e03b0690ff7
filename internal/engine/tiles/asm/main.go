// Command asm generates the vector kernels of package tiles; run go generate
// there. It is a module of its own so that liferender does not depend on avo.
//
// Layout: a vector is a group of rows of a tile, the top one in the lowest lane.
// Each group is computed on its own, from loads one row up, level and one row
// down, so a kernel pays only for the groups that have a row due. The contract
// is that of the portable kernels in kernel.go.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	build.ConstraintExpr("!purego")
	conwayAVX2()
	circuitAVX2()
	countAVX2()
	conwayAVX512()
	build.Generate()
}
