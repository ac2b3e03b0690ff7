package picture

import (
	"image"
	"slices"
)

// margin returns the values near the edges, where the background is expected.
// It is deep enough that a thin frame is the lesser part.
func margin[T any](g grid[T]) []T {
	inner := image.Rectangle{Max: g.size}.Inset(max(min(g.size.X, g.size.Y)/12, 1))
	var values []T
	for i, v := range g.values {
		if !g.point(i).In(inner) {
			values = append(values, v)
		}
	}
	return values
}

// plainGround returns the median colour of the margin, and whether most of the
// margin has that colour.
func plainGround(g grid[tone]) (ground tone, isPlain bool) {
	edge := margin(g)
	ground = median(edge)
	return ground, share(edge, func(t tone) bool { return t.difference(ground) <= noise }) >= 0.7
}

// median returns the median of each channel of tones.
func median(tones []tone) (m tone) {
	channel := make([]float32, len(tones))
	for c := range m {
		for i, t := range tones {
			channel[i] = t[c]
		}
		slices.Sort(channel)
		m[c] = channel[len(channel)/2]
	}
	return m
}

// levelled gives a plain ground to a subject on a smoothly shaded one, such as
// a drawing photographed under a lamp. Any other scene is returned as it is.
func (s scene) levelled() scene {
	shade, flat, ground := shading(s.grid), newGrid[tone](s.size), grey(0.5)
	for i, t := range s.values {
		under := shade(s.point(i))
		for c := range t {
			flat.values[i][c] = t[c] - under[c] + ground[c]
		}
	}
	isGround := func(t tone) bool { return t.difference(ground) <= noise }
	hasSubject := slices.ContainsFunc(flat.values, func(t tone) bool { return t.difference(ground) > 3*noise })
	if hasSubject && share(margin(flat), isGround) >= 0.8 && share(flat.values, isGround) >= 0.5 {
		return scene{flat, ground, true, 0}
	}
	return s
}

// shading returns a smooth surface, a parabola each way, through the colours
// of g at its corners and the middles of its edges.
func shading(g grid[tone]) func(image.Point) tone {
	reach := min(g.size.X, g.size.Y) / 24
	span := g.size.Sub(image.Pt(2*reach+1, 2*reach+1))
	var knots [3][3]tone
	for i := range 9 {
		corner := image.Pt(i%3*span.X/2, i/3*span.Y/2)
		patch := newGrid[tone](image.Pt(2*reach+1, 2*reach+1))
		for j := range patch.values {
			patch.values[j] = g.at(corner.Add(patch.point(j)))
		}
		knots[i/3][i%3] = median(patch.values)
	}
	// The subject hides the centre, so that is inferred.
	for c := range knots[1][1] {
		edges := knots[0][1][c] + knots[1][0][c] + knots[1][2][c] + knots[2][1][c]
		corners := knots[0][0][c] + knots[0][2][c] + knots[2][0][c] + knots[2][2][c]
		knots[1][1][c] = edges/2 - corners/4
	}
	return func(p image.Point) tone {
		x, y := float32(p.X-reach)/float32(max(span.X, 1)), float32(p.Y-reach)/float32(max(span.Y, 1))
		return parabola([3]tone{parabola(knots[0], x), parabola(knots[1], x), parabola(knots[2], x)}, y)
	}
}

// parabola returns the value at x of the curve through k at 0, ½ and 1.
func parabola(k [3]tone, x float32) (t tone) {
	for c := range t {
		t[c] = k[0][c]*(1-x)*(1-2*x) + k[1][c]*4*x*(1-x) + k[2][c]*x*(2*x-1)
	}
	return t
}
