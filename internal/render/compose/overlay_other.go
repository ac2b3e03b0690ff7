//go:build !amd64 || purego

package compose

func layFast(_, _, _ []uint8, _ int) int { return 0 }
