// Package bytesize writes sizes such as 8MB and 256KiB.
package bytesize

import (
	"fmt"
	"strconv"
	"strings"
)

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
