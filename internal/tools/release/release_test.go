package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"image/gif"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	_ "github.com/liferender/liferender/frames" // so that a change to it makes a cached result stale
	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/tools/toolchain"
)

var thorough = flag.Bool("thorough", false, "also build a release, which takes a minute")

func TestUnpackedArchiveRenders(t *testing.T) {
	if !*thorough {
		t.Skip("it compiles the program and the studio afresh, so it needs -thorough")
	}
	testenv.Program(t, "npm")
	tar, out := testenv.Program(t, "tar"), t.TempDir()
	if err := release(t.Context(), "v1.2.3", out, []platform{host}, io.Discard); err != nil {
		t.Fatal(err)
	}
	sum, name, _ := strings.Cut(strings.TrimSpace(string(read(t, out, "SHA256SUMS"))), "  ")
	if got := fmt.Sprintf("%x", sha256.Sum256(read(t, out, name))); got != sum {
		t.Errorf("%s has checksum %s, not %s", name, got, sum)
	}

	run(t, out, tar, "-xf", name)
	folder := filepath.Join(out, "liferender_v1.2.3_"+host.os+"_"+host.arch)
	for name, wanted := range map[string][]string{
		"README.md":                       {"liferender"},
		"LICENSE":                         {"MIT"},
		"THIRD-PARTY-LICENSES.txt":        {"The Go Authors", "Bigelow & Holmes", "The FreeType Project LICENSE", "spf13/pflag"},
		"studio/index.html":               {"liferender studio"},
		"studio/studio.wasm.zst":          {"\x28\xb5\x2f\xfd"},
		"studio/THIRD-PARTY-LICENSES.txt": {"The Go Authors", "go-text/typesetting"},
		"studio/muxer.js":                 {"Part of Mediabunny 1.", "Mp4OutputFormat"},
		"studio/mediabunny.LICENSE.txt":   {"Mozilla Public License"},
		"docs/flags.md":                   {"--max-age"},
		"examples/README.md":              {"gallery"},
		"man/liferender.1":                {".TH LIFERENDER 1"},
		"completions/liferender.bash":     {"complete -F"},
		"completions/_liferender":         {"#compdef liferender"},
		"completions/liferender.fish":     {"complete -c liferender"},
	} {
		for _, want := range wanted {
			if !bytes.Contains(read(t, folder, name), []byte(want)) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
	}

	program := filepath.Join(folder, host.program())
	if got := string(run(t, out, program, "--version")); got != "liferender v1.2.3\n" {
		t.Errorf("--version says %q", got)
	}
	run(t, out, program, "--text", "2021", "--font", "sans", "--frames", "5", "-o", "x.gif")
	checkGIF(t, read(t, out, "x.gif"), 5)
	run(t, out, program, "--soup", "90x60", "--glow", "1", "-o", "photo.jpg")
	run(t, out, program, "card", "Thank you", "--photo", "photo.jpg", "-o", "card.gif")
	checkGIF(t, read(t, out, "card.gif"), 60)

	root, _ := filepath.Abs("../../..")
	if bytes.Contains(read(t, folder, host.program()), []byte(filepath.ToSlash(root)+"/cmd/liferender/main.go")) {
		t.Error("the binary depends on where the clone is")
	}
}

const importer = `package main

import (
	"context"
	"log"
	"os"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	ctx, seed := context.Background(), must(seeds.Named("glider"))
	clip := must(frames.Plan(ctx, seed, frames.Options{Frames: 7, Palette: must(palette.Parse("red,blue"))}))
	must(0, clip.Encode(ctx, os.Stdout, frames.GIF))
}
`

// importingModule returns the folder of another module, which has some files and
// depends on this clone.
func importingModule(t *testing.T, files fs.FS) string {
	const module = "github.com/liferender/liferender"
	root, _ := filepath.Abs("../../..")
	// Starting from our own requirements lets it build from the module cache.
	folder := t.TempDir()
	if err := errors.Join(os.CopyFS(folder, files), os.CopyFS(folder, fstest.MapFS{
		"go.mod": {Data: read(t, root, "go.mod")},
		"go.sum": {Data: read(t, root, "go.sum")},
	})); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOWORK", "off")
	run(t, folder, "go", "mod", "edit", "-module", "example.com/importer", "-require", module+"@v0.0.0", "-replace", module+"="+root)
	return folder
}

func TestAnotherModuleImportsTheLibrary(t *testing.T) {
	folder := importingModule(t, fstest.MapFS{"main.go": {Data: []byte(importer)}})
	checkGIF(t, run(t, folder, "go", "run", "."), 7)
}

func TestWhatAReleaseShowedStillCompiles(t *testing.T) {
	run(t, importingModule(t, os.DirFS("../../../.ci/api")), "go", "build", ".")
}

func TestZipKeepsNamesAndContents(t *testing.T) {
	files := []file{{name: "docs/a.md", data: []byte("manual")}, {name: "a.exe", data: []byte("MZ"), executable: true}}
	data, err := packZip("top", files)
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	for i, f := range files {
		got, err := fs.ReadFile(archive, "top/"+f.name)
		if entry := archive.File[i]; err != nil || !bytes.Equal(got, f.data) || entry.Mode() != f.mode() || !entry.Modified.Equal(stamp) {
			t.Errorf("%s holds %q, %v, with mode %v and time %v", f.name, got, err, entry.Mode(), entry.Modified)
		}
	}
}

func TestVersionMustBeOneWord(t *testing.T) {
	for _, version := range []string{"", "v1 beta", "../v1", "-v1"} {
		if err := release(t.Context(), version, t.TempDir(), nil, io.Discard); err == nil || !strings.Contains(err.Error(), "not a version") {
			t.Errorf("%q: got %v", version, err)
		}
	}
}

func read(t *testing.T, folder, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func run(t *testing.T, folder, program string, args ...string) []byte {
	t.Helper()
	out, err := toolchain.Output(folder, exec.Command(program, args...))
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func checkGIF(t *testing.T, data []byte, frames int) {
	t.Helper()
	g, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if len(g.Image) != frames {
		t.Errorf("the GIF has %d frames, want %d", len(g.Image), frames)
	}
}
