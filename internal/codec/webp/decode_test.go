package webp

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/raster"
)

func encode(tb testing.TB, s codectest.Scene) []byte { return s.File(tb, NewCompressor, NewWriter) }

// merged returns s with each stretch of equal frames as one longer frame.
func merged(s codectest.Scene) codectest.Scene {
	frames, ticks := s.Frames, s.Ticks
	s.Frames, s.Ticks = nil, nil
	for i, m := range frames {
		if i == 0 || !raster.Changed(frames[i-1], m).Empty() {
			s.Frames, s.Ticks = append(s.Frames, m), append(s.Ticks, 0)
		}
		s.Ticks[len(s.Ticks)-1] += ticks[i]
	}
	return s
}

func expectRoundTrip(t *testing.T, s codectest.Scene) {
	t.Helper()
	merged(s).Expect(t, codectest.PlayWebP(t, encode(t, s)).Pictures())
}

func TestGoDecodesEveryScene(t *testing.T) {
	for _, s := range codectest.WithSoft() {
		expectRoundTrip(t, s)
	}
}

func TestLibwebpAcceptsEveryScene(t *testing.T) {
	webpinfo, webpmux, dwebp := testenv.Program(t, "webpinfo"), testenv.Program(t, "webpmux"), testenv.Program(t, "dwebp")
	run := func(stdin []byte, program string, args ...string) []byte {
		cmd := exec.Command(program, args...)
		cmd.Stdin = bytes.NewReader(stdin)
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, out)
		}
		return out
	}
	for _, s := range codectest.WithSoft() {
		path, file := filepath.Join(t.TempDir(), s.Name+".webp"), encode(t, s)
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
		if out := run(nil, webpinfo, "-diag", path); !bytes.HasSuffix(out, []byte("No error detected.\n")) {
			t.Errorf("%s: webpinfo says:\n%s", s.Name, out)
		}
		merged(s).Expect(t, codectest.ComposeWebP(codectest.SplitWebP(t, file), func(i int) image.Image {
			still := run(nil, webpmux, "-get", "frame", strconv.Itoa(i+1), path, "-o", "-")
			m, err := png.Decode(bytes.NewReader(run(still, dwebp, "-o", "-", "--", "-")))
			if err != nil {
				t.Fatal(err)
			}
			return m
		}).Pictures())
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
	for i, got := range codectest.Chromium(t, "image/webp", files...) {
		merged(scenes[i]).ExpectPlayback(t, got)
	}
}
