//go:build !windows

package output

// checkNotHeld has nothing to refuse where an open file can be renamed.
func checkNotHeld(string) error { return nil }
