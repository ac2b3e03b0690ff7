//go:build !amd64 || purego

package raster

func translateFast(_, _ []byte, _ *[256]byte, _ int) int { return 0 }
func (*Stretcher) fast(_, _ []byte) int                  { return 0 }
func differFast(_ []uint64, _, _ []byte) int             { return 0 }
func sumsFast([]byte) (n, bytes, running int)            { return 0, 0, 0 }
