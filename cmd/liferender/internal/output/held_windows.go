package output

import (
	"errors"

	"golang.org/x/sys/windows"
)

// checkNotHeld refuses a file that could not be renamed, as a program has it open.
func checkNotHeld(path string) error {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return err
	}
	const shared = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.DELETE, shared, nil, windows.OPEN_EXISTING, 0, 0)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return errors.New("another program has it open; close it there")
	}
	if err == nil {
		_ = windows.CloseHandle(handle)
	}
	return nil
}
