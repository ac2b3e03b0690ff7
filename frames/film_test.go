package frames

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

var filmSize = image.Pt(160, 90)

// blank returns a shot of one colour, with a small title at the top.
func blank(c color.NRGBA, length time.Duration) Shot {
	return Shot{Options: Options{Palette: palette.Palette{}.WithBackground(c), Duration: length, Titles: []Title{{Text: "I", At: PlaceTop}}}}
}

func planFilm(t *testing.T, shots []Shot, o Options) *Clip {
	t.Helper()
	return must(PlanFilm(t.Context(), shots, o))(t)
}

func mixedShots(t *testing.T) []Shot {
	return []Shot{
		{Options: Options{Titles: []Title{{Text: "Life"}}, Duration: 700 * time.Millisecond}},
		{Seed: named(t, "glider"), Options: Options{Duration: 1100 * time.Millisecond, Glow: 0.4}, Transition: Transition{Kind: TransitionLife}},
		{Seed: named(t, "gosper-gun"), Options: Options{Duration: 200 * time.Millisecond}},
		{Transition: Transition{TransitionLife, 900 * time.Millisecond}, Panels: []Panel{{Seed: named(t, "toad")}, {Seed: named(t, "pi")}}, Options: Options{Duration: 900 * time.Millisecond}},
		{Seed: named(t, "acorn"), Options: Options{Duration: 1100 * time.Millisecond, Camera: CameraReveal, Until: 200}, Transition: Transition{Kind: TransitionCut}},
		{Card: &Card{Text: "Bye", Style: StyleDissolve}, Options: Options{Duration: time.Second}, Transition: Transition{Kind: TransitionLife}},
	}
}

func TestAFilmLastsTheSumOfItsShots(t *testing.T) {
	for _, o := range []Options{{}, {FPS: 29.97, Formats: []Format{Y4M}}, {FPS: 7, Formats: []Format{RGBA}}} {
		o.Size = filmSize.Mul(2)
		c := planFilm(t, mixedShots(t), o)
		if info := c.Info(); info.Frames != int(math.Round(5*info.FPS)) || len(images(t, c)) != info.Frames {
			t.Errorf("got %+v", info)
		}
	}
}

func TestAShotBetweenItsTransitionsIsTheClipAlone(t *testing.T) {
	o := Options{Frames: 20, Size: filmSize, Formats: []Format{RGBA}, FPS: 20, Titles: []Title{{Text: "Pi", From: time.Second / 2}}}
	alone := images(t, plan(t, named(t, "pi"), o))
	shots := []Shot{blank(color.NRGBA{A: 255}, time.Second), {Seed: named(t, "pi"), Options: o, Transition: Transition{Kind: TransitionCut}}}
	all := images(t, planFilm(t, shots, Options{Size: filmSize, Formats: o.Formats, FPS: 20}))
	for i, want := range alone {
		if d := difference(all[20+i], want, 0); d != "" {
			t.Fatalf("frame %d: %s", i, d)
		}
	}
}

func TestAFadeMixesLightAndALoopFadesBack(t *testing.T) {
	red, green := color.NRGBA{255, 0, 99, 255}, color.NRGBA{0, 255, 99, 255}
	c := planFilm(t, []Shot{blank(red, time.Second), blank(green, 2*time.Second)}, Options{Size: filmSize, FPS: 10})
	linear := func(level uint8) float64 { return math.Pow((float64(level)/255+0.055)/1.055, 2.4) }
	var greens []bool
	for i, m := range images(t, c) {
		at := m.NRGBAAt(5, 80)
		if greens = append(greens, at.G > at.R); math.Abs(linear(at.R)+linear(at.G)-1) > 0.02 || at.B != 99 {
			t.Errorf("frame %d is %v", i, at)
		}
		if mixed := at != red && at != green; mixed != (i >= 10 && i < 15 || i >= 25) {
			t.Errorf("frame %d is %v", i, at)
		}
	}
	if greens[10] || !greens[14] || !greens[25] || greens[29] || !c.Info().Loop {
		t.Errorf("green leads in %v", greens)
	}
}

func TestTheLifeTransitionLeavesNothingBehind(t *testing.T) {
	dark, light := color.NRGBA{9, 9, 40, 255}, color.NRGBA{240, 240, 240, 255}
	shots := []Shot{blank(dark, time.Second), blank(light, 4*time.Second)}
	shots[1].Transition.Kind = TransitionLife
	all := images(t, planFilm(t, shots, Options{Size: filmSize.Mul(3), FPS: 20, Plays: 1}))
	area := func(m *image.NRGBA, c color.NRGBA) int { _, n := extentOf(m, c); return n }
	whole, middle := area(all[0], dark), all[32]
	if area(all[20], dark) < whole*9/10 || area(middle, dark) == 0 || area(middle, light) == 0 || area(middle, dark)+area(middle, light) > whole*95/100 ||
		area(all[49], dark) > 0 || difference(all[50], all[99], 0) != "" {
		t.Errorf("of %d pixels, %d are old and %d new half way", whole, area(middle, dark), area(middle, light))
	}
}

func TestAFilmsTitlesAndLogoLieOverItsShots(t *testing.T) {
	mark, ink, black := color.NRGBA{0, 200, 255, 255}, color.NRGBA{255, 0, 255, 255}, color.NRGBA{A: 255}
	logo := image.NewPaletted(image.Rect(0, 0, 8, 8), color.Palette{mark})
	shots := []Shot{blank(black, 2*time.Second), {Seed: torus(t, 32, 18), Options: Options{Duration: 3 * time.Second}, Transition: Transition{Kind: TransitionLife, Duration: time.Second / 2}}}
	shots[0].Options.Titles = nil
	shots[0].Seed, shots[0].Options.Ink, shots[1].Options.Ink = named(t, "block"), ink, ink
	all := images(t, planFilm(t, shots, Options{Size: filmSize.Mul(3), FPS: 10, Plays: 1, Logo: logo, Titles: []Title{{Text: "Hello", From: time.Second, To: 4 * time.Second}}}))
	first, _ := extentOf(all[0], mark)
	for i, m := range all {
		box, _ := extentOf(m, mark)
		_, words := extentOf(m, ink)
		if box != first || box.Empty() || words > 0 && (i < 10 || i >= 40) || words == 0 && (i >= 15 && i < 20 || i >= 25 && i < 35) {
			t.Errorf("frame %d has the logo at %v, and %d pixels of title", i, box, words)
		}
	}
}

type kept struct{ *bytes.Buffer }

func (kept) Close() error { return nil }

func TestAFilmIsTheSameInPartsAndOnAnyCores(t *testing.T) {
	files := func(workers, part, parts int) map[int]*bytes.Buffer {
		all := map[int]*bytes.Buffer{}
		c := planFilm(t, mixedShots(t), Options{Size: filmSize.Mul(2), FPS: 8, Formats: []Format{PNGSequence}, Workers: workers})
		if err := c.EncodeAll(t.Context(), Output{Format: PNGSequence, Part: part, Parts: parts, Create: func(frame int) (io.WriteCloser, error) {
			all[frame] = new(bytes.Buffer)
			return kept{all[frame]}, nil
		}}); err != nil {
			t.Fatal(err)
		}
		return all
	}
	whole, count := files(1, 0, 0), 0
	for part := 1; part <= 5; part++ {
		for frame, file := range files(3, part, 5) {
			if count++; !bytes.Equal(file.Bytes(), whole[frame].Bytes()) {
				t.Errorf("frame %d differs", frame)
			}
		}
	}
	if count != 40 {
		t.Errorf("got %d frames", count)
	}
}

func TestAFilmFitsASizeAsAWhole(t *testing.T) {
	shots := []Shot{{Seed: torus(t, 64, 36), Options: Options{Duration: time.Second}}, {Seed: named(t, "pi"), Options: Options{Duration: time.Second}}}
	const most = 150_000
	c := planFilm(t, shots, Options{MaxSize: most})
	file, length := encode(t, c, GIF), 0
	for _, delay := range must(gif.DecodeAll(bytes.NewReader(file)))(t).Delay {
		length += delay
	}
	if len(file) > most || length != 200 || !strings.Contains(strings.Join(c.Info().Notes, ""), "to stay under") {
		t.Errorf("got %d bytes, %d hundredths and %+v", len(file), length, c.Info())
	}
}

func TestOnlyTheShotsOnScreenAreInMemory(t *testing.T) {
	const count, each = 16, 2 << 20
	shots := make([]Shot, count)
	for i := range shots {
		shots[i].Load = func() (Shot, error) {
			return Shot{Options: Options{Background: image.NewGray(image.Rect(0, 0, 1024, 1024)), Duration: time.Second}}, nil
		}
	}
	heap := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	before, most := heap(), 0
	for _, err := range planFilm(t, shots, Options{Size: image.Pt(640, 360), FPS: 1, Formats: []Format{RGBA}}).Images(t.Context()) {
		if most = max(most, heap()-before); err != nil {
			t.Fatal(err)
		}
	}
	if most > 5*each {
		t.Errorf("%d bytes were held", most)
	}
}

func TestAnErrorNamesItsShot(t *testing.T) {
	good := blank(color.NRGBA{A: 255}, time.Second)
	for name, bad := range map[string]Shot{
		"nothing":    {},
		"two":        {Seed: named(t, "pi"), Card: &Card{Text: "Hi"}},
		"option":     {Seed: named(t, "pi"), Options: Options{Glow: 7}},
		"no loop":    {Seed: named(t, "diehard"), Options: Options{Loop: true}},
		"transition": {Seed: new(seeds.Seed), Options: Options{Duration: time.Second}, Transition: Transition{Duration: time.Minute}},
		"load":       {Load: func() (Shot, error) { return Shot{}, errors.New("gone") }},
	} {
		if _, err := PlanFilm(t.Context(), []Shot{good, good, bad}, Options{}); err == nil || !strings.HasPrefix(err.Error(), "shot 3: ") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAKeyThatFitsLeavesGlidersOut(t *testing.T) {
	width := func(k Key) int {
		k.Generation = new(int64(3000))
		return plan(t, named(t, "acorn"), Options{Keys: []Key{k}, Size: filmSize}).Info().View.Dy()
	}
	if fit, all := width(Key{Fit: true}), width(Key{All: true}); fit < 100 || fit > all/3 {
		t.Errorf("the view is %d cells high, against %d for all", fit, all)
	}
}

func BenchmarkFilm(b *testing.B) {
	look := Options{Gradient: []color.Color{color.NRGBA{20, 26, 60, 255}, color.NRGBA{5, 6, 15, 255}}, Glow: 0.4, Duration: 4 * time.Second, Titles: []Title{{Text: "A title\nAnd a line below it"}}}
	reveal := look
	reveal.Camera = CameraReveal
	life := Transition{Kind: TransitionLife}
	shots := []Shot{{Seed: named(b, "glider"), Options: look}, {Seed: named(b, "gosper-gun"), Options: look, Transition: life}, {Seed: named(b, "acorn"), Options: reveal}, {Seed: torus(b, 160, 90), Options: look, Transition: life}}
	for b.Loop() {
		c := must(PlanFilm(b.Context(), shots, Options{Size: image.Pt(1920, 1080), Formats: []Format{Y4M}}))(b)
		if err := c.Encode(b.Context(), io.Discard, Y4M); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(960*b.N)/b.Elapsed().Seconds(), "frames/s")
}

func TestAShotWaitsForItsTransitions(t *testing.T) {
	life := Transition{Kind: TransitionLife}
	title := Shot{Options: Options{Titles: []Title{{Text: "End"}}}, Transition: life}
	c := planFilm(t, []Shot{title, {Seed: named(t, "acorn"), Transition: life}, title}, Options{Size: filmSize, FPS: 4})
	// Three transitions, two titles and a seed.
	if all := allFrames(t, c); c.Info().Duration != 17500*time.Millisecond || all[19].Generation != 0 || all[19].Population != 7 {
		t.Errorf("%+v is at generation %d once the seed is clear", c.Info(), all[19].Generation)
	}
}

func TestAFilmNotesFastCutsAndTitlesThatNeverShow(t *testing.T) {
	shots := slices.Repeat([]Shot{blank(color.NRGBA{A: 255}, time.Second/10), blank(color.NRGBA{255, 255, 255, 255}, time.Second/10)}, 4)
	shots = append(shots, Shot{Seed: named(t, "pulsar"), Options: Options{Duration: time.Second, Titles: []Title{{Text: "Late", From: 2 * time.Second}}}})
	if notes := notesOf(planFilm(t, shots, Options{Size: filmSize})); !strings.Contains(notes, "strobe") || !strings.Contains(notes, `shot 9: the title "Late" never shows`) {
		t.Errorf("got %q", notes)
	}
}
