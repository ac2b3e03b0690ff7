package paint

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/palette"
)

// oneCell paints a single cell of the given age, with its top left at x, x.
func oneCell(t *testing.T, look script.Look, cellAge int, x, side float64) *raster.Image {
	t.Helper()
	look.MaxAge = 32
	kit := NewKit(look)
	snapshot := &age.Snapshot{Window: camera.Window{Cols: 1, Rows: 1, Bin: 1}, Shades: []uint8{kit.Shades().Live[cellAge-1]}}
	m := new(raster.Image)
	kit.NewPainter().Paint(Blend{From: Exposure{Snapshot: snapshot, View: camera.View{X: x, Y: x, Pixels: side, Bin: 1}}}, nil, m)
	return m
}

func at(m *raster.Image, x, y int) color.NRGBA {
	p := m.Row(y)[4*x:]
	return color.NRGBA{p[0], p[1], p[2], p[3]}
}

// redness returns how much red the picture has above the background, and the x of
// its centre.
func redness(m *raster.Image) (sum, centre float64) {
	for y := range m.Height {
		for x := range m.Width {
			red := float64(at(m, x, y).R) - float64(palette.Palette{}.Background().R)
			sum, centre = sum+red, centre+red*(float64(x)+0.5)
		}
	}
	return sum, centre / sum
}

func TestShapesAreSymmetricAndOfTheRightArea(t *testing.T) {
	for shape, area := range map[script.Shape]float64{script.Square: 1, script.Round: 0.93, script.Circle: math.Pi / 4} {
		for _, side := range []int{6, 7, 20} {
			m := oneCell(t, script.Look{Stage: image.Pt(side, side), Cell: side, Shape: shape}, 1, 0, float64(side))
			for y := range side {
				for x := range side {
					if c := at(m, x, y); c != at(m, side-1-x, y) || c != at(m, y, x) {
						t.Fatalf("shape %d of %d is lopsided at %d,%d", shape, side, x, y)
					}
				}
			}
			full := float64(palette.Palette{}.At(0).R-palette.Palette{}.Background().R) * float64(side*side)
			if sum, _ := redness(m); math.Abs(sum/full-area) > 0.04 {
				t.Errorf("shape %d of %d covers %.2f, want %.2f", shape, side, sum/full, area)
			}
		}
	}
}

func TestAZoomingCellMovesByFractionsOfAPixel(t *testing.T) {
	look := script.Look{Stage: image.Pt(16, 16), Cell: 10, Zooms: true, Shape: script.Circle}
	first := oneCell(t, look, 1, 2, 7.3)
	want, _ := redness(first)
	for x := 2.0; x < 3; x += 0.1 {
		m := oneCell(t, look, 1, x, 7.3)
		if sum, centre := redness(m); math.Abs(sum/want-1) > 0.01 || math.Abs(centre-x-7.3/2) > 0.03 {
			t.Errorf("at %.1f: %.0f of %.0f, centred on %.2f", x, sum, want, centre)
		}
	}
}

func TestGlowIsRoundSmoothAndStrongestOnNewborns(t *testing.T) {
	for _, cell := range []int{8, 10, 14, 32} {
		look := script.Look{Stage: image.Pt(21*cell, 21*cell), Cell: cell, Glow: 0.7}
		young := oneCell(t, look, 1, float64(10*cell), float64(cell))
		middle, background := 21*cell/2, look.Palette.Background()
		if at(young, middle, middle) != look.Palette.At(0) || at(young, 0, 0) != background {
			t.Errorf("cell %d: the glow changed the cell, or the far background", cell)
		}
		for d := cell / 2; d < middle-1; d++ {
			right, left, below := at(young, middle+d, middle).R, at(young, middle-1-d, middle).R, at(young, middle, middle+d).R
			next := at(young, middle+d+1, middle).R
			if max(right, left, below)-min(right, left, below) > 2 || next > right || right-next > 12 {
				t.Fatalf("cell %d, %d out: right %d then %d, left %d, below %d", cell, d, right, next, left, below)
			}
		}
		old := oneCell(t, look, 32, float64(10*cell), float64(cell))
		a, b := at(young, middle+cell, middle), at(old, middle+cell, middle)
		if max(a.R, a.G, a.B) <= max(b.R, b.G, b.B) || b == background {
			t.Errorf("cell %d: a newborn glows %v and an old cell %v", cell, a, b)
		}
	}
}

func TestEveryLookFitsAPalette(t *testing.T) {
	for _, maxAge := range []int{1, 13, 112, 113, 10_000} {
		for _, trail := range []int{0, 7, 48, 49, 1000} {
			for _, dying := range []int{0, 254} {
				kit := NewKit(script.Look{
					Coloring: script.Coloring{MaxAge: maxAge, Trail: trail, Dying: dying, Scale: palette.Linear},
					Stage:    image.Pt(400, 40), Cell: 40, Shape: script.Circle, Grid: true, Diagram: true,
				})
				if len(kit.palette) > 256-22 { // marks need some
					t.Errorf("age %d, trail %d, dying %d: %d colours", maxAge, trail, dying, len(kit.palette))
				}
			}
		}
	}
}

func TestLanesAgreeWithPlainArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 0))
	pack := func(v [4]int) lanes { return lanesOf(v[0], v[1], v[2], v[3]) }
	for range 2000 {
		var a, b, wantMixed, wantScaled, wantClamped [4]int
		weight, share := random.IntN(65), random.IntN(1025)
		for i := range a {
			a[i], b[i] = random.IntN(768), random.IntN(1021)
			wantMixed[i], wantScaled[i] = (a[i]*(64-weight)+b[i]*weight+32)/64, 8*b[i]*share/1024
			wantClamped[i] = min(max(a[i]-256, 0), 255)
		}
		if mixed(pack(a), pack(b), lanes(weight), 6) != pack(wantMixed) || (8*pack(b)).scaled(lanes(share)) != pack(wantScaled) ||
			pack(a).clamped() != pack(wantClamped) {
			t.Fatalf("wrong for %v and %v, weight %d, share %d", a, b, weight, share)
		}
	}
}
