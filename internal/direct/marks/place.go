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
	ls, all := &Labels{Timing: t}, placer{Timing: t, stage: stage}
	for _, g := range samples {
		all.frames = append(all.frames, newCrowd(g, stage, size))
	}
	for _, l := range labels {
		p, err := newPlaced(l, f, size, stage)
		if err != nil {
			return nil, err
		}
		ls.all = append(ls.all, p)
		all.each(p, func(c *crowd, target, _ box) { c.add(c.targets, target, 1) })
	}
	// The second round lets the first labels make way for the last.
	for round := range min(len(labels), 2) {
		ls.Crowded = false
		for _, p := range ls.all {
			if round > 0 {
				all.occupy(p, -1)
			}
			ls.Crowded = all.choose(p, size) > 0.12 || ls.Crowded
			all.occupy(p, 1)
		}
	}
	return ls, nil
}

// A placer knows what is taken in each sample, so that no label has to ask the others.
type placer struct {
	Timing
	stage  image.Point
	frames []*crowd
}

// each calls do for the samples in which a label shows.
func (pl *placer) each(p *placedLabel, do func(c *crowd, target, text box)) {
	for _, c := range pl.frames {
		if target, text, strength := p.boxes(pl.Timing, float64(c.Generation), c.View, pl.stage); strength > 0 {
			do(c, target, text)
		}
	}
}

// occupy takes the place of a label's text and arrow, or with -1 gives it back.
func (pl *placer) occupy(p *placedLabel, n int16) {
	pl.each(p, func(c *crowd, target, text box) {
		c.add(c.texts, text.grown(p.size/3), n)
		for _, probe := range p.probes(target, text) {
			c.add(c.arrows, probe, n)
		}
	})
}

// choose gives a label its best place, and returns its clash there.
func (pl *placer) choose(p *placedLabel, size float64) (clash float64) {
	const directions = 16
	best, least := *p, math.Inf(1)
	for _, gap := range [...]float64{1.4, 2.4, 3.6, 5, 7, 10} {
		for k := range directions {
			// Short arrows read best, and those that are straight or at 45 degrees.
			cost := 0.01*gap + [...]float64{0, 0.008, 0.004, 0.008}[k%4] + 1e-4*float64(k)
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / directions)
			longer := max(math.Abs(sin), math.Abs(cos))
			p.away, p.gap = script.Point{X: sin / longer, Y: -cos / longer}, gap*size
			if c := pl.clash(p, least-cost); c+cost < least {
				best, least, clash = *p, c+cost, c
			}
		}
	}
	*p = best
	return clash
}

// clash returns about the share of a label that is in the way: mostly the mean of all
// frames, but also the worst. It stops counting at a limit.
func (pl *placer) clash(p *placedLabel, limit float64) float64 {
	var sum, worst, shown float64
	for _, c := range pl.frames {
		// Where no place is clear, a few frames tell the bad from the worse.
		const hopeless = 0.5
		frames := float64(len(pl.frames))
		if limit > hopeless {
			frames = max(shown, 3)
		}
		if 0.6*sum/frames+0.4*worst >= limit {
			return math.Inf(1)
		}
		target, text, strength := p.boxes(pl.Timing, float64(c.Generation), c.View, pl.stage)
		if strength == 0 {
			continue
		}
		// What is over cells counts in full, and what is over a label or leaves no room for its arrow for more.
		near := text.grown(p.size / 3)
		area := 2*c.busy(near) + 4*text.grown(1.2*p.size).overlap(target) + 8*near.overlap(target)
		// An outline round its own target is not in the way.
		around := c.targets[c.index(target.x, target.y)] - 1
		cost := area/(4*near.rx*near.ry) + 6*c.share(c.texts, near, 0) + 2*c.share(c.targets, near, around) + 4*c.share(c.arrows, near, 0)
		for i, probe := range p.probes(target, text) {
			if cost += 0.2 * c.share(c.texts, probe, 0); i < probes-1 { // the tip is meant to be near cells
				cost += 0.025 * min(c.busy(probe), 1)
			}
		}
		sum, worst, shown = sum+cost, max(worst, cost), shown+1
	}
	return 0.6*sum/max(shown, 1) + 0.4*worst
}

const probes = 6

// probes returns some places along a label's arrow, from its tail.
func (p *placedLabel) probes(target, text box) (all [probes]box) {
	from, to := p.leader(target, text, 0)
	for i := range all {
		t := (float64(i) + 0.5) / probes
		all[i] = box{from.X + t*(to.X-from.X), from.Y + t*(to.Y-from.Y), p.size / 8, p.size / 8}
	}
	return all
}
