package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/cells"
)

// letter has no symmetry, and a clear border in a box of letterSize.
var (
	letter     = cells.Picture("OOOOO/OO.../OOOO./OO.../OO...").Moved(image.Pt(2, 2))
	letterSize = image.Pt(12, 9)
)

func paint(size image.Point, at func(image.Point) color.Color) *image.NRGBA {
	m := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			m.Set(x, y, at(image.Pt(x, y)))
		}
	}
	return m
}

// logo paints the letter with zoom pixels to a cell.
func logo(ink, ground color.Color, zoom int) *image.NRGBA {
	return paint(letterSize.Mul(zoom), func(p image.Point) color.Color {
		if letter.Has(p.Div(zoom)) {
			return ink
		}
		return ground
	})
}

func fill(m draw.Image, r image.Rectangle, c color.Color) {
	draw.Draw(m, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func wantCells(t *testing.T, name string, m image.Image, o Options, want *cells.Set) {
	t.Helper()
	if got, _, err := Cells(m, o); err != nil || !got.Equal(want) {
		t.Errorf("%s: got %v, %v, want %v", name, got, err, want)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func TestTheSubjectIsLive(t *testing.T) {
	for name, c := range map[string][2]color.Color{
		"black on white":         {color.Black, color.White},
		"white on black":         {color.White, color.Black},
		"pencil on paper":        {color.Gray{200}, color.Gray{235}},
		"yellow on white":        {color.RGBA{255, 255, 0, 255}, color.White},
		"red on as bright green": {color.RGBA{255, 0, 0, 255}, color.RGBA{0, 130, 0, 255}},
		"black on nothing":       {color.Black, color.Transparent},
		"white on hidden white":  {color.White, color.NRGBA{255, 255, 255, 0}},
		"watermark":              {color.NRGBA{255, 255, 255, 60}, color.Transparent},
	} {
		wantCells(t, name, logo(c[0], c[1], 1), Options{}, letter)
		wantCells(t, name+", scaled", logo(c[0], c[1], 7), Options{Width: letterSize.X}, letter)
		wantCells(t, name+", dithered", logo(c[0], c[1], 1), Options{Dither: true}, letter)
	}
}

func TestLogosOfSeveralColours(t *testing.T) {
	m := logo(color.Black, color.White, 1)
	fill(m, image.Rect(2, 2, 7, 3), color.Gray{128})
	wantCells(t, "black and grey", m, Options{}, letter)

	m = logo(color.Black, color.Transparent, 1)
	fill(m, image.Rect(2, 2, 7, 3), color.White)
	wantCells(t, "black and white on nothing", m, Options{}, letter)

	m = image.NewNRGBA(image.Rect(-5, -5, 2, 2))
	fill(m, m.Rect.Inset(2), color.RGBA{0, 80, 255, 255})
	fill(m, m.Rect.Inset(3), color.White)
	wantCells(t, "a badge with a white mark", m, Options{}, cells.Picture("OOO/O.O/OOO").Moved(image.Pt(2, 2)))
}

func TestADrawingUnderALamp(t *testing.T) {
	want := new(cells.Set)
	m := paint(image.Pt(100, 80), func(p image.Point) color.Color {
		light := 240 - p.Y - (p.X-30)*(p.X-30)/80
		if p.X == p.Y+10 && p.Y > 9 && p.Y < 70 {
			want.Add(p)
			light -= 50
		}
		return color.Gray{uint8(light)}
	})
	wantCells(t, "a line", m, Options{}, want)
}

func TestASubjectOnABusyGround(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, levels := range map[string][2]int{"dark": {10, 170}, "light": {190, 10}} {
		m := paint(letterSize.Mul(4), func(p image.Point) color.Color {
			if letter.Has(p.Div(4)) {
				return color.Gray{uint8(levels[0] + random.IntN(60))}
			}
			return color.Gray{uint8(levels[1] + random.IntN(60))}
		})
		want, _, _ := Cells(logo(color.Black, color.White, 4), Options{})
		wantCells(t, name, m, Options{}, want)
	}
}

func TestThresholdAndInvert(t *testing.T) {
	m := paint(image.Pt(7, 5), func(image.Point) color.Color { return color.White })
	for x, level := range []uint8{0, 100, 200} {
		m.Set(2+x, 2, color.Gray{level})
	}
	for threshold, want := range map[float64]string{0.2: "O", 0.5: "OO", 0.9: "OOO"} {
		wantCells(t, want, m, Options{Threshold: threshold}, cells.Picture(want).Moved(image.Pt(2, 2)))
	}
	wantCells(t, "inverted", m, Options{Threshold: 0.5, Invert: true}, cells.Picture("OOOOOOO/OOOOOOO/OO..OOO/OOOOOOO/OOOOOOO"))
}

func TestDitherKeepsShades(t *testing.T) {
	m := paint(image.Pt(160, 100), func(image.Point) color.Color { return color.Black })
	patch := func(i int) image.Rectangle { return image.Rect(20, 20, 50, 80).Add(image.Pt(30*i, 0)) }
	for i := range 4 {
		fill(m, patch(i), color.Gray{uint8(255 * (i + 1) / 4)})
	}
	live, _, err := Cells(m, Options{Dither: true})
	if err != nil {
		t.Fatal(err)
	}
	for i := range 4 {
		if got, want := float64(live.Cropped(patch(i)).Len())/(30*60), float64(i+1)/4; math.Abs(got-want) > 0.05 {
			t.Errorf("a shade of %.2f has a density of %.2f", want, got)
		}
	}
	if ink := patch(0).Union(patch(3)); !live.Bounds().In(ink) {
		t.Errorf("cells in %v stray from %v", live.Bounds(), ink)
	}
}

func TestSize(t *testing.T) {
	for _, c := range []struct {
		pixels image.Point
		width  int
		want   image.Point
	}{
		{image.Pt(6000, 4000), 0, image.Pt(120, 80)},
		{image.Pt(128, 32), 0, image.Pt(128, 32)},
		{image.Pt(1000, 8000), 0, image.Pt(30, 240)},
		{image.Pt(5000, 2), 0, image.Pt(120, 1)},
		{image.Pt(1, 5000), 0, image.Pt(1, 240)},
		{image.Pt(16, 8), 64, image.Pt(64, 32)},
	} {
		if got, err := (Options{Width: c.width}).size(c.pixels); got != c.want || err != nil {
			t.Errorf("%v at width %d: got %v, %v, want %v", c.pixels, c.width, got, err, c.want)
		}
	}
}

func TestScaleAgreesWithEnlargingThenAveraging(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	side := func() int { return 1 + random.IntN(12) }
	for range 50 {
		from, to := image.Pt(side(), side()), image.Pt(side(), side())
		m := paint(from, func(image.Point) color.Color { return color.Gray{uint8(random.Uint32())} })
		want := newGrid[float64](to)
		for y := range from.Y * to.Y {
			for x := range from.X * to.X {
				want.values[y/from.Y*to.X+x/from.X] += float64(m.NRGBAAt(x/to.X, y/to.Y).R) / float64(255*from.X*from.Y)
			}
		}
		for i, got := range scale(m, to).values {
			if math.Abs(float64(got[0])-want.values[i]) > 1e-5 || got.alpha() != 1 {
				t.Fatalf("%v to %v: cell %d is %v, want %v", from, to, i, got, want.values[i])
			}
		}
	}
}

func TestAnyPictureGivesCellsInItsBoxOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		m := paint(image.Pt(1+random.IntN(6), 1+random.IntN(6)), func(image.Point) color.Color {
			return color.NRGBA{uint8(random.Uint32()), 0, uint8(random.Uint32()), uint8(255 * min(random.IntN(5), 1))}
		})
		o := Options{Width: random.IntN(30), Threshold: float64(random.IntN(3)) / 2, Dither: random.IntN(2) == 0}
		if live, colors, err := Cells(m, o); err == nil && (live.Len() == 0 || !live.Bounds().In(colors.Rect) || colors.Rect.Min != image.Point{}) {
			t.Fatalf("%+v: got %v in %v", o, live, colors.Rect)
		}
	}
}

func TestCellsRefusals(t *testing.T) {
	m := logo(color.Gray{100}, color.White, 1)
	for _, c := range []struct {
		m    image.Image
		o    Options
		want string
	}{
		{logo(color.White, color.White, 1), Options{Invert: true}, "blank"},
		{logo(color.Transparent, color.Transparent, 1), Options{}, "blank"},
		{logo(color.Gray{128}, color.Gray{130}, 1), Options{Dither: true}, "blank"},
		{m, Options{Threshold: 0.1}, "another threshold"},
		{m, Options{Threshold: math.NaN()}, "0 to 1"},
		{m, Options{Width: -1}, "1 to 4096"},
		{image.NewGray(image.Rect(0, 0, 1, 9)), Options{Width: MaxWidth}, "smaller width"},
		{image.NewGray(image.Rectangle{}), Options{}, "no pixels"},
		{image.Black, Options{}, "over the limit"},
	} {
		_, _, err := Cells(c.m, c.o)
		wantError(t, err, c.want)
	}
}

func BenchmarkCells24Megapixels(b *testing.B) {
	m := image.NewYCbCr(image.Rect(0, 0, 6000, 4000), image.YCbCrSubsampleRatio420)
	for i := range m.Y {
		m.Y[i] = uint8(i % 6000 / 7)
	}
	for b.Loop() {
		if _, _, err := Cells(m, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
