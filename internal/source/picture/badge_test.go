package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"slices"
	"testing"
)

var blue = color.RGBA{0x33, 0x66, 0xff, 0xff}

// badge paints a rounded square, a margin away from the edges of 300x300 pixels.
func badge(ink, page color.Color, margin, radius int) *image.NRGBA {
	core := image.Rect(0, 0, 299, 299).Inset(margin + radius)
	return paint(image.Pt(300, 300), func(p image.Point) color.Color {
		dx, dy := max(core.Min.X-p.X, p.X-core.Max.X, 0), max(core.Min.Y-p.Y, p.Y-core.Max.Y, 0)
		if dx*dx+dy*dy <= radius*radius {
			return ink
		}
		return page
	})
}

func TestABadgeIsLiveAndItsPageIsNot(t *testing.T) {
	for _, c := range []struct {
		ink, page      color.Color
		margin, radius int
	}{
		{blue, color.Transparent, 0, 50},
		{color.Black, color.Transparent, 3, 0},
		{color.Black, color.White, 6, 50},
		{color.Black, color.White, 6, 0},
		{blue, color.White, 0, 50},
		{blue, color.Black, 6, 50},
	} {
		m := badge(c.ink, c.page, c.margin, c.radius)
		for _, marked := range []bool{false, true} {
			if marked {
				fill(m, image.Rect(130, 100, 170, 200), color.White)
				if c.page == color.Black {
					continue // white is not the page's colour here
				}
			}
			for _, width := range []int{24, 120} {
				live, _, err := Cells(m, Options{Width: width})
				if err != nil || c.radius > 0 && live.Has(image.Point{}) || !live.Has(image.Pt(width/4, width/2)) || live.Has(image.Pt(width/2, width/2)) == marked {
					t.Errorf("%+v, marked %v: got %v, %v", c, marked, live, err)
				}
			}
		}
	}
}

func TestAClearPixelIsNeverLive(t *testing.T) {
	hole := image.Rect(40, 40, 44, 44)
	for ground, mark := range map[color.Color]color.Color{color.Black: color.White, color.White: color.Black, blue: color.Black} {
		m := paint(image.Pt(100, 100), func(image.Point) color.Color { return ground })
		fill(m, hole, color.Transparent)
		for i, o := range []Options{{}, {}, {Dither: true}, {Threshold: 0.3}} {
			if i > 0 {
				fill(m, image.Rect(10, 10, 30, 30), mark)
			}
			if live, _, err := Cells(m, o); err != nil || live.Cropped(hole).Len() > 0 {
				t.Errorf("%v, %+v: error %v, or the hole is live", ground, o, err)
			}
		}
	}
}

func TestAScreenshotAndAFrameAreNotBadges(t *testing.T) {
	mark := image.Rect(130, 100, 170, 200)
	for name, m := range map[string]*image.NRGBA{
		"screenshot": badge(color.White, color.Transparent, 0, 6),
		"frame":      badge(color.White, color.Black, 3, 0),
	} {
		fill(m, mark, color.Black)
		if live, _, err := Cells(m, Options{Width: 300}); err != nil || live.Cropped(m.Rect.Inset(3)).Bounds() != mark {
			t.Errorf("%s: error %v, or more than the mark is live", name, err)
		}
	}
}

func TestCompact(t *testing.T) {
	for _, c := range []struct {
		page, subject image.Point
		width         int
		want          image.Point
	}{
		{image.Pt(2000, 1500), image.Pt(400, 100), 0, image.Pt(73, 18)},
		{image.Pt(2000, 1500), image.Pt(400, 100), 80, image.Pt(80, 20)},
		{image.Pt(3000, 500), image.Pt(20, 10), 0, image.Pt(20, 10)},
		{image.Pt(220, 900), image.Pt(200, 800), 0, image.Pt(18, 73)},
		{image.Pt(420, 420), image.Pt(400, 400), 0, image.Pt(37, 37)},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			m := image.NewGray(image.Rectangle{Max: c.page})
			fill(m, m.Rect, color.White)
			fill(m, image.Rectangle{Max: c.subject}.Add(c.page.Sub(c.subject).Div(3)), color.Black)
			live, colors, err := Cells(m, Options{Width: c.width, Compact: true})
			if err != nil {
				t.Fatal(err)
			}
			box := colors.Rect
			isClose := box.Max.Sub(c.want).In(image.Rect(-1, -1, 2, 2))
			if !isClose || box.Min != (image.Point{}) || live.Bounds() != box || c.width == 0 && live.Len() > compactDots {
				t.Errorf("got %d cells in %v, want about %v", live.Len(), box, c.want)
			}
		})
	}
}

func TestCompactKeepsAPictureUpright(t *testing.T) {
	stored := image.NewNRGBA(image.Rect(-20, -9, 50, 40))
	fill(stored, stored.Rect, color.White)
	for p := range letter.All() {
		stored.Set(p.X, p.Y, color.Black)
	}
	for i := range 8 {
		m := turned{stored, orientation{i&1 != 0, i&2 != 0, i&4 != 0}}
		want, _, _ := Cells(m, Options{})
		want = want.Moved(image.Point{}.Sub(want.Bounds().Min))
		wantCells(t, fmt.Sprint(m.orientation), m, Options{Compact: true}, want)
		wantCells(t, "without SubImage", struct{ image.Image }{m}, Options{Compact: true}, want)
	}
}

// mascot paints a body with a dark visor, as a badge.
func mascot(body, page color.Color, margin int) *image.NRGBA {
	m := badge(body, page, margin, 60)
	fill(m, image.Rect(margin, 100, 300-margin, 150), color.RGBA{0x23, 0x38, 0x3f, 0xff})
	return m
}

func TestAGreyBodyIsPartOfTheLogo(t *testing.T) {
	for _, page := range []color.Color{color.Transparent, color.White} {
		for _, level := range []uint8{0x90, 0xa3, 0xcc, 0xe8} {
			for _, margin := range []int{0, 30} {
				_, colors, err := Cells(mascot(color.Gray{level}, page, margin), Options{Width: 40, Compact: true})
				if err != nil {
					t.Fatal(err)
				}
				body := color.NRGBA{level, level, level, 0xff}
				if colors.Rect.Dy() < 39 || colors.At(20, 2) != body || colors.At(20, 37) != body || colors.NRGBAAt(0, 0).A != 0 {
					t.Errorf("%x on %v, margin %d: %v, with %v at the top", level, page, margin, colors.Rect, colors.At(20, 2))
				}
			}
		}
	}
	live, _, err := Cells(mascot(color.Gray{0xa3}, color.Transparent, 0), Options{Width: 40})
	if err != nil || !live.Has(image.Pt(20, 37)) {
		t.Errorf("the body is dead in %v, or %v", live, err)
	}
}

func TestASpeckAndAShadowAreCroppedAway(t *testing.T) {
	m := paint(image.Pt(400, 400), func(p image.Point) color.Color { return color.Gray{uint8(255 - max(p.X+p.Y-700, 0)/2)} })
	fill(m, image.Rect(20, 20, 22, 22), color.Gray{200})
	fill(m, image.Rect(150, 150, 190, 170), color.Black)
	if _, colors, err := Cells(m, Options{Compact: true}); err != nil || colors.Rect.Max != image.Pt(40, 20) {
		t.Errorf("got %v", err)
	}
}

func TestTheHaloInAJPEGIsNoPaleBody(t *testing.T) {
	m := logo(color.RGBA{0xdd, 0x22, 0x22, 0xff}, color.White, 25)
	var file bytes.Buffer
	if err := jpeg.Encode(&file, m, nil); err != nil {
		t.Fatal(err)
	}
	_, want, _ := Cells(m, Options{Compact: true})
	_, got, err := Cells(decode(t, file.Bytes()), Options{Compact: true})
	if err != nil || got.Rect != want.Rect {
		t.Fatalf("the box is not %v, or %v", want.Rect, err)
	}
	for dot := range slices.Chunk(got.Pix, 4) {
		if dot[1] > 0x30 {
			t.Fatalf("a dot is %v", dot)
		}
	}
}
