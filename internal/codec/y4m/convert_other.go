//go:build !amd64 || purego

package y4m

func convertFast(_ samples, _, _ []byte) int { return 0 }
