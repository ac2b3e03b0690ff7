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
func (j *job) newLayer(r image.Rectangle) *layer {
	if j.layers++; j.layers > mostLayers {
		j.fail(errIntricate)
	}
	var pix []uint8
	if n := len(j.spare) - 1; n >= 0 {
		pix, j.spare = j.spare[n], j.spare[:n]
	}
	if need := 4 * r.Dx() * r.Dy(); need > cap(pix) {
		pix = make([]uint8, need)
	}
	return &layer{RGBA: &image.RGBA{Pix: pix[:4*r.Dx()*r.Dy()], Stride: 4 * r.Dx(), Rect: r}}
}

// blank returns a layer that is not given back.
func blank(r image.Rectangle) *layer { return &layer{RGBA: image.NewRGBA(r)} }

// hasRoom reports whether a layer of a size that the file chose may be made.
func (j *job) hasRoom(r image.Rectangle) bool {
	if r.Dx()*r.Dy() > mostPixels {
		j.fail(errIntricate)
	}
	return j.spend(r.Dx() * r.Dy() / 4)
}

func (j *job) release(l *layer) {
	for y := l.drawn.Min.Y; y < l.drawn.Max.Y; y++ {
		clear(l.Pix[l.PixOffset(l.drawn.Min.X, y):][:4*l.drawn.Dx()])
	}
	j.spare, j.layers = append(j.spare, l.Pix), j.layers-1
}

// An ink is red, green, blue and alpha up to 255, premultiplied. Unlike an array, a
// struct stays in registers.
type ink struct{ r, g, b, a float32 }

func (l *layer) at(x, y int) ink {
	p := l.Pix[l.PixOffset(x, y):][:4]
	return ink{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
}

// inside is at, but clear beyond r.
func (l *layer) inside(r image.Rectangle, x, y int) ink {
	if !image.Pt(x, y).In(r) {
		return ink{}
	}
	return l.at(x, y)
}

// within returns the nearest to v from 0 to most, and 0 for NaN.
func within(v, most float32) float32 {
	switch {
	case v > most:
		return most
	case v > 0:
		return v
	}
	return 0
}

func (c ink) clamped() ink {
	alpha := within(c.a, 255)
	return ink{within(c.r, alpha), within(c.g, alpha), within(c.b, alpha), alpha}
}

// set replaces the part r of l.
func (j *job) set(l *layer, r image.Rectangle, f field) {
	if !j.spend(3 * r.Dx() * r.Dy()) {
		return
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			l.put(x, y, f(x, y).clamped())
		}
	}
	l.drawn = l.drawn.Union(r)
}

// blend lays a share of c over a pixel.
func (l *layer) blend(x, y int, c ink, share float32) {
	l.put(x, y, c.times(share).plus(l.at(x, y).times(1-share*c.a/255)))
}

func (l *layer) put(x, y int, c ink) {
	p := l.Pix[l.PixOffset(x, y):][:4]
	p[0], p[1], p[2], p[3] = uint8(c.r+0.5), uint8(c.g+0.5), uint8(c.b+0.5), uint8(c.a+0.5)
}

// lay puts src over dst, with a share for each pixel.
func (j *job) lay(dst, src *layer, share func(x, y int) float32) {
	r := src.drawn
	if !j.spend(r.Dx() * r.Dy()) {
		return
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if c := src.at(x, y); c.a > 0 {
				dst.blend(x, y, c, share(x, y))
			}
		}
	}
	dst.drawn = dst.drawn.Union(r)
}

// A crossing is where an edge meets a line, going down (1) or up (-1).
type crossing struct {
	x       float32
	winding int32
}

// A filler is the memory that fills share. It counts from the corner of a fill's box.
type filler struct {
	lines [][]crossing
	cover []float32
}

// fill paints the inside of o, under m.
func (j *job) fill(dst *layer, o outline, m matrix, evenOdd bool, p paint) {
	r := o.pixels(m, dst.Rect)
	if r.Empty() || !j.spend(r.Dx()*r.Dy()*(1+p.work)) {
		return
	}
	f := &j.fills
	f.lines = append(f.lines, make([][]crossing, max(r.Dy()*j.scans-len(f.lines), 0))...)
	f.cover = append(f.cover[:0], make([]float32, r.Dx()+1)...)
	corner := boxOf(r).corner
	for _, c := range o {
		for i, from := range c.points {
			j.cross(m.of(from).minus(corner), m.of(c.points[(i+1)%len(c.points)]).minus(corner), r.Size())
		}
	}
	for y := 0; y < r.Dy() && j.err == nil; y++ {
		for line := y * j.scans; line < (y+1)*j.scans; line++ {
			f.scan(f.lines[line], evenOdd)
			f.lines[line] = f.lines[line][:0]
		}
		for x, cover := range f.cover[:r.Dx()] {
			if cover > 0 {
				dst.blend(r.Min.X+x, r.Min.Y+y, p.at(r.Min.X+x, r.Min.Y+y), min(cover/float32(j.scans), 1))
			}
		}
		clear(f.cover)
	}
	dst.drawn = dst.drawn.Union(r)
}

// cross notes where an edge meets the lines of a box of that size.
func (j *job) cross(a, b point, size image.Point) {
	winding, scans := int32(1), float64(j.scans)
	if a.y > b.y {
		a, b, winding = b, a, -1
	}
	lineAt := func(y float64) int { return int(min(max(math.Ceil(y*scans-0.5), 0), float64(size.Y)*scans)) }
	first, end := lineAt(a.y), lineAt(b.y)
	if !j.spend(15 * (end - first)) {
		return
	}
	for line := first; line < end; line++ {
		x := a.toward(b, ((float64(line)+0.5)/scans-a.y)/(b.y-a.y)).x
		if !(x > 0) {
			x = 0
		}
		j.fills.lines[line] = append(j.fills.lines[line], crossing{float32(min(x, float64(size.X))), winding})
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
