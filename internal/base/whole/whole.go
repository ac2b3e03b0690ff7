// Package whole has the arithmetic on whole numbers that Go lacks. Its divisions
// round the same way on both sides of zero; their divisor must be positive.
package whole

// Abs returns the size of n.
func Abs(n int) int { return max(n, -n) }

// Mod returns the remainder of a divided by b, which is never negative.
func Mod(a, b int) int { return (a%b + b) % b }

// FloorDiv divides, and rounds down.
func FloorDiv(a, b int) int { return (a - Mod(a, b)) / b }

// CeilDiv divides, and rounds up.
func CeilDiv(a, b int) int { return -FloorDiv(-a, b) }

// GCD returns the greatest common divisor of a and b.
func GCD[T int | uint64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// LCM returns the least common multiple of a and b.
func LCM(a, b int) int { return a / GCD(a, b) * b }

// Noise returns a number from 0 up to 1 that depends on some whole ones alone.
func Noise(seed uint64, values ...int) float64 {
	for _, v := range values {
		seed = (seed + uint64(v) + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
		seed ^= seed >> 29
	}
	return float64(seed*0x94d049bb133111eb>>11) / (1 << 53)
}
