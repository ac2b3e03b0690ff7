package png

import (
	"bytes"
	"image"
	stdpng "image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
)

func encode(tb testing.TB, s codectest.Scene) []byte { return s.File(tb, NewCompressor, NewWriter) }

func expectStills(t *testing.T, s codectest.Scene) {
	t.Helper()
	c := NewStill(s.Stream)
	var pictures []image.Image
	for i := range s.Frames {
		m, err := stdpng.Decode(bytes.NewReader(s.Compress(c, nil, i)))
		if err != nil {
			t.Fatalf("%s, frame %d: %v", s.Name, i, err)
		}
		pictures = append(pictures, m)
	}
	s.Expect(t, pictures)
}

func TestGoDecodesEveryStill(t *testing.T) {
	for _, s := range slices.Concat(codectest.WithSoft(), codectest.TrueColor()) {
		expectStills(t, s)
	}
}

func TestFFmpegPlaysEveryScene(t *testing.T) {
	ffmpeg, dir := testenv.Program(t, "ffmpeg"), t.TempDir()
	scenes := codectest.WithSoft()
	// One process decodes them all, since starting it takes most of the time.
	inputs, outputs := []string{"-v", "error", "-xerror"}, []string{}
	for i, s := range scenes {
		path := filepath.Join(dir, s.Name)
		if err := os.WriteFile(path, encode(t, s), 0o600); err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, "-f", "apng", "-i", path)
		outputs = append(outputs, "-map", strconv.Itoa(i), "-fps_mode", "passthrough", "-pix_fmt", "rgba", "-f", "rawvideo", path+".rgba")
	}
	if out, err := exec.Command(ffmpeg, append(inputs, outputs...)...).CombinedOutput(); err != nil || len(out) > 0 {
		t.Fatalf("ffmpeg: %v\n%s", err, out)
	}
	for _, s := range scenes {
		raw, err := os.ReadFile(filepath.Join(dir, s.Name+".rgba"))
		if err != nil {
			t.Fatal(err)
		}
		var pictures []image.Image
		for pix := range slices.Chunk(raw, 4*s.Stream.Width*s.Stream.Height) {
			pictures = append(pictures, &image.NRGBA{Pix: pix, Stride: 4 * s.Stream.Width, Rect: image.Rect(0, 0, s.Stream.Width, s.Stream.Height)})
		}
		s.Expect(t, pictures)
	}
}

func TestChromiumPlaysEveryScene(t *testing.T) {
	scenes := codectest.Indexed()
	var files [][]byte
	for i := range scenes {
		scenes[i].Stream.Plays = i % 4
		scenes[i].Stream.Rate = codec.Rate{Ticks: 90 - 3*i, Seconds: 1}
		files = append(files, encode(t, scenes[i]))
	}
	for i, got := range codectest.Chromium(t, "image/png", files...) {
		scenes[i].ExpectPlayback(t, got)
	}
}
