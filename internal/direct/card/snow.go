package card

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
)

// crystal returns the generations in which one cell at 0,0 grows, until it stands still. Its rule
// is B12/S0123456H, and its board six arms of some length, with branches that differ by the number.
func crystal(radius, number int, seed uint64) (generations []*cells.Set) {
	middle := image.Pt(radius, radius)
	first := 2 + int(whole.Noise(seed, number, 0)*2)
	plate := int(whole.Noise(seed, number, 1) * float64(radius) * 0.36)
	b := newBoard(middle.Mul(2).Add(image.Pt(1, 1)), func(p image.Point) bool {
		// In steps along the nearest arm, and then along a branch of it.
		p = p.Sub(middle)
		steps := []int{whole.Abs(p.X), whole.Abs(p.Y), whole.Abs(p.X - p.Y)}
		slices.Sort(steps)
		aside, along := steps[0], steps[1]
		branch := min(float64(along)*0.7, float64(radius-along)*0.75) * (0.55 + 0.45*whole.Noise(seed, number, 2, along))
		return aside == 0 && along <= radius || along+aside <= plate || along >= first && (along-first)%3 == 0 && float64(aside) <= branch+0.5
	})
	for b.live[b.place(middle)] = 1; ; b.step(counting{born: 1<<1 | 1<<2, survives: 1<<7 - 1, hexagonal: true}) {
		now := b.cells().Moved(middle.Mul(-1))
		if n := len(generations); n > 0 && now.Equal(generations[n-1]) {
			return generations
		}
		generations = append(generations, now)
	}
}

// planSnow has crystals grow around the words, drift down and melt, each in a world of its own.
func planSnow(_ context.Context, s *sheet) (writer, error) {
	st := s.stack(0.4)
	cell := s.finestCell(3)
	p := s.sky(st, cell)
	if p == nil {
		return nil, s.tooLong(st.measures)
	}
	words, mask := s.words(p, 0), s.clearOf(p.boxes(), 0.012, 0.04)
	return s.looping(6, 10, func(l *loop) *script.Script {
		const count = 14
		length, radii := min(l.period, 60), []int{17, 5, 11, 7, 14, 4, 9, 6}
		area := float64(s.stage.Dx()*s.stage.Dy()) / float64(s.shorterSide()*s.shorterSide())
		spots := make([]spot, int(count*math.Sqrt(min(area, 3))*float64(l.period)/float64(length)*(1-0.06*float64(l.e.Trail))))
		for i := range spots {
			// The golden ratio spreads those of each size through the period.
			_, share := math.Modf(float64(i) * 0.618)
			spots[i] = spot{radius: min(radii[i%len(radii)], max(s.shorterSide()/cell/8, 3)) * cell, start: int(share * float64(l.period))}
		}
		slices.SortStableFunc(spots, func(a, b spot) int { return b.radius - a.radius })
		l.scatter(spots, p.boxes(), 2*length, 0.3)
		var flakes []script.Layer
		for i, at := range spots {
			flakes = append(flakes, l.flake(crystal(at.radius/cell, i, s.RandomSeed), at, cell, length, i))
			flakes[i].Mask = mask
		}
		return l.scriptOf(flakes, words, "snow crystals", true)
	}), nil
}

// flake returns the layer of a crystal that shows for some length, and passes a spot half-way through.
func (l *loop) flake(grown []*cells.Set, at spot, cell, length, number int) script.Layer {
	const meltTime = 10
	generations := slices.Repeat([]*cells.Set{new(cells.Set)}, l.period)
	for g := range length - 1 {
		generations[(at.start+g)%l.period] = grown[min(g, len(grown)-1)]
	}
	c := l.theme.cells
	style := cellStyle{cell: cell, shape: script.Hexagon, live: stretched([]script.CellInk{{Color: c[0], Size: 1}, {Color: c[min(1+number%2, len(c)-1)], Size: 1}}, 4)}
	reach := at.radius + cell
	layer := l.layer(generations, image.Rect(-reach, -reach, reach, reach).Add(at.at), image.Pt(reach-cell/4, reach-cell*7/16), style)
	// Small ones are further away: fainter, and slower.
	near := min(float64(at.radius)/(0.09*float64(l.shorterSide())), 1)
	fall, sway := (0.05+0.06*near)*float64(l.shorterSide()), whole.Noise(l.RandomSeed, 3, number)*2*math.Pi
	layer.Pose = func(_ int, e timeline.Entry) script.Pose {
		age := l.position(e, at.start)
		t := age/float64(length) - 0.5
		return script.Pose{
			Opacity: (0.45 + 0.55*near) * min(max(float64(length-1)-age, 0)/meltTime, 1),
			Shift:   image.Pt(int(math.Round(0.14*fall*math.Sin(sway+4*t))), int(math.Round(fall*t))),
		}
	}
	return layer
}
