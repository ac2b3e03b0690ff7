package picture

import (
	"image"
	"slices"
)

// noise is the most by which a plain colour varies, as it does in a JPEG.
const noise = 0.04

// pale is the least by which a part of a subject differs from a plain ground.
const pale = 2 * noise

// separate returns how much each cell belongs to the subject, from 0 to 1, and
// the level above which it is live. It fails for a blank picture.
func separate(s scene, o Options) (ink grid[float32], cut float32, ok bool) {
	if s.isBlank() {
		return ink, 0, false
	}
	if !s.isPlain && o.Threshold == 0 && !o.Dither {
		s = s.levelled()
	}
	if s.isPlain && o.Threshold == 0 {
		ink = mapped(s.grid, s.ground.difference)
		if o.Dither {
			return stretch(ink, noise, slices.Max(ink.values)), 0.5, true
		}
		// The limit keeps the mid-tones of a logo that also has black in it.
		cut = min(max(otsu(ink.values), noise), 0.45)
		if s.outline > 0 {
			cut = min(cut, 0.75*s.outline) // and this a grey body, which is no ground
		}
		return ink, cut, true
	}
	ink, cut = mapped(s.grid, tone.brightness), float32(o.Threshold)
	if s.subjectIsDark(ink) {
		ink, cut = mapped(ink, func(v float32) float32 { return 1 - v }), 1-cut
	}
	switch {
	case o.Threshold != 0:
		return ink, cut, true
	case o.Dither:
		sorted := slices.Sorted(slices.Values(ink.values))
		outliers := len(sorted) / 50
		return stretch(ink, sorted[outliers], sorted[len(sorted)-1-outliers]), 0.5, true
	}
	ink = evenOut(ink)
	return ink, otsu(ink.values), true
}

// subjectIsDark reports whether the background is the brighter part of s.
func (s scene) subjectIsDark(brightness grid[float32]) bool {
	cut := otsu(brightness.values)
	if s.isPlain {
		return s.ground.brightness() > cut
	}
	isBright := func(v float32) bool { return v > cut }
	return 2*share(margin(brightness), isBright)+share(brightness.values, isBright) >= 1.5
}

func share[T any](values []T, test func(T) bool) float64 {
	n := 0
	for _, v := range values {
		if test(v) {
			n++
		}
	}
	return float64(n) / float64(len(values))
}

// stretch maps the values from low to high on to 0 to 1.
func stretch(g grid[float32], low, high float32) grid[float32] {
	return mapped(g, func(v float32) float32 { return min(max((v-low)/max(high-low, noise), 0), 1) })
}

// evenOut weakens broad changes of brightness, such as a shadow across a page,
// so that one threshold finds the detail in both the light and the dark parts.
func evenOut(g grid[float32]) grid[float32] {
	const strength = 0.5
	radius := max(g.size.X, g.size.Y)/12 + 1
	broad := blurAndTranspose(blurAndTranspose(g, radius), radius)
	out := newGrid[float32](g.size)
	for i, v := range g.values {
		out.values[i] = (v + strength*(1-broad.values[i])) / (1 + strength)
	}
	return out
}

// blurAndTranspose averages along rows. Applied twice, it blurs both ways.
func blurAndTranspose(g grid[float32], radius int) grid[float32] {
	w, h := g.size.X, g.size.Y
	out, sums := newGrid[float32](image.Pt(h, w)), make([]float64, w+1)
	for y := range h {
		for x, v := range g.values[y*w:][:w] {
			sums[x+1] = sums[x] + float64(v)
		}
		for x := range w {
			from, to := max(x-radius, 0), min(x+radius+1, w)
			out.values[x*h+y] = float32((sums[to] - sums[from]) / float64(to-from))
		}
	}
	return out
}

// otsu returns the level that best parts values, which are from 0 to 1, in
// two: by Otsu's method, the one with most variance between the parts.
func otsu(values []float32) float32 {
	const levels = 256
	var counts [levels]float64
	var sum float64
	for _, v := range values {
		level := min(max(int(v*levels), 0), levels-1)
		counts[level]++
		sum += float64(level)
	}
	var below, belowSum, most float64
	var first, last int // the equally good levels, across a gap in the values
	for level, n := range counts {
		below, belowSum = below+n, belowSum+n*float64(level)
		above := float64(len(values)) - below
		if below == 0 || above == 0 {
			continue
		}
		apart := belowSum/below - (sum-belowSum)/above
		if variance := below * above * apart * apart; variance > most {
			most, first, last = variance, level, level
		} else if n == 0 && last == level-1 {
			last = level
		}
	}
	return float32(first+last+2) / (2 * levels)
}
