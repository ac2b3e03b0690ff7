package output

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/liferender/liferender/frames"
)

// A file is the draft of a regular file. It can seek, which WebP makes use of.
type file struct {
	record
	target string // the place, with links followed
	temp   *os.File
}

// tempName returns a new hidden name in a folder. It does not include the real
// name, which may be as long as a name can be. The system seeds math/rand, and
// crypto/rand would add 50 KB to the studio's download.
func tempName(folder string) string {
	return inside(folder, fmt.Sprintf(".liferender-%016x.tmp", rand.Uint64()))
}

// inside joins a folder and a name. filepath.Join would also clean link/.. away.
func inside(folder, name string) string {
	if folder != "" && !os.IsPathSeparator(folder[len(folder)-1]) {
		folder += string(filepath.Separator)
	}
	return folder + name
}

func openFile(p Place) (Draft, error) {
	f := &file{record: record{place: p}, target: p.Path}
	var older fs.FileInfo
	if p.Clash == Replace {
		if err := checkNotHeld(p.Path); err != nil {
			return nil, err
		}
		// A rename would replace what a write could not, so ask as a write does.
		probe, err := os.OpenFile(p.Path, os.O_WRONLY, 0)
		if err == nil {
			older, err = probe.Stat()
			probe.Close()
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		f.target = followLinks(p.Path)
	}
	var err error
	folder, _ := filepath.Split(f.target)
	if f.temp, err = os.OpenFile(tempName(folder), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return nil, err
	}
	if older != nil {
		_ = f.temp.Chmod(older.Mode().Perm()) // some file systems have no modes
	}
	return f, nil
}

func (f *file) Output() frames.Output { return frames.Output{Format: f.place.Format, Writer: f} }

func (f *file) Write(p []byte) (int, error) {
	n, err := f.temp.Write(p)
	return n, failure(f.Name(), err)
}

func (f *file) Seek(offset int64, whence int) (int64, error) { return f.temp.Seek(offset, whence) }

func (f *file) WriteAt(p []byte, offset int64) (int, error) {
	n, err := f.temp.WriteAt(p, offset)
	return n, failure(f.Name(), err)
}

func (f *file) finish() error {
	if info, err := f.temp.Stat(); err == nil {
		f.size = info.Size()
	}
	if err := f.temp.Close(); !errors.Is(err, fs.ErrClosed) { // by an earlier call
		return err
	}
	return nil
}

func (f *file) publish(m *moves) error {
	if f.place.Clash == Replace {
		return m.replace(f.temp.Name(), f.target)
	}
	for n := 1; ; n++ {
		f.place.Path = withNumber(f.target, n)
		if f.place.Clash != Number && identical(f.temp.Name(), f.place.Path) {
			os.Remove(f.temp.Name())
			return nil
		}
		if err := m.add(f.temp.Name(), f.place.Path); !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
}

func (f *file) discard() {
	f.temp.Close()
	os.Remove(f.temp.Name())
}
