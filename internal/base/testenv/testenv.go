// Package testenv finds the outside programs that some tests use as judges.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Program returns the path of the named program. Without it the test is
// skipped, or fails under CI=true, where every judge must be present.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(tb, name+" is not on PATH")
	}
	return path
}

// Missing skips the test for the given reason, or fails it under CI=true.
func Missing(tb testing.TB, reason string) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}
