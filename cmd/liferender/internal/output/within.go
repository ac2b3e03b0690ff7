package output

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Within reports whether a path lies in or below a folder, or is that folder, once
// all links are followed. Both count from the current folder, and neither need exist.
func Within(folder, path string) bool {
	relative, ok := relativeTo(folder, path)
	return ok && filepath.IsLocal(relative)
}

// Visible reports whether a path is [Within] a folder, and below that has no name
// that starts with a dot.
func Visible(folder, path string) bool {
	const separator = string(filepath.Separator)
	relative, ok := relativeTo(folder, path)
	return ok && filepath.IsLocal(relative) && (relative == "." || !strings.Contains(separator+relative, separator+"."))
}

// Remote reports, without looking at it, whether a path names a network share other
// than that of a folder. Windows would send the user's login to it at the first look.
func Remote(folder, path string) bool {
	folder, _ = filepath.Abs(folder)
	volume := filepath.VolumeName(path)
	return len(volume) > len("C:") && !strings.EqualFold(volume, filepath.VolumeName(folder))
}

func relativeTo(folder, path string) (relative string, ok bool) {
	if Remote(folder, path) {
		return "", false
	}
	folder, folderOK := resolved(folder)
	path, pathOK := resolved(path)
	relative, err := filepath.Rel(folder, path)
	return relative, folderOK && pathOK && err == nil
}

// resolved returns a path in full and without links, if that can be known.
func resolved(path string) (string, bool) {
	whole, err := filepath.Abs(path)
	// Windows cleans link/.. away as Abs does, and the others follow the link first.
	if runtime.GOOS != "windows" {
		here, _ := os.Getwd()
		if whole = path; !filepath.IsAbs(path) {
			whole = inside(here, path)
		}
	}
	known, missing := existingPart(whole)
	// After a folder that has yet to be made, .. could lead back to any link.
	return filepath.Join(followLinks(known), filepath.Join(missing...)), err == nil && !slices.Contains(missing, "..")
}

// followLinks returns the file that a write to path would reach, which may not
// exist yet.
func followLinks(path string) string {
	for range 40 {
		// Cleaning link/.. before following the link would reach another folder.
		folder, name := filepath.Split(path)
		if real, err := filepath.EvalSymlinks(folder + "."); err == nil {
			path = filepath.Join(real, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ = filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path = target
	}
	return path
}

// existingPart splits path into its longest start that exists, and the names
// after that, which cannot be links. Like a write, it cleans nothing away.
func existingPart(path string) (known string, missing []string) {
	for {
		trimmed := strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator))
		if _, err := os.Lstat(trimmed); err == nil {
			return trimmed, missing
		}
		folder, name := filepath.Split(trimmed)
		if name == "" { // the root
			return path, missing
		}
		path, missing = folder, slices.Insert(missing, 0, name)
	}
}
