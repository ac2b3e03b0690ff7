package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"runtime"
	"testing"

	"golang.org/x/image/draw"
)

func speckled(size image.Point) *image.NRGBA {
	random := rand.New(rand.NewPCG(7, 8))
	return paint(size, func(image.Point) color.Color {
		return color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 0xff}
	})
}

// wantAlike fails if any level of got is more than slack from that of want.
func wantAlike(t *testing.T, name string, got, want image.Image, slack int) {
	t.Helper()
	if got.Bounds().Size() != want.Bounds().Size() {
		t.Fatalf("%s: got %v, want %v", name, got.Bounds(), want.Bounds())
	}
	a, b := copied(got, got.Bounds()), copied(want, want.Bounds())
	for i := range a.Pix {
		if d := int(a.Pix[i]) - int(b.Pix[i]); max(d, -d) > slack {
			x, y := i%a.Stride/4, i/a.Stride
			t.Errorf("%s: at %d,%d it is %v, want %v", name, x, y, a.At(x, y), b.At(x, y))
			return
		}
	}
}

func TestScaledAgreesWithPackageDraw(t *testing.T) {
	m, from := speckled(image.Pt(90, 70)), image.Rect(5, 9, 85, 60)
	for _, size := range []image.Point{{1, 1}, {7, 5}, {33, 51}, {79, 50}, {200, 13}, {240, 153}} {
		want := image.NewRGBA(image.Rectangle{Max: size})
		draw.CatmullRom.Scale(want, want.Rect, m, from, draw.Src, nil)
		wantAlike(t, size.String(), Scaled(m, from, size), want, 1)
	}
	wantAlike(t, "the same size", Scaled(m, from, from.Size()), m.SubImage(from), 0)
}

func TestScaledTurnsAPartUpright(t *testing.T) {
	stored := speckled(image.Pt(50, 40)).SubImage(image.Rect(3, 4, 50, 40))
	for i := range 8 {
		m, from := turned{stored, orientation{i&1 != 0, i&2 != 0, i&4 != 0}}, image.Rect(2, 5, 30, 21)
		wantAlike(t, "turned", Scaled(m, from, image.Pt(11, 9)), Scaled(copied(m, m.Bounds()), from, image.Pt(11, 9)), 1)
	}
}

func TestScaledEdgesKeepTheirColour(t *testing.T) {
	m := logo(color.NRGBA{200, 100, 50, 255}, color.NRGBA{0, 255, 0, 0}, 5)
	for _, size := range []image.Point{{25, 19}, {170, 130}} {
		for p := Scaled(m, m.Rect, size).Pix; len(p) > 0; p = p[4:] {
			for c, level := range []int{200, 100, 50} {
				if d := int(p[c]) - level*int(p[3])/255; d < -1 || d > 1 {
					t.Fatalf("at %v a pixel is %v", size, p[:4])
				}
			}
		}
	}
}

func TestScaledIsClearBeyondThePicture(t *testing.T) {
	want := image.NewRGBA(image.Rect(0, 0, 8, 4))
	fill(want, image.Rect(2, 0, 4, 2), blue)
	m := paint(image.Pt(10, 10), func(image.Point) color.Color { return blue })
	wantAlike(t, "beyond", Scaled(m, image.Rect(-10, 0, 30, 20), want.Rect.Max), want, 0)
	wantAlike(t, "nothing", Scaled(m, image.Rectangle{}, want.Rect.Max), image.NewRGBA(want.Rect), 0)
}

func TestScaledDrawsAnSVGAfresh(t *testing.T) {
	// The stripe is a quarter of a pixel wide in the decoded picture.
	m := decode(t, []byte(`<svg viewBox="0 0 1024 512"><rect x="101.25" y="52" width=".25" height="1" fill="#36f"/></svg>`))
	want := image.NewRGBA(image.Rect(0, 0, 32, 16))
	fill(want, image.Rect(10, 8, 12, 12), blue)
	wantAlike(t, "a stripe", Scaled(m, image.Rect(100, 50, 104, 54), want.Rect.Max), want, 0)
}

func BenchmarkDecodeAndScale48Megapixels(b *testing.B) {
	var file bytes.Buffer
	m := speckled(image.Pt(2000, 1500))
	if err := jpeg.Encode(&file, Scaled(m, m.Rect, image.Pt(8000, 6000)), nil); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		m, err := Decode(bytes.NewReader(file.Bytes()))
		if err != nil {
			b.Fatal(err)
		}
		Scaled(m, m.Bounds(), image.Pt(1000, 750))
	}
}

func TestALargePictureIsScaledAlikeByAnyNumberOfCores(t *testing.T) {
	m := image.NewGray(image.Rect(0, 0, 4200, 3100))
	_, _ = rand.NewChaCha8([32]byte{}).Read(m.Pix)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := Scaled(m, m.Rect, image.Pt(40, 500))
	runtime.GOMAXPROCS(3)
	wantAlike(t, "three cores", Scaled(m, m.Rect, want.Rect.Size()), want, 0)
}
