//go:build !amd64 || purego

package paint

func mixFast(_, _, _ []uint8, _ lanes) int              { return 0 }
func opaqueFast(_, _ []uint8) int                       { return 0 }
func addLightFast(_, _ []lanes, _ lanes) int            { return 0 }
func slideFast(_, _, _, _ []lanes, _ uint) int          { return 0 }
func toneFast(_, _ []lanes, _ *glowColors) int          { return 0 }
func widenFast(_ []uint8, _, _ []lanes, _ int) int      { return 0 }
func (shine) fast([]uint8, []block) int                 { return 0 }
func settleFast([]uint8, [][4]float32, *[4]float32) int { return 0 }
