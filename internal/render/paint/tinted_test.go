package paint

import (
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

func painted(t *testing.T, p *Painter, f Blend) *raster.Image {
	t.Helper()
	m := new(raster.Image)
	p.Paint(f, nil, m)
	return m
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
			Gap: random.IntN(min(cell, 3)), Shape: script.Square + script.Shape(random.IntN(3)),
		}
		look.Grid = look.Gap > 0 && random.IntN(2) == 0
		stamping := newKit(t, look)
		look.Uneven = true
		f := Blend{From: soup(stamping, random, camera.View{X: float64(random.IntN(9) - 4), Y: float64(random.IntN(9) - 4), Pixels: float64(cell), Bin: 1})}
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

func TestGlowBlendsAndTakesTheColourOfItsCell(t *testing.T) {
	k := newKit(t, script.Look{Coloring: script.Coloring{MaxAge: 8, Lineage: &script.Lineage{}}, Stage: image.Pt(90, 90), Cell: 10, Glow: 1, Blends: true})
	cell := func(tint uint32) Exposure {
		s := &age.Snapshot{Window: camera.Window{Cols: 1, Rows: 1, Bin: 1}, Shades: k.Shades().Live[:1]}
		return Exposure{Snapshot: s, View: camera.View{X: 40, Y: 40, Pixels: 10, Bin: 1}, Tints: []uint32{tint}}
	}
	first := at(painted(t, k.NewPainter(), Blend{From: cell(0x0000ff)}), 52, 45)
	both := at(painted(t, k.NewPainter(), Blend{From: cell(0x0000ff), To: cell(0x00ff00), Mix: 0.5}), 52, 45)
	if first.R < first.G+30 || both.G < first.G+20 || both.R >= first.R {
		t.Errorf("red glows %v, and half-way to green %v", first, both)
	}
}

func TestAGridShowsOnAClearPage(t *testing.T) {
	look := script.Look{Coloring: script.Coloring{Palette: palette.Palette{}.WithBackground(color.Transparent)}, Stage: image.Pt(8, 8), Cell: 8, Gap: 1, Grid: true}
	if got := at(oneCell(t, look, 1, 0, 8), 7, 3); got != (color.NRGBA{0x75, 0x79, 0x80, 64}) {
		t.Errorf("the line is %v", got)
	}
}
