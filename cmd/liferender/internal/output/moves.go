package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"
)

// moves puts the files of a run in their places, in a way that can be undone. Its
// renames try again for a moment, as a virus scanner holds each new file on Windows.
type moves []move

// A move has put something at path. What was there before is kept at older.
type move struct{ path, older string }

// replace moves a file to a path, whatever file is there.
func (m *moves) replace(from, path string) error {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if err = robustio.Rename(from, path); err == nil {
			*m = append(*m, move{path: path})
		}
		return err
	case err != nil:
		return err
	case info.IsDir():
		return errors.New(filepath.Base(path) + " is a folder")
	}
	folder, _ := filepath.Split(path)
	older := tempName(folder)
	// With a second link, the name is never missing. Windows could not remove that
	// link from a file that is open, and some file systems have none.
	if runtime.GOOS == "windows" || !info.Mode().IsRegular() || os.Link(path, older) != nil {
		if err := robustio.Rename(path, older); err != nil {
			return err
		}
	}
	*m = append(*m, move{path, older})
	return robustio.Rename(from, path)
}

// add moves a file to a path that nothing has. Otherwise its error is fs.ErrExist.
func (m *moves) add(from, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	// Claiming the name first keeps two runs from taking the same one.
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	claim.Close()
	*m = append(*m, move{path: path})
	return robustio.Rename(from, path)
}

// addFolder makes a folder, unless it is there.
func (m *moves) addFolder(path string) error {
	err := os.Mkdir(path, 0o777)
	if err == nil {
		*m = append(*m, move{path: path})
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// commit lets go of the older files.
func (m moves) commit() {
	for _, step := range m {
		if step.older != "" {
			os.Remove(step.older)
		}
	}
}

// undo puts everything back as it was, and says what it could not.
func (m moves) undo() (faults []string) {
	for _, step := range slices.Backward(m) {
		switch {
		case step.older == "":
			if os.Remove(step.path) != nil {
				faults = append(faults, fmt.Sprintf("the new %s could not be removed", step.path))
			}
		case robustio.Rename(step.older, step.path) != nil:
			faults = append(faults, fmt.Sprintf("the older %s is kept as %s", step.path, step.older))
		default:
			os.Remove(step.older) // a rename leaves it, if both are links to one file
		}
	}
	return faults
}

// identical reports whether two regular files have the same bytes.
func identical(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil || !infoB.Mode().IsRegular() || infoA.Size() != infoB.Size() {
		return false
	}
	fileA, errA := os.Open(a)
	if errA != nil {
		return false
	}
	defer fileA.Close()
	fileB, errB := os.Open(b)
	if errB != nil {
		return false
	}
	defer fileB.Close()
	size := min(infoA.Size()+1, 1<<16)
	chunkA, chunkB := make([]byte, size), make([]byte, size)
	for errA == nil && errB == nil && bytes.Equal(chunkA, chunkB) {
		_, errA = io.ReadFull(fileA, chunkA)
		_, errB = io.ReadFull(fileB, chunkB)
	}
	ended := errors.Is(errA, io.EOF) || errors.Is(errA, io.ErrUnexpectedEOF)
	return ended && errors.Is(errB, errA) && bytes.Equal(chunkA, chunkB)
}
