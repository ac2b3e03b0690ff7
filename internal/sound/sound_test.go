package sound

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/wav"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/compose"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
	"github.com/liferender/liferender/internal/sound/soundtest"
)

// The canvas has 10 pixels for each band, a cell is a pixel, and a beat is 5 ticks.
var canvas = image.Rect(0, 0, 100, 10*bands)

const tick = wav.Rate / 25

// A birth is so many at one cell, in some takes.
type birth struct {
	from, to int
	at       image.Point
	count    float64
}

// A stage makes scenes whose births are given.
type stage map[*script.Run][]birth

func (st stage) scene(ticks int, births ...birth) script.Scene {
	run := &script.Run{
		Timeline: timeline.Timeline{Takes: ticks}, Generation: func(take int) int64 { return int64(take) + 1 },
		Camera: camera.Fixed(camera.View{Pixels: 1, Bin: 1}),
	}
	st[run] = births
	return script.Scene{Ticks: ticks, Layers: []script.Layer{{Content: &script.Life{Run: run}, Box: canvas}}}
}

func scriptOf(loops bool, scenes ...script.Scene) *script.Script {
	return &script.Script{Size: canvas.Size(), Rate: codec.Rate{Ticks: 25, Seconds: 1}, Scenes: scenes, Loops: loops}
}

func (st stage) compose(t *testing.T, loops bool, scenes ...script.Scene) *Score {
	t.Helper()
	score, err := Compose(t.Context(), scriptOf(loops, scenes...), func(run *script.Run) Births {
		return func(_ context.Context, take int, born func(image.Rectangle, float64)) error {
			for _, b := range st[run] {
				if take >= b.from && take < b.to {
					born(image.Rect(0, 0, 1, 1).Add(b.at), b.count)
				}
			}
			return nil
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return score
}

func perform(t *testing.T, score *Score, plays int) (left, right soundtest.Channel) {
	t.Helper()
	var data bytes.Buffer
	if err := score.Write(t.Context(), &data, plays); err != nil {
		t.Fatal(err)
	}
	if want := score.script.Ticks() * plays * tick * wav.SampleBytes; data.Len() != want {
		t.Fatalf("%d bytes, want %d", data.Len(), want)
	}
	return soundtest.Split(data.Bytes())
}

func ticksOf(notes []note) (ticks []int) {
	for _, n := range notes {
		ticks = append(ticks, n.at/tick)
	}
	return ticks
}

func TestHeightIsPitchAndSideIsPanAndActivityIsLoudness(t *testing.T) {
	st := stage{}
	left, right := perform(t, st.compose(t, false, st.scene(200,
		birth{25, 26, image.Pt(5, 125), 1000}, birth{75, 76, image.Pt(95, 35), 1000}, birth{125, 126, image.Pt(95, 35), 4})), 1)
	const c4, a5 = 261.63, 880
	low, high, faint := left.During(1, 1.2).Strength(c4), right.During(3, 3.2).Strength(a5), right.During(5, 5.2).Strength(a5)
	if low < 0.2 || right.During(1, 1.2).Strength(c4) > low/3 || left.During(1, 1.2).Strength(a5) > low/30 {
		t.Errorf("the bottom left is no middle C on the left, where that is %.3f", low)
	}
	if high < 0.15 || left.During(3, 3.2).Strength(a5) > high/3 || right.During(3, 3.2).Strength(c4) > high/30 {
		t.Errorf("the upper right is no high A on the right, where that is %.3f", high)
	}
	if faint > high/2 || faint < high/5 {
		t.Errorf("4 births are %.3f, and 1,000 are %.3f", faint, high)
	}
	if onset := left.During(0, 2).Onset(); onset < 1 || onset > 1.006 {
		t.Errorf("births at 1 s sound at %.4f", onset)
	}
}

func TestEachSceneKeepsItsPulseAndRisesWithItsTransition(t *testing.T) {
	st, steady := stage{}, birth{0, 99, image.Pt(50, 50), 3}
	title := script.Scene{Ticks: 7, Layers: []script.Layer{{Content: &script.Fill{}, Box: canvas}}}
	last := st.scene(20, steady)
	last.Wipe = 12
	notes := st.compose(t, false, title, st.scene(11, steady), title, last).notes
	if got, want := ticksOf(notes), []int{7, 12, 17, 25, 30, 35, 40}; !slices.Equal(got, want) {
		t.Fatalf("notes at ticks %v, want %v", got, want)
	}
	if full := notes[1].strength; notes[3].strength > full/10 || notes[4].strength > 0.6*full || notes[6].strength != full {
		t.Errorf("a scene that comes in over 12 ticks has the notes %v", notes[3:])
	}
}

func TestAFilmPlaysEachShotWhileItShows(t *testing.T) {
	st := stage{}
	shot := func(start, ticks, pitch int, loops bool, into script.Transition) script.Shot {
		s := scriptOf(loops, st.scene(10, birth{0, 99, image.Pt(50, 125-10*pitch), 3}))
		return script.Shot{Start: start, Ticks: ticks, Transition: into, Write: func(context.Context) (*script.Script, error) { return s, nil }}
	}
	film := &script.Film{Shots: []script.Shot{
		shot(0, 18, 0, true, script.Transition{}), shot(18, 22, 1, false, script.Transition{Kind: script.Fade, Ticks: 9}),
		shot(40, 3, 2, true, script.Transition{Kind: script.Cut}), shot(43, 30, 3, false, script.Transition{Kind: script.Crumble, Ticks: 12}),
	}}
	var heard [bands][]note
	for _, n := range st.compose(t, false, script.Scene{Ticks: 73, Layers: []script.Layer{{Content: film}}}).notes {
		heard[n.pitch] = append(heard[n.pitch], n)
	}
	// A loop plays again, and on into a fade. Anything else stops, or is cut short.
	for pitch, want := range map[int][]int{0: {0, 5, 10, 15, 20, 25}, 1: {18, 23}, 2: {40}, 3: {43, 48}, bands - 1: {43}} {
		if got := ticksOf(heard[pitch]); !slices.Equal(got, want) {
			t.Fatalf("pitch %d sounds at ticks %v, want %v", pitch, got, want)
		}
	}
	if full := heard[0][3].strength; heard[0][5].strength > full/5 || heard[1][0].strength > full/5 || heard[1][1].strength < full/2 {
		t.Errorf("across a fade, the notes are %v and %v", heard[0], heard[1])
	}
}

func TestACrumbleIsHeardFromTheSideOnWhichItStarts(t *testing.T) {
	const shots, ticks = 3, 50
	st, film := stage{}, &script.Film{Closes: true}
	quiet := scriptOf(false, st.scene(ticks))
	for i := range shots {
		film.Shots = append(film.Shots, script.Shot{
			Start: i * ticks, Ticks: ticks, Transition: script.Transition{Kind: script.Crumble, Ticks: 20},
			Write: func(context.Context) (*script.Script, error) { return quiet, nil },
		})
	}
	notes := st.compose(t, false, script.Scene{Ticks: shots * ticks, Layers: []script.Layer{{Content: film}}}).notes
	for run := range slices.Chunk(notes, len(notes)/shots) {
		from := film.At(run[0].at / tick).From.Shot
		if first, last := run[0].pan, run[len(run)-1].pan; first == last || first > last != startsOnTheRight(from) {
			t.Errorf("out of shot %d, the sound goes from %d to %d", from, first, last)
		}
	}
}

// startsOnTheRight reports whether that is where the picture of a shot first crumbles.
func startsOnTheRight(shot int) bool {
	const side = 64
	var white, black, both raster.Image
	for m, pixel := range map[*raster.Image][]byte{&white: {0xff, 0xff, 0xff, 0xff}, &black: {0, 0, 0, 0xff}} {
		m.Reset(side, side, raster.TrueColor)
		for range side {
			copy(m.AddRow(), bytes.Repeat(pixel, side))
		}
	}
	dark := color.NRGBA{A: 0xff}
	new(compose.Crumble).Paint(&both, &white, &black, 0.3, shot, dark, []color.NRGBA{dark})
	return both.Row(side / 2)[0] == 0xff
}

func TestWhatDoesNotShowIsNotHeard(t *testing.T) {
	for name, hide := range map[string]func(*script.Layer){
		"masked": func(l *script.Layer) { l.Mask = image.NewAlpha(canvas) },
		"clear":  func(l *script.Layer) { l.Pose = func(int, timeline.Entry) script.Pose { return script.Pose{} } },
		"beside": func(l *script.Layer) { l.Box.Max.X = 40 },
	} {
		st := stage{}
		scene := st.scene(50, birth{0, 50, image.Pt(50, 50), 9})
		hide(&scene.Layers[0])
		if left, _ := perform(t, st.compose(t, false, scene), 1); left.Peak() > 0.04 || left.Peak() < 0.01 {
			t.Errorf("%s: the peak is %.3f, which is not that of the low note", name, left.Peak())
		}
	}
}

func TestALoopCarriesItsTailsAndAllElseFades(t *testing.T) {
	st := stage{}
	scene := st.scene(33, birth{30, 31, image.Pt(50, 75), 9})
	for _, plays := range []int{1, 3} {
		left, _ := perform(t, st.compose(t, true, scene), plays)
		if tail, click := left.During(0, 0.1).Strength(523.25), slices.Concat(left, left).Click(); tail < 0.05 || click > 3e-4 {
			t.Errorf("%d plays of a loop open with a tail of %.3f, and click by %.5f", plays, tail, click)
		}
		left, _ = perform(t, st.compose(t, false, scene), plays)
		if start, end := left[:tick].Peak(), left[len(left)-100:].Peak(); start > 0.005 || end > 0.001 || left.Click() > 3e-4 {
			t.Errorf("%d plays start at %.4f, end at %.4f and click by %.5f", plays, start, end, left.Click())
		}
	}
}

func TestLampsChimeAndTheLastBringsTheChord(t *testing.T) {
	st := stage{}
	scene := st.scene(40)
	lamps := &script.Lamps{Of: scene.Layers[0].Content.Follows(), View: camera.View{Pixels: 1, Bin: 1}}
	for i, on := range []int64{4, 12, 24} {
		lamps.Lamps = append(lamps.Lamps, script.Lamp{At: script.Point{X: 50, Y: float64(70 - 10*i)}, Lit: []script.Span{{On: on, Off: 99}}})
	}
	scene.Layers, scene.Tune = append(scene.Layers, script.Layer{Content: lamps, Box: canvas}), script.Tune{Greets: true, Scale: script.Hirajoshi}
	score := st.compose(t, false, scene)
	if n := score.notes; len(n) != 9 || !slices.Equal(ticksOf(n[:3]), []int{3, 11, 23}) || n[1].pitch <= n[0].pitch || n[1].held || !n[2].held {
		t.Fatalf("the notes are %v", n)
	}
	const eFlat, e = 622.25, 659.26
	if left, _ := perform(t, score, 1); left.During(1.05, 1.35).Strength(eFlat) < 10*left.During(1.05, 1.35).Strength(e) {
		t.Error("the chord is not in the scale of the scene")
	}
}

func TestOneLoudMomentDoesNotTurnTheRestDown(t *testing.T) {
	st := stage{}
	burst := st.scene(25)
	burst.Layers[0].Content.Follows().Blooms = func(take int) bool { return take == 3 || take == 6 }
	quiet := st.scene(400, birth{0, 400, image.Pt(50, 50), 1})
	left, right := perform(t, st.compose(t, false, quiet, burst, quiet), 1)
	var m meter
	for start := 0; start+blockLength <= len(left); start += blockLength {
		var b []sample
		for i := start; i < start+blockLength; i++ {
			b = append(b, sample{float32(left[i]), float32(right[i])})
		}
		m.add(b)
	}
	if peak := max(left.Peak(), right.Peak()); math.Abs(m.loudness()-loudness) > 0.7 || peak > ceiling || left.During(16, 17).Peak() < 1.5*left.During(14, 15).Peak() {
		t.Errorf("%.1f LUFS, with a peak of %.2f", m.loudness(), peak)
	}
}

func TestATrackIsCutOrRepeatedAtItsLevel(t *testing.T) {
	const length = 50 * wav.Rate
	// Neither lap is a whole number of waves. The second is too long to be kept.
	for _, c := range []struct{ lap, reads int }{{10_010, 1}, {24*wav.Rate + 10, 3}, {2 * length, 1}} {
		reads := 0
		track := Track(func(_ context.Context, w io.Writer, _ int) (err error) {
			var data []byte
			for i := range c.lap {
				data = appendSample(data, float32(8192*math.Cos(2*math.Pi*float64(i)/100)), 100)
			}
			for piece := range slices.Chunk(data, 30_001) {
				_, err = w.Write(piece)
			}
			reads++
			return err
		})
		var data bytes.Buffer
		if err := track.Write(t.Context(), &data, length); err != nil || data.Len() != length*wav.SampleBytes || reads != c.reads {
			t.Fatalf("a lap of %d: %d bytes after %d reads, %v", c.lap, data.Len(), reads, err)
		}
		left, right := soundtest.Split(data.Bytes())
		if left[0] != 0.25 || left.During(48.2, 48.21).Peak() != 0.25 || right[length/2] != 100.0/32768 || left[length-99:].Peak() > 1e-4 || left.Click() > 0.005 {
			t.Errorf("a lap of %d: late it is %v, it ends at %v, and clicks by %v", c.lap, left.During(48.2, 48.21).Peak(), left[length-99:].Peak(), left.Click())
		}
	}
	if err := Track(func(context.Context, io.Writer, int) error { return nil }).Write(t.Context(), io.Discard, 9); !errors.Is(err, ErrEmpty) {
		t.Errorf("an empty track gives %v", err)
	}
}
