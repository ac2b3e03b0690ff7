package examples

import (
	"bufio"
	"bytes"
	"image"
	"image/gif"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/fogleman/gg"

	_ "github.com/liferender/liferender/frames" // so that a change to it makes a cached result stale
)

// build compiles an example, and returns a command that runs it.
func build(t *testing.T, name string, args ...string) *exec.Cmd {
	t.Helper()
	// go test does not see what go build reads.
	if _, err := os.Stat(filepath.Join(name, "main.go")); err != nil {
		t.Fatal(err)
	}
	program := filepath.Join(t.TempDir(), name)
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	if out, err := exec.Command("go", "build", "-o", program, "./"+name).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	cmd := exec.Command(program, args...)
	cmd.Stderr = os.Stderr
	return cmd
}

func countFrames(t *testing.T, r io.Reader) int {
	t.Helper()
	g, err := gif.DecodeAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return len(g.Image)
}

func TestTextGIF(t *testing.T) {
	out, err := build(t, "textgif", "2021").Output()
	if err != nil {
		t.Fatal(err)
	}
	if n := countFrames(t, bytes.NewReader(out)); n < 36 {
		t.Errorf("got %d frames, but the text settles at generation 35", n)
	}
}

func TestServe(t *testing.T) {
	cmd := build(t, "serve", "127.0.0.1:0")
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.Get(strings.TrimSpace(address))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if n := countFrames(t, response.Body); n < 20 || n > 100 {
		t.Errorf("got %d frames", n)
	}
}

func TestOverlay(t *testing.T) {
	folder := t.TempDir()
	if err := build(t, "overlay", folder).Run(); err != nil {
		t.Fatal(err)
	}
	var rings []image.Rectangle
	for _, name := range []string{"00000.png", "00020.png", "00055.png"} {
		m, err := gg.LoadPNG(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		var ring image.Rectangle
		for y := range m.Bounds().Dy() {
			for x := range m.Bounds().Dx() {
				if r, g, b, _ := m.At(x, y).RGBA(); r&g&b == 0xffff {
					ring = ring.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		rings = append(rings, ring)
	}
	// In 20 generations a glider goes five cells, of 20 pixels. In the end it is eaten.
	if rings[0].Empty() || rings[1] != rings[0].Add(image.Pt(100, 100)) || !rings[2].Empty() {
		t.Errorf("the ring is in %v", rings)
	}
}
