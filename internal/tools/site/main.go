// Site writes the studio as plain files, which any static host serves. From a clone:
//
//	go run ./internal/tools/site DIR
//
// It needs Node.js and npm. The same source and Go toolchain give the same bytes.
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/liferender/liferender/internal/tools/notices"
)

const (
	studio  = "cmd/liferender/internal/studio"
	program = "./" + studio + "/wasm"
	// mostBytes is for all the files together, gzipped.
	mostBytes = 6_000_000
)

// seldomRun are large packages that take little of a render's time. They are
// compiled without inlining, which makes them smaller.
var seldomRun = []string{
	"github.com/go-text/...", "github.com/pelletier/...", "github.com/spf13/...", "github.com/kovidgoyal/...", "encoding/xml", "regexp/...",
	"math/big", "reflect", "time", "./cmd/...", "./internal/source/patfile", "./internal/source/picture/svg", "./internal/direct/...",
}

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/tools/site DIR")
		os.Exit(2)
	}
	size, err := write(os.Args[1])
	if err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
	fmt.Printf("%s: %.2f MB gzipped\n", os.Args[1], float64(size)/1e6)
}

// write makes the site, over any older one in the folder, and returns its gzipped size.
func write(folder string) (int, error) {
	scratch, err := os.MkdirTemp("", "liferender-site-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	if err := assemble(scratch); err != nil {
		return 0, err
	}
	return publish(os.DirFS(scratch), folder)
}

// publish copies a site into a folder, and returns its gzipped size. Too large a one is an error.
func publish(site fs.FS, folder string) (int, error) {
	size := 0
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return cmp.Or(err, os.MkdirAll(filepath.Join(folder, name), 0o777))
		}
		content, err := fs.ReadFile(site, name)
		size += len(gzipped(content))
		return cmp.Or(err, os.WriteFile(filepath.Join(folder, name), content, 0o666))
	})
	if err == nil && size > mostBytes {
		err = fmt.Errorf("it is %d bytes gzipped, and the most is %d", size, mostBytes)
	}
	return size, err
}

func assemble(folder string) error {
	root, errRoot := toolchain{}.run("list", "-m", "-f", "{{.Dir}}")
	goroot, errGo := toolchain{}.run("env", "GOROOT")
	if err := cmp.Or(errRoot, errGo); err != nil {
		return err
	}
	files, err := bundle(filepath.Join(root, program))
	if err != nil {
		return err
	}
	if _, err := (toolchain{root: root}).run("run", "./"+studio+"/export", folder); err != nil {
		return err
	}
	forBrowser := toolchain{root, "js", "wasm"}
	module, err := compile(forBrowser, filepath.Join(folder, "studio.wasm"))
	if err != nil {
		return err
	}
	licences, err := notices.Of(program, forBrowser.run)
	if err != nil {
		return err
	}
	// The page unpacks the module itself, as many hosts would send it whole.
	packer, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression)) // the option is valid
	files["studio.wasm.zst"], files[notices.Name] = packer.EncodeAll(module, nil), licences
	copied := []string{filepath.Join(goroot, "lib/wasm/wasm_exec.js"), filepath.Join(root, "LICENSE")}
	for _, name := range []string{"worker.js", "video.js", "scratch.js", "lettering.js"} {
		copied = append(copied, filepath.Join(root, program, name))
	}
	for _, path := range copied {
		if files[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			return err
		}
	}
	for name, content := range files {
		err = cmp.Or(err, os.WriteFile(filepath.Join(folder, name), content, 0o666))
	}
	return err
}

// compile returns the renderer, and leaves nothing at path.
func compile(t toolchain, path string) ([]byte, error) {
	args := []string{"build", "-trimpath", "-ldflags=-s -w", "-o", path}
	for _, pattern := range seldomRun {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	if _, err := t.run(append(args, program)...); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(path)
	if err := cmp.Or(err, os.Remove(path)); err != nil {
		return nil, err
	}
	return joinData(module)
}

// A toolchain runs the go command in a folder, for a platform or else for this one.
type toolchain struct{ root, os, arch string }

func (t toolchain) run(args ...string) (string, error) {
	var complaint strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = t.root, &complaint
	cmd.Env = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "GOWASM=", "GOWORK=off", "GOFLAGS=-buildvcs=false")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaint)
	}
	return strings.TrimSpace(string(out)), nil
}

func gzipped(content []byte) []byte {
	// With a valid level and a buffer, nothing here can fail.
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write(content)
	w.Close()
	return packed.Bytes()
}
