package svg

import (
	"image"
	"math"
	"strings"
)

type point struct{ x, y float64 }

func pointOf(p image.Point) point { return point{float64(p.X), float64(p.Y)} }

// centre returns that of a pixel.
func centre(x, y int) point { return point{float64(x) + 0.5, float64(y) + 0.5} }

// anywhere is larger than any picture that there is room for.
var anywhere = image.Rect(-1<<20, -1<<20, 1<<20, 1<<20)

// pixelsOf rounds a size, to at least one pixel each way.
func pixelsOf(size point) image.Point {
	whole := func(v float64) int { return max(int(within(float32(v+0.5), float32(anywhere.Max.X))), 1) }
	return image.Pt(whole(size.x), whole(size.y))
}

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }
func (p point) length() float64       { return math.Hypot(p.x, p.y) }

// toward returns the point a part of the way to q.
func (p point) toward(q point, part float64) point { return p.plus(q.minus(p).times(part)) }

// A matrix is an affine map, in the order of SVG's matrix(a b c d e f).
type matrix struct{ a, b, c, d, e, f float64 }

var identity = matrix{a: 1, d: 1}

func moving(by point) matrix      { return matrix{1, 0, 0, 1, by.x, by.y} }
func scaling(x, y float64) matrix { return matrix{a: x, d: y} }

func turning(radians float64) matrix {
	sin, cos := math.Sincos(radians)
	return matrix{a: cos, b: sin, c: -sin, d: cos}
}

func (m matrix) of(p point) point { return point{m.a*p.x + m.c*p.y + m.e, m.b*p.x + m.d*p.y + m.f} }

// after returns the map that applies n, and then m.
func (m matrix) after(n matrix) matrix {
	origin := m.of(point{n.e, n.f})
	return matrix{m.a*n.a + m.c*n.b, m.b*n.a + m.d*n.b, m.a*n.c + m.c*n.d, m.b*n.c + m.d*n.d, origin.x, origin.y}
}

func (m matrix) inverse() matrix {
	k := 1 / (m.a*m.d - m.b*m.c)
	return matrix{a: m.d * k, b: -m.b * k, c: -m.c * k, d: m.a * k}.after(moving(point{-m.e, -m.f}))
}

// scales returns by how much m lengthens each axis.
func (m matrix) scales() point { return point{math.Hypot(m.a, m.b), math.Hypot(m.c, m.d)} }

// stretch returns about the most by which m lengthens a line.
func (m matrix) stretch() float64 { return max(m.scales().x, m.scales().y) }

type box struct{ corner, size point }

func boxOf(r image.Rectangle) box { return box{pointOf(r.Min), pointOf(r.Size())} }

// meeting returns the part that b shares with c, which it overlaps.
func (b box) meeting(c box) box {
	near := point{max(b.corner.x, c.corner.x), max(b.corner.y, c.corner.y)}
	far := point{min(b.corner.x+b.size.x, c.corner.x+c.size.x), min(b.corner.y+b.size.y, c.corner.y+c.size.y)}
	return box{near, far.minus(near)}
}

func (b box) outline() outline {
	far := b.corner.plus(b.size)
	return outline{{points: []point{b.corner, {far.x, b.corner.y}, far, {b.corner.x, far.y}}, closed: true}}
}

// unit returns the map from the unit square to b.
func (b box) unit() matrix { return moving(b.corner).after(scaling(b.size.x, b.size.y)) }

// into returns the map that puts b in port, as a preserveAspectRatio says.
func (b box) into(port box, how string) matrix {
	x, y := port.size.x/b.size.x, port.size.y/b.size.y
	switch {
	case strings.Contains(how, "none"):
	case strings.Contains(how, "slice"):
		x, y = max(x, y), max(x, y)
	default:
		x, y = min(x, y), min(x, y)
	}
	share := func(axis string) float64 {
		switch {
		case strings.Contains(how, axis+"Min"):
			return 0
		case strings.Contains(how, axis+"Max"):
			return 1
		}
		return 0.5
	}
	slack := point{(port.size.x - x*b.size.x) * share("x"), (port.size.y - y*b.size.y) * share("Y")}
	return moving(port.corner.plus(slack)).after(scaling(x, y)).after(moving(b.corner.times(-1)))
}

// An outline is a shape with its curves cut into straight pieces.
type outline []contour

type contour struct {
	points []point
	closed bool
}

// pixels returns those within limit that o may touch, under m.
func (o outline) pixels(m matrix, limit image.Rectangle) image.Rectangle {
	low, high := o.corners(m)
	if size := high.minus(low).length(); math.IsNaN(size) || math.IsInf(size, 0) {
		return image.Rectangle{} // flattened by its transform, or beyond any page
	}
	x := func(v float64) int { return int(min(max(v, float64(limit.Min.X)), float64(limit.Max.X))) }
	y := func(v float64) int { return int(min(max(v, float64(limit.Min.Y)), float64(limit.Max.Y))) }
	return image.Rect(x(math.Floor(low.x)), y(math.Floor(low.y)), x(math.Ceil(high.x)), y(math.Ceil(high.y)))
}

// corners returns those of the box around o, under m.
func (o outline) corners(m matrix) (low, high point) {
	first := true
	for _, c := range o {
		for _, p := range c.points {
			if p = m.of(p); first {
				low, high, first = p, p, false
			}
			low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
		}
	}
	return low, high
}

// bounds returns that box.
func (o outline) bounds(m matrix) box {
	low, high := o.corners(m)
	return box{low, high.minus(low)}
}

// pieces returns into how many to cut a curve that strays by so many pixels from
// a straight line, so that none strays by more than a twentieth of one.
func pieces(pixels float64) int {
	if n := math.Ceil(math.Sqrt(20 * pixels)); n >= 1 {
		return int(min(n, 400))
	}
	return 1
}

// appendArc appends the part of the unit circle that follows the angle from,
// under m. scale is the pixels in a unit after that.
func appendArc(points []point, m matrix, from, sweep, scale float64) []point {
	n := pieces(m.stretch() * scale * sweep * sweep / 8)
	for i := range n {
		sin, cos := math.Sincos(from + sweep*float64(i+1)/float64(n))
		points = append(points, m.of(point{cos, sin}))
	}
	return points
}
