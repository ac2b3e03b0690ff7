package webp

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	xwebp "golang.org/x/image/webp"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/testenv"
)

func encode(tb testing.TB, s codectest.Scene) []byte { return s.File(tb, NewCompressor, NewWriter) }

// A frame is what an ANMF chunk says.
type frame struct {
	bounds image.Rectangle
	delay  int
	blends bool
	vp8l   []byte // the whole chunk
}

func splitFrames(tb testing.TB, file []byte) (frames []frame) {
	tb.Helper()
	if size := int(binary.LittleEndian.Uint32(file[4:])); size != len(file)-8 {
		tb.Fatalf("the RIFF size is %d in a file of %d bytes", size, len(file))
	}
	for rest := file[12:]; len(rest) > 0; {
		name, data := string(rest[:4]), rest[8:8+binary.LittleEndian.Uint32(rest[4:])]
		rest = rest[8+len(data):]
		if name != "ANMF" {
			continue
		}
		field := func(i int) int { return int(binary.LittleEndian.Uint32(data[3*i:]) & 0xffffff) }
		bounds := image.Rect(0, 0, field(2)+1, field(3)+1).Add(image.Pt(2*field(0), 2*field(1)))
		frames = append(frames, frame{bounds, field(4), data[15]&2 == 0, data[16:]})
	}
	return frames
}

// stillFile wraps the frame's bitstream as a WebP of its own.
func (f frame) stillFile() []byte {
	size := binary.LittleEndian.AppendUint32(nil, uint32(4+len(f.vp8l)))
	return slices.Concat([]byte("RIFF"), size, []byte("WEBP"), f.vp8l)
}

// play returns the canvas after each frame.
func play(frames []frame, decode func(i int) image.Image) (pictures []image.Image) {
	canvas := image.NewNRGBA(frames[0].bounds)
	for i, f := range frames {
		op := draw.Src
		if f.blends {
			op = draw.Over
		}
		draw.Draw(canvas, f.bounds, decode(i), image.Point{}, op)
		pictures = append(pictures, &image.NRGBA{Pix: slices.Clone(canvas.Pix), Stride: canvas.Stride, Rect: canvas.Rect})
	}
	return pictures
}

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
	frames := splitFrames(t, encode(t, s))
	merged(s).Expect(t, play(frames, func(i int) image.Image {
		m, err := xwebp.Decode(bytes.NewReader(frames[i].stillFile()))
		if err != nil {
			t.Fatalf("%s, frame %d: %v", s.Name, i, err)
		}
		return m
	}))
}

func TestGoDecodesEveryScene(t *testing.T) {
	for _, s := range codectest.Indexed() {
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
	for _, s := range codectest.Indexed() {
		path, file := filepath.Join(t.TempDir(), s.Name+".webp"), encode(t, s)
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
		if out := run(nil, webpinfo, "-diag", path); !bytes.HasSuffix(out, []byte("No error detected.\n")) {
			t.Errorf("%s: webpinfo says:\n%s", s.Name, out)
		}
		merged(s).Expect(t, play(splitFrames(t, file), func(i int) image.Image {
			still := run(nil, webpmux, "-get", "frame", strconv.Itoa(i+1), path, "-o", "-")
			m, err := png.Decode(bytes.NewReader(run(still, dwebp, "-o", "-", "--", "-")))
			if err != nil {
				t.Fatal(err)
			}
			return m
		}))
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
