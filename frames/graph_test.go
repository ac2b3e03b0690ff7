package frames

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/seeds"
)

// graphsOf returns the layers of a clip's graphs.
func graphsOf(c *Clip) []script.Layer {
	return slices.DeleteFunc(slices.Clone(c.planned().Script.Scenes[0].Layers), func(l script.Layer) bool {
		m, ok := l.Content.(*script.Marks)
		return !ok || m.Inks == nil
	})
}

// A reading is what a reader finds on a graph: its dots, by the numbers on its axes.
type reading struct {
	generations, populations []float64
	logAcross, logUp         bool
	// drawnTo is the x at which the curve ends, and dotAt that of the last dot.
	drawnTo, dotAt float64
	words          []string
}

func readGraph(t *testing.T, l script.Layer, f script.Facts) (r reading) {
	t.Helper()
	var across, up [][2]float64 // pixels and numbers
	var dots []script.Point
	for _, m := range l.Content.(*script.Marks).Draw(f) {
		v, err := strconv.ParseFloat(strings.NewReplacer(",", "", "k", "e3", "M", "e6", "B", "e9", "T", "e12").Replace(m.Text), 64)
		switch r.words = append(r.words, m.Text); {
		case m.Kind == script.CurveMark && m.Path == nil:
			dots, r.dotAt = append(dots, m.From), m.From.X
		case m.Kind == script.CurveMark:
			if r.drawnTo = m.Points()[len(m.Points())-1].X; !m.Within.Empty() {
				r.drawnTo = float64(m.Within.Max.X)
			}
		case err == nil && m.Anchor == 1:
			up = append(up, [2]float64{m.From.Y, v})
		case err == nil && m.Anchor == 0.5:
			across = append(across, [2]float64{m.From.X, v})
		}
	}
	if len(across) < 3 || len(up) < 2 {
		t.Fatalf("the axes have only %q", r.words)
	}
	scale := func(ticks [][2]float64) (at func(float64) float64, log bool) {
		a, b := ticks[0], ticks[min(len(ticks)-1, 2)]
		if log = a[1] > 0 && ticks[1][1] >= 10*a[1]; log {
			return func(p float64) float64 { return a[1] * math.Pow(b[1]/a[1], (p-a[0])/(b[0]-a[0])) }, true
		}
		return func(p float64) float64 { return a[1] + (b[1]-a[1])*(p-a[0])/(b[0]-a[0]) }, false
	}
	generation, logAcross := scale(across)
	population, logUp := scale(up)
	for _, p := range dots {
		r.generations, r.populations = append(r.generations, generation(p.X)), append(r.populations, population(p.Y))
	}
	r.logAcross, r.logUp = logAcross, logUp
	return r
}

func TestAGraphReadsAsItsFramesCount(t *testing.T) {
	for name, c := range map[string]struct {
		seed       string
		o          Options
		grows, log bool
	}{
		"a run":       {seed: "diehard", o: Options{Until: 135}, grows: true},
		"backwards":   {seed: "diehard", o: Options{Start: 20, Frames: 30, Step: 3, Reverse: true}, grows: true},
		"keys":        {seed: "pi", o: Options{Keys: []Key{{Generation: new(int64(0))}, {Time: time.Second, Generation: new(int64(90))}, {Time: 2 * time.Second, Generation: new(int64(9))}}, Tween: new(0)}, grows: true},
		"a loop":      {seed: "pentadecathlon", o: Options{Loop: true}},
		"a gun":       {seed: "gosper-gun"},
		"a far still": {seed: "gosper-gun", o: Options{Start: 1e12, Frames: 1}, log: true},
	} {
		c.o.Graph, c.o.Size, c.o.Formats = true, image.Pt(640, 360), []Format{RGBA}
		clip := plan(t, named(t, c.seed), c.o)
		run, graph := clip.planned().Script.Lead(), graphsOf(clip)[0]
		for _, f := range allFrames(t, clip) {
			r, generation, near := readGraph(t, graph, script.Facts{Generation: float64(f.Generation), Count: script.Count{Population: f.Population}}), float64(f.Generation), 0.02
			if run.Timeline.Loop {
				generation -= float64(run.Generation(0))
			}
			if c.log {
				near = 0.4
			}
			if math.Abs(r.generations[0]-generation) > 0.6+near*generation || math.Abs(r.populations[0]-float64(f.Population)) > 1+near*float64(f.Population) {
				t.Fatalf("%s: generation %v has %d cells, and the graph reads %+v", name, generation, f.Population, r)
			}
			if r.logAcross != c.log || r.logUp != c.log || c.grows && math.Abs(r.drawnTo-r.dotAt) > 1 || !c.grows && r.drawnTo < 600 {
				t.Fatalf("%s, generation %v: %+v", name, generation, r)
			}
		}
	}
}

func TestAGraphBreaksNoLoop(t *testing.T) {
	checkSeam(t, plan(t, named(t, "gosper-gun"), Options{Graph: true, Cell: 6, Formats: []Format{RGBA}}))
}

func TestAStillWithNoPastToRunLooksAhead(t *testing.T) {
	r := readGraph(t, graphsOf(plan(t, named(t, "diehard"), Options{Graph: true, Formats: []Format{PNG}}))[0], script.Facts{Generation: 130})
	if math.Abs(r.generations[0]-130) > 1 || math.Abs(r.populations[0]) > 0.5 {
		t.Errorf("the diehard's end reads %+v", r)
	}
	onTorus := must(named(t, "glider").In(seeds.World{Board: image.Pt(8, 8), Wrap: true}))(t)
	c := plan(t, onTorus, Options{Graph: true, Start: 1e12, Formats: []Format{PNG}})
	if r := readGraph(t, graphsOf(c)[0], script.Facts{Generation: 1e12}); !slices.Contains(r.words, "1,000,000,000,000") || !slices.Contains(r.words, "+100") {
		t.Errorf("got %q", r.words)
	}
}

func TestPanelsShareAScaleAndAStripHasOneGraph(t *testing.T) {
	o := Options{Graph: true}
	both := graphsOf(must(PlanPanels(t.Context(), []Panel{{named(t, "blinker"), o}, {named(t, "pi"), o}}, Options{Frames: 80, Step: 1}))(t))
	if a, b := readGraph(t, both[0], script.Facts{}), readGraph(t, both[1], script.Facts{}); !slices.Equal(a.words, b.words) || math.Round(a.populations[0]) != 3 {
		t.Errorf("got %+v and %+v", a, b)
	}
	strip := graphsOf(plan(t, named(t, "diehard"), Options{Graph: true, Strip: StripNumbered, Frames: 4, Step: 40}))
	if r := readGraph(t, strip[0], script.Facts{}); len(strip) != 1 || len(r.generations) != 4 || math.Round(r.generations[2]) != 80 {
		t.Errorf("%d graphs, of which the first reads %+v", len(strip), r)
	}
}

func TestAGraphLiesOnNoCellsTitleOrLogo(t *testing.T) {
	o := Options{Graph: true, Frames: 3, Size: image.Pt(640, 480), Titles: []Title{{Text: "Life"}}, Logo: image.NewGray(image.Rect(0, 0, 9, 9)), Formats: []Format{RGBA}}
	for name, c := range map[string]*Clip{
		"a clip": plan(t, named(t, "pi"), o),
		"panels": must(PlanPanels(t.Context(), []Panel{{named(t, "pi"), o}, {named(t, "acorn"), o}}, o))(t),
		"a card": must(Card{Text: "Hi"}.Plan(t.Context(), o))(t),
	} {
		for _, l := range c.planned().Script.Scenes[0].Layers {
			switch graphs := graphsOf(c); l.Content.(type) {
			case *script.Life, *script.Type, *script.Picture:
				if len(graphs) == 0 || slices.ContainsFunc(graphs, func(g script.Layer) bool { return g.Box.Overlaps(l.Box) }) {
					t.Errorf("%s: a %T is at %v, and the graphs are %v", name, l.Content, l.Box, graphs)
				}
			}
		}
	}
}

func TestAGraphIsDrawnAlikeInPixelsAndSVG(t *testing.T) {
	c := plan(t, named(t, "diehard"), Options{Graph: true, Start: 120, Size: image.Pt(1200, 700), Formats: []Format{SVG, PNG}})
	cmd := exec.Command(testenv.Program(t, "rsvg-convert"))
	cmd.Stdin = bytes.NewReader(encode(t, c, SVG))
	graph := graphsOf(c)[0]
	for _, file := range [][]byte{must(cmd.Output())(t), encode(t, c, PNG)} {
		m, marks := toNRGBA(must(png.Decode(bytes.NewReader(file)))(t)), graph.Content.(*script.Marks).Draw(script.Facts{})
		curve := marks[slices.IndexFunc(marks, func(m script.Mark) bool { return m.Kind == script.CurveMark })]
		for _, p := range curve.Points()[1:100] {
			if got := m.NRGBAAt(int(p.X), graph.Box.Min.Y+int(p.Y)); got.R < curve.Color.R/2 {
				t.Fatalf("the curve is %v at %v", got, p)
			}
		}
	}
}

func BenchmarkGraphAt1080p(b *testing.B) {
	o := Options{Graph: true, Camera: CameraReveal, Duration: 5 * time.Second, FPS: 60, Size: image.Pt(1920, 1080), Formats: []Format{Y4M}}
	c := must(Plan(b.Context(), named(b, "acorn"), o))(b)
	for b.Loop() {
		if err := c.Encode(b.Context(), io.Discard, Y4M); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*c.Info().Frames)/b.Elapsed().Seconds(), "frames/s")
}
