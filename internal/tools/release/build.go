package main

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/tools/toolchain"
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

func (b *builder) goFor(p platform) toolchain.Go {
	return toolchain.Go{Root: b.root, OS: p.os, Arch: p.arch}
}

// compile returns the path of the binary for a platform.
func (b *builder) compile(ctx context.Context, p platform) (string, error) {
	path := filepath.Join(b.scratch, p.os+"-"+p.arch, p.program())
	_, err := b.goFor(p).Run(ctx, "build", "-trimpath", "-ldflags", "-s -w -X main.version="+b.version, "-o", path, mainPackage)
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
		data, err := toolchain.Output(b.root, exec.CommandContext(ctx, program, "completion", generated.kind))
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: generated.name, data: data})
	}
	const studio = "studio"
	if _, err := b.goFor(host).Run(ctx, "run", "./internal/tools/site", filepath.Join(b.scratch, studio)); err != nil {
		return nil, err
	}
	site, err := readTrees(os.DirFS(b.scratch), studio)
	return append(files, site...), err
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
	licences, err := b.goFor(p).Notices(ctx, mainPackage)
	if err != nil {
		return "", nil, err
	}
	files := append(slices.Clone(documents),
		file{name: p.program(), data: binary, executable: true},
		file{name: toolchain.NoticesFile, data: licences})

	folder := strings.Join([]string{"liferender", b.version, p.os, p.arch}, "_")
	pack, extension := packTar, ".tar.gz"
	if p.os == "windows" {
		pack, extension = packZip, ".zip"
	}
	data, err := pack(folder, files)
	return folder + extension, data, err
}
