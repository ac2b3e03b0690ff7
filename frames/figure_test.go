package frames

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/codectest"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

// tilesOf returns the layers of Life of a clip.
func tilesOf(c *Clip) []script.Layer {
	return slices.DeleteFunc(slices.Clone(c.planned().Script.Scenes[0].Layers), func(l script.Layer) bool {
		_, ok := l.Content.(*script.Life)
		return !ok
	})
}

// marksOf returns the first marks of a clip that tell of its cells.
func marksOf(c *Clip) *script.Marks {
	for _, l := range c.planned().Script.Scenes[0].Layers {
		if m, ok := l.Content.(*script.Marks); ok && m.Of != nil {
			return m
		}
	}
	return nil
}

// tileOf returns tile i of a figure's picture.
func tileOf(c *Clip, m *image.NRGBA, i int) *image.NRGBA {
	part := m.SubImage(tilesOf(c)[i].Box).(*image.NRGBA)
	own := image.NewNRGBA(image.Rectangle{Max: part.Rect.Size()})
	for y := range own.Rect.Dy() {
		copy(own.Pix[y*own.Stride:][:own.Stride], part.Pix[y*part.Stride:])
	}
	return own
}

func TestEachPanelIsItsPlainRender(t *testing.T) {
	var panels []Panel
	for i, rule := range []string{"life", "highlife", "B2/S/3", "daynight"} {
		o := Options{Cell: 6, Palette: must(palette.Parse(palette.Names()[i%2]))(t), Trail: new(i), Caption: rule}
		panels = append(panels, Panel{must(torus(t, 20, 12).In(seeds.World{Rule: rule}))(t), o})
	}
	whole := Options{Start: 3, Step: 2, Frames: 6, Columns: 2, Caption: "All"}
	c := must(PlanPanels(t.Context(), panels, whole))(t)
	all, file := images(t, c), codectest.PlayGIF(t, encode(t, c, GIF)).Screens
	for i, p := range panels {
		p.Options.Start, p.Options.Step, p.Options.Frames, p.Options.Caption = whole.Start, whole.Step, whole.Frames, ""
		for k, want := range images(t, plan(t, p.Seed, p.Options)) {
			if d := difference(tileOf(c, all[k], i), want, 0) + difference(tileOf(c, file[k], i), want, 0); d != "" || lit(want) == 0 {
				t.Fatalf("panel %d, frame %d: %s", i, k, d)
			}
		}
	}
}

func TestPanelsLoopIfAllDoAndShareOneSizeOfCell(t *testing.T) {
	of := func(names ...string) *Clip {
		var panels []Panel
		for _, name := range names {
			panels = append(panels, Panel{Seed: named(t, name)})
		}
		c := must(PlanPanels(t.Context(), panels, Options{}))(t)
		for _, tile := range tilesOf(c) {
			if s := tile.Content.Follows(); s.Look.Cell != c.planned().Script.Lead().Look.Cell || len(s.Moments()) != c.Info().Frames {
				t.Errorf("%v: a panel has cells of %d pixels and %d frames, in %+v", names, s.Look.Cell, len(s.Moments()), c.Info())
			}
		}
		return c
	}
	if info := of("pulsar", "glider", "gosper-gun").Info(); !info.Loop || info.Frames != 60 {
		t.Errorf("got %+v", info)
	}
	if info := of("pulsar", "diehard").Info(); info.Loop || info.End < 130 {
		t.Errorf("got %+v", info)
	}
}

func TestAStripHasTheFramesOfItsClip(t *testing.T) {
	o := Options{Frames: 5, Step: 3, Cell: 8, View: image.Rect(-2, -2, 9, 8), Trail: new(0)}
	want := images(t, plan(t, named(t, "glider"), o))
	for _, o.Strip = range []Strip{StripNumbered, StripBare} {
		o.Columns = 3
		c := plan(t, named(t, "glider"), o)
		got := images(t, c)
		if len(got) != 1 || o.Strip == StripBare && c.Info().Size != image.Pt(3*88, 2*80) {
			t.Fatalf("got %+v", c.Info())
		}
		for i := range want {
			if d := difference(tileOf(c, got[0], i), want[i], 0); d != "" {
				t.Errorf("tile %d: %s", i, d)
			}
		}
	}
}

// A reveal starts so slowly that its first frames show one generation.
func TestAStripOfAFilmHasATileForEachView(t *testing.T) {
	c := plan(t, named(t, "gosper-gun"), Options{Camera: CameraReveal, Frames: 6, Strip: StripNumbered})
	if tiles := tilesOf(c); len(tiles) != 6 || len(images(t, c)) != 1 {
		t.Errorf("got %d tiles for 6 frames", len(tiles))
	}
}

func TestFatesAndCountsAreThoseOfThePlainRule(t *testing.T) {
	seed := torus(t, 9, 7)
	o := Options{ColorBy: ColorByFate, Counts: true, Frames: 4, Cell: 20, Shape: ShapeSquare, Counter: true}
	c := plan(t, seed, o)
	var sights []script.Facts
	marks := marksOf(c)
	draw := marks.Draw
	marks.Draw = func(f script.Facts) []script.Mark { sights = append(sights, f); return draw(f) }
	fates := c.planned().Script.Lead().Look.FateColors()
	for f, err := range c.Frames(t.Context()) {
		now := cells.Of(slices.Collect(must(seed.Advanced(t.Context(), must(f, err)(t).Generation))(t).Cells())...)
		if f.Population != now.Len() || len(maps.Collect(f.Cells())) != now.Len() {
			t.Errorf("generation %d has a population of %d, want %d", f.Generation, f.Population, now.Len())
		}
		for i, count := range sights[f.Index].Neighbours {
			cell, n := image.Pt(i%9, i/9), uint8(0)
			for k := range 9 {
				if k != 4 && now.Has(cell.Add(image.Pt(k%3-1, k/3-1)).Mod(image.Rect(0, 0, 9, 7))) {
					n++
				}
			}
			want := o.Palette.Background()
			switch live := now.Has(cell); {
			case live && (n == 2 || n == 3):
				want = fates.Lives
			case live:
				want = fates.Dies
			case n == 3:
				want = fates.Born
			}
			at := f.CellBounds(cell).Min.Add(image.Pt(1, 1))
			if got := toNRGBA(f.Image).NRGBAAt(at.X, at.Y); got != want || count&^script.IsLive != n || count >= script.IsLive != now.Has(cell) {
				t.Fatalf("generation %d: %v is %v with %#x, want %v with %d", f.Generation, cell, got, count, want, n)
			}
		}
	}
	if len(sights) != 4 || len(sights[0].Neighbours) != 63 {
		t.Errorf("saw %d frames", len(sights))
	}
}

func TestHeatRisesWithHowOftenACellHasChanged(t *testing.T) {
	const generations = 150
	world, changes := enginetest.Seed(cells.Of(slices.Collect(named(t, "r-pentomino").Cells())...)), map[image.Point]int{}
	for range generations {
		next := world.Next()
		for _, pair := range [][2]*cells.Set{{world.Set(), next.Set()}, {next.Set(), world.Set()}} {
			for cell := range pair[0].All() {
				if !pair[1].Has(cell) {
					changes[cell]++
				}
			}
		}
		world = next
	}
	white, _ := palette.Parse("white")
	f := allFrames(t, plan(t, named(t, "r-pentomino"), Options{ColorBy: ColorByHeat, Start: generations, Frames: 1, Cell: 1, Camera: CameraAll, Margin: new(30), Palette: white}))[0]
	m, levels, live := toNRGBA(f.Image), map[int]uint8{}, world.Set()
	for cell := range changes {
		if at := f.CellBounds(cell).Min; !live.Has(cell) {
			if level, known := levels[changes[cell]]; known && level != m.NRGBAAt(at.X, at.Y).G {
				t.Fatalf("%d changes give two colours", changes[cell])
			}
			levels[changes[cell]] = m.NRGBAAt(at.X, at.Y).G
		}
	}
	var rising []uint8
	for _, n := range slices.Sorted(maps.Keys(levels)) {
		rising = append(rising, levels[n])
	}
	if !slices.IsSorted(rising) || rising[0]+100 > rising[len(rising)-1] || lit(m) != len(changes) {
		t.Errorf("%d pixels are lit for %d cells, at %v", lit(m), len(changes), rising)
	}
}

func gunAndEater(t *testing.T) *seeds.Seed {
	eater := named(t, "eater")
	return must(named(t, "gosper-gun").Joined(must(eater.Moved(image.Pt(40, 26).Sub(eater.Info().Bounds.Min)))(t)))(t)
}

var gunLabels = []Label{
	{Text: "an eater", At: image.Pt(40, 26), Size: image.Pt(4, 4)}, {Text: "a block", At: image.Pt(0, 4)}, {Text: "another", At: image.Pt(1, 5)},
	{Text: "a glider", At: image.Pt(24, 10), From: 30, To: 52, Shift: image.Pt(1, 1), Period: 4},
}

func TestLabelsKeepClearOfCellsAndEachOther(t *testing.T) {
	for _, size := range []image.Point{{}, {320, 240}, {1920, 1080}} {
		c := plan(t, gunAndEater(t), Options{Labels: gunLabels, Size: size, Formats: []Format{RGBA}})
		s, shown := c.planned().Script.Lead(), map[string]int{}
		for _, f := range allFrames(t, c) {
			var taken []image.Rectangle
			for _, m := range marksOf(c).Draw(script.Facts{Generation: float64(f.Generation), View: s.Camera(0)}) {
				if m.Kind != script.TextMark {
					continue
				}
				half := image.Pt(int(0.22*m.Size)*len(m.Text), int(m.Size/2))
				r := image.Rectangle{half.Mul(-1), half}.Add(image.Pt(int(m.From.X), int(m.From.Y)))
				if !r.In(f.Image.Bounds()) || slices.ContainsFunc(taken, r.Overlaps) || m.Size < 12 {
					t.Fatalf("%v: %q is in %v, beside %v", size, m.Text, r, taken)
				}
				for cell := range f.Cells() {
					if f.CellBounds(cell).Overlaps(r) {
						t.Fatalf("%v: %q covers %v in generation %d", size, m.Text, cell, f.Generation)
					}
				}
				taken = append(taken, r)
				shown[m.Text]++
			}
		}
		if want := map[string]int{"an eater": 30, "a block": 30, "another": 30, "a glider": 23}; !maps.Equal(shown, want) {
			t.Errorf("%v: frames shown: %v", size, shown)
		}
	}
}

func TestMarksBreakNoLoop(t *testing.T) {
	rides := Label{Text: "nose", At: image.Pt(2, 2), Shift: image.Pt(1, 1), Period: 4}
	for seed, labels := range map[*seeds.Seed][]Label{gunAndEater(t): gunLabels, named(t, "glider"): {rides, {Text: "start", At: image.Pt(0, 0)}}} {
		checkSeam(t, plan(t, seed, Options{Labels: labels, Rulers: true, Counts: true, Counter: true, Formats: []Format{RGBA}}))
	}
}

func TestMarksAndPanelsCostAGIFLittle(t *testing.T) {
	o := Options{Cell: 12, View: image.Rect(-12, -6, 56, 36), Loop: true, Grid: new(false)}
	plain := len(encode(t, plan(t, gunAndEater(t), o), GIF))
	two := must(PlanPanels(t.Context(), []Panel{{gunAndEater(t), o}, {gunAndEater(t), o}}, Options{Loop: true}))(t)
	o.Labels, o.Caption = gunLabels[:3], "A gun and an eater"
	marked := plan(t, gunAndEater(t), o)
	for c, most := range map[*Clip]int{marked: plain * 11 / 10, two: 2 * plain * 11 / 10} {
		m := allFrames(t, c)[0].Image
		if _, indexed := m.(*image.Paletted); !indexed || len(encode(t, c, GIF)) > most {
			t.Errorf("got a %T, and %d bytes for %d", m, len(encode(t, c, GIF)), plain)
		}
	}
}

func TestInADiagramATrailIsSmallerThanACell(t *testing.T) {
	o := Options{Start: 9, Frames: 1, Cell: 20, Grid: new(true), Palette: must(palette.Parse("porcelain"))(t)}
	f, full := allFrames(t, plan(t, named(t, "glider"), o))[0], 0
	for i := range 100 {
		if at := f.CellBounds(image.Pt(i%10-2, i/10-2)).Min.Add(image.Pt(3, 9)); at.In(f.Image.Bounds()) && toNRGBA(f.Image).NRGBAAt(at.X, at.Y) != o.Palette.Background() {
			full++
		}
	}
	if full != 5 {
		t.Errorf("the glider seems to have %d cells", full)
	}
}

func TestEmojiInACaptionHaveTheirColours(t *testing.T) {
	c := plan(t, named(t, "blinker"), Options{Caption: "Go 🌈🎅💚", MaxAge: 10_000, Trail: new(1000), Frames: 1, Palette: must(palette.Parse("ember"))(t)})
	m := codectest.PlayGIF(t, encode(t, c, GIF)).Screens[0]
	if !slices.ContainsFunc(slices.Collect(slices.Chunk(m.Pix, 4)), func(c []uint8) bool { return c[1] > 150 && c[0] < 110 && c[2] < 130 }) {
		t.Error("nothing is green")
	}
}

func TestAnSVGIsThePictureOfThePNG(t *testing.T) {
	const hostile = `<b>"a" & 'b'</b> ]]>`
	clear := palette.Palette{}.WithBackground(color.Transparent)
	for name, o := range map[string]Options{
		"round": {Start: 40}, "square": {Start: 40, Cell: 4}, "dots": {Start: 40, Shape: ShapeDot, Palette: clear},
		"fates": {ColorBy: ColorByFate, Strip: StripNumbered, Frames: 2}, "inherited": {ColorBy: ColorByLineage, Start: 40},
		"glow": {Glow: 0.5, Start: 40}, "marks": {Labels: gunLabels[:2], Rulers: true, Caption: hostile, Start: 40},
	} {
		o.Formats = []Format{SVG, PNG}
		c := plan(t, gunAndEater(t), o)
		file := encode(t, c, SVG)
		var parsed struct {
			Texts []string `xml:"g>text"`
		}
		if err := xml.Unmarshal(file, &parsed); err != nil || o.Caption != "" && !slices.Contains(parsed.Texts, hostile) {
			t.Errorf("%s has the texts %q: %v", name, parsed.Texts, err)
		}
		if pixels := strings.Contains(strings.Join(c.Info().Notes, ""), "not vectors"); pixels != (o.Glow > 0) || !pixels && len(file) > 12_000 {
			t.Errorf("%s has %d bytes, and the notes %q", name, len(file), c.Info().Notes)
		}
		cmd := exec.Command(testenv.Program(t, "rsvg-convert"))
		cmd.Stdin = bytes.NewReader(file)
		got, want := toNRGBA(must(png.Decode(bytes.NewReader(must(cmd.Output())(t))))(t)), firstImage(t, c)
		unlike := 0
		for i := 0; i < len(want.Pix) && got.Rect == want.Rect; i += 4 {
			if slices.ContainsFunc([]int{0, 1, 2, 3}, func(c int) bool {
				return max(got.Pix[i+c], want.Pix[i+c])-min(got.Pix[i+c], want.Pix[i+c]) > 70 && (c == 3 || min(got.Pix[i+3], want.Pix[i+3]) > 40)
			}) {
				unlike++
			}
		}
		// Letters come from another font.
		most := 20
		for _, m := range wordsOf(c) {
			most += int(m.Size*m.Size/6) * len(m.Text)
		}
		if got.Rect != want.Rect || unlike > most {
			t.Errorf("%s: %d pixels of %v differ", name, unlike, got.Rect)
		}
	}
}

func TestMarksStayOnTheirStage(t *testing.T) {
	// The outline is larger than the view, so it would cross the bar.
	o := Options{Frames: 1, Cell: 20, View: image.Rect(0, 0, 16, 6), Caption: "Glider"}
	plain := firstImage(t, plan(t, named(t, "glider"), o))
	o.Labels = []Label{{Text: "a", At: image.Pt(5, 2), Size: image.Pt(3, 40)}}
	labelled, bar := firstImage(t, plan(t, named(t, "glider"), o)), 6*20*plain.Stride
	if slices.Equal(plain.Pix[:bar], labelled.Pix[:bar]) || !slices.Equal(plain.Pix[bar:], labelled.Pix[bar:]) {
		t.Errorf("the label should show on the stage alone: %s", difference(labelled, plain, 0))
	}
}
