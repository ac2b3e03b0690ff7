package fontfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/liferender/liferender/internal/source/font/fonttest"
)

var (
	red, blue = color.RGBA{0xff, 0, 0, 0xff}, color.RGBA{0, 0, 0xff, 0xff}

	fields  = fonttest.Bytes
	palette = fields(0, 2, 1, 2, uint32(14), 0, "\x00\x00\xff\xff", "\xff\x00\x00\xff")
)

// glyphOf returns the glyph that Go Regular has for r.
func glyphOf(r rune) int {
	f, _ := Parse(goregular.TTF, "")
	id, _ := f.cmap().Lookup(r)
	return int(id)
}

// smiley paints the ☺ of Go Regular with some tables added.
func smiley(added map[string][]byte) (*image.RGBA, error) {
	f, err := Parse(fonttest.With(goregular.TTF, added), "")
	if err != nil {
		return nil, err
	}
	return f.Picture("☺")
}

// wantHalves checks the colours near the left and the right of the middle row.
func wantHalves(t *testing.T, name string, added map[string][]byte, left, right color.RGBA) {
	t.Helper()
	m, err := smiley(added)
	if err != nil || m == nil {
		t.Fatalf("%s: got no picture: %v", name, err)
	}
	for x, want := range map[int]color.RGBA{m.Rect.Dx() / 8: left, m.Rect.Dx() * 7 / 8: right} {
		if got := m.RGBAAt(x, m.Rect.Dy()/2); got != want {
			t.Errorf("%s: got %v at %d of %d, want %v", name, got, x, m.Rect.Dx(), want)
		}
	}
}

func TestLayersOfVersion0(t *testing.T) {
	colr := fields(0, 1, uint32(14), uint32(20), 2, glyphOf('☺'), 0, 2, glyphOf('█'), 0, glyphOf('▐'), 1)
	wantHalves(t, "layers", map[string][]byte{"COLR": colr, "CPAL": palette}, red, blue)
}

// node returns a paint of version 1 whose child follows its fields.
func node(format uint8, child []byte, values ...any) []byte {
	return fields(format, uint8(0), 4+len(fields(values...)), fields(values...), child)
}

func solid(index int) []byte { return fields(uint8(2), index, one) }

func clipped(r rune, fill []byte) []byte { return node(10, fill, glyphOf(r)) }

func composite(source []byte, mode tables.CompositeMode, backdrop []byte) []byte {
	return fields(uint8(32), uint8(0), 8, mode, uint8(0), 8+len(source), source, backdrop)
}

func version1(paint []byte) map[string][]byte {
	colr := fields(1, 0, uint32(0), uint32(0), 0, uint32(34), [4]uint32{}, uint32(1), glyphOf('☺'), uint32(10), paint)
	return map[string][]byte{"COLR": colr, "CPAL": palette}
}

var (
	// The block is about 1,230 units wide, and this line is red at 0 and blue at 1.
	line        = fields(uint8(0), 2, 0, 0, one, one, 1, one)
	block, half = clipped('█', solid(0)), clipped('▐', solid(1))
	mirrored    = node(18, half, -one, one, 615, 0)
)

func TestPaintsOfVersion1(t *testing.T) {
	over := func(source []byte) []byte { return composite(source, tables.CompositeSrcOver, block) }
	for name, c := range map[string]struct {
		paint       []byte
		left, right color.RGBA
	}{
		"over":     {over(half), red, blue},
		"under":    {composite(half, tables.CompositeDestOver, block), red, red},
		"in":       {composite(half, tables.CompositeSrcIn, block), blue, blue},
		"shaded":   {composite(half, tables.CompositeSoftLight, block), red, red},
		"moved":    {over(node(14, half, -615, 0)), blue, red},
		"mirrored": {over(mirrored), blue, red},
		"turned":   {over(node(26, half, one, 615, 700)), blue, red},
		"nested":   {over(clipped('█', node(14, half, 1000, 0))), red, red},
		"linear":   {clipped('█', node(4, line, 600, 0, 800, 0, 600, 100)), red, blue},
		"radial":   {clipped('█', node(6, line, 1300, 700, 400, 1300, 700, 600)), blue, red},
		"sweep":    {clipped('█', node(8, line, 615, 0, -one*6/10, -one*4/10)), blue, red},
	} {
		wantHalves(t, name, version1(c.paint), c.left, c.right)
	}
}

func TestAPaintThatRefersToItselfIsDamage(t *testing.T) {
	if _, err := smiley(version1(fields(uint8(11), glyphOf('☺')))); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func sbix(t *testing.T) map[string][]byte {
	m := image.NewRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(m, m.Rect, image.NewUniform(red), image.Point{}, draw.Src)
	draw.Draw(m, image.Rect(32, 0, 64, 64), image.NewUniform(blue), image.Point{}, draw.Src)
	file := bytes.NewBuffer(fields(0, 0, "png "))
	if err := png.Encode(file, m); err != nil {
		t.Fatal(err)
	}
	offsets, at := make([]uint32, binary.BigEndian.Uint16(fonttest.Tables(goregular.TTF)["maxp"][4:])+1), glyphOf('☺')
	for i := range offsets {
		if offsets[i] = uint32(4 + 4*len(offsets)); i > at {
			offsets[i] += uint32(file.Len())
		}
	}
	return map[string][]byte{"sbix": fields(1, 1, uint32(1), uint32(12), 64, 72, offsets, file.Bytes())}
}

func TestApplesBitmaps(t *testing.T) { wantHalves(t, "sbix", sbix(t), red, blue) }

func TestDamagedColorGivesAPictureOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	paint := composite(clipped('█', node(4, line, 600, 0, 800, 0, 600, 100)), tables.CompositeXor, mirrored)
	for tag, added := range map[string]map[string][]byte{"COLR": version1(paint), "sbix": sbix(t)} {
		sound := added[tag]
		for range 60 {
			added[tag] = slices.Clone(sound)
			added[tag][random.IntN(len(sound))] = byte(random.Uint32())
			if m, err := smiley(added); err != nil && !errors.Is(err, ErrDamaged) || m != nil && m.Rect.Empty() {
				t.Errorf("%s: got %v", tag, err)
			}
		}
	}
}
