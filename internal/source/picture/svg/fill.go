package svg

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A layer is a picture that knows where it has been drawn on.
type layer struct {
	*image.RGBA
	drawn image.Rectangle
}

// newLayer returns a clear layer, to be given back with release.
func (j *job) newLayer() *layer {
	if j.layers++; j.layers > mostLayers {
		j.fail(errIntricate)
	}
	if n := len(j.spare) - 1; n >= 0 {
		l := j.spare[n]
		j.spare = j.spare[:n]
		return l
	}
	return &layer{RGBA: image.NewRGBA(image.Rectangle{Max: j.size})}
}

func (j *job) release(l *layer) {
	for y := l.drawn.Min.Y; y < l.drawn.Max.Y; y++ {
		clear(l.Pix[l.PixOffset(l.drawn.Min.X, y):][:4*l.drawn.Dx()])
	}
	l.drawn = image.Rectangle{}
	j.spare, j.layers = append(j.spare, l), j.layers-1
}

// An ink is red, green, blue and alpha up to 255, premultiplied.
type ink [4]float32

func (l *layer) at(x, y int) ink {
	p := l.Pix[l.PixOffset(x, y):][:4]
	return ink{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
}

// blend lays a share of c over a pixel.
func (l *layer) blend(x, y int, c ink, share float32) {
	p, rest := l.Pix[l.PixOffset(x, y):][:4], 1-share*c[3]/255
	for i := range c {
		p[i] = uint8(c[i]*share + float32(p[i])*rest + 0.5)
	}
}

// lay puts src over dst, with a share for each pixel.
func (j *job) lay(dst, src *layer, share func(x, y int) float32) {
	r := src.drawn
	if !j.spend(r.Dx() * r.Dy()) {
		return
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if c := src.at(x, y); c[3] > 0 {
				dst.blend(x, y, c, share(x, y))
			}
		}
	}
	dst.drawn = dst.drawn.Union(r)
}

// scans is how many lines cross each row of pixels. Along them, cover is exact.
const scans = 4

// A crossing is where an edge meets a line, going down (1) or up (-1).
type crossing struct {
	x       float32
	winding int32
}

// A filler is the memory that fills share.
type filler struct {
	lines [side * scans][]crossing
	cover [side + 1]float32
}

// fill paints the inside of o, under m.
func (j *job) fill(dst *layer, o outline, m matrix, evenOdd bool, p paint) {
	var h hull
	h.add(o, m)
	if size := h.box().size.length(); math.IsNaN(size) || math.IsInf(size, 0) {
		return // flattened by its transform, or beyond any page
	}
	within := func(v float64, most int) int { return int(min(max(v, 0), float64(most))) }
	r := image.Rect(within(h.low.x, j.size.X), within(h.low.y, j.size.Y), within(h.high.x+1, j.size.X), within(h.high.y+1, j.size.Y))
	if r.Empty() || !j.spend(r.Dx()*r.Dy()*(1+p.work)) {
		return
	}
	for _, c := range o {
		for i, from := range c.points {
			j.cross(m.of(from), m.of(c.points[(i+1)%len(c.points)]), r)
		}
	}
	f := &j.fills
	for y := r.Min.Y; y < r.Max.Y && j.err == nil; y++ {
		for line := y * scans; line < (y+1)*scans; line++ {
			f.scan(f.lines[line], evenOdd)
			f.lines[line] = f.lines[line][:0]
		}
		for x := r.Min.X; x < r.Max.X; x++ {
			if f.cover[x] > 0 {
				dst.blend(x, y, p.at(x, y), min(f.cover[x]/scans, 1))
			}
		}
		clear(f.cover[r.Min.X : r.Max.X+1])
	}
	dst.drawn = dst.drawn.Union(r)
}

// cross notes where an edge meets the lines of r.
func (j *job) cross(a, b point, r image.Rectangle) {
	winding := int32(1)
	if a.y > b.y {
		a, b, winding = b, a, -1
	}
	lineAt := func(y float64) int {
		return int(min(max(math.Ceil(y*scans-0.5), float64(r.Min.Y*scans)), float64(r.Max.Y*scans)))
	}
	first, end := lineAt(a.y), lineAt(b.y)
	if !j.spend(15 * (end - first)) {
		return
	}
	for line := first; line < end; line++ {
		x := a.toward(b, ((float64(line)+0.5)/scans-a.y)/(b.y-a.y)).x
		if !(x > float64(r.Min.X)) {
			x = float64(r.Min.X)
		}
		j.fills.lines[line] = append(j.fills.lines[line], crossing{float32(min(x, float64(r.Max.X))), winding})
	}
}

// scan adds to cover the parts of a line that are inside.
func (f *filler) scan(line []crossing, evenOdd bool) {
	slices.SortFunc(line, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
	var winding int32
	for i, c := range line[:max(len(line)-1, 0)] {
		if winding += c.winding; winding == 0 || evenOdd && winding%2 == 0 {
			continue
		}
		from, to := int(c.x), int(line[i+1].x)
		for x := from; x < to; x++ {
			f.cover[x]++
		}
		f.cover[from] -= c.x - float32(from)
		f.cover[to] += line[i+1].x - float32(to)
	}
}
