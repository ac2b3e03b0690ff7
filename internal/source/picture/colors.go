package picture

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// straight returns the colour of s whatever its alpha.
func (s sample) straight() tone {
	alpha := max(s.alpha(), 1e-6)
	return tone{s[0] / alpha, s[1] / alpha, s[2] / alpha}
}

func (t tone) color() color.NRGBA {
	level := func(v float32) uint8 { return uint8(min(v, 1)*0xff + 0.5) }
	return color.NRGBA{level(t[0]), level(t[1]), level(t[2]), 0xff}
}

// liveColors returns the mean colour under each live cell.
func liveColors(samples grid[sample], live *cells.Set) *image.NRGBA {
	m := image.NewNRGBA(image.Rectangle{Max: samples.size})
	for p := range live.All() {
		m.SetNRGBA(p.X, p.Y, samples.at(p).straight().color())
	}
	return m
}

// fineness is how many samples a card's picture has along the side of a dot.
const fineness = 3

// subjectColors returns a colour for each live cell and for all else that is not
// ground: inner detail, or the whole of a photograph. Each is one of the picture's
// main colours rather than a mean, so edges stay clean.
func subjectColors(m image.Image, s scene, live *cells.Set) *image.NRGBA {
	fine := scale(m, s.size.Mul(fineness))
	limit, cutOut := clearLimit(fine), isCutOut(fine)
	// Faint samples are mostly the halo in a JPEG, unless there is a body as faint.
	faint := float32(3 * noise)
	for i, t := range s.values {
		if t.difference(s.ground) <= faint && s.isRim(s.point(i)) {
			faint = pale
		}
	}
	shows := func(v sample) bool {
		return v.alpha() > limit && (cutOut || !s.isPlain || v.straight().difference(s.ground) > faint)
	}
	main := mainTones(fine, shows)
	// A ground that is smoothly shaded is no part of a photograph.
	filled := cutOut || s.isPlain || !s.levelled().isPlain
	colors, votes := image.NewNRGBA(image.Rectangle{Max: s.size}), make([]int, len(main))
	for i := range s.values {
		p, total := s.point(i), 0
		clear(votes)
		for j := range fineness * fineness {
			v := fine.at(p.Mul(fineness).Add(image.Pt(j%fineness, j/fineness)))
			if k := nearestTone(main, v.straight()); shows(v) && k >= 0 {
				votes[k], total = votes[k]+1, total+1
			}
		}
		if total > 0 && (live.Has(p) || filled && 3*total > 2*fineness*fineness) {
			colors.SetNRGBA(p.X, p.Y, main[slices.Index(votes, slices.Max(votes))].color())
		}
	}
	return colors
}

// mainTones returns the commonest colours that are not alike. A sample on an edge
// counts for little, since it is only a mixture of two.
func mainTones(g grid[sample], shows func(sample) bool) (main []tone) {
	const most, levels, alike, rare = 32, 16, 0.09, 0.004
	type bin struct {
		sum    tone
		weight float32
	}
	bins, total := make([]bin, levels*levels*levels), float32(0)
	for i, v := range g.values {
		if !shows(v) {
			continue
		}
		t, weight, index := v.straight(), float32(1), 0
		for _, d := range sides {
			if q := g.point(i).Add(d); q.In(image.Rectangle{Max: g.size}) && g.at(q).difference(v) > alike {
				weight /= 6
			}
		}
		for _, level := range t {
			index = index*levels + min(int(level*levels), levels-1)
		}
		for c := range t {
			bins[index].sum[c] += t[c] * weight
		}
		bins[index].weight, total = bins[index].weight+weight, total+weight
	}
	slices.SortStableFunc(bins, func(a, b bin) int { return cmp.Compare(b.weight, a.weight) })
	for _, b := range bins {
		if b.weight == 0 || len(main) == most {
			break
		}
		t := tone{b.sum[0] / b.weight, b.sum[1] / b.weight, b.sum[2] / b.weight}
		k := nearestTone(main, t)
		// A rare colour is kept only if it is like no other.
		if k < 0 || main[k].difference(t) > alike && (b.weight > rare*total || main[k].difference(t) > 4*alike && b.weight >= 1) {
			main = append(main, t)
		}
	}
	return main
}

// nearestTone returns -1 if there are none.
func nearestTone(tones []tone, t tone) int {
	nearest, least := -1, float32(4)
	for i, u := range tones {
		if d := (u[0]-t[0])*(u[0]-t[0]) + (u[1]-t[1])*(u[1]-t[1]) + (u[2]-t[2])*(u[2]-t[2]); d < least {
			nearest, least = i, d
		}
	}
	return nearest
}
