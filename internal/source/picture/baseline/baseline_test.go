package baseline

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
)

// Neither side is a whole number of blocks.
const width, height = 53, 37

func run(t *testing.T, input []byte, program string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command(testenv.Program(t, program), args...)
	cmd.Stdin = bytes.NewReader(input)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v", program, args, err)
	}
	return out
}

func ripples() []byte {
	ppm := fmt.Appendf(nil, "P6 %d %d 255\n", width, height)
	for i := range 3 * width * height {
		x, y, c := float64(i/3%width), float64(i/3/width), float64(i%3)
		ppm = append(ppm, byte(128+100*math.Sin(x*x/(40+30*c)+y*y/(90-30*c))))
	}
	return ppm
}

func TestLibjpegDecodesTheSame(t *testing.T) {
	separately := filepath.Join(t.TempDir(), "scans")
	if err := os.WriteFile(separately, []byte("0; 1; 2;"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, flags := range []string{
		"-sample 2x2,2x1,1x1", "-sample 3x1,1x1,1x1 -restart 2B", "-sample 1x1,2x2,1x2 -optimize -quality 98",
		"-sample 1x4,1x2,1x1 -quality 3", "-rgb -sample 2x1,1x1,1x2", "-sample 2x2,1x2,2x1 -restart 1 -scans " + separately,
	} {
		file := run(t, ripples(), "cjpeg", strings.Fields(flags)...)
		want := run(t, file, "djpeg", "-nosmooth", "-dct", "float")
		want = want[len(want)-3*width*height:]
		m, err := Decode(bytes.NewReader(file))
		if err != nil || m.Bounds() != image.Rect(0, 0, width, height) {
			t.Fatalf("%s: %v", flags, err)
		}
		for i, level := range want {
			if got := m.(*image.RGBA).Pix[i/3*4+i%3]; max(got, level)-min(got, level) > 3 {
				t.Fatalf("%s: level %d is %d, want %d", flags, i, got, level)
			}
		}
		if _, err := Decode(bytes.NewReader(file[:len(file)-9])); !errors.Is(err, errDamaged) {
			t.Errorf("%s, cut short: got %v", flags, err)
		}
	}
	if _, err := Decode(bytes.NewReader(run(t, ripples(), "cjpeg", "-progressive"))); !errors.Is(err, ErrUnsupported) {
		t.Errorf("a progressive file gave %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, image.NewRGBA(image.Rect(0, 0, 20, 9)), nil); err != nil {
		f.Fatal(err)
	}
	f.Add(file.Bytes())
	f.Fuzz(func(t *testing.T, file []byte) {
		if c, err := DecodeConfig(bytes.NewReader(file)); err == nil && c.Width*c.Height < 1<<20 {
			if m, err := Decode(bytes.NewReader(file)); err == nil && m.Bounds().Max != image.Pt(c.Width, c.Height) {
				t.Errorf("%v was announced as %+v", m.Bounds(), c)
			}
		}
	})
}
