package gif

import (
	"bytes"
	"image"
	"image/draw"
	stdgif "image/gif"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/raster"
)

func encode(tb testing.TB, s codectest.Scene) []byte {
	tb.Helper()
	var file bytes.Buffer
	if err := s.Encode(NewCompressor(s.Stream), NewWriter(&file, s.Stream)); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func decode(tb testing.TB, file []byte) *stdgif.GIF {
	tb.Helper()
	g, err := stdgif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// play returns the picture on show during each frame of g.
func play(g *stdgif.GIF) []image.Image {
	var pictures []image.Image
	canvas := image.NewRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height))
	for i, m := range g.Image {
		draw.Draw(canvas, m.Rect, m, m.Rect.Min, draw.Over)
		pictures = append(pictures, &image.RGBA{Pix: bytes.Clone(canvas.Pix), Stride: canvas.Stride, Rect: canvas.Rect})
		if g.Disposal[i] == stdgif.DisposalBackground {
			draw.Draw(canvas, m.Rect, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return pictures
}

// merged returns s with each stretch of equal frames as one longer frame.
func merged(s codectest.Scene) codectest.Scene {
	frames, ticks := s.Frames, s.Ticks
	s.Frames, s.Ticks = nil, nil
	for i, m := range frames {
		if i > 0 && raster.Changed(frames[i-1], m).Empty() {
			s.Ticks[len(s.Ticks)-1] += ticks[i]
			continue
		}
		s.Frames, s.Ticks = append(s.Frames, m), append(s.Ticks, ticks[i])
	}
	return s
}

// changing is noise, then noise of other colours, then empty, so that a table
// learnt in one part is useless in the next.
func changing() codectest.Scene {
	rng := rand.New(rand.NewPCG(1, 1))
	return codectest.New("changing", 40, codectest.Draw(300, 600, func(_, y int) int {
		switch y / 150 {
		case 0:
			return rng.IntN(30)
		case 1:
			return 36 + rng.IntN(4)
		}
		return 33
	}))
}

// drifting is smooth hills and valleys, like a glow.
func drifting() codectest.Scene {
	return codectest.New("drifting", 255, codectest.Draw(600, 400, func(x, y int) int {
		u, v := float64(x), float64(y)
		return int(127 + 60*math.Sin(u/41+v/29) + 60*math.Sin(u/67)*math.Cos(v/23))
	}))
}

// scenes adds some that fill the table, clear it and span several bands.
func scenes() []codectest.Scene {
	return append(codectest.Indexed(), changing(), drifting(),
		codectest.Soup{Columns: 200, Rows: 150, Cell: 3, Colors: 40, Frames: 2}.Scene("busy"),
		codectest.Soup{Columns: 30, Rows: 30, Cell: 12, Gap: 2, Round: true, Colors: 97, Frames: 2}.Scene("busy-round"))
}

func TestGoDecodesEveryScene(t *testing.T) {
	all := scenes()
	for seed := range 100 {
		all = append(all, codectest.Patchwork(seed))
	}
	for _, s := range all {
		merged(s).Expect(t, play(decode(t, encode(t, s))))
	}
}

func TestGifsicleDecodesEveryScene(t *testing.T) {
	for _, s := range scenes() {
		// Interlacing makes it decode and encode again, rather than copy the codes.
		again := pipe(t, encode(t, s), "gifsicle", "--interlace")
		merged(s).Expect(t, play(decode(t, again)))
	}
}

func TestFFmpegDecodesEveryScene(t *testing.T) {
	all := scenes()
	var shown []codectest.Scene
	for _, s := range all {
		shown = append(shown, merged(s))
	}
	codectest.ExpectInFFmpeg(t, "gif", shown, func(i int) []byte { return encode(t, all[i]) })
}

func TestStbImageDecodesEveryScene(t *testing.T) {
	decoder := filepath.Join(t.TempDir(), "stb")
	if out, err := exec.Command(testenv.Program(t, "cc"), "-o", decoder, "testdata/stb.c").CombinedOutput(); err != nil {
		testenv.Missing(t, "cannot build with stb_image, from libstb-dev: "+string(out))
	}
	// Each wears out a table: in single pixels, with the most colours, and by copying rows.
	for _, s := range append(scenes(), codectest.Noise("even", 400, 400, 3, 1), codectest.Noise("colourful", 200, 200, 255, 1),
		codectest.Soup{Columns: 1500, Rows: 12, Cell: 4, Colors: 7, Start: 9, Frames: 2}.Scene("wide")) {
		merged(s).ExpectRaw(t, pipe(t, encode(t, s), decoder))
	}
}

func TestChromiumPlaysEveryScene(t *testing.T) {
	all := scenes()
	files := make([][]byte, len(all))
	for i := range all {
		all[i].Stream.Plays = i % 4
		files[i] = encode(t, all[i])
	}
	for i, got := range codectest.Chromium(t, "image/gif", files...) {
		s := merged(all[i])
		s.Expect(t, got.Pictures)
		if len(s.Frames) == 1 {
			continue // a still has no timing
		}
		s.ExpectDelays(t, got.Delays)
		if got.Plays != s.Stream.Plays {
			t.Errorf("%s plays %d times, want %d", s.Name, got.Plays, s.Stream.Plays)
		}
	}
}

// pipe runs a file through a program, which must not complain.
func pipe(t *testing.T, file []byte, program string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command(testenv.Program(t, program), args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(file), &stderr
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%s: %v: %s", program, err, &stderr)
	}
	return out
}
