package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/liferender/liferender/internal/tools/toolchain"
)

var errNoNode = errors.New("it needs Node.js 18 or later and npm on PATH, to fetch two libraries for the browser; " +
	"install them from https://nodejs.org, or use liferender studio, which needs neither")

// libraries are those from npm, each with the script of ours that imports it.
var libraries = []struct{ script, name, title, source string }{
	{"muxer.js", "mediabunny", "Mediabunny", "https://github.com/Vanilagy/mediabunny"},
	{"unpack.js", "fzstd", "fzstd", "https://github.com/101arrowz/fzstd"},
}

// bundle returns the site's files that come from the libraries, at the versions that the
// lock file in source pins. It installs them elsewhere, so the clone stays as it is.
func bundle(source string) (map[string][]byte, error) {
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
	for _, name := range []string{".npmrc", "package.json", "package-lock.json", "muxer.js", "unpack.js"} {
		content, err := os.ReadFile(filepath.Join(source, name))
		if err := cmp.Or(err, os.WriteFile(filepath.Join(scratch, name), content, 0o666)); err != nil {
			return nil, err
		}
	}
	if _, err := toolchain.Output(scratch, exec.Command("npm", "ci", "--prefer-offline", "--no-audit", "--no-fund")); err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, l := range libraries {
		script, err := toolchain.Output(scratch, exec.Command("npm", "run", "--silent", "bundle", "--", l.script))
		installed := filepath.Join(scratch, "node_modules", l.name)
		licence, errLicence := os.ReadFile(filepath.Join(installed, "LICENSE"))
		manifest, errManifest := os.ReadFile(filepath.Join(installed, "package.json"))
		var about struct{ Version string }
		if err := cmp.Or(err, errLicence, errManifest, json.Unmarshal(manifest, &about)); err != nil {
			return nil, err
		}
		// The Mozilla Public License asks us to say where the source is.
		files[l.script] = fmt.Appendf(nil, "// Part of %s %s (source: %s). See %s.LICENSE.txt.\n%s", l.title, about.Version, l.source, l.name, script)
		files[l.name+".LICENSE.txt"] = licence
	}
	return files, nil
}
