package palette

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lucasb-eyer/go-colorful"
)

var black, white = fromRGB(0), fromRGB(0xffffff)

func parse(t *testing.T, s string) Palette {
	t.Helper()
	p, err := Parse(s)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// ramp returns f at n+1 equal intervals from 0 to 1.
func ramp(f func(float64) color.NRGBA, n int) []color.NRGBA {
	colors := make([]color.NRGBA, n+1)
	for i := range colors {
		colors[i] = f(float64(i) / float64(n))
	}
	return colors
}

func TestMeasuresMatchPublishedValues(t *testing.T) {
	for _, c := range [][2]float64{
		{contrast(black, white), 21},
		{contrast(fromRGB(0x767676), white), 4.54}, // the lightest grey that WCAG allows for text
		{distance(black, white), 1},
		{distance(black, fromRGB(0xff0000)), math.Sqrt(0.628*0.628 + 0.225*0.225 + 0.126*0.126)},
	} {
		if math.Abs(c[0]-c[1]) > 0.005 {
			t.Errorf("got %.3f, want %.3f", c[0], c[1])
		}
	}
}

func TestNamedPalettesShowOnTheirPages(t *testing.T) {
	for _, name := range Names() {
		p := parse(t, name)
		pages := []color.NRGBA{p.Background()}
		if name == "diagram" {
			pages = []color.NRGBA{white, fromRGB(0x0d1117)} // GitHub's two
		}
		for _, c := range ramp(p.At, 255) {
			for _, page := range pages {
				if got := contrast(c, page); got < 3 {
					t.Errorf("%s: %v has a contrast of %.2f with %v", name, c, got, page)
				}
			}
		}
		if _, err := ParseColor(name); err == nil || p.Description() == "" {
			t.Errorf("%s hides a colour's name or has no description", name)
		}
	}
}

func TestNamedPalettesChangeEvenly(t *testing.T) {
	for _, name := range Names() {
		colors := ramp(parse(t, name).At, 12)
		var steps []float64
		for i, c := range colors[1:] {
			steps = append(steps, distance(colors[i], c))
		}
		if slices.Max(steps) > 1.25*slices.Min(steps) {
			t.Errorf("%s: steps of %.3f", name, steps)
		}
	}
}

// dichromacies holds the matrices on linear RGB of Machado, Oliveira and
// Fernandes (2009), at full severity.
var dichromacies = map[string][3][3]float64{
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

func simulate(m [3][3]float64, c color.NRGBA) color.NRGBA {
	r, g, b := toColorful(c).LinearRgb()
	row := func(i int) float64 { return m[i][0]*r + m[i][1]*g + m[i][2]*b }
	return toNRGBA(colorful.LinearRgb(row(0), row(1), row(2)).Clamped())
}

func TestColourBlindSafePalettesAre(t *testing.T) {
	const noticeable = 0.02
	for _, name := range Names() {
		p := parse(t, name)
		if !strings.Contains(p.Description(), "colour-blind safe") {
			continue
		}
		for kind, m := range dichromacies {
			seen := ramp(func(t float64) color.NRGBA { return simulate(m, p.At(t)) }, 4)
			for i, c := range seen {
				if got := contrast(c, simulate(m, p.Background())); got < 3 {
					t.Errorf("%s with %s: contrast %.2f at %d/4", name, kind, got, i)
				}
				for j := range i {
					if d := distance(seen[j], c); d < 2*noticeable*float64(i-j) && p.At(0) != p.At(1) {
						t.Errorf("%s with %s: %d/4 and %d/4 are %.3f apart", name, kind, j, i, d)
					}
				}
			}
		}
	}
}

func TestTrailsAreFaintAndFade(t *testing.T) {
	palettes := map[string]Palette{"dusk on grey": Palette{}.WithBackground(fromRGB(0x303030)), "ink on yellow": parse(t, "ink").WithBackground(fromRGB(0xffe060))}
	for _, s := range append(Names(), "red", "white,gold,teal", "navy,maroon") {
		palettes[s] = parse(t, s).WithBackground(nil)
	}
	for name, p := range palettes {
		page, trail := p.Background(), ramp(p.Trail, 6)
		for _, live := range ramp(p.At, 32) {
			if distance(trail[0], page) > distance(live, page)/2 || contrast(trail[0], page) > contrast(live, page)/1.5 {
				t.Errorf("%s: the trail %v rivals %v", name, trail[0], live)
			}
		}
		if distance(trail[0], page) < 0.1 || trail[6] != page {
			t.Errorf("%s: the trail runs from %v to %v on %v", name, trail[0], trail[6], page)
		}
		for i, c := range trail[1:] {
			if distance(c, page) >= distance(trail[i], page) {
				t.Errorf("%s: the trail does not fade: %v", name, trail)
			}
		}
	}
}

func TestStopsAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		stops := make([]color.Color, 1+random.IntN(12))
		for i := range stops {
			stops[i] = fromRGB(random.Uint32())
		}
		p, err := New(stops...)
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range stops {
			if got := p.At(float64(i) / float64(max(len(stops)-1, 1))); got != want {
				t.Fatalf("stop %d of %v is %v", i, stops, got)
			}
		}
	}
}

func TestBlendsAreClampedAndPositionsLimited(t *testing.T) {
	p := parse(t, "red,yellow")
	for at, rgb := range map[float64]uint32{0.5: 0xffa000, -1: 0xff0000, math.NaN(): 0xff0000, math.Inf(1): 0xffff00} {
		if got := p.At(at); got != fromRGB(rgb) {
			t.Errorf("At(%v) = %v, want #%06x", at, got, rgb)
		}
	}
}

func TestNewChoosesAPageThatShowsTheStops(t *testing.T) {
	for s, wantDark := range map[string]bool{"white": true, "gold,crimson": true, "gray": true, "black": false, "navy,teal": false} {
		if page := parse(t, s).Background(); contrast(page, white) > 10 != wantDark {
			t.Errorf("%s is on %v", s, page)
		}
	}
	for _, s := range []string{"black,white", "yellow,navy"} {
		if p := parse(t, s); min(contrast(p.At(0), p.Background()), contrast(p.At(1), p.Background())) < 1.4 {
			t.Errorf("%s is lost on %v", s, p.Background())
		}
	}
}

func TestNewRefusesBadStops(t *testing.T) {
	for _, stops := range [][]color.Color{nil, {nil}, {white, color.Transparent}, {color.NRGBA{A: 128}}} {
		if _, err := New(stops...); err == nil {
			t.Errorf("%v is accepted", stops)
		}
	}
}

func TestWithBackground(t *testing.T) {
	var p Palette
	if named := parse(t, Names()[0]); p.At(0.3) != named.At(0.3) || p.Background() != named.Background() {
		t.Error("the zero value is not the first named palette")
	}
	seeThrough := p.WithBackground(color.NRGBA{R: 9})
	if seeThrough.Background() != (color.NRGBA{}) || !slices.Equal(ramp(seeThrough.Trail, 6), ramp(p.Trail, 6)) {
		t.Errorf("transparent: got %v with the trail %v", seeThrough.Background(), ramp(seeThrough.Trail, 6))
	}
	if got := p.WithBackground(color.NRGBA{1, 2, 3, 4}).Background(); got != fromRGB(0x010203) {
		t.Errorf("partly transparent: got %v", got)
	}
	if got := seeThrough.WithBackground(nil).Background(); got != p.Background() {
		t.Errorf("nil: got %v", got)
	}
	if got := parse(t, "red").WithBackground(fromRGB(0xff0000)).Trail(0); got != fromRGB(0xff0000) {
		t.Errorf("red on red: the trail is %v", got)
	}
}

func TestPosition(t *testing.T) {
	for _, c := range []struct {
		scale       Scale
		age, maxAge int
		want        float64
	}{
		{Log, 1, 32, 0}, {Log, 4, 32, 0.4}, {Log, 32, 32, 1}, {Log, 999, 32, 1}, {Log, 0, 32, 0}, {Log, 1, 1, 1}, {Log, 0, 0, 1},
		{Linear, 1, 11, 0}, {Linear, 4, 11, 0.3}, {Linear, 11, 11, 1},
	} {
		if got := c.scale.Position(c.age, c.maxAge); !(math.Abs(got-c.want) < 1e-12) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
