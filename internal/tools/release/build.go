package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/tools/notices"
)

const mainPackage = "./cmd/liferender"

var host = platform{runtime.GOOS, runtime.GOARCH}

func (p platform) program() string {
	if p.os == "windows" {
		return "liferender.exe"
	}
	return "liferender"
}

// A builder makes the contents of archives from the module's source.
type builder struct {
	version       string
	root, scratch string
}

func newBuilder(ctx context.Context, version string) (*builder, error) {
	b := &builder{version: version}
	root, err := b.goTool(ctx, host, "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return nil, err
	}
	b.root = root
	b.scratch, err = os.MkdirTemp("", "liferender-release-")
	return b, err
}

func (b *builder) close() { os.RemoveAll(b.scratch) }

// goTool runs the go command for a platform, without the user's settings that
// would change a binary.
func (b *builder) goTool(ctx context.Context, p platform, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = b.root
	cmd.Env = append(os.Environ(), "GOOS="+p.os, "GOARCH="+p.arch, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOWORK=off", "GOFLAGS=-buildvcs=false")
	out, err := output(cmd)
	return strings.TrimSpace(string(out)), err
}

func output(cmd *exec.Cmd) ([]byte, error) {
	var complaint strings.Builder
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", cmd.Args[0], cmd.Args[1], err, &complaint)
	}
	return out, nil
}

// compile returns the path of the binary for a platform.
func (b *builder) compile(ctx context.Context, p platform) (string, error) {
	path := filepath.Join(b.scratch, p.os+"-"+p.arch, p.program())
	_, err := b.goTool(ctx, p, "build", "-trimpath", "-ldflags", "-s -w -X main.version="+b.version, "-o", path, mainPackage)
	return path, err
}

// documents returns the files that are the same for every platform.
func (b *builder) documents(ctx context.Context) ([]file, error) {
	files, err := readTrees(os.DirFS(b.root), "README.md", "LICENSE", "docs", "examples")
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(f file) bool { return f.name == "docs/liferender.1" })
	program, err := b.compile(ctx, host)
	if err != nil {
		return nil, err
	}
	for _, generated := range []struct{ kind, name string }{
		{"man", "man/liferender.1"},
		{"bash", "completions/liferender.bash"},
		{"zsh", "completions/_liferender"},
		{"fish", "completions/liferender.fish"},
	} {
		data, err := output(exec.CommandContext(ctx, program, "completion", generated.kind))
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: generated.name, data: data})
	}
	site, err := b.site(ctx)
	return append(files, site...), err
}

// site returns the studio as a static site, in the folder studio.
func (b *builder) site(ctx context.Context) ([]file, error) {
	const folder = "studio"
	if _, err := b.goTool(ctx, host, "run", "./internal/tools/site", filepath.Join(b.scratch, folder)); err != nil {
		return nil, err
	}
	return readTrees(os.DirFS(b.scratch), folder)
}

// readTrees returns the named files and all within the named folders, apart
// from hidden ones.
func readTrees(source fs.FS, names ...string) ([]file, error) {
	var files []file
	for _, name := range names {
		err := fs.WalkDir(source, name, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.Contains(path, "/.") {
				return err
			}
			data, err := fs.ReadFile(source, path)
			files = append(files, file{name: path, data: data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// archive returns the name and the bytes of a platform's archive.
func (b *builder) archive(ctx context.Context, p platform, documents []file) (string, []byte, error) {
	path, err := b.compile(ctx, p)
	if err != nil {
		return "", nil, err
	}
	binary, err := os.ReadFile(path)
	if err != nil {
		return "", nil, err
	}
	licences, err := notices.Of(mainPackage, func(args ...string) (string, error) { return b.goTool(ctx, p, args...) })
	if err != nil {
		return "", nil, err
	}
	files := append(slices.Clone(documents),
		file{name: p.program(), data: binary, executable: true},
		file{name: notices.Name, data: licences})

	folder := strings.Join([]string{"liferender", b.version, p.os, p.arch}, "_")
	pack, extension := packTar, ".tar.gz"
	if p.os == "windows" {
		pack, extension = packZip, ".zip"
	}
	data, err := pack(folder, files)
	return folder + extension, data, err
}
