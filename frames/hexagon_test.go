package frames

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"regexp"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/source/picture"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

func hexagonSoup(tb testing.TB, randomSeed uint64, at image.Point) *seeds.Seed {
	tb.Helper()
	soup := must(seeds.Soup(image.Pt(24, 20), seeds.SoupOptions{RandomSeed: randomSeed}))(tb)
	return must(soup.In(seeds.World{Rule: "B2/S34H", At: &at}))(tb)
}

// nearestHexagon returns the cell whose centre is nearest to a pixel's, and by how many
// pixels it beats the next.
func nearestHexagon(s View, pixel image.Point) (cell image.Point, lead float64) {
	row := (float64(pixel.Y) + 0.5) / s.CellSize / (math.Sqrt(3) / 2)
	x, y := s.Left+(float64(pixel.X)+0.5)/s.CellSize+row/2, s.Top+row
	best, second := math.Inf(1), math.Inf(1)
	for i := range 9 {
		p := image.Pt(int(math.Floor(x))+i%3-1, int(math.Floor(y))+i/3-1)
		dx, dy := float64(p.X)+0.5-x, float64(p.Y)+0.5-y
		if d := dx*dx - dx*dy + dy*dy; d < best {
			cell, best, second = p, d, best
		} else {
			second = min(second, d)
		}
	}
	return cell, (second - best) / 2 * s.CellSize
}

func TestEveryPixelIsTheAgeOfTheNearestHexagon(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 0))
	for i := range 24 {
		at := image.Pt(random.IntN(400)-200, random.IntN(400)-200)
		view := image.Rect(0, 0, 14, 12).Add(at).Add(image.Pt(random.IntN(9), random.IntN(9)))
		o := Options{Start: int64(random.IntN(4)), Frames: 2, View: view, Cell: 5 + random.IntN(14), Gap: new(0), Trail: new(0), MaxAge: 4, AgeScale: new(palette.Linear)}
		if i%3 == 0 { // a zoom, whose cells keep to no pixels
			o.Frames, o.Cell, o.View, o.Size, o.FPS = 0, 0, image.Rectangle{}, image.Pt(200, 150), 10
			o.Keys = []Key{{View: view}, {Time: 300 * time.Millisecond, View: view.Inset(3)}}
		}
		clip, shots, live := plan(t, hexagonSoup(t, uint64(i), at), o), map[time.Duration]View{}, 0
		for s := range clip.Views() {
			shots[s.Time] = s
		}
		for f, err := range clip.Frames(t.Context()) {
			m := toNRGBA(must(f, err)(t).Image)
			for k := range len(m.Pix) / 4 {
				p := image.Pt(k%m.Rect.Dx(), k/m.Rect.Dx())
				cell, lead := nearestHexagon(shots[f.Time], p)
				want := o.Palette.Background()
				if age := f.Age(cell); age > 0 {
					want, live = o.Palette.At(palette.Linear.Position(age, 4)), live+1
				}
				if got := m.NRGBAAt(p.X, p.Y); lead > 0.8 && got != want || !p.In(f.CellBounds(cell).Inset(-2-int(f.CellSize/10))) {
					t.Fatalf("case %d, frame %d: pixel %v is %v, but cell %v is %v in %v", i, f.Index, p, got, cell, want, f.CellBounds(cell))
				}
			}
		}
		if live == 0 {
			t.Errorf("case %d shows no cells", i)
		}
	}
}

// lightNear returns the mean of the pixels within a reach of a place.
func lightNear(m *image.NRGBA, x, y float64, reach int) (mean float64) {
	side := 2*reach + 1
	for i := range side * side {
		c := m.NRGBAAt(int(x)+i%side-reach, int(y)+i/side-reach)
		mean += (float64(c.R) + float64(c.G) + float64(c.B)) / float64(3*side*side)
	}
	return mean
}

func TestASnowflakeIsSixfoldAndFillsItsPicture(t *testing.T) {
	for name, o := range map[string]Options{
		"plain": {Start: 22}, "glow": {Start: 22, Glow: 1}, "dots": {Start: 22, Shape: ShapeDot}, "lineage": {Start: 22, ColorBy: ColorByLineage},
		"heat": {Start: 22, ColorBy: ColorByHeat}, "bins": {Start: 430, Size: image.Pt(400, 360)}, "bins with glow": {Start: 430, Size: image.Pt(400, 360), Glow: 1},
	} {
		o.Frames = 1
		for f, err := range plan(t, named(t, "snowflake"), o).Frames(t.Context()) {
			m, middle := toNRGBA(must(f, err)(t).Image), f.CellBounds(image.Point{})
			cx, cy, radius := float64(middle.Min.X+middle.Max.X)/2, float64(middle.Min.Y+middle.Max.Y)/2, float64(o.Start)*f.CellSize
			if width := float64(m.Rect.Dx()); 2*radius < 0.7*width || cx < radius || cx+radius > width {
				t.Errorf("%s: a flake of radius %g is at %g of %g pixels", name, radius, cx, width)
			}
			var off, all float64
			for i := range 2000 {
				r, angle := radius*float64(i)/2000, float64(i)
				here := lightNear(m, cx+r*math.Cos(angle), cy+r*math.Sin(angle), 3)
				off, all = off+math.Abs(here-lightNear(m, cx+r*math.Cos(angle+math.Pi/3), cy+r*math.Sin(angle+math.Pi/3), 3)), all+here
			}
			if off > 0.1*all {
				t.Errorf("%s: a sixth of a turn changes it by %.0f%%", name, 100*off/all)
			}
		}
	}
}

func TestAShipOfHexagonsLoopsInEveryDirection(t *testing.T) {
	for degrees := 0; degrees < 360; degrees += 60 {
		ship := must(named(t, "hex-glider").Turned(degrees))(t)
		clip := plan(t, ship, Options{Loop: true, Cell: 7})
		all := images(t, clip)
		if !clip.Info().Loop || len(all) != 4 || lit(all[0]) < 100 {
			t.Fatalf("turned by %d: %s, with %d pixels", degrees, clip.Info().Summary, lit(all[0]))
		}
		// A lap later the camera and the cells must be where they were.
		s := clip.planned().Script.Lead()
		first, next := s.Camera(0), s.Camera(4)
		way := next.Anchor.Sub(first.Anchor)
		angle := math.Atan2(float64(way.Y)*math.Sqrt(3)/2, float64(way.X)-float64(way.Y)/2) * 180 / math.Pi
		if next.Anchor = first.Anchor; next != first || math.Abs(math.Remainder(angle-float64(degrees), 360)) > 0.01 {
			t.Errorf("turned by %d, it goes at %g degrees, from %+v to %+v", degrees, angle, first, next)
		}
	}
}

func TestHexagonsLookAlikeFarAway(t *testing.T) {
	// So many rows are a whole number of cell widths.
	far := image.Pt(1<<55, 112<<50)
	for _, o := range []Options{{Frames: 3}, {Frames: 3, Camera: CameraFollow, Size: image.Pt(200, 150)}} {
		want := images(t, plan(t, hexagonSoup(t, 1, image.Point{}), o))
		for i, got := range images(t, plan(t, hexagonSoup(t, 1, far), o)) {
			if d := difference(got, want[i], 2); d != "" || lit(got) == 0 {
				t.Errorf("%v, frame %d: %s", o.Camera, i, d)
			}
		}
	}
}

func TestAnSVGOfHexagonsIsLikeThePNG(t *testing.T) {
	outline := []Label{{Text: "a", At: image.Pt(4, 4), Size: image.Pt(5, 6)}}
	for i, o := range []Options{{}, {Shape: ShapeDot, Grid: new(true)}, {ColorBy: ColorByFate}, {Labels: outline}} {
		o.Start, o.Frames, o.Cell, o.Formats = 2, 1, 16, []Format{SVG, PNG}
		clip := plan(t, hexagonSoup(t, 3, image.Point{}), o)
		want, text := images(t, clip)[0], encode(t, clip, SVG)
		if bytes.Contains(text, []byte("<image")) {
			t.Fatalf("case %d has pixels", i)
		}
		drawn := must(picture.Decode(bytes.NewReader(regexp.MustCompile(`<text.*?</text>`).ReplaceAll(text, nil))))(t)
		scale, wrong := float64(drawn.Bounds().Dx())/float64(want.Rect.Dx()), 0
		for k := range len(want.Pix) / 4 {
			x, y := k%want.Rect.Dx(), k/want.Rect.Dx()
			got := color.NRGBAModel.Convert(drawn.At(int((float64(x)+0.5)*scale), int((float64(y)+0.5)*scale))).(color.NRGBA)
			if math.Abs(float64(got.G)-float64(want.NRGBAAt(x, y).G)) > 130 {
				wrong++
			}
		}
		// A label's thin lines are on whole pixels only in the PNG.
		if wrong > lit(want)/150+150*len(o.Labels) {
			t.Errorf("case %d: %d pixels differ, of %d that are lit", i, wrong, lit(want))
		}
	}
}

func TestLabelsPointAtTheirHexagons(t *testing.T) {
	cell, region := image.Pt(9, 14), image.Rect(2, 3, 7, 9)
	o := Options{Frames: 1, Cell: 20, Labels: []Label{{Text: "a", At: cell}, {Text: "b", At: region.Min, Size: region.Size()}}, Formats: []Format{SVG, PNG}}
	clip := plan(t, hexagonSoup(t, 3, image.Point{}), o)
	text := encode(t, clip, SVG)
	var left, top, width, height, lean, tipX, tipY float64
	_, _ = fmt.Sscanf(string(regexp.MustCompile(`<rect .*`).Find(text)), `<rect x="%g" y="%g" width="%g" height="%g"`, &left, &top, &width, &height)
	_, _ = fmt.Sscanf(string(regexp.MustCompile(`matrix.*`).Find(text)), `matrix(1 0 %g`, &lean)
	_, _ = fmt.Sscanf(string(regexp.MustCompile(`d="M[\d.]+ [\d.]+( [\d.]+){4}z`).Find(text)), `d="M%g %g`, &tipX, &tipY)
	for f, err := range clip.Frames(t.Context()) {
		if tip := image.Pt(int(tipX), int(tipY)); err != nil || !tip.In(f.CellBounds(cell).Inset(-10)) {
			t.Errorf("the arrow ends at %v, and its cell is %v: %v", tip, f.CellBounds(cell), err)
		}
		for i := range 12 * 12 {
			p := image.Pt(i%12, i/12)
			b := f.CellBounds(p)
			y := float64(b.Min.Y+b.Max.Y)/2 - top - height/2
			x := float64(b.Min.X+b.Max.X)/2 - left - width/2 - lean*y
			if inside := math.Abs(x) < width/2 && math.Abs(y) < height/2; inside != p.In(region) {
				t.Errorf("cell %v is inside the outline: %v", p, inside)
			}
		}
	}
}
