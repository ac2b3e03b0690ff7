//go:build unix

package output

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// tryLock makes and locks a file, which release removes. Where there are no
// locks, it goes on without one.
func tryLock(path string) (release func(), busy bool) {
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, 0o666)
	if err != nil {
		// It may be another user's. Only NFS needs it to be writable.
		if f, err = os.OpenFile(path, os.O_RDONLY|unix.O_NOFOLLOW, 0); err != nil {
			return func() {}, false
		}
	}
	err = unix.Flock(int(f.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	// Its last holder may have removed it since it was opened.
	opened, _ := f.Stat()
	named, _ := os.Lstat(path)
	if errors.Is(err, unix.EWOULDBLOCK) || err == nil && !os.SameFile(opened, named) {
		f.Close()
		return nil, true
	}
	return func() {
		os.Remove(path)
		f.Close()
	}, false
}
