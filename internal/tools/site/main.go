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
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/liferender/liferender/internal/tools/toolchain"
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
	if err := assemble(context.Background(), scratch); err != nil {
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

func assemble(ctx context.Context, folder string) error {
	here, errRoot := toolchain.Find(ctx)
	goroot, errGo := here.Run(ctx, "env", "GOROOT")
	if err := cmp.Or(errRoot, errGo); err != nil {
		return err
	}
	files, err := bundle(filepath.Join(here.Root, program))
	if err != nil {
		return err
	}
	if _, err := here.Run(ctx, "run", "./"+studio+"/export", folder); err != nil {
		return err
	}
	forBrowser := toolchain.Go{Root: here.Root, OS: "js", Arch: "wasm"}
	module, err := compile(ctx, forBrowser, filepath.Join(folder, "studio.wasm"))
	if err != nil {
		return err
	}
	licences, err := forBrowser.Notices(ctx, program)
	if err != nil {
		return err
	}
	// The page unpacks the module itself, as many hosts would send it whole.
	packer, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression)) // the option is valid
	files["studio.wasm.zst"], files[toolchain.NoticesFile] = packer.EncodeAll(module, nil), licences
	copied := []string{filepath.Join(goroot, "lib/wasm/wasm_exec.js"), filepath.Join(here.Root, "LICENSE")}
	for _, name := range []string{"worker.js", "video.js", "scratch.js", "lettering.js"} {
		copied = append(copied, filepath.Join(here.Root, program, name))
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
func compile(ctx context.Context, t toolchain.Go, path string) ([]byte, error) {
	args := []string{"build", "-trimpath", "-ldflags=-s -w", "-o", path}
	for _, pattern := range seldomRun {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	if _, err := t.Run(ctx, append(args, program)...); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(path)
	if err := cmp.Or(err, os.Remove(path)); err != nil {
		return nil, err
	}
	return joinData(module)
}

func gzipped(content []byte) []byte {
	// With a valid level and a buffer, nothing here can fail.
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write(content)
	w.Close()
	return packed.Bytes()
}
