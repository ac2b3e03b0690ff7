package output

import (
	"errors"

	"golang.org/x/sys/windows"
)

// tryLock makes a file that nobody else can open, which release removes. If that
// fails for another reason, it goes on without.
func tryLock(path string) (release func(), busy bool) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return func() {}, false
	}
	const unshared = 0
	handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, unshared, nil, windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
	if err != nil {
		// A file on its way out denies access. The folder itself has proved writable.
		return func() {}, errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
	}
	return func() { _ = windows.CloseHandle(handle) }, false
}
