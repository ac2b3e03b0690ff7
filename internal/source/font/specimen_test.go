package font

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"runtime"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the manual's specimen picture")

const specimenPath = "../../../docs/img/fonts.png"

// specimen draws a sample of each built-in font, under its name.
func specimen(t *testing.T) image.Image {
	const cell, margin = 3, 8
	samples := map[string]string{
		"tiny": "ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789 .,:;!?'\"-+=*/()#&@ ♥",
		"pixel": "The quick brown fox jumps over the lazy dog.\n" +
			"¡Feliz Año! Wesołych Świąt! Grüße, Søren – “Příliš”\n0123456789 €5 ♥ ♡ ★ ❄ ☺ ♪ ♫ ✨ ☃ 🎄 🎂 🎁 🎉 🎈",
		"heavy": "Happy birthday, Zoë! 0123456789",
		"hand":  "With love and best wishes for 2027",
		"sans":  "Happy 2027! С Новым годом! Χρόνια",
		"bold":  "Happy 2027! С Новым годом! Χρόνια",
		"mono":  "Happy 2027! С Новым годом!",
	}
	const page, name, ink = 0, 1, 2
	colors := color.Palette{color.RGBA{0x0b, 0x0c, 0x1a, 0xff}, color.RGBA{0xff, 0xbe, 0x3d, 0xff}, color.RGBA{0x45, 0xb1, 0xff, 0xff}}
	m := image.NewPaletted(image.Rect(0, 0, 900, 1200), colors)
	draw.Draw(m, m.Rect, image.NewUniform(colors[page]), image.Point{}, draw.Src)
	y := margin
	write := func(text string, f *Font, index, after int) {
		s := render(t, text, Options{Font: f, Align: Left, Width: m.Rect.Dx()/cell - 2*margin})
		for p := range s.Moved(image.Pt(margin, y)).All() {
			draw.Draw(m, image.Rect(0, 0, cell, cell).Add(p.Mul(cell)), image.NewUniform(colors[index]), image.Point{}, draw.Src)
		}
		y += s.Bounds().Dy() + after
	}
	for _, info := range Builtin() {
		if samples[info.Name] == "" {
			continue // it is for smooth type
		}
		write(info.Name, builtin("tiny"), name, 3)
		write(samples[info.Name], builtin(info.Name), ink, margin)
	}
	return m.SubImage(image.Rect(0, 0, m.Rect.Dx(), y*cell))
}

func TestSpecimenIsCurrent(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("fused arithmetic can move a cell of an outline font")
	}
	want := specimen(t)
	if *update {
		var file bytes.Buffer
		if err := png.Encode(&file, want); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(specimenPath, file.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(specimenPath)
	if err != nil {
		t.Fatal(err)
	}
	got, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	var changed image.Rectangle
	all := got.Bounds().Union(want.Bounds())
	for y := range all.Dy() {
		for x := range all.Dx() {
			if got.At(x, y) != want.At(x, y) {
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if !changed.Empty() || got.Bounds() != want.Bounds() {
		t.Errorf("%s is out of date within %v; run go test ./internal/source/font -update", specimenPath, changed)
	}
}
