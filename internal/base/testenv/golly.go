package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// gollyPatterns is where Debian's golly package keeps its patterns.
const gollyPatterns = "/usr/share/golly/Patterns"

// GollyPattern returns the path of one of those, such as "HashLife/ruler.mc".
// Without it the test is skipped, or fails under CI=true.
func GollyPattern(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(gollyPatterns, name)
	if _, err := os.Stat(path); err != nil {
		Missing(tb, "Golly's "+name+" is not installed")
	}
	return path
}
