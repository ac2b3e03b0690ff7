// Command asm generates the vector kernels of one package; run go generate in
// that package. It is a module of its own so that liferender does not depend on avo.
//
// The contract of each kernel is that of the portable one beside it.
package main

import (
	"flag"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	build.ConstraintExpr("!purego")
	flag.Parse()
	switch flag.Arg(0) {
	case "tiles":
		conwayAVX2()
		circuitAVX2()
		countAVX2()
		conwayAVX512()
	case "paint":
		paintKernels()
	case "compose":
		layAVX2()
	case "age":
		stampAVX2()
		shadeAVX2()
	case "states":
		sumKernels()
	case "y4m":
		convertAVX2()
	case "raster":
		translateAVX2()
		stretchAVX2()
		differAVX2()
		sumsAVX2()
	}
	build.Generate()
}
