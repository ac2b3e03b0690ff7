package paint

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/palette"
)

func newKit(t *testing.T, look script.Look) *Kit {
	t.Helper()
	k := NewKit(look)
	return k
}

func painted(t *testing.T, p *Painter, f Frame) *raster.Image {
	t.Helper()
	m := new(raster.Image)
	p.Paint(f, nil, m)
	return m
}

func samePixels(a, b *raster.Image) bool {
	for y := range a.Height {
		if !bytes.Equal(a.Row(y), b.Row(y)) {
			return false
		}
	}
	return true
}

// soup fills a window of 12x9 cells with all of a kit's shades.
func soup(k *Kit, random *rand.Rand, view camera.View) Exposure {
	e := Exposure{Snapshot: &age.Snapshot{Window: camera.Window{Cols: 12, Rows: 9, Bin: 1}}, View: view}
	shades := append(append(make([]uint8, 20), k.Shades().Live...), k.Shades().Dead...)
	for range 12 * 9 {
		e.Snapshot.Shades, e.Tints = append(e.Snapshot.Shades, shades[random.IntN(len(shades))]), append(e.Tints, random.Uint32()>>8)
	}
	return e
}

func TestCellsLaidOneByOneAreTheStampedOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 0))
	for range 60 {
		cell := 1 + random.IntN(12)
		look := script.Look{
			Coloring: script.Coloring{MaxAge: 8, Trail: 4}, Stage: image.Pt(11*cell, 10*cell), Cell: cell,
			Gap: random.IntN(min(cell, 3)), Shape: script.Shape(random.IntN(3)),
		}
		look.Grid = look.Gap > 0 && random.IntN(2) == 0
		stamping := newKit(t, look)
		look.Uneven = true
		f := Frame{From: soup(stamping, random, camera.View{X: float64(random.IntN(9) - 4), Y: float64(random.IntN(9) - 4), Pixels: float64(cell), Bin: 1})}
		got, want := painted(t, newKit(t, look).NewPainter(), f), painted(t, stamping.NewPainter(), f)
		for y := range got.Height {
			for i, level := range got.Row(y) {
				if d := int(level) - int(want.Row(y)[i]); max(d, -d) > 2 {
					t.Fatalf("%+v: %d,%d is %v, want %v", look, i/4, y, at(got, i/4, y), at(want, i/4, y))
				}
			}
		}
	}
}

var red = color.NRGBA{0xf0, 0x30, 0x30, 0xff}

// litLook has a row of ten lamps, of which lamp i is lit from generation i to i+5.
func litLook(p palette.Palette) script.Look {
	light := &script.Light{View: camera.View{X: 20, Y: 30, Pixels: 2.4, Bin: 1}, Reach: 1}
	for i := range 10 {
		centre := script.Point{X: float64(5*i + 1), Y: 1}
		light.Lamps = append(light.Lamps, script.Lamp{
			Color: red, Centre: centre, Spacing: 5, Radius: 2.1, On: int64(i), Off: int64(i + 5),
			Lines: [][]script.Point{{{X: centre.X - 2.5, Y: 1}, {X: centre.X + 2.5, Y: 1}}},
		})
	}
	return script.Look{
		Coloring: script.Coloring{Palette: p, MaxAge: 8, Trail: 4, Lineage: &script.Lineage{}},
		Stage:    image.Pt(160, 80), Cell: 2, Uneven: true, Sparks: true, Light: light,
	}
}

func TestLightDependsOnTheGenerationAloneAndMapsToThePalette(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 0))
	for _, p := range []palette.Palette{{}, palette.Palette{}.WithBackground(color.White), palette.Palette{}.WithBackground(color.Transparent)} {
		k := newKit(t, litLook(p))
		f, census := Frame{From: soup(k, random, k.look.Light.View)}, k.NewCensus()
		f.From.Generation = 5
		census.Add(painted(t, k.NewPainter(), f))
		k = k.Learned(census, 0)
		used := k.NewPainter()
		for _, g := range random.Perm(16) {
			f.From.Generation = int64(g)
			var direct, mapped, trueColor raster.Image
			used.Paint(f, &direct, nil)
			k.NewPainter().Paint(f, &mapped, &trueColor)
			if !samePixels(&direct, &mapped) || !samePixels(painted(t, used, f), &trueColor) {
				t.Fatalf("generation %d on %v depends on what was painted before, or on the path", g, p.Background())
			}
		}
	}
}

func TestALampHasABodyAHaloAndItsCellsShow(t *testing.T) {
	k := newKit(t, litLook(palette.Palette{}))
	e := Exposure{Snapshot: &age.Snapshot{Window: camera.Window{Cols: 1, Rows: 1, Bin: 1}, Shades: k.Shades().Live[:1]}, View: k.look.Light.View, Tints: []uint32{0x3030f0}}
	lit, page := painted(t, k.NewPainter(), Frame{From: e}), k.look.Palette.Background()
	cell, body, halo, far := at(lit, 21, 31), at(lit, 26, 35), at(lit, 22, 41), at(lit, 22, 75)
	if body != red || cell.G < body.G+80 || halo.R < page.R+15 || halo.R > red.R/2 || far != page {
		t.Errorf("the cell is %v, the body %v, the halo %v and the page %v", cell, body, halo, far)
	}
	e.Generation = 20
	if out := painted(t, k.NewPainter(), Frame{From: e}); at(out, 26, 35) != page || at(out, 21, 31).R < red.R {
		t.Errorf("with the lamp out, the cell is %v and its body %v", at(out, 21, 31), at(out, 26, 35))
	}
}

func TestAWipeSweepsFromTheLeft(t *testing.T) {
	k := newKit(t, litLook(palette.Palette{}))
	empty := &age.Snapshot{Window: camera.Window{Bin: 1}}
	f := Frame{From: Exposure{Snapshot: empty, View: k.look.Light.View, Generation: 20}, To: Exposure{Snapshot: empty, View: k.look.Light.View, Generation: 4}, Mix: 0.3, Wipe: true}
	if m := painted(t, k.NewPainter(), f); at(m, 26, 35) != red || at(m, 70, 35) != k.look.Palette.Background() {
		t.Errorf("the left is %v and the right %v", at(m, 26, 35), at(m, 70, 35))
	}
}

func TestGlowBlendsAndTakesTheColourOfItsCell(t *testing.T) {
	k := newKit(t, script.Look{Coloring: script.Coloring{MaxAge: 8, Lineage: &script.Lineage{}}, Stage: image.Pt(90, 90), Cell: 10, Glow: 1, Blends: true})
	cell := func(tint uint32) Exposure {
		s := &age.Snapshot{Window: camera.Window{Cols: 1, Rows: 1, Bin: 1}, Shades: k.Shades().Live[:1]}
		return Exposure{Snapshot: s, View: camera.View{X: 40, Y: 40, Pixels: 10, Bin: 1}, Tints: []uint32{tint}}
	}
	first := at(painted(t, k.NewPainter(), Frame{From: cell(0x0000ff)}), 52, 45)
	both := at(painted(t, k.NewPainter(), Frame{From: cell(0x0000ff), To: cell(0x00ff00), Mix: 0.5}), 52, 45)
	if first.R < first.G+30 || both.G < first.G+20 || both.R >= first.R {
		t.Errorf("red glows %v, and half-way to green %v", first, both)
	}
}

func TestAGridShowsOnAClearPage(t *testing.T) {
	look := script.Look{Coloring: script.Coloring{Palette: palette.Palette{}.WithBackground(color.Transparent)}, Stage: image.Pt(8, 8), Cell: 8, Gap: 1, Grid: true}
	if got := at(oneCell(t, look, 1, 0, 8), 7, 3); got != (color.NRGBA{0x80, 0x80, 0x80, 102}) {
		t.Errorf("the line is %v", got)
	}
}
