package marks

import (
	"image"
	"math"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

// Place finds for each label the side of its target, and the distance, at which it
// is clearest of the cells and the other labels throughout. It keeps that place, so
// that it never jumps about.
func Place(labels []Label, t Timing, f *font.Font, size float64, stage image.Point, samples []*Sample) (*Labels, error) {
	ls, all := &Labels{Timing: t}, placer{t, stage, samples}
	for _, l := range labels {
		p, err := newPlaced(l, f, size, stage)
		if err != nil {
			return nil, err
		}
		ls.all = append(ls.all, p)
		all.each(p, func(c *Sample, target, _ box) { add(c.targets, target, 1) })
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

// A placer knows what is taken in each sample.
type placer struct {
	Timing
	stage  image.Point
	frames []*Sample
}

// each calls do for the samples in which a label shows.
func (pl *placer) each(p *placedLabel, do func(c *Sample, target, text box)) {
	for _, c := range pl.frames {
		if target, text, strength := p.boxes(pl.Timing, float64(c.Generation), c.View, pl.stage); strength > 0 {
			do(c, target, text)
		}
	}
}

// occupy takes the place of a label's text and arrow, or with -1 gives it back.
func (pl *placer) occupy(p *placedLabel, n float32) {
	pl.each(p, func(c *Sample, target, text box) {
		add(c.texts, text.grown(p.size/3), n)
		for _, probe := range p.probes(target, text) {
			add(c.arrows, probe, n)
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
		area := 4*text.grown(1.2*p.size).overlap(target) + 8*near.overlap(target)
		// An outline round its own target is not in the way.
		around := *c.targets.Patch(int(target.x), int(target.y)) - 1
		cost := area/(4*near.rx*near.ry) + 2*share(c.live, near, 0) + 6*share(c.texts, near, 0) + 2*share(c.targets, near, around) + 4*share(c.arrows, near, 0)
		for i, probe := range p.probes(target, text) {
			if cost += 0.2 * share(c.texts, probe, 0); i < probes-1 { // the tip is meant to be near cells
				cost += 0.025 * share(c.live, probe, 0)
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
