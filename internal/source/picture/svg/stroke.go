package svg

import (
	"math"
	"slices"
	"strings"
)

// A stroker covers lines with pieces that all wind one way, so that a fill by
// the non-zero rule is their union.
type stroker struct {
	radius, miterLimit, scale float64
	cap, join                 string
	pieces                    outline
	points                    int
}

// stroke returns the area that the pen of s covers along o.
func (j *job) stroke(s scope, o outline) outline {
	k := stroker{
		radius: j.length(s.inherited("stroke-width"), diagonal(s.viewport), 1) / 2, scale: s.matrix.stretch(),
		miterLimit: j.length(s.inherited("stroke-miterlimit"), 1, 4), cap: s.inherited("stroke-linecap"), join: s.inherited("stroke-linejoin"),
	}
	if k.radius <= 0 {
		return nil
	}
	if s.set("vector-effect") {
		j.refuse("a vector-effect")
	}
	for _, c := range j.dashed(s, o) {
		// Rounding leaves points that nearly coincide, with any direction between them.
		same := func(p, q point) bool { return p.minus(q).length()*k.scale < 1e-6 }
		points := slices.CompactFunc(slices.Clone(c.points), same)
		n := len(points)
		if c.closed && n > 1 && same(points[0], points[n-1]) {
			n--
		}
		for i := 0; i < n && j.spend(pointWork*k.points); i++ {
			k.points = 0
			k.vertex(points[:n], i, c.closed && n > 1)
		}
	}
	return k.pieces
}

// vertex covers point i, and the line that leaves it.
func (k *stroker) vertex(points []point, i int, closed bool) {
	n, p := len(points), points[i]
	heading := func(from, to point) point {
		if from == to {
			return point{x: k.radius}
		}
		return to.minus(from).times(k.radius / to.minus(from).length())
	}
	next := points[(i+1)%n]
	in, out := heading(points[(i+n-1)%n], p), heading(p, next)
	first, last := i == 0 && !closed, i == n-1 && !closed
	if first {
		k.end(p, out.times(-1))
	}
	if last {
		k.end(p, in)
		return
	}
	if !first {
		k.corner(p, in, out)
	}
	k.add(p.plus(left(out)), next.plus(left(out)), next.minus(left(out)), p.minus(left(out)))
}

func left(heading point) point { return point{heading.y, -heading.x} }

func (k *stroker) end(p, outward point) {
	side := left(outward)
	switch k.cap {
	case "round":
		k.fan(p, side, math.Pi)
	case "square":
		k.add(p.plus(side), p.plus(side).plus(outward), p.minus(side).plus(outward), p.minus(side))
	}
}

// corner fills the wedge on the outside of a turn.
func (k *stroker) corner(p, in, out point) {
	turn, from, to := math.Atan2(in.cross(out), in.dot(out)), left(in), left(out)
	if turn < 0 {
		from, to = from.times(-1), to.times(-1)
	}
	switch reach := 1 / math.Cos(turn/2); {
	case k.join == "round":
		k.fan(p, from, turn)
	case k.join == "bevel" || reach > k.miterLimit:
		k.add(p, p.plus(from), p.plus(to))
	default:
		k.add(p, p.plus(from), p.plus(from.toward(to, 0.5).times(reach*reach)), p.plus(to))
	}
}

func (k *stroker) fan(centre, from point, sweep float64) {
	circle := moving(centre).after(scaling(k.radius, k.radius))
	k.add(appendArc([]point{centre, centre.plus(from)}, circle, math.Atan2(from.y, from.x), sweep, k.scale)...)
}

func (k *stroker) add(piece ...point) {
	area := 0.0
	for i := 2; i < len(piece); i++ {
		area += piece[i-1].minus(piece[0]).cross(piece[i].minus(piece[0]))
	}
	if area < 0 {
		slices.Reverse(piece)
	}
	k.pieces, k.points = append(k.pieces, contour{piece, true}), k.points+len(piece)
}

// dashed returns the parts of o that the dashes of s cover.
func (j *job) dashed(s scope, o outline) (dashes outline) {
	var lengths []float64
	period, whole := 0.0, diagonal(s.viewport)
	for word := range strings.FieldsFuncSeq(s.inherited("stroke-dasharray"), func(c rune) bool { return strings.ContainsRune(blanks, c) }) {
		n := j.length(word, whole, 0)
		lengths, period = append(lengths, n), period+2*n // twice, for an odd number of them
	}
	if !(period > 0) || slices.Min(lengths) < 0 {
		return o
	}
	if s.set("pathLength") {
		j.refuse("dashes with a pathLength")
	}
	offset := math.Mod(math.Mod(j.length(s.inherited("stroke-dashoffset"), whole, 0), period)+period, period)
	for _, c := range o {
		i, remaining := 0, lengths[0]-offset
		for ; remaining < 0 && j.spend(10); remaining += lengths[i%len(lengths)] {
			i++
		}
		dashes = append(dashes, j.cut(c, lengths, i, remaining)...)
	}
	return dashes
}

// cut returns the dashes along c. It starts with so much remaining of length i.
func (j *job) cut(c contour, lengths []float64, i int, remaining float64) (dashes outline) {
	if len(c.points) == 0 {
		return nil
	}
	points, startsOn := c.points, i%2 == 0
	if c.closed {
		points = append(slices.Clip(points), points[0])
	}
	at, dash := points[0], []point{points[0]}
	for _, to := range points[1:] {
		for to.minus(at).length() > remaining && j.spend(4*pointWork) {
			if at = at.toward(to, remaining/to.minus(at).length()); i%2 == 0 {
				dashes = append(dashes, contour{points: append(dash, at)})
			}
			i++
			dash, remaining = []point{at}, lengths[i%len(lengths)]
		}
		remaining -= to.minus(at).length()
		at, dash = to, append(dash, to)
	}
	switch {
	case i%2 != 0:
		return dashes
	case len(dashes) == 0 && startsOn:
		return outline{c}
	case c.closed && startsOn: // the last runs on into the first
		dashes[0].points = append(dash, dashes[0].points...)
		return dashes
	}
	return append(dashes, contour{points: dash})
}
