package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var errNoNode = errors.New("it needs Node.js 18 or later and npm on PATH, to fetch the library that writes video in the browser; " +
	"install them from https://nodejs.org, or use liferender studio, which needs neither")

// muxer returns the site's files that come from Mediabunny, at the version that the
// lock file in source pins. It installs that elsewhere, so the clone stays as it is.
func muxer(source string) (map[string][]byte, error) {
	for _, program := range []string{"node", "npm"} {
		if _, err := exec.LookPath(program); err != nil {
			return nil, errNoNode
		}
	}
	scratch, err := os.MkdirTemp("", "liferender-npm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	for _, name := range []string{".npmrc", "package.json", "package-lock.json", "muxer.js"} {
		content, err := os.ReadFile(filepath.Join(source, name))
		if err := cmp.Or(err, os.WriteFile(filepath.Join(scratch, name), content, 0o666)); err != nil {
			return nil, err
		}
	}
	if _, err := npm(scratch, "ci", "--prefer-offline", "--no-audit", "--no-fund"); err != nil {
		return nil, err
	}
	bundle, err := npm(scratch, "run", "--silent", "bundle")
	installed := filepath.Join(scratch, "node_modules", "mediabunny")
	licence, errLicence := os.ReadFile(filepath.Join(installed, "LICENSE"))
	manifest, errManifest := os.ReadFile(filepath.Join(installed, "package.json"))
	var about struct{ Version string }
	if err := cmp.Or(err, errLicence, errManifest, json.Unmarshal(manifest, &about)); err != nil {
		return nil, err
	}
	// The Mozilla Public License asks us to say where the source is.
	const credit = "// Part of Mediabunny %s (source: https://github.com/Vanilagy/mediabunny). See mediabunny.LICENSE.txt.\n%s"
	return map[string][]byte{"muxer.js": fmt.Appendf(nil, credit, about.Version, bundle), "mediabunny.LICENSE.txt": licence}, nil
}

func npm(folder string, args ...string) ([]byte, error) {
	var complaint strings.Builder
	cmd := exec.Command("npm", args...)
	cmd.Dir, cmd.Stderr = folder, &complaint
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("npm %s: %w\n%s", args[0], err, &complaint)
	}
	return out, nil
}
