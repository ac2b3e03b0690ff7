package marks

import (
	"image"
	"math"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/source/font"
)

// A Sample is where the live cells are on the stage in one frame.
type Sample struct {
	Generation int64
	View       camera.View
	// sums[y][x] counts the patches with cells that are above y and to the left of x.
	sums  [][]int32
	patch float64
}

// NewSample returns an empty one. Add its cells, and then Finish it.
func NewSample(generation int64, v camera.View, stage image.Point) *Sample {
	const patches = 160
	g := &Sample{Generation: generation, View: v, patch: max(float64(max(stage.X, stage.Y))/patches, 2)}
	g.sums = make([][]int32, int(float64(stage.Y)/g.patch)+2)
	for y := range g.sums {
		g.sums[y] = make([]int32, int(float64(stage.X)/g.patch)+2)
	}
	return g
}

// patches returns those that a box touches.
func (g *Sample) patches(b box) image.Rectangle {
	at := func(pixels float64, most int) int { return int(min(max(pixels/g.patch, 0), float64(most-1))) }
	w, h := len(g.sums[0]), len(g.sums)
	return image.Rect(at(b.x-b.rx, w), at(b.y-b.ry, h), at(b.x+b.rx+g.patch, w), at(b.y+b.ry+g.patch, h))
}

// Add marks some cells as live.
func (g *Sample) Add(cells image.Rectangle) {
	r := g.patches(boxOf(cells, g.View))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			g.sums[y+1][x+1] = 1
		}
	}
}

// Finish prepares g for questions.
func (g *Sample) Finish() {
	for y := 1; y < len(g.sums); y++ {
		for x := 1; x < len(g.sums[y]); x++ {
			g.sums[y][x] += g.sums[y-1][x] + g.sums[y][x-1] - g.sums[y-1][x-1]
		}
	}
}

// busy returns the area of a box that has cells.
func (g *Sample) busy(b box) float64 {
	r := g.patches(b)
	return g.patch * g.patch * float64(g.sums[r.Max.Y][r.Max.X]-g.sums[r.Min.Y][r.Max.X]-g.sums[r.Max.Y][r.Min.X]+g.sums[r.Min.Y][r.Min.X])
}

// Place finds for each label the side of its target, and the distance, at which it
// is clearest of the cells and the other labels throughout. It keeps that place, so
// that it never jumps about.
func Place(labels []Label, t Timing, f *font.Font, size float64, stage image.Point, samples []*Sample) (*Labels, error) {
	ls := &Labels{Timing: t}
	for _, l := range labels {
		p, err := newPlaced(l, f, size, stage)
		if err != nil {
			return nil, err
		}
		ls.all = append(ls.all, p)
	}
	// The second round lets the first labels make way for the last.
	for round := range min(len(labels), 2) {
		ls.Crowded = false
		for i, p := range ls.all {
			placed := ls.all[:max(i, round*len(labels))]
			best, least, clash := *p, math.Inf(1), 0.0
			for k := range directions * len(gaps) {
				sin, cos := math.Sincos(2 * math.Pi * float64(k%directions) / directions)
				longer := max(math.Abs(sin), math.Abs(cos))
				p.away, p.gap = script.Point{X: sin / longer, Y: -cos / longer}, gaps[k/directions]*size
				if p.Size == (image.Point{}) && k < directions { // no room for an arrow
					continue
				}
				c := ls.clash(p, placed, stage, samples)
				// Short arrows read best, and those that are straight or at 45 degrees.
				if cost := c + 0.01*p.gap/size + [...]float64{0, 0.008, 0.004, 0.008}[k%4] + 1e-4*float64(k%directions); cost < least {
					best, least, clash = *p, cost, c
				}
			}
			*p, ls.Crowded = best, ls.Crowded || clash > 0.12
		}
	}
	return ls, nil
}

const directions = 16

// gaps are those tried between a target and its text, in sizes of type.
var gaps = [...]float64{0.25, 1.7, 2.6, 3.6, 5, 7, 10}

// clash returns about the share of a label that is in the way: mostly the mean of all
// frames, but also the worst.
func (ls *Labels) clash(p *placedLabel, others []*placedLabel, stage image.Point, samples []*Sample) float64 {
	var sum, worst, shown float64
	for _, g := range samples {
		target, text, strength := p.boxes(ls.Timing, float64(g.Generation), g.View, stage)
		if strength == 0 {
			continue
		}
		near := text.grown(p.size / 3)
		// What is over cells counts in full, and what is over a label or its own target for more.
		area, arrow := 2*g.busy(near), 0.0
		if p.Size == (image.Point{}) {
			area += 4 * text.grown(1.3*p.size).overlap(target)
		} else {
			area += 8 * text.grown(p.size/5).overlap(target)
		}
		from, to := near.exit(target), target.exit(near)
		const probes = 6
		probe := func(i int, from, to script.Point) box {
			t := (float64(i) + 0.5) / probes
			return box{from.X + t*(to.X-from.X), from.Y + t*(to.Y-from.Y), p.size / 8, p.size / 8}
		}
		for i := range probes - 1 { // the tip is meant to be near cells
			arrow += min(g.busy(probe(i, from, to)), 1)
		}
		for _, other := range others {
			if other == p {
				continue
			}
			itsTarget, itsText, itShows := other.boxes(ls.Timing, float64(g.Generation), g.View, stage)
			if itShows == 0 {
				continue
			}
			if area += 6 * near.overlap(itsText.grown(p.size/3)); itsTarget.overlap(target) == 0 {
				area += 2 * near.overlap(itsTarget)
			}
			for i := range probes {
				arrow += 8*min(probe(i, from, to).overlap(itsText), 1) + 8*min(probe(i, itsText.exit(itsTarget), itsTarget.exit(itsText)).overlap(near), 1)
			}
		}
		cost := area/(4*near.rx*near.ry) + 0.025*arrow
		sum, worst, shown = sum+cost, max(worst, cost), shown+1
	}
	return 0.6*sum/max(shown, 1) + 0.4*worst
}
