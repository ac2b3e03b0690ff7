package codectest

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
)

// CurrentFFmpeg returns the path of an ffmpeg of version 9 or later, which treats
// colours otherwise than the one that Debian has.
func CurrentFFmpeg(t *testing.T) string {
	t.Helper()
	const variable = "LIFERENDER_TEST_FFMPEG"
	if os.Getenv(variable) == "" {
		testenv.Missing(t, variable+" does not name a current ffmpeg")
	}
	return testenv.Program(t, os.Getenv(variable))
}

// EachFFmpeg runs a test with the ffmpeg on PATH, and with a current one.
func EachFFmpeg(t *testing.T, test func(t *testing.T, ffmpeg string)) {
	t.Run("on PATH", func(t *testing.T) { test(t, testenv.Program(t, "ffmpeg")) })
	t.Run("current", func(t *testing.T) { test(t, CurrentFFmpeg(t)) })
}

// ExpectInFFmpeg fails the test unless ffmpeg finds the pictures of each scene in its file.
// One process decodes them all, since starting it takes most of the time.
func ExpectInFFmpeg(t *testing.T, demuxer string, scenes []Scene, file func(i int) []byte) {
	t.Helper()
	ffmpeg, dir := testenv.Program(t, "ffmpeg"), t.TempDir()
	inputs, outputs := []string{"-v", "error", "-xerror"}, []string{}
	for i, s := range scenes {
		path := filepath.Join(dir, s.Name)
		if err := os.WriteFile(path, file(i), 0o600); err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, "-f", demuxer, "-i", path)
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
		s.ExpectRaw(t, raw)
	}
}

// ExpectRaw is Expect for pictures that lie end to end, as RGBA.
func (s Scene) ExpectRaw(tb testing.TB, rgba []byte) {
	tb.Helper()
	bounds := image.Rect(0, 0, s.Stream.Width, s.Stream.Height)
	var pictures []image.Image
	for pix := range slices.Chunk(rgba, 4*bounds.Dx()*bounds.Dy()) {
		pictures = append(pictures, &image.NRGBA{Pix: pix, Stride: 4 * bounds.Dx(), Rect: bounds})
	}
	s.Expect(tb, pictures)
}
