// Package bytesize reads and writes sizes such as 8MB and 256KiB.
package bytesize

import (
	"fmt"
	"strconv"
	"strings"
)

// Parse reads a number of bytes, with an optional unit in any case. K, M and G,
// with or without B, count in thousands, which is the safe reading of an upload
// limit. KiB, MiB and GiB count in 1,024s.
func Parse(s string) (int64, error) {
	text := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(s)), "b")
	base, unit := 1000.0, 1.0
	if rest, binary := strings.CutSuffix(text, "i"); binary && strings.TrimRight(rest, "kmgt") != rest {
		text, base = rest, 1024
	}
	for _, letter := range []string{"k", "m", "g", "t", ""} {
		unit *= base
		if letter == "" {
			unit = 1
		}
		if rest, ok := strings.CutSuffix(text, letter); ok {
			text = rest
			break
		}
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if n *= unit; err != nil || !(n >= 1 && n <= 1<<60) {
		return 0, fmt.Errorf("%q is not a size such as 8MB, 500KB or 256KiB", s)
	}
	return int64(n), nil
}

// Format writes n to about three figures, counting in thousands.
func Format(n int64) string {
	value, unit := float64(n), 0
	for ; value >= 999.5 && unit < 4; unit++ {
		value /= 1000
	}
	return strconv.FormatFloat(value, 'g', 3, 64) + [...]string{" bytes", " KB", " MB", " GB", " TB"}[unit]
}

// FormatBinary writes n to one decimal, counting in 1,024s, as memory is.
func FormatBinary(n int64) string {
	value, unit := float64(n), 0
	for ; value >= 1024 && unit < 4; unit++ {
		value /= 1024
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", value), ".0") + [...]string{" bytes", " KiB", " MiB", " GiB", " TiB"}[unit]
}
