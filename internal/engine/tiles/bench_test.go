package tiles

import (
	"image"
	"testing"

	"github.com/liferender/liferender/internal/cells"
)

func BenchmarkAdvance(b *testing.B) {
	square := func(side int) *cells.Field { return soup(seeded(1), image.Rect(0, 0, side, side), 2) }
	for _, run := range []struct {
		name, rule  string
		start       *cells.Field
		generations int64
	}{
		{"soup", "B3/S23", square(2048), 1000},
		{"acorn", "B3/S23", picture(acorn), 100_000},
		{"gun", "B3/S23", picture(gosperGun), 10_000},
		{"torus", "B3/S23:T480,270", square(480), 600},
		{"highlife", "B36/S23", square(512), 200},
		{"isotropic", "B2n3/S23-q", square(512), 200},
		{"generations", "345/2/4", square(512), 200},
	} {
		b.Run(run.name, func(b *testing.B) {
			c, work := configFor(b, run.rule), int64(0)
			for b.Loop() {
				w := mustNew(b, run.start, c)
				advance(b, w, run.generations)
				work += w.Work()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(work), "ns/work")
		})
	}
}

func BenchmarkSurvey(b *testing.B) {
	start := picture(acorn)
	for b.Loop() {
		w := mustNew(b, start, Config{})
		for w.Generation() < 5000 && w.Population() > 0 && !w.Bounds().Empty() {
			if err := run(w, 1); err != nil {
				b.Fatal(err)
			}
		}
	}
}

func BenchmarkNew(b *testing.B) {
	start := picture(rPentomino).Moved(image.Pt(9, 9))
	for b.Loop() {
		mustNew(b, start, Config{})
	}
}
