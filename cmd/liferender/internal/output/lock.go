package output

import (
	"os"
	"slices"
)

// A sequence takes many renames, so runs that share a folder take turns. The lock
// is the system's, and ends with its process, however that ends.
const lockName = ".liferender-lock.tmp"

// lockFolders takes the lock of every sequence's folder, or of none if another run
// has one. Since nobody waits while holding a lock, there is no deadlock.
func lockFolders(drafts []Draft) (unlock func(), ok bool) {
	var (
		folders  []os.FileInfo
		releases []func()
	)
	unlock = func() {
		for _, release := range releases {
			release()
		}
	}
	for _, d := range drafts {
		s, isSequence := d.(*sequence)
		if !isSequence {
			continue
		}
		folder, err := os.Stat(s.place.Path)
		if err != nil || slices.ContainsFunc(folders, func(held os.FileInfo) bool { return os.SameFile(held, folder) }) {
			continue
		}
		release, busy := tryLock(inside(s.place.Path, lockName))
		if busy {
			unlock()
			return nil, false
		}
		folders, releases = append(folders, folder), append(releases, release)
	}
	return unlock, true
}
