package emoji

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"testing"
)

func TestArtIsWellFormed(t *testing.T) {
	distinct := map[string]bool{}
	for name, rows := range drawings() {
		for _, row := range rows {
			if len(row) != len(rows[0]) || strings.ContainsFunc(row, func(r rune) bool { return r != '.' && inks[r] == 0 }) {
				t.Errorf("%s has the row %s", name, row)
			}
		}
		if size := Art(name).Rect.Size(); size.Y < 6 || size.Y > Height || len(rows) > Height {
			t.Errorf("%s is %v, in %d rows", name, size, len(rows))
		}
		distinct[fmt.Sprint(rows)] = true
	}
	if len(distinct) < 80 {
		t.Errorf("got only %d pictures", len(distinct))
	}
}

func TestSkinTonesChangeOnlySkin(t *testing.T) {
	plain, dark := Art("🎅"), Art("🎅🏿")
	face, hat := image.Pt(4, 4), image.Pt(4, 1)
	if dark.At(hat.X, hat.Y) != plain.At(hat.X, hat.Y) || dark.NRGBAAt(face.X, face.Y).R >= plain.NRGBAAt(face.X, face.Y).R {
		t.Errorf("the face is %v and the hat %v", dark.At(face.X, face.Y), dark.At(hat.X, hat.Y))
	}
	if Art("❤️") == nil || Art("❤️‍🔥") != nil || Art("a") != nil {
		t.Error("a selector must not matter, and a joined emoji is another")
	}
}

func TestReduce(t *testing.T) {
	// A yellow face with a black hat, one eye and a thin blue line, on cells of 10 pixels.
	m := image.NewRGBA(image.Rect(0, 0, 60, 60))
	yellow := color.NRGBA{0xf0, 0xc0, 0, 0xff}
	paint := func(c color.Color, x0, y0, x1, y1 int) {
		draw.Draw(m, image.Rect(x0, y0, x1, y1), image.NewUniform(c), image.Point{}, draw.Src)
	}
	paint(yellow, 0, 0, 60, 60)
	paint(color.Black, 0, 0, 60, 20)
	paint(color.Black, 20, 30, 30, 35)
	paint(color.RGBA{0, 0, 0xff, 0xff}, 40, 40, 43, 60)
	paint(color.Transparent, 0, 50, 8, 60)
	got := Reduce(m, 6)
	if hat := got.NRGBAAt(2, 0); hat.A == 0 || hat.R < 0x38 || hat.R > 0x80 {
		t.Errorf("the hat is %v, want grey", hat)
	}
	for p, want := range map[image.Point]color.NRGBA{{2, 3}: {}, {0, 5}: {}, {4, 4}: yellow, {5, 5}: yellow} {
		if c := got.NRGBAAt(p.X, p.Y); c != want {
			t.Errorf("got %v at %v, want %v", c, p, want)
		}
	}
}
