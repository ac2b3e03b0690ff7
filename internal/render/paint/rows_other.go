//go:build !amd64 || purego

package paint

func mixFast(_, _, _ []uint8, _ lanes) int                 { return 0 }
func opaqueFast(_, _ []uint8) int                          { return 0 }
func addLightFast(_, _ []lanes, _ lanes) int               { return 0 }
func boxFast(_, _ []lanes, _ int, _ uint) int              { return 0 }
func widenFast(_, _, _ []lanes, _ int) int                 { return 0 }
func (shine) fast(_, _ []uint8, _, _ []lanes, _ lanes) int { return 0 }
func settleFast([]uint8, [][4]float32, *[4]float32) int    { return 0 }
