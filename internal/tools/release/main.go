// Release builds the archives of a release, and their checksums. From a clone:
//
//	go run ./internal/tools/release -version v1.2.3 -out dist
//
// The static studio in them needs Node.js and npm. The same source, version and Go
// toolchain give the same bytes.
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/liferender/liferender/internal/tools/toolchain"
)

// A platform is a GOOS and a GOARCH.
type platform struct{ os, arch string }

var platforms = []platform{
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"linux", "amd64"}, {"linux", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

func main() {
	version := flag.String("version", "development", "what liferender --version says")
	out := flag.String("out", "dist", "the `folder` for the archives")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := release(ctx, *version, *out, platforms, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

// release writes an archive for each platform into out, and then SHA256SUMS. It
// names each file on progress.
func release(ctx context.Context, version, out string, platforms []platform, progress io.Writer) error {
	// It becomes part of file names, and of the linker's flags.
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(version) {
		return fmt.Errorf("%q is not a version such as v1.2.3", version)
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	write := func(name string, data []byte) error {
		fmt.Fprintln(progress, filepath.Join(out, name))
		return os.WriteFile(filepath.Join(out, name), data, 0o666)
	}
	module, err := toolchain.Find(ctx)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "liferender-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := &builder{version, module.Root, scratch}
	common, err := b.documents(ctx)
	if err != nil {
		return err
	}

	var sums []byte
	for _, p := range platforms {
		name, data, err := b.archive(ctx, p, common)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", p.os, p.arch, err)
		}
		if err := write(name, data); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return write("SHA256SUMS", sums)
}
