package frames

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/liferender/liferender/seeds"
)

// TestMain lets the collector run seldom, as most tests drop every frame that they are given.
func TestMain(m *testing.M) {
	debug.SetGCPercent(400)
	m.Run()
}

func must[T any](v T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return v
	}
}

func named(tb testing.TB, name string) *seeds.Seed {
	tb.Helper()
	return must(seeds.Named(name))(tb)
}

func pasted(tb testing.TB, text string) *seeds.Seed {
	tb.Helper()
	return must(seeds.Read(strings.NewReader(text), seeds.ReadOptions{}))(tb)
}

// torus returns a soup that fills a board whose edges are joined.
func torus(tb testing.TB, width, height int) *seeds.Seed {
	tb.Helper()
	size := image.Pt(width, height)
	soup := must(seeds.Soup(size, seeds.SoupOptions{}))(tb)
	return must(soup.In(seeds.World{Board: size, Wrap: true}))(tb)
}

func plan(tb testing.TB, seed *seeds.Seed, o Options) *Clip {
	tb.Helper()
	return must(Plan(tb.Context(), seed, o))(tb)
}

func encode(tb testing.TB, c *Clip, f Format) []byte {
	tb.Helper()
	var b bytes.Buffer
	if err := c.Encode(tb.Context(), &b, f); err != nil {
		tb.Fatal(err)
	}
	return b.Bytes()
}

func toNRGBA(m image.Image) *image.NRGBA {
	if same, ok := m.(*image.NRGBA); ok {
		return same
	}
	result := image.NewNRGBA(m.Bounds())
	if p, ok := m.(*image.Paletted); ok {
		var pixels [256][4]uint8
		for i, entry := range p.Palette {
			c := toColor(entry)
			pixels[i] = [4]uint8{c.R, c.G, c.B, c.A}
		}
		for i, index := range p.Pix {
			*(*[4]uint8)(result.Pix[4*i:]) = pixels[index]
		}
		return result
	}
	draw.Draw(result, result.Rect, m, m.Bounds().Min, draw.Src)
	return result
}

func images(tb testing.TB, c *Clip) []*image.NRGBA {
	tb.Helper()
	var all []*image.NRGBA
	for m, err := range c.Images(tb.Context()) {
		all = append(all, toNRGBA(must(m, err)(tb)))
	}
	return all
}

// difference describes where two pictures differ by more than a tolerance in a
// channel, or is empty.
func difference(got, want *image.NRGBA, tolerance int) string {
	if got.Rect != want.Rect {
		return fmt.Sprintf("the picture is %v, want %v", got.Rect, want.Rect)
	}
	if bytes.Equal(got.Pix, want.Pix) {
		return ""
	}
	var where image.Rectangle
	var first image.Point
	for i := range got.Pix {
		if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > tolerance {
			p := image.Pt(i/4%got.Rect.Dx(), i/got.Stride)
			if where.Empty() {
				first = p
			}
			where = where.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
		}
	}
	if where.Empty() {
		return ""
	}
	return fmt.Sprintf("pixels differ in %v; %v is %v, want %v", where, first, got.At(first.X, first.Y), want.At(first.X, first.Y))
}

// lit counts the pixels that are not the colour of the top left one.
func lit(m *image.NRGBA) int {
	n := 0
	for i := 0; i < len(m.Pix); i += 4 {
		if [4]uint8(m.Pix[i:]) != [4]uint8(m.Pix) {
			n++
		}
	}
	return n
}
