package svg

import (
	"image"
	"math"
)

// A sweep changes a line of pixels by their neighbours within a radius. The line
// has clear ends of three times that. spare is as long, and may be overwritten.
type sweep func(line, spare []ink, radius float64)

// swept returns the part r of a field after a sweep across, and one down.
func (j *job) swept(in field, r image.Rectangle, radii point, f sweep) field {
	end := func(radius float64) float64 { return math.Ceil(3*radius) + 3 }
	w, h := r.Dx(), r.Dy()
	work := 4 * ((float64(w)+2*end(radii.x))*float64(h) + (float64(h)+2*end(radii.y))*float64(w))
	if !(work < float64(j.allowed) && end(max(radii.x, radii.y)) < float64(anywhere.Max.X)) {
		j.fail(errIntricate)
	}
	if j.err != nil || !j.spend(int(work)) {
		return in
	}
	all := make([]ink, w*h)
	for i := range all {
		all[i] = in(r.Min.X+i%w, r.Min.Y+i/w)
	}
	pass := func(lines, apart, length, step int, radius float64) {
		end := int(end(radius))
		line, spare := make([]ink, length+2*end), make([]ink, length+2*end)
		for n := 0; n < lines && radius > 0; n++ {
			clear(line)
			for i := range length {
				line[end+i] = all[n*apart+i*step]
			}
			f(line, spare, radius)
			for i := range length {
				all[n*apart+i*step] = line[end+i]
			}
		}
	}
	pass(h, w, w, 1, radii.x)
	pass(w, 1, h, w, radii.y)
	return func(x, y int) ink { return all[(y-r.Min.Y)*w+x-r.Min.X] }
}

// blur comes close to Gauss's curve with three boxes. Their outermost pixels count
// in part, which makes the variance exact.
func blur(line, spare []ink, deviation float64) {
	variance := deviation * deviation / 3
	half := math.Floor((math.Sqrt(12*variance+1) - 1) / 2)
	part := (2*half + 1) * (half*(half+1) - 3*variance) / (6 * (variance - (half+1)*(half+1)))
	n, weight := int(half), float32(1/(2*half+1+2*part))
	for range 3 {
		copy(spare, line)
		var sum ink
		for _, c := range spare[:2*n+1] {
			sum = sum.plus(c)
		}
		for i := n + 1; i < len(line)-n-1; i++ {
			before, after := spare[i-n-1], spare[i+n+1]
			sum = sum.plus(spare[i+n].plus(before.times(-1)))
			line[i] = sum.plus(before.plus(after).times(float32(part))).times(weight)
		}
	}
}

func dilate(line, spare []ink, radius float64) { extreme(line, spare, radius, 1) }
func erode(line, spare []ink, radius float64)  { extreme(line, spare, radius, -1) }

// extreme gives each level the greatest near it, or for a sign of -1 the least.
// It doubles the span that each pixel has seen.
func extreme(line, spare []ink, radius float64, sign float32) {
	n := int(math.Round(radius))
	copy(spare, line)
	for span := 1; span < 2*n+1; span *= 2 {
		step := min(span, 2*n+1-span)
		for i := range len(spare) - step {
			c, d := spare[i].times(sign), spare[i+step].times(sign)
			spare[i] = ink{max(c.r, d.r), max(c.g, d.g), max(c.b, d.b), max(c.a, d.a)}.times(sign)
		}
	}
	copy(line[n:], spare)
}
