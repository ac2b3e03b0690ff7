package marks

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

var tenPixels = camera.View{Pixels: 10, Bin: 1}

// place labels so many blocks, which stand in rows on a stage, through 40 samples.
func place(tb testing.TB, n int, stage image.Point) *Labels {
	tb.Helper()
	side := int(math.Ceil(math.Sqrt(float64(n))))
	labels, samples := make([]Label, n), make([]*Sample, 40)
	for i := range labels {
		labels[i] = Label{Text: fmt.Sprint("block ", i), At: image.Pt((2*(i%side)+1)*stage.X/20/side, (2*(i/side)+1)*stage.Y/20/side), Size: image.Pt(2, 2).Mul(i % 2)}
	}
	for i := range samples {
		samples[i] = NewSample(int64(i), tenPixels, stage, 16)
		for _, l := range labels {
			samples[i].Add(image.Rect(0, 0, 2, 2).Add(l.At))
		}
	}
	placed, err := Place(labels, Timing{Last: 39}, nil, 16, stage, samples)
	if err != nil {
		tb.Fatal(err)
	}
	return placed
}

func TestManyLabelsKeepApart(t *testing.T) {
	stage := image.Pt(900, 800)
	var taken []box
	for _, p := range place(t, 100, stage).all {
		_, text, _ := p.boxes(Timing{}, 0, tenPixels, stage)
		if slices.ContainsFunc(taken, func(b box) bool { return b.overlap(text) > 0 }) {
			t.Errorf("%q lies on another", p.Text)
		}
		taken = append(taken, text)
	}
}

func TestEveryLabelHasALeader(t *testing.T) {
	look := Sheet{Look: &script.Look{Stage: image.Pt(400, 300)}}
	for name, l := range map[string]Label{
		"a cell": {At: image.Pt(9, 9)}, "a corner": {}, "a region": {At: image.Pt(9, 9), Size: image.Pt(9, 9)}, "the whole view": {Size: image.Pt(40, 30)},
	} {
		l.Text = name
		placed, err := Place([]Label{l}, Timing{}, nil, 16, look.Stage, []*Sample{NewSample(0, tenPixels, look.Stage, 16)})
		if err != nil {
			t.Fatal(err)
		}
		if all := placed.Part(look)(script.Facts{View: tenPixels}); !slices.ContainsFunc(all, func(m script.Mark) bool {
			return m.Kind == script.ArrowMark && math.Hypot(m.To.X-m.From.X, m.To.Y-m.From.Y) >= 15 && image.Pt(int(m.To.X), int(m.To.Y)).In(m.Within)
		}) {
			t.Errorf("%s has the marks %+v", name, all)
		}
	}
}

func BenchmarkPlace(b *testing.B) {
	for _, n := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				place(b, n, image.Pt(900, 600))
			}
		})
	}
}
