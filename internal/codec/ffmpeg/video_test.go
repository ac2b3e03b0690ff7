package ffmpeg

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/raster"
)

const patchSide = 16

// patches returns flat squares whose colours move along by one in each frame.
// The second frame is held.
func patches(width, height int) codectest.Scene {
	palette := []color.NRGBA{{32, 160, 64, 255}, {255, 0, 0, 255}, {255, 208, 96, 255}, {128, 48, 144, 255}, {0, 0, 255, 255}}
	frames := make([]*raster.Image, 3)
	for i := range frames {
		frames[i] = codectest.Draw(width, height, func(x, y int) int { return (x/patchSide + y/patchSide + i) % len(palette) })
	}
	s := codectest.New("patches", len(palette), frames...)
	s.Stream.Palette, s.Stream.Rate, s.Ticks[1] = palette, codec.Rate{Ticks: 30, Seconds: 1}, 3
	return s
}

// record makes a video of s with a real ffmpeg, by default that on PATH, and
// returns its path.
func record(t *testing.T, j Job, s codectest.Scene) string {
	t.Helper()
	j.Program, j.Stream = testenv.Program(t, cmp.Or(j.Program, "ffmpeg")), s.Stream
	if err := j.Check(); err != nil {
		t.Fatal(err)
	}
	var video bytes.Buffer
	w, err := j.Start(t.Context(), &video)
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Encode(j.NewCompressor(), w); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "video")
	if err := os.WriteFile(path, video.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func output(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command(testenv.Program(t, program), append([]string{"-v", "error"}, args...)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v: %s", program, err, &stderr)
	}
	return out
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// distance returns the largest difference in any channel that shows.
func distance(a, b color.NRGBA) int {
	d := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	if b.A == 0 {
		return int(a.A)
	}
	return max(d(a.R, b.R), d(a.G, b.G), d(a.B, b.B), d(a.A, b.A))
}

// expectPatches checks the middle of each patch in raw RGBA of the given size.
func expectPatches(t *testing.T, s codectest.Scene, raw []byte, bounds image.Rectangle) {
	t.Helper()
	// Lossy coding stays within this; the wrong matrix is out by 20 to 40.
	const tolerance = 12
	got := image.NewNRGBA(bounds)
	for i, ticks := range s.Ticks {
		want := s.Picture(i)
		for range ticks {
			if len(raw) < len(got.Pix) {
				t.Fatalf("the video ends within frame %d", i)
			}
			raw = raw[copy(got.Pix, raw):]
			for y := patchSide / 2; y < s.Stream.Height; y += patchSide {
				for x := patchSide / 2; x < s.Stream.Width; x += patchSide {
					if g, w := got.NRGBAAt(x, y), want.NRGBAAt(x, y); distance(g, w) > tolerance {
						t.Fatalf("frame %d at %d,%d is %v, want %v", i, x, y, g, w)
					}
				}
			}
		}
	}
	if len(raw) > 0 {
		t.Errorf("%d bytes follow the last frame", len(raw))
	}
}

// expectVideo checks the tags and colours of patches that were padded to 80x48.
func expectVideo(t *testing.T, path string, s codectest.Scene, decoder, facts string) {
	t.Helper()
	probe := string(output(t, "ffprobe", "-show_streams", path))
	const always = " width=80 height=48 r_frame_rate=30/1 color_space=bt709 color_primaries=bt709 color_transfer=iec61966-2-1"
	for fact := range strings.FieldsSeq(facts + always) {
		if !strings.Contains(probe, "\n"+fact) {
			t.Errorf("ffprobe does not say %s:\n%s", fact, probe)
		}
	}
	raw := output(t, "ffmpeg", "-c:v", decoder, "-i", path,
		"-sws_flags", "accurate_rnd+full_chroma_int", "-pix_fmt", "rgba", "-f", "rawvideo", "-")
	expectPatches(t, s, raw, image.Rect(0, 0, 80, 48))
}

func TestVideosKeepColorsTagsAndAlpha(t *testing.T) { codectest.EachFFmpeg(t, testColorsTagsAndAlpha) }

func testColorsTagsAndAlpha(t *testing.T, ffmpeg string) {
	even, odd := patches(80, 48), patches(79, 47)
	for _, c := range []struct {
		name           string
		container      Container
		scene          codectest.Scene
		decoder, facts string
	}{
		{"MP4", MP4, even, "h264", "codec_name=h264 pix_fmt=yuv420p color_range=tv"},
		{"MP4 odd true colour", MP4, odd.TrueColor(), "h264", "codec_name=h264 pix_fmt=yuv420p"},
		{"MOV odd", MOV, odd, "h264", "codec_name=h264 pix_fmt=yuv420p color_range=tv"},
		{"MOV alpha", MOV, even.Transparent().TrueColor(), "prores", "codec_name=prores profile=4444"},
		{"WebM", WebM, even, "vp9", "codec_name=vp9 pix_fmt=yuv420p color_range=tv"},
		{"WebM odd alpha", WebM, odd.Transparent(), "libvpx-vp9", "codec_name=vp9"}, // only libvpx reads alpha
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			path := record(t, Job{Program: ffmpeg, Container: c.container}, c.scene)
			expectVideo(t, path, c.scene, c.decoder, c.facts)

			if video := readFile(t, path); bytes.Index(video, []byte("moov")) > bytes.Index(video, []byte("mdat")) {
				t.Error("the index follows the frames, so the video cannot start while it loads")
			}
		})
	}
}

func TestQualityBuysSize(t *testing.T) {
	soup := codectest.Soup{Columns: 16, Rows: 16, Cell: 4, Colors: 20, Frames: 3}.Scene("soup")
	for container, s := range map[Container]codectest.Scene{MP4: soup, WebM: soup, MOV: soup.Transparent()} {
		previous := 0
		for _, quality := range []int{1, 0, 100} {
			size := len(readFile(t, record(t, Job{Container: container, Quality: quality}, s)))
			if size <= previous {
				t.Errorf("container %d: quality %d gives %d bytes, after %d", container, quality, size, previous)
			}
			previous = size
		}
	}
}

func TestWebMIsRepeatable(t *testing.T) {
	j, s := Job{Container: WebM}, patches(32, 32)
	if !bytes.Equal(readFile(t, record(t, j, s)), readFile(t, record(t, j, s))) {
		t.Error("two runs gave different bytes")
	}
}
