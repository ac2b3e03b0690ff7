//go:build !unix && !windows

package output

// tryLock only lets the package compile where there are no files, as in a browser.
func tryLock(string) (release func(), busy bool) { return func() {}, false }
